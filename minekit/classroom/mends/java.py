"""The tree of a Java program, which the compiler gives."""

from minekit.classroom.languages.java import NOT_CODE, JavaBuild
from minekit.classroom.mends.tree import Node, Syntax, Tree

SYNTAX = Syntax(
    both="({}) && ({})",
    either="{} || {}",
    negation="!({})",
    statement="{};",
    guarded="if ({}) {}",
    nothing="",
    printing='System.out.println("{}")',
    dice=r"\.nextInt\([^)]|\b(random|shuffle)\(",
    fuel="minekit.Fixed.burn",
    not_code=NOT_CODE,
)


def tree_of(build: JavaBuild, texts: dict[str, str], words: list[str]) -> Tree:
    """The compiler gives one line for each node, with the outer ones first."""
    tree, last_at = Tree(SYNTAX, words), dict[int, Node]()  # each depth
    for line in build.nodes():
        file, depth, kinds, start, end, kind_of_value, name = line.split("\t")
        if depth == "0":
            node = tree.add_file(file, texts[file])
        else:
            node = last_at[int(depth) - 1].add(kinds, int(start), int(end))
        node.type, node.name = kind_of_value, name
        last_at[int(depth)] = node
    tree.finish()
    return tree
