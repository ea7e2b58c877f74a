"""Proving a mend by the checks: its own now passes, on new boards too, and no other is worse."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from minekit.classroom import marker
from minekit.classroom.checks.check import Check
from minekit.classroom.marker import Marked
from minekit.classroom.mends import games
from minekit.classroom.mends.bench import Bench
from minekit.classroom.mends.edits import Edit
from minekit.classroom.mends.proving import Prover
from minekit.classroom.mends.symptoms import symptom_in
from minekit.classroom.mends.tree import Tree
from minekit.classroom.observations import Broke, Observation, of_kind
from minekit.classroom.playing.player import Player
from minekit.classroom.playing.trust import counted
from minekit.classroom.results.verdicts import FAIL, PASS, UNKNOWN, Failed, Undetermined
from minekit.classroom.rules.position import Squares
from minekit.classroom.rules.terms import Rule
from minekit.classroom.running.hosts import Reply
from minekit.classroom.running.steps import Step
from minekit.classroom.verdicts import decide

WORDING = "wording"
ENDS_ANY_GAME = "end-of-input"  # so most edits change what it sees

Seen = dict[str, list[Observation]]  # by the id of each check


class CheckProver(Prover):
    def __init__(
        self, bench: Bench, tree: Tree, marked: Marked, checks: Sequence[Check], check: Check
    ) -> None:
        self._old, self._checks, self._check = marked, checks, check
        self._passed = [each for each in checks if marked.verdicts[each.id].status == PASS]
        self._mines = _mines(marked.player)
        self.marked: dict[Edit, Marked] = {}  # after each edit that was found right
        fault = first_break(marked, check)
        assert fault
        held = chain.from_iterable(marked.observations[each.id] for each in self._passed)
        super().__init__(bench, tree, check.id, fault, games.right_games(held))

    def games_if_right(self, edit: Edit) -> list[Step]:
        subject, seen = self._old.player.subject, Seen()
        player = self._player(edit, subject.seed)
        if not all(_passes(check, player, seen) for check in [self._check, *self._passed]):
            self._learn_from(player, list(seen.values())[-1])
            return []
        if not _passes(self._check, self._player(edit, subject.dice("proof").getrandbits(40)), {}):
            return []
        marked = self.marked[edit] = self._marked_again(player, seen)
        if not self._keeps_the_number_of_mines(marked):
            return []
        if self._doubts(marked) - self._doubts(self._old):  # then nobody can say that it is right
            return []
        if self._failing_alike(self._old) == [self.name] and self._failing_alike(marked):
            return []  # the fault has only moved to another check
        everything = list(chain.from_iterable(marked.observations.values()))
        some_more = [each.step for each in everything[::-7] if each.step]
        return games.right_games(seen[self.name]) + games.right_games(everything) + some_more

    def symptom(self, fault: Broke, heard: list[Reply]) -> object:
        return symptom_in(heard, fault, self._old.player, is_in_words=self.name == WORDING)

    def _learn_from(self, player: Player, observations: list[Observation]) -> None:
        """A square that this edit gets wrong tests later edits too, unless it moved the mines."""
        for fault in of_kind(Broke, observations):
            is_usable = fault.step and fault.evidence.square and self._mines
            if is_usable and _mines(player) == self._mines:
                self._sieve.lessons.append(fault)

    def may_change_any_game(self) -> bool:
        return self.name in (WORDING, Rule.BOARD_SIZE) or self.fault.is_in_the_deal

    def faults_left(self, edit: Edit) -> int:
        old, new = self._old.verdicts, self.marked[edit].verdicts
        changed = [name for name in old if new[name] is not old[name] and name != ENDS_ANY_GAME]
        return sum(new[name].status == FAIL for name in changed)

    def _doubts(self, marked: Marked) -> set[str]:
        """Name the checks with points that are unknown, though no fault is in their way."""
        verdicts = [marked.verdicts[check.id] for check in self._checks if check.usual_points]
        return {v.id for v in verdicts if v.status == UNKNOWN and not v.evidence.blocked_by}

    def _failing_alike(self, marked: Marked) -> list[str]:
        """Name the checks that expected what this one did, and did not get it."""
        expected = self._old.verdicts[self.name].evidence.expected
        return [
            name
            for name, verdict in marked.verdicts.items()
            if verdict.status == FAIL and verdict.evidence.expected == expected
        ]

    def _keeps_the_number_of_mines(self, marked: Marked) -> bool:
        """A program is free to choose it, but an edit is not, so the check alone is too kind.

        Where that check goes on failing, other boards may hide a fault that is still there.
        """
        old, new = (each.verdicts.get(Rule.MINE_COUNT) for each in (self._old, marked))
        now = set(map(len, _mines(marked.player)))  # found while this copy is on the bench
        if not (old and new) or UNKNOWN in (old.status, new.status):
            return True
        if (old.status, new.status) == (FAIL, PASS):
            return len(now) == 1
        return now == set(map(len, self._mines))

    def _player(self, edit: Edit, seed: int) -> Player:
        subject = self.subject_after(edit, self._old.player.subject, seed)
        return Player(subject.build, subject.assignment, subject)

    def _marked_again(self, player: Player, seen: Seen) -> Marked:
        """A check whose failing game goes just as before keeps its verdict."""
        others = [each for each in self._checks if each.id not in seen and not self._stays(each)]
        player.subject.runner.forget_where_it_is()
        old, new = self._old, marker.mark(player, [self._check, *others])
        observations = old.observations | seen | new.observations
        return Marked(player, old.verdicts | new.verdicts, observations)

    def _stays(self, check: Check) -> bool:
        fault = first_break(self._old, check)
        return bool(fault and fault.step and games.goes_as_before(self.bench.program, fault.step))


def first_break(marked: Marked, check: Check) -> Broke | None:
    """Give it if the check fails, and a dialogue shows that."""
    breaks = [each for each in marked.observations[check.id] if isinstance(each, Broke)]
    is_shown = marked.verdicts[check.id].status == FAIL and breaks and breaks[0].step
    return breaks[0] if is_shown else None


def _passes(check: Check, player: Player, seen: Seen) -> bool:
    seen[check.id] = list(marker.observed(replace(check, lists_all=False), player))
    return decide(seen[check.id], check.needs)[0] == PASS


def _mines(player: Player) -> list[Squares]:
    """Give the mines of its first boards, if they can be found."""
    with suppress(Failed, Undetermined):
        return [dealt.mines for dealt in counted(player.subject)]
    return []
