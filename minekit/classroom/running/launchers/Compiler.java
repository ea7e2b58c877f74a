package minekit;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * javac, kept warm for a whole class: a line of arguments in, its complaints out. For a copy that
 * is being mended, the line has --again or --nodes between its options and its files.
 */
public final class Compiler {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    // Opening the JDK's classes is most of the work for a small program, so that is done once.
    private static final StandardJavaFileManager FILES =
            JAVAC.getStandardFileManager(null, null, StandardCharsets.UTF_8);

    public static void main(String[] words) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        System.out.print(System.getProperty("java.specification.version") + "\0minekit:wait\0");
        for (String line; (line = lines.readLine()) != null; ) {
            int status = carryOut(line.split("\0"));
            System.out.print("\nstatus " + status + "\0minekit:wait\0");
        }
    }

    private static int carryOut(String[] arguments) throws IOException {
        List<String> words = Arrays.asList(arguments);
        int middle = Math.max(words.indexOf("--again"), words.indexOf("--nodes"));
        if (middle < 0) {
            return JAVAC.run(null, System.out, System.out, arguments);
        }
        JavaCompiler.CompilationTask task = JAVAC.getTask(
                new OutputStreamWriter(System.out, StandardCharsets.UTF_8), FILES, null,
                words.subList(0, middle), null,
                FILES.getJavaFileObjectsFromStrings(words.subList(middle + 1, words.size())));
        if (words.contains("--nodes")) {
            Nodes.print(task);
            System.out.print("no more nodes");
            return 1; // so that what was printed is passed on
        }
        return task.call() ? 0 : 1;
    }
}
