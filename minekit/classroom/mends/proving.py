"""Whether an edit is a mend. The quick tests come first, since most edits fail them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from minekit.classroom import marker
from minekit.classroom.checks.check import Check
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.starting import runner_for
from minekit.classroom.marker import Marked
from minekit.classroom.mends import games
from minekit.classroom.mends.bench import Bench, Texts, changes_of, texts_of
from minekit.classroom.mends.edits import Edit
from minekit.classroom.mends.sifting import Sieve
from minekit.classroom.mends.tree import Node, Tree
from minekit.classroom.observations import Broke, Held, Observation
from minekit.classroom.playing.player import Player
from minekit.classroom.results.verdicts import FAIL, PASS, Failed, Undetermined
from minekit.classroom.running.steps import Step
from minekit.classroom.verdicts import decide

ANSWERS_TO_LEARN = 1500  # the assignment's prompts take fewer, and others are not searched for


class Copy(NamedTuple):
    """The program with the mends so far, and what the checks find in it."""

    tree: Tree
    marked: Marked


class Proof:
    """It tries edits of one copy for one check."""

    def __init__(self, bench: Bench, copy: Copy, checks: Sequence[Check], check: Check) -> None:
        self.bench, self.copy, self.checks, self.check = bench, copy, checks, check
        verdicts, seen = copy.marked.verdicts, copy.marked.observations
        self._passed = [each for each in checks if verdicts[each.id].status == PASS]
        failing_game = game_of(seen[check.id])
        assert failing_game
        self.failing_game = failing_game
        self.right_games = games.right_games(o for each in self._passed for o in seen[each.id])
        self._sieve = Sieve(bench.program, failing_game, self.right_games)

    def mended_by(self, edit: Edit, ran: set[Node]) -> Copy | None:
        """`ran` are the statements of the failing game."""
        if not self.bench.load(self.copy.tree, changes_of(edit)):
            return None
        if not self._sieve.lets_through(edit.is_known):
            return None
        texts = texts_of(self.copy.tree, changes_of(edit))
        player, seen = self._player(texts), dict[str, list[Observation]]()
        for check in [self.check, *self._passed]:
            seen[check.id] = _until_a_break(check, player)
            if not self._passes(check, seen[check.id]):
                return None
        if not self._passes(self.check, _until_a_break(self.check, self._player(texts, True))):
            return None
        marked = self._marked_again(player, seen)
        mended = Copy(self.bench.tree_of(texts), marked)
        return None if self._hides_something(mended, ran) else mended

    def _passes(self, check: Check, seen: list[Observation]) -> bool:
        if decide(seen, check.needs)[0] == PASS:
            return True
        if game := game_of(seen):
            self._sieve.learn(game)
        return False

    def _player(self, texts: Texts, on_other_boards: bool = False) -> Player:
        """A dialect that was learnt is kept. The assignment's is quick to find again."""
        old, build = self.copy.marked.player, self.bench.build_with(texts)
        limits = old.subject.runner.limits
        runner = runner_for(self.bench.program, limits._replace(answers=ANSWERS_TO_LEARN))
        subject = replace(old.subject, runner=runner, build=build, facts={})
        if on_other_boards:
            subject = replace(subject, seed=subject.dice("proof").getrandbits(40))
        with suppress(Failed, Undetermined):
            subject = replace(subject, dialect=None if old.dialect.is_assigned else old.dialect)
        with suppress(Failed, Undetermined):
            learn(subject)
            runner.limits = limits
        return Player(build, old.assignment, subject)

    def _marked_again(self, player: Player, seen: dict[str, list[Observation]]) -> Marked:
        """A check whose failing game goes just as before keeps its verdict."""
        old, again = self.copy.marked, [self.check]
        for check in self.checks:
            game = game_of(old.observations[check.id])
            has_failed = old.verdicts[check.id].status == FAIL
            is_as_before = game and has_failed and games.goes_as_before(self.bench.program, game)
            if check.id not in seen and not is_as_before:
                again.append(check)
        player.subject.runner.forget_where_it_is()
        new = marker.mark(player, again)
        return Marked(
            player, old.verdicts | new.verdicts, old.observations | seen | new.observations
        )

    def _hides_something(self, mended: Copy, ran: set[Node]) -> bool:
        """An edit that keeps some statement from ever running again has only cut a feature out."""
        unseen = set(map(_words_of, ran)) & set(map(_words_of, mended.tree.all("Statement")))
        seen = [each for found in mended.marked.observations.values() for each in found]
        steps = [self.failing_game, *games.right_games(seen), *(each.step for each in seen[::-7])]
        for trace in games.traces(self.bench, mended.tree, filter(None, steps)):
            unseen -= set(map(_words_of, games.statements_in(trace)))
            if not unseen:
                return False
        return True


def game_of(seen: list[Observation]) -> Step | None:
    """Give the dialogue of the first break or, without one, of the first that was stopped."""
    breaks = [each for each in seen if isinstance(each, Broke)]
    stops = [
        each for each in seen if each.step and not each.step.waits and not isinstance(each, Held)
    ]
    return next((each.step for each in breaks + stops), None)


def _until_a_break(check: Check, player: Player) -> list[Observation]:
    return list(marker.observed(replace(check, lists_all=False), player))


def _words_of(statement: Node) -> tuple[str, str]:
    return statement.source.name, statement.text.partition("\n")[0]
