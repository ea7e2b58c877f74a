"""What an edit is, and how a table of mistakes gives the edits of a program."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from minekit.classroom.mends.tree import JUMPS, Node, Source, Tree

# How likely it is that a place where a row fits is a mistake
KNOWN, COMMON, RARE = 40.0, 5.0, 1.0
TWICE = "The same mistake comes again just after it."
NEAR = 2  # lines, from what is done for a row to the same for a column


class Splice(NamedTuple):
    source: Source
    start: int
    end: int
    new: str


Splices = tuple[Splice, ...]  # in one file; the first is at the line of the mistake
Finder = Callable[[Node], Iterable[Splices]]
Table = dict[str, list[tuple[float, str, Finder]]]  # each sentence, with the rest of its rows


class Mistake(NamedTuple):
    """One row of a table. Its sentence must not give the mended line away."""

    sentence: str
    weight: float
    kinds: str  # of the nodes to look at
    find: Finder


class Edit(NamedTuple):
    node: Node
    changes: Splices
    row: Mistake
    chance: float  # the row's weight, shared among all that it would try at this node

    @property
    def is_known(self) -> bool:
        return self.chance >= KNOWN / 2

    @property
    def place(self) -> str:
        return self.node.source.place_of(self.changes[0].start)


def rows_of(table: Table) -> list[Mistake]:
    return [Mistake(sentence, *row) for sentence, rows in table.items() for row in rows]


def edits_in(
    tree: Tree, rows: Sequence[Mistake], is_wanted: Callable[[Node], object]
) -> list[Edit]:
    """Where two rows make the same edit, the likelier one keeps it."""
    edits = []
    for row in rows:
        for node in filter(is_wanted, tree.all(row.kinds)):
            found = list(dict.fromkeys(row.find(node)))
            edits += [Edit(node, each, row, row.weight / len(found) ** 0.5) for each in found]
    edits += _made_twice(edits)
    edits.sort(key=lambda edit: edit.chance)
    return list({edit.changes: edit for edit in edits}.values())


def _made_twice(edits: list[Edit]) -> list[Edit]:
    """A mistake for the row is often made for the column too, and neither edit mends it alone."""
    alike = defaultdict(list)
    for edit in edits:
        first, node = edit.changes[0], edit.node
        if len(edit.changes) == 1 and not node.is_a("Statement"):
            shape = re.sub(r"[A-Za-z_]\w*", "_", node.code)
            alike[edit.row, node.source, shape, first.new.replace(node.text, "")].append(edit)
    return [pair for group in alike.values() for pair in _near_pairs(group)]


def _near_pairs(edits: list[Edit]) -> Iterator[Edit]:
    for one, other in pairwise(sorted(edits, key=lambda edit: edit.changes[0].start)):
        first, second = one.changes[0], other.changes[0]
        between = first.source.text[first.end : second.start]
        if between and between.count("\n") <= NEAR:
            row = one.row._replace(sentence=f"{one.row.sentence} {TWICE}")
            yield Edit(one.node, (first, second), row, one.chance / 2)


def texts_of(tree: Tree, changes: Sequence[Splice] = ()) -> dict[str, str]:
    return {file.source.name: text_with(file, changes) for file in tree.files}


def text_with(node: Node, changes: Sequence[Splice]) -> str:
    """Give its text with the changes that lie in it. A change inside a longer one is left out."""
    pieces, done = [], node.start
    for source, start, end, new in sorted(changes, key=lambda each: (each.start, each.end)):
        if source is node.source and done <= start and end <= node.end:
            pieces += [source.text[done:start], new]
            done = end
    return "".join(pieces) + node.source.text[done : node.end]


# ---- Splicing ----


def inserted(node: Node, offset: int, new: str) -> Splice:
    """The offset is counted from the start of the node's file."""
    return Splice(node.source, offset, offset, new)


def replaced(node: Node, new: str) -> Splice:
    return Splice(node.source, node.start, node.end, new)


def removed(statement: Node) -> Splice:
    return replaced(statement, statement.tree.syntax.nothing)


def before(statement: Node, new: str) -> Splice:
    return inserted(statement, statement.start, f"{new}\n{statement.indent}")


def after(statement: Node, new: str) -> Splice:
    """Nothing runs after a jump, so there it goes in front."""
    if statement.is_a(JUMPS):
        return before(statement, new)
    return inserted(statement, statement.end, f"\n{statement.indent}{new}")
