package minekit;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;
import javax.tools.JavaCompiler;

/** Prints the tree of each file, a node to a line. mends/java.py reads it. */
final class Nodes extends TreePathScanner<Void, Integer> {
    private final Trees trees;
    private final CompilationUnitTree unit;
    private final String text;
    private final String file;

    private Nodes(Trees trees, CompilationUnitTree unit) throws IOException {
        this.trees = trees;
        this.unit = unit;
        text = unit.getSourceFile().getCharContent(true).toString();
        file = new File(unit.getSourceFile().getName()).getName();
    }

    static void print(JavaCompiler.CompilationTask given) throws IOException {
        JavacTask task = (JavacTask) given;
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();
        for (CompilationUnitTree unit : units) {
            Nodes nodes = new Nodes(Trees.instance(task), unit);
            nodes.print(0, "", 0, nodes.text.length(), "", "");
            nodes.scan(new TreePath(unit), 1);
        }
    }

    @Override
    public Void scan(Tree tree, Integer depth) {
        long end = tree == null ? -1 : trees.getSourcePositions().getEndPosition(unit, tree);
        if (end < 0 || tree.getKind() == Tree.Kind.IMPORT) {
            return null; // the compiler has added it, or it is not worth an edit
        }
        TreePath path = new TreePath(getCurrentPath(), tree);
        Element element = trees.getElement(path);
        TypeMirror mirror = trees.getTypeMirror(path);
        String type = mirror == null ? "" : mirror.toString();
        String name = element == null ? "" : element.getSimpleName().toString();
        long start = trees.getSourcePositions().getStartPosition(unit, tree);
        String kinds = kindsOf(tree, getCurrentPath().getLeaf(), type);
        print(depth, kinds, (int) start, (int) end, type, name);
        return super.scan(tree, depth + 1);
    }

    private static String kindsOf(Tree tree, Tree parent, String type) {
        String kinds = nameOf(tree);
        if (kinds.matches("Variable|Method")) {
            kinds += " Declaration";
        }
        if (type.equals("boolean") && tree instanceof ExpressionTree
                && nameOf(parent).matches("If|.*Loop")) {
            kinds += " Test";
        }
        boolean isInACase = parent instanceof CaseTree && ((CaseTree) parent).getStatements() != null;
        boolean mustBeFirst = kinds.equals("ExpressionStatement")
                && tree.toString().matches("(?s)(this|super)\\(.*");
        if (tree instanceof StatementTree && (nameOf(parent).equals("Block") || isInACase)
                && !mustBeFirst) {
            kinds += " Statement";
        }
        return kinds;
    }

    private static String nameOf(Tree tree) {
        Class<?> kind = tree.getKind().asInterface();
        return kind == null ? "" : kind.getSimpleName().replaceAll("Tree$", "");
    }

    /** Python counts each letter once, where Java counts an emoji twice. */
    private void print(int depth, String kinds, int start, int end, String type, String name) {
        System.out.println(file + "\t" + depth + "\t" + kinds + "\t" + text.codePointCount(0, start)
                + "\t" + text.codePointCount(0, end) + "\t" + type + "\t" + name);
    }
}
