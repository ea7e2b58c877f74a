"""The search for the edit that mends one fault. It knows no language."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from minekit.classroom.mends import games
from minekit.classroom.mends.edits import Edit, edits_in
from minekit.classroom.mends.proving import Prover
from minekit.classroom.mends.tree import Node, strings_in
from minekit.classroom.results.verdicts import OutOfTime

TRIES_FOR_A_FAULT, TRIES_FOR_A_PROGRAM = 400, 800
TRIES_FOR_A_BETTER, TRIES_FOR_RIVALS = 80, 12
RUNS_FOR_A_FAULT = 4000  # since some checks deal hundreds of boards to turn one edit down
RIGHT_GAMES = 12
LAST_STEP, AT_THE_FAULT = 1.6, 4  # how much more these statements are suspected


class Mend(NamedTuple):
    edit: Edit
    rivals: list[Edit]  # on other lines, and proved as well


class Tries:
    """They are counted, so that a busy machine gives the same report."""

    def __init__(self, deadline: float, report: Callable[[str], object]) -> None:
        self._made, self._deadline, self._report = 0, deadline, report

    def of(self, edits: list[Edit], most: int, prover: Prover) -> Iterator[Edit]:
        """Raises OutOfTime, since the clock may have spoilt the last try."""
        name, last_run = prover.name, prover.bench.program.runs + RUNS_FOR_A_FAULT
        for edit in edits[: min(most, TRIES_FOR_A_PROGRAM - self._made)]:
            if prover.bench.program.runs > last_run:
                return
            if self._made % 10 == 0:
                self._report(f"Looking for the line of the fault in {name}: {self._made} tried")
            self._made += 1
            yield edit
            if time.monotonic() > self._deadline:
                raise OutOfTime


def find_mend(prover: Prover, tries: Tries) -> Mend | None:
    """Try the edits of the statements that the failing game ran, with the likeliest first."""
    suspicion = _suspicion(prover) if prover.can_be_searched() else {}
    ran, usual = set(suspicion), max(suspicion.values(), default=0) / AT_THE_FAULT

    def suspicion_of(node: Node) -> float:
        statement = node.up("Statement")
        return suspicion.get(statement, 0) if statement.is_a("Statement") else usual

    edits = edits_in(prover.tree, prover.bench.rows, suspicion_of)
    edits.sort(key=lambda edit: -edit.chance * suspicion_of(edit.node))
    if not (best := _best_of(tries.of(edits, TRIES_FOR_A_FAULT, prover), prover, ran)):
        return None
    rivals = [other for other in edits[edits.index(best) + 1 :] if _may_rival(other, best)]
    return _with_its_rivals(best, tries.of(rivals, TRIES_FOR_RIVALS, prover), prover, ran)


def _best_of(edits: Iterator[Edit], prover: Prover, ran: set[Node]) -> Edit | None:
    """A mend that leaves other faults may only make up for the mistake, so look further."""
    best = next((edit for edit in edits if prover.proves(edit, ran)), None)
    if best and prover.faults_left(best):
        for edit in islice(edits, TRIES_FOR_A_BETTER):
            if prover.proves(edit, ran) and prover.faults_left(edit) < prover.faults_left(best):
                return edit
    return best


def _suspicion(prover: Prover) -> dict[Node, float]:
    """A statement of the failing game is the more suspect, the fewer right steps ran it."""
    traces = games.traces(prover.bench, prover.tree, [prover.failing_game, *prover.right_games])
    failing = next(traces, games.Trace([[]]))
    clean = Counter[Node]()
    for trace in islice(traces, RIGHT_GAMES):
        for step in trace:
            clean.update(set(step))
    suspicion = {each: (2 + clean[each]) ** -0.3 for step in failing for each in step}
    for statement in set(failing[-1]):
        suspicion[statement] *= LAST_STEP
    at_the_fault = [each.up("Statement") for each in strings_in(prover.tree, prover.fault.printed)]
    at_the_fault += failing[-1][-3:] if prover.fault.evidence.place else []
    for statement in suspicion.keys() & at_the_fault:
        suspicion[statement] *= AT_THE_FAULT
    return suspicion


def _may_rival(other: Edit, mend: Edit) -> bool:
    """The same statement may be added in another place. A known mistake has no other rival."""
    if other.row is mend.row and mend.changes[0].start == mend.changes[0].end:
        return _added(other) == _added(mend)
    is_as_likely = not mend.is_known and other.row.weight >= mend.row.weight / 2
    return is_as_likely and bool(_names_at(other) & _names_at(mend))


def _added(edit: Edit) -> set[str]:
    return {change.new.strip() for change in edit.changes}


def _names_at(edit: Edit) -> set[str]:
    return edit.node.up("Statement Variable").own_names


def _with_its_rivals(edit: Edit, others: Iterator[Edit], prover: Prover, ran: set[Node]) -> Mend:
    """Of the edits that are proved, that of the likeliest kind of mistake is called the cause."""
    found = {edit.place: edit}
    for other in others:
        is_proved = other.place not in found and prover.proves(other, ran)
        if is_proved and prover.faults_left(other) <= prover.faults_left(edit):
            found[other.place] = other
    best = max(found.values(), key=lambda each: each.row.weight)
    del found[best.place]
    return Mend(best, list(found.values()))
