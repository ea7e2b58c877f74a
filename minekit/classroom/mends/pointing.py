"""Naming a line of the student's own source: that of a mend, or one that was only seen."""

import re
from difflib import SequenceMatcher, unified_diff

from minekit.classroom.mends import games
from minekit.classroom.mends.bench import Bench
from minekit.classroom.mends.edits import texts_of
from minekit.classroom.mends.proving import Prover
from minekit.classroom.mends.search import Mend
from minekit.classroom.mends.tree import Tree, strings_in
from minekit.classroom.results.verdicts import Pointer
from minekit.classroom.running.steps import Step

READS = r"\b(input|next|nextInt|nextLine|readLine|readline)\("
PRINTS = r"\b(input|print|println|printf|write)\("
READ, PRINTED = "This line read that answer.", "Those words come from this line."


def own_place(bench: Bench, tree: Tree, place: str) -> str:
    """Give the place in the student's own file, where earlier mends have moved its lines."""
    name, _, number = place.rpartition(":")
    if name not in bench.original:
        return place
    own, now = bench.original[name].split("\n"), texts_of(tree)[name].split("\n")
    for _, start, end, first, last in SequenceMatcher(None, own, now, False).get_opcodes():
        if first < int(number) <= last:
            return f"{name}:{min(start + int(number) - first, max(end, 1))}"
    return place


def proved(prover: Prover, mend: Mend) -> Pointer:
    bench, tree, source = prover.bench, prover.tree, mend.edit.node.source
    old, new = source.text, texts_of(tree, mend.edit.changes)[source.name]
    difference = unified_diff(old.split("\n"), new.split("\n"), n=0)
    edit = [line[:200].rstrip() for line in difference if not line.endswith("\n")]
    others = [own_place(bench, tree, each.place) for each in mend.rivals]
    pointer = _pointer(bench, tree, mend.edit.place, mend.edit.row.sentence)
    return pointer._replace(edit=tuple(edit), others=tuple(others))


def seen(prover: Prover) -> Pointer | None:
    """Give the line that has the wrong words, or that read the answer which was not checked."""
    bench, tree, fault = prover.bench, prover.tree, prover.fault
    if strings := strings_in(tree, fault.printed):
        return _pointer(bench, tree, strings[0].source.place_of(strings[0].start), PRINTED)
    if not fault.read_at:
        return None
    return _last_to(READS, bench, tree, fault.read_at, len(fault.read_at.text), READ)


def printer_of(bench: Bench, step: Step, offset: int) -> Pointer | None:
    """Give the line that printed this character of the step's text."""
    return _last_to(PRINTS, bench, bench.tree_of(bench.original), step, offset, PRINTED)


def _last_to(
    pattern: str, bench: Bench, tree: Tree, step: Step, offset: int, sentence: str
) -> Pointer | None:
    trace = next(games.traces(bench, tree, [step], "Statement Branch", offset), games.Trace([[]]))
    for statement in reversed(trace[-1]):
        own = statement.code.partition("\n")[0] if statement.inside("Block") else statement.code
        if found := re.search(pattern, own):
            place = statement.source.place_of(statement.start + found.start())
            return _pointer(bench, tree, place, sentence)
    return None


def _pointer(bench: Bench, tree: Tree, place: str, sentence: str) -> Pointer:
    place = own_place(bench, tree, place)
    return Pointer(place, bench.build.line_at(place)[:120], sentence)
