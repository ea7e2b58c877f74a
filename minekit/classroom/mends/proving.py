"""Whether an edit is a mend. The quick tests come first, since most edits fail them."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import replace

from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.starting import runner_for
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.mends import games
from minekit.classroom.mends.bench import Bench
from minekit.classroom.mends.edits import Edit, texts_of
from minekit.classroom.mends.sifting import Sieve
from minekit.classroom.mends.tree import Node, Tree
from minekit.classroom.observations import Broke
from minekit.classroom.results.verdicts import Failed, Undetermined
from minekit.classroom.running.hosts import Reply
from minekit.classroom.running.steps import Step

BEFORE_A_MOVE = 3  # steps
ANSWERS_TO_LEARN = 600  # the assignment's prompts take fewer, and others are not searched for


class Prover(ABC):
    """It tries edits of one tree against one fault. A subclass says what is right."""

    def __init__(
        self, bench: Bench, tree: Tree, name: str, fault: Broke, right_games: list[Step]
    ) -> None:
        assert fault.step
        self.bench, self.tree, self.name, self.fault = bench, tree, name, fault
        self.failing_game, self.right_games = fault.step, right_games
        self._is_before_a_move = len(fault.step.since()) <= BEFORE_A_MOVE
        witnesses = [] if self.may_change_any_game() else right_games
        self._sieve = Sieve(bench.program, fault, self.symptom, witnesses)

    @abstractmethod
    def games_if_right(self, edit: Edit) -> list[Step]:
        """Play the copy on the bench. Give some of its games, or none if the edit is no mend."""

    @abstractmethod
    def symptom(self, fault: Broke, heard: list[Reply]) -> object:
        """Give the part of the replies in this fault's game that a mend must change."""

    def may_change_any_game(self) -> bool:
        """Tell whether the right games may have the fault too, so that a mend would upset them."""
        return False

    def faults_left(self, edit: Edit) -> int:
        """Count the other faults that this proved edit has changed or brought to light."""
        return 0

    def can_be_searched(self) -> bool:
        """Unless a seed brings the failing game back, nothing shows what an edit changes."""
        is_loaded = self.bench.load(self.tree)
        return is_loaded and games.goes_as_before(self.bench.program, self.failing_game)

    def sifted(self, edits: list[Edit]) -> list[Edit]:
        """Give those that are worth a proof."""
        loaded = self.bench.each_loaded(self.tree, edits)
        kept = {edit for edit in loaded if self._sieve.lets_through(edit.is_known)}
        return [edit for edit in edits if edit in kept]

    def proves(self, edit: Edit, ran: set[Node]) -> bool:
        """`ran` are the statements of the failing game."""
        if not self.bench.load(self.tree, edit.changes):
            return False
        played = self.games_if_right(edit)
        return bool(played and not self._hides_something(self.tree_after(edit), played, ran))

    def tree_after(self, edit: Edit) -> Tree:
        return self.bench.tree_of(texts_of(self.tree, edit.changes))

    def subject_after(self, edit: Edit, old: Subject, seed: int) -> Subject:
        """A learnt dialect is kept, unless the fault may lie in the board that it was read from."""
        build = self.bench.build
        build = replace(build, texts=build.texts | texts_of(self.tree, edit.changes))
        limits = old.runner.limits
        runner = runner_for(self.bench.program, limits._replace(answers=ANSWERS_TO_LEARN))
        subject = replace(old, runner=runner, build=build, seed=seed, facts={}, dialect=None)
        with suppress(Failed, Undetermined):
            if not (learn(old).is_assigned or self._is_before_a_move):
                subject = replace(subject, dialect=learn(old))
        with suppress(Failed, Undetermined):
            learn(subject)
            runner.limits = limits
        return subject

    def _hides_something(self, mended: Tree, played: list[Step], ran: set[Node]) -> bool:
        """An edit that keeps some statement from ever running again has only cut a feature out."""
        unseen = set(map(_words_of, ran)) & set(map(_words_of, mended.all("Statement")))
        for trace in games.traces(self.bench, mended, [self.failing_game, *played]):
            unseen -= {_words_of(statement) for step in trace for statement in step}
            if not unseen:
                return False
        return True


def _words_of(statement: Node) -> tuple[str, str]:
    return statement.source.name, statement.text.partition("\n")[0]
