"""Mending one fault after another, so that one report tells them all."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from minekit.classroom.checks.check import Check
from minekit.classroom.marker import Marked
from minekit.classroom.mends import pointing
from minekit.classroom.mends.bench import Bench, bench_for
from minekit.classroom.mends.by_the_checks import CheckProver, first_break
from minekit.classroom.mends.search import Mend, Tries, find_mend
from minekit.classroom.results.verdicts import FAIL, PASS, Pointer, Undetermined, Verdict
from minekit.classroom.rules.assignment import built_in

MANY_SYMPTOMS = 6  # which one edit will not mend


def faults_to_mend(marked: Marked, checks: Sequence[Check]) -> list[Check]:
    """Advice is mended only if it is in another check's way.

    It goes by our own points, since a result must stay right when the teacher changes theirs.
    """
    assignment = marked.player.assignment
    ours = built_in(assignment.game, assignment.is_set).points
    in_the_way = [verdict.evidence.blocked_by for verdict in marked.verdicts.values()]
    failed = [check for check in checks if first_break(marked, check)]
    return [each for each in failed if not each.is_advice(ours) or each.id in in_the_way]


def played_on(
    marked: Marked, checks: Sequence[Check], report: Callable[[str], object]
) -> dict[str, Verdict]:
    """Give the verdicts with the line of each fault, and those that are judged on a mended copy."""
    checks, subject = [check for check in checks if check.plays], marked.player.subject
    if not faults_to_mend(marked, checks) or not (bench := bench_for(subject)):
        return marked.verdicts
    verdicts = dict(marked.verdicts)
    try:
        _Mending(bench, marked, verdicts).play_on(
            checks, Tries(subject.runner.limits.deadline, report)
        )
    except Undetermined:  # the time has run out, or the compiler's
        return cut_short(verdicts)
    return verdicts


def cut_short(verdicts: dict[str, Verdict]) -> dict[str, Verdict]:
    """Note on each fault without a mend that the search for one was not finished."""
    noted = dict(verdicts)
    for name, verdict in verdicts.items():
        if verdict.status == FAIL and not verdict.evidence.mend:
            noted[name] = replace(verdict, evidence=replace(verdict.evidence, is_cut_short=True))
    return noted


class _Mending:
    """Its tree and its marks are those of the copy so far. It keeps `verdicts` up to date."""

    def __init__(self, bench: Bench, marked: Marked, verdicts: dict[str, Verdict]) -> None:
        self.bench, self.marked, self.verdicts = bench, marked, verdicts
        self.tree = bench.tree_of(bench.original)
        self.mended: tuple[str, ...] = ()  # the places

    def play_on(self, checks: Sequence[Check], tries: Tries) -> None:
        given_up: list[object] = []
        while left := [
            c for c in faults_to_mend(self.marked, checks) if self._fault(c) not in given_up
        ]:
            prover = CheckProver(self.bench, self.tree, self.marked, checks, left[0])
            evidence = self.marked.verdicts[prover.name].evidence
            if len(evidence.also) < MANY_SYMPTOMS and (mend := find_mend(prover, tries)):
                self._go_on_with(prover, mend)
            else:
                given_up.append(self._fault(left[0]))
                self._point(prover.name, None if evidence.place else pointing.seen(prover))

    def _fault(self, check: Check) -> object:
        """Checks that crash on one line have one fault, so one search does for them all."""
        evidence = self.marked.verdicts[check.id].evidence
        return evidence.place or (check.id, evidence.expected, evidence.actual)

    def _go_on_with(self, prover: CheckProver, mend: Mend) -> None:
        """A check that the mend puts right keeps its fault. Any other gets the copy's verdict."""
        pointer, before = pointing.proved(prover, mend), self.marked.verdicts
        self.tree, self.marked = prover.tree_after(mend.edit), prover.marked[mend.edit]
        self.mended += (pointer.place,)
        for name, new in self.marked.verdicts.items():
            if before[name].status == FAIL and new.status == PASS:
                self._point(name, pointer)
            elif new is not before[name]:
                place = pointing.own_place(self.bench, self.tree, new.evidence.place)
                evidence = replace(new.evidence, place=place, mended=self.mended)
                self.verdicts[name] = replace(new, evidence=evidence)

    def _point(self, name: str, line: Pointer | None) -> None:
        told = self.verdicts[name]
        self.verdicts[name] = replace(told, evidence=replace(told.evidence, line=line))
