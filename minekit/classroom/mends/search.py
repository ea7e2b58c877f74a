"""The search for the edit that mends one check. It knows no language."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from minekit.classroom.mends import games
from minekit.classroom.mends.bench import changes_of
from minekit.classroom.mends.edits import Edit, edits_in
from minekit.classroom.mends.proving import Copy, Proof
from minekit.classroom.mends.tree import Node
from minekit.classroom.results.verdicts import OutOfTime

TRIES_FOR_A_CHECK, TRIES_FOR_A_PROGRAM, TRIES_FOR_RIVALS = 400, 800, 20
RIGHT_GAMES = 12
LAST_STEP, CRASH = 2, 4  # how much more these lines are suspected


class Mend(NamedTuple):
    edit: Edit
    copy: Copy
    rivals: list[Edit]  # on other lines, and proved as well


class Tries:
    """They are counted, so that a busy machine gives the same report."""

    def __init__(self, deadline: float, report: Callable[[str], object]) -> None:
        self._made, self._deadline, self._report = 0, deadline, report

    def of(self, edits: list[Edit], most: int, check: str) -> Iterator[Edit]:
        """Raises OutOfTime, since the clock may have spoilt the last try."""
        for edit in edits[: min(most, TRIES_FOR_A_PROGRAM - self._made)]:
            if self._made % 10 == 0:
                self._report(f"Looking for the line that breaks {check}: {self._made} edits tried")
            self._made += 1
            yield edit
            if time.monotonic() > self._deadline:
                raise OutOfTime


def find_mend(proof: Proof, tries: Tries) -> Mend | None:
    """Try the edits of the statements that the failing game ran, with the likeliest first."""
    suspicion = _suspicion(proof)
    ran = set(suspicion)

    def suspicion_of(node: Node) -> float:
        statement = node.up("Statement")
        return suspicion.get(statement, 0) if statement.parent else min(suspicion.values())

    edits = edits_in(proof.copy.tree, proof.bench.table, lambda node: ran and suspicion_of(node))
    edits.sort(key=lambda edit: -edit.chance * suspicion_of(edit.node))
    for place, edit in enumerate(tries.of(edits, TRIES_FOR_A_CHECK, proof.check.id)):
        if copy := proof.mended_by(edit, ran):
            return _with_its_rivals(Mend(edit, copy, []), edits[place + 1 :], proof, tries, ran)
    return None


def _suspicion(proof: Proof) -> dict[Node, float]:
    """A statement of the failing game is the more suspect, the fewer right games ran it."""
    tree, marked = proof.copy
    traces = games.traces(proof.bench, tree, [proof.failing_game, *proof.right_games])
    failing, clean = next(traces, [list[Node]()]), Counter[Node]()
    for trace in islice(traces, RIGHT_GAMES):
        clean.update(games.statements_in(trace))
    suspicion = {each: 1 / math.sqrt(1 + clean[each]) for step in failing for each in step}
    for statement in set(failing[-1]):
        suspicion[statement] *= LAST_STEP
    for statement in (
        set(failing[-1][-3:]) if marked.verdicts[proof.check.id].evidence.place else ()
    ):
        suspicion[statement] *= CRASH
    return suspicion


def _with_its_rivals(
    mend: Mend, edits: list[Edit], proof: Proof, tries: Tries, ran: set[Node]
) -> Mend:
    """An edit of another line that shares a name with this one may do as well.

    A known mistake has no rivals. Of the others, the likeliest is called the cause.
    """
    if mend.edit.is_known:
        return mend
    names, found = mend.edit.node.up("Statement Variable").own_names, [mend]
    witnesses = games.right_games(mend.copy.marked.observations[proof.check.id])
    near = [each for each in edits if each.node.up("Statement Variable").own_names & names]
    near = [each for each in near if each.row.weight >= mend.edit.row.weight / 2]
    for edit in tries.of(near, TRIES_FOR_RIVALS, proof.check.id):
        is_new = all(edit.place != each.edit.place for each in found)
        if not is_new or not proof.bench.load(proof.copy.tree, changes_of(edit)):
            continue
        is_alike = all(games.goes_as_before(proof.bench.program, each) for each in witnesses)
        if is_alike and (copy := proof.mended_by(edit, ran)):
            found.append(Mend(edit, copy, []))
    best = max(found, key=lambda each: each.edit.row.weight)
    return best._replace(rivals=[each.edit for each in found if each is not best])
