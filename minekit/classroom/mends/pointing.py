"""Naming a line of the student's own source: that of a mend, or one that was only seen."""

import re
from difflib import SequenceMatcher, unified_diff

from minekit.classroom.mends import games
from minekit.classroom.mends.bench import Bench, texts_of
from minekit.classroom.mends.proving import Copy
from minekit.classroom.mends.search import Mend
from minekit.classroom.mends.tree import Node, Tree
from minekit.classroom.observations import Broke
from minekit.classroom.results.verdicts import Pointer

READS = re.compile(r"\b(input|next|nextInt|nextLine|readLine|readline)\(")
READ, PRINTED = "This line read that answer.", "Those words come from this line."


def own_place(bench: Bench, tree: Tree, place: str) -> str:
    """Give the place in the student's own file, where earlier mends have moved its lines."""
    name, _, number = place.rpartition(":")
    if name not in bench.original:
        return place
    own, now = bench.original[name].split("\n"), texts_of(tree, [])[name].split("\n")
    for _, start, end, first, last in SequenceMatcher(None, own, now, False).get_opcodes():
        if first < int(number) <= last:
            return f"{name}:{min(start + int(number) - first, max(end, 1))}"
    return place


def pointer_to(bench: Bench, tree: Tree, place: str, sentence: str) -> Pointer:
    place = own_place(bench, tree, place)
    return Pointer(place, bench.build.line_at(place)[:120], sentence)


def proved(bench: Bench, tree: Tree, mend: Mend) -> Pointer:
    """`tree` is that of the copy before this mend."""
    source = mend.edit.node.source
    old, new = source.text.split("\n"), texts_of(mend.copy.tree, [])[source.name].split("\n")
    edit = [line[:200] for line in unified_diff(old, new, n=0) if not line.endswith("\n")]
    others = [own_place(bench, tree, each.place) for each in mend.rivals]
    pointer = pointer_to(bench, tree, mend.edit.place, mend.edit.row.sentence)
    return pointer._replace(edit=tuple(edit), others=tuple(others))


def seen(bench: Bench, copy: Copy, first: Broke) -> Pointer | None:
    """Give the line that has the wrong words, or that read the answer which was not checked."""
    strings = [each for each in copy.tree.all("Literal") if _holds(each, first.printed)]
    if strings:
        return _at(bench, copy, max(strings, key=lambda each: len(each.text)), PRINTED)
    for trace in games.traces(bench, copy.tree, [first.read_at]) if first.read_at else ():
        for statement in reversed(trace[-1]):
            if READS.search(statement.code.partition("\n")[0]):
                return _at(bench, copy, statement, READ)
    return None


def _holds(literal: Node, printed: str) -> bool:
    words = literal.text[1:-1].replace("\\n", "").strip()
    return len(words) > max(3, len(printed) / 2) and words in printed


def _at(bench: Bench, copy: Copy, node: Node, sentence: str) -> Pointer:
    return pointer_to(bench, copy.tree, node.source.place_of(node.start), sentence)
