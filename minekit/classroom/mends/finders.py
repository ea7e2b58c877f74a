"""The ways in which a row of a table can look for edits at a node."""

import re
from collections.abc import Callable, Iterable, Iterator

from minekit.classroom.mends.edits import Finder, Splice, Splices, removed, replaced
from minekit.classroom.mends.tree import Node

Put = Callable[[Node, str], Splice]  # `before` or `after`
Wording = Callable[[Node], Iterable[str]]  # gives the texts to try at a node


def swap(pattern: str, *puts: str) -> Finder:
    """Put each of these in the place of one match. {0} is the match, and {1} its first group."""

    def find(node: Node) -> list[Splices]:
        matches = re.finditer(pattern, node.code)
        return [(_put(node, match, put),) for match in matches for put in puts]

    return find


def swap_all(pattern: str, put: str) -> Finder:
    def find(node: Node) -> Iterator[Splices]:
        if changes := tuple(_put(node, each, put) for each in re.finditer(pattern, node.code)):
            yield changes

    return find


def _put(node: Node, match: re.Match[str], put: str) -> Splice:
    groups = [node.text[slice(*match.span(number))] for number in range(match.re.groups + 1)]
    start, end = match.span()
    return Splice(node.source, node.start + start, node.start + end, put.format(*groups))


def whole(*puts: str) -> Finder:
    """Write the node anew. {0} is its text."""
    return swap(r"(?s).+", *puts)


def one_of(texts: Wording) -> Finder:
    """Put each text that the function gives in the place of the node."""
    return lambda node: [(replaced(node, text),) for text in texts(node) if text != node.text]


def renaming(names: Wording) -> Finder:
    """Put each name that the function gives in the place of the node's last name."""

    def find(node: Node) -> list[Splices]:
        start = node.end - len(node.name)
        return [(Splice(node.source, start, node.end, name),) for name in names(node)]

    return find


def adding(put: Put, texts: Wording) -> Finder:
    """Put each statement that the function gives before or after the node."""

    def find(node: Node) -> list[Splices]:
        return [(put(node, node.tree.syntax.statement.format(text)),) for text in texts(node)]

    return find


def moving(put: Put, places: Callable[[Node], Iterable[Node]]) -> Finder:
    """Move the statement before or after each of those that the function gives."""

    def find(statement: Node) -> Iterator[Splices]:
        for place in places(statement):
            text = statement.text.replace(f"\n{statement.indent}", f"\n{place.indent}")
            yield removed(statement), put(place, text)

    return find


def joining(parts: Wording) -> Finder:
    """Join each new part to a test. An index goes last, where the rest keeps it from crashing."""

    def find(node: Node) -> Iterator[Splices]:
        test = node.parts[0] if node.is_a("Parenthesized") else node
        syntax = node.tree.syntax
        for part in parts(node):
            if part not in test.text:
                pair = (test.text, part) if "[" in part else (part, test.text)
                yield (replaced(test, syntax.both.format(*pair)),)
                yield (replaced(test, syntax.either.format(*pair)),)

    return find


def delete(statement: Node) -> list[Splices]:
    return [(removed(statement),)]


def any_of(*finders: Finder) -> Finder:
    return lambda node: [changes for find in finders for changes in find(node)]


def where(test: Callable[[Node], object], find: Finder) -> Finder:
    return lambda node: find(node) if test(node) else ()


def matching(pattern: str, find: Finder) -> Finder:
    return where(lambda node: re.search(pattern, node.code), find)
