"""The search for the edit that mends one fault. It knows no language."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from minekit.classroom.mends import table
from minekit.classroom.mends.edits import Edit, edits_in
from minekit.classroom.mends.proving import Prover
from minekit.classroom.mends.suspicion import OUTSIDE_A_METHOD, suspicions
from minekit.classroom.mends.tree import Node
from minekit.classroom.results.verdicts import OutOfTime

TRIES_FOR_A_FAULT, TRIES_FOR_A_BETTER, TRIES_FOR_RIVALS = 600, 80, 12
RUNS_FOR_A_FAULT = 4000  # since some checks deal hundreds of boards to turn one edit down
MOST_AT_ONCE = 40  # edits that are sifted together


class Mend(NamedTuple):
    edit: Edit
    rivals: list[Edit]  # on other lines, and proved as well


class Tries:
    """They are counted, so that a busy machine gives the same report."""

    def __init__(self, deadline: float, report: Callable[[str], object]) -> None:
        self._made, self._deadline, self._report = 0, deadline, report
        self.for_a_fault = TRIES_FOR_A_FAULT

    def of(self, edits: list[Edit], most: int, prover: Prover) -> Iterator[Edit]:
        """Give those that are worth a proof. Raises OutOfTime, since the clock may spoil a try."""
        edits, program = edits[:most], prover.bench.program
        done, last_run = 0, program.runs + RUNS_FOR_A_FAULT
        while done < len(edits) and program.runs < last_run:
            self._report(f"Looking for the line of the fault in {prover.name}: {self._made} tried")
            some = edits[done : done + min(done + 1, MOST_AT_ONCE)]  # the first is often the mend
            done, self._made = done + len(some), self._made + len(some)
            yield from prover.sifted(some)
            if time.monotonic() > self._deadline:
                raise OutOfTime


def find_mend(prover: Prover, tries: Tries) -> Mend | None:
    """Try the edits of the statements that the failing game ran, with the likeliest first."""
    if not (prover.can_be_searched() and (suspicion := suspicions(prover))):
        return None
    edits, ran = _ranked_edits(prover, suspicion), set(suspicion)

    def proved(candidates: list[Edit], most: int) -> Iterator[Edit]:
        return (edit for edit in tries.of(candidates, most, prover) if prover.proves(edit, ran))

    if not (best := next(proved(edits, tries.for_a_fault), None)):
        tries.for_a_fault //= 3  # its other faults may well have the same cause
        return None
    if not best.is_known and (left := prover.faults_left(best)):  # it may only make up for another
        others = proved(edits[edits.index(best) + 1 :], TRIES_FOR_A_BETTER)
        best = next((edit for edit in others if prover.faults_left(edit) < left), best)
    rivals = [other for other in edits[edits.index(best) + 1 :] if _may_rival(other, best)]
    return _with_its_rivals(best, tries.of(rivals, TRIES_FOR_RIVALS, prover), prover, ran)


def _ranked_edits(prover: Prover, suspicion: dict[Node, float]) -> list[Edit]:
    def suspicion_of(node: Node) -> float:
        statement = node.up("Statement")
        return suspicion.get(statement, 0) if statement.is_a("Statement") else OUTSIDE_A_METHOD

    has_crashed = not prover.failing_game.waits
    rows = [row for row in prover.bench.rows if has_crashed or row.sentence not in table.CRASHES]
    edits = edits_in(prover.tree, rows, suspicion_of)
    return sorted(edits, key=lambda edit: -edit.chance * suspicion_of(edit.node))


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
