"""What an edit is, and the ways in which a row of a table can look for one."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from minekit.classroom.mends.tree import JUMPS, Node, Tree

# How likely it is that a place where a row fits is a mistake
KNOWN, COMMON, RARE = 40.0, 5.0, 1.0


class Splice(NamedTuple):
    start: int
    end: int
    new: str


Splices = tuple[Splice, ...]  # in one file; the first is at the line of the mistake
Finder = Callable[[Node], Iterable[Splices]]


class Mistake(NamedTuple):
    """One kind of mistake. Its sentence must not give the mended line away."""

    weight: float
    kinds: str  # of the nodes to look at
    find: Finder
    sentence: str


class Edit(NamedTuple):
    node: Node
    changes: Splices
    row: Mistake
    chance: float  # the row's weight, shared among all that it would try at this node

    @property
    def is_known(self) -> bool:
        return self.chance >= KNOWN / 4

    @property
    def place(self) -> str:
        return self.node.source.place_of(self.changes[0].start)


def edits_in(
    tree: Tree, table: Sequence[Mistake], is_wanted: Callable[[Node], object]
) -> list[Edit]:
    """Where two rows make the same edit, the likelier one keeps it."""
    edits = []
    for row in table:
        for node in filter(is_wanted, tree.all(row.kinds)):
            found = list(dict.fromkeys(row.find(node)))
            edits += [Edit(node, each, row, row.weight / len(found) ** 0.5) for each in found]
    edits.sort(key=lambda edit: edit.chance)
    return list({(edit.node.source, edit.changes): edit for edit in edits}.values())


def changed(text: str, changes: Iterable[Splice]) -> str:
    """A change inside a longer one is left out."""
    pieces, done = [], 0
    for start, end, new in sorted(changes, key=lambda change: change[:2]):
        if start >= done:
            pieces += [text[done:start], new]
            done = end
    return "".join(pieces) + text[done:]


# ---- Splicing ----


def replaced(node: Node, new: str) -> Splice:
    return Splice(node.start, node.end, new)


def removed(statement: Node) -> Splice:
    return replaced(statement, statement.tree.syntax.nothing)


def before(statement: Node, new: str) -> Splice:
    return Splice(statement.start, statement.start, f"{new}\n{statement.indent}")


def after(statement: Node, new: str) -> Splice:
    """Nothing runs after a jump, so there it goes in front."""
    if statement.is_a(JUMPS):
        return before(statement, new)
    return Splice(statement.end, statement.end, f"\n{statement.indent}{new}")


# ---- Finders ----


def swap(pattern: str, *puts: str) -> Finder:
    """Put each of these in the place of one match. {0} is the match, and {1} its first group."""

    def find(node: Node) -> Iterator[Splices]:
        for match in re.finditer(pattern, node.code):
            yield from ((_put(node, match, put),) for put in puts)

    return find


def swap_all(pattern: str, put: str) -> Finder:
    def find(node: Node) -> Iterator[Splices]:
        if changes := tuple(_put(node, each, put) for each in re.finditer(pattern, node.code)):
            yield changes

    return find


def _put(node: Node, match: re.Match[str], put: str) -> Splice:
    groups = [node.text[slice(*match.span(number))] for number in range(match.re.groups + 1)]
    return Splice(node.start + match.start(), node.start + match.end(), put.format(*groups))


def whole(*puts: str) -> Finder:
    """Write the node anew. {0} is its text, and {1} that of its first part."""

    def find(node: Node) -> Iterator[Splices]:
        texts = [node.text, *(part.text for part in node.parts)]
        return ((replaced(node, put.format(*texts)),) for put in puts)

    return find


def one_of(texts: Callable[[Node], Iterable[str]]) -> Finder:
    """Put each text that the function gives in the place of the node."""
    return lambda node: [(replaced(node, text),) for text in texts(node) if text != node.text]


def any_of(*finders: Finder) -> Finder:
    return lambda node: [changes for find in finders for changes in find(node)]


def where(test: Callable[[Node], object], find: Finder) -> Finder:
    return lambda node: find(node) if test(node) else ()


def matching(pattern: str, find: Finder) -> Finder:
    return where(lambda node: re.search(pattern, node.code), find)


def delete(statement: Node) -> list[Splices]:
    return [(removed(statement),)]
