"""Mending one fault after another, so that one report tells them all."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from minekit.classroom.checks.check import Check
from minekit.classroom.marker import Marked
from minekit.classroom.mends import games, pointing
from minekit.classroom.mends.bench import Bench, bench_for
from minekit.classroom.mends.proving import Copy, Proof, game_of
from minekit.classroom.mends.search import Mend, Tries, find_mend
from minekit.classroom.observations import Broke
from minekit.classroom.results.verdicts import FAIL, PASS, OutOfTime, Undetermined, Verdict
from minekit.classroom.rules.assignment import built_in

LONGEST_PROGRAM = 60_000  # characters


def faults_to_mend(marked: Marked, checks: Sequence[Check]) -> list[Check]:
    """Advice is mended only if it is in another check's way.

    It goes by our own points, since a result must stay right when the teacher changes theirs.
    """
    assignment, verdicts = marked.player.assignment, marked.verdicts
    ours = built_in(assignment.game, assignment.is_set).points
    in_the_way = [verdict.evidence.blocked_by for verdict in verdicts.values()]
    failed = [check for check in checks if verdicts[check.id].status == FAIL]
    shown = [check for check in failed if game_of(marked.observations[check.id])]
    return [each for each in shown if not each.is_advice(ours) or each.id in in_the_way]


def played_on(
    marked: Marked, checks: Sequence[Check], report: Callable[[str], object]
) -> dict[str, Verdict]:
    """Give the verdicts with the line of each fault, and those that are judged on a mended copy."""
    checks, player = [check for check in checks if check.plays], marked.player
    if not faults_to_mend(marked, checks) or not _can_be_edited(marked):
        return marked.verdicts
    words = [*player.assignment.messages.values(), *player.assignment.symbols.values()]
    bench = bench_for(player.build, player.subject.runner.program, [*filter(None, words)])
    mending = _Mending(bench, marked, checks, Tries(player.subject.runner.limits.deadline, report))
    try:
        with suppress(SyntaxError, RecursionError):  # which leave it without a tree
            mending.play_on(Copy(bench.tree_of(bench.original), marked))
    except (OutOfTime, Undetermined):
        return cut_short(mending.verdicts)
    return mending.verdicts


def cut_short(verdicts: dict[str, Verdict]) -> dict[str, Verdict]:
    """Note on each fault without a mend that the search for one was not finished."""
    noted = dict(verdicts)
    for name, verdict in verdicts.items():
        if verdict.status == FAIL and not verdict.evidence.mend:
            noted[name] = replace(verdict, evidence=replace(verdict.evidence, is_cut_short=True))
    return noted


def _can_be_edited(marked: Marked) -> bool:
    """Each edit would take a new process, unless the program runs in its host."""
    player = marked.player
    return (
        not player.subject.runner.is_always_new and 0 < len(player.build.source) < LONGEST_PROGRAM
    )


class _Mending:
    def __init__(self, bench: Bench, marked: Marked, checks: Sequence[Check], tries: Tries) -> None:
        self.bench, self.checks, self.tries = bench, checks, tries
        self.verdicts = dict(marked.verdicts)
        self.mended: tuple[str, ...] = ()  # the places so far

    def play_on(self, copy: Copy) -> None:
        given_up: list[object] = []
        while proof := self._next_fault(copy, given_up):
            if self._comes_again(proof) and (mend := find_mend(proof, self.tries)):
                self._record(copy, mend)
                copy = mend.copy
            else:
                given_up.append(_fault_of(copy, proof.check))
                self._point_at_what_was_seen(copy, proof.check)

    def _next_fault(self, copy: Copy, given_up: list[object]) -> Proof | None:
        for check in faults_to_mend(copy.marked, self.checks):
            if _fault_of(copy, check) not in given_up:
                return Proof(self.bench, copy, self.checks, check)
        return None

    def _comes_again(self, proof: Proof) -> bool:
        """A program that no seed fixes could not tell us what an edit has changed."""
        is_loaded = self.bench.load(proof.copy.tree)
        return is_loaded and games.goes_as_before(self.bench.program, proof.failing_game)

    def _record(self, copy: Copy, mend: Mend) -> None:
        """A check that the mend puts right keeps its fault. Any other gets the new copy's verdict."""
        pointer = pointing.proved(self.bench, copy.tree, mend)
        self.mended += (pointer.place,)
        for name, new in mend.copy.marked.verdicts.items():
            old, told = copy.marked.verdicts[name], self.verdicts[name]
            if old.status == FAIL and new.status == PASS:
                self.verdicts[name] = replace(told, evidence=replace(told.evidence, line=pointer))
            elif new is not old:
                place = pointing.own_place(self.bench, mend.copy.tree, new.evidence.place)
                evidence = replace(new.evidence, place=place, mended=self.mended)
                self.verdicts[name] = replace(new, evidence=evidence)

    def _point_at_what_was_seen(self, copy: Copy, check: Check) -> None:
        first = next(each for each in copy.marked.observations[check.id] if isinstance(each, Broke))
        told = self.verdicts[check.id]
        if not told.evidence.place:
            line = pointing.seen(self.bench, copy, first)
            self.verdicts[check.id] = replace(told, evidence=replace(told.evidence, line=line))


def _fault_of(copy: Copy, check: Check) -> object:
    """Checks that crash on one line have one fault, so one search does for them all."""
    evidence = copy.marked.verdicts[check.id].evidence
    return evidence.place or (check.id, evidence.expected, evidence.actual)
