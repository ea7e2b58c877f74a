"""What a check plays with. It deals boards, plays scripts, and turns what it sees into evidence."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice

from minekit.classroom.dialect.dialect import Dialect
from minekit.classroom.dialect.failures import Seen, failure
from minekit.classroom.dialect.game import Misplayed
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.languages.submission import Build
from minekit.classroom.observations import Broke, Held, NotReached, Observation
from minekit.classroom.playing.deals import Deal
from minekit.classroom.playing.habits import TRIES, any_deals, full_deals, habits_of, opening_habits
from minekit.classroom.playing.transcripts import Judge, Transcript, play, shortest
from minekit.classroom.playing.turns import Fault, Habits, Turn
from minekit.classroom.results.verdicts import Evidence, Failed, Undetermined, blocked
from minekit.classroom.rules.assignment import Assignment
from minekit.classroom.rules.position import Script, all_but_one
from minekit.classroom.rules.terms import Action, Rule
from minekit.classroom.running.steps import Step

CLEARED_BOARDS = 2
THE_REST = "the rest"  # of what a check wanted to see


class Player:
    """The checks of one program share it, so nothing is typed twice."""

    def __init__(self, build: Build, assignment: Assignment, subject: Subject | None) -> None:
        """Checks that only read the source need no `subject`."""
        self.build, self.assignment, self.rules = build, assignment, assignment.rules
        self._subject = subject

    @property
    def subject(self) -> Subject:
        assert self._subject
        return self._subject

    @property
    def dialect(self) -> Dialect:
        return learn(self.subject)

    @property
    def habits(self) -> Habits:
        return habits_of(self.subject)

    # ---- Playing ----

    def deals(self, most: int) -> Iterator[Deal]:
        """Give boards that have all their mines."""
        habits_of(self.subject)  # without a seed, finding them later would end the game
        return islice(full_deals(self.subject), most)

    def deal(self) -> Deal:
        return next(self.deals(1))

    def play(self, deal: Deal, script: Script) -> Transcript:
        return play(deal, self.habits, script(deal.position))

    def games(self, script: Script, boards: int = 1) -> Iterator[Transcript]:
        return until_a_hang(self.play(dealt, script) for dealt in self.deals(boards))

    def open_squares(self, deal: Deal, actions: list[Action]) -> Transcript:
        """Make moves that only open squares. That needs no game to be won first."""
        return play(deal, opening_habits(self.subject), actions)

    @cached_property
    def cleared_games(self) -> list[Transcript]:
        """In these games, every safe square but one is opened."""
        opening_habits(self.subject)
        deals = islice(any_deals(self.subject), CLEARED_BOARDS)
        return list(until_a_hang(self.open_squares(d, all_but_one(d.position)) for d in deals))

    def right_games(self) -> Iterator[Transcript]:
        """Give games of right moves alone. Each check looks at them for its own subject."""
        yield from self.cleared_games
        yield from self._marked_games

    @cached_property
    def _marked_games(self) -> list[Transcript]:
        return list(self.games(self.rules.right_game, 2))

    # ---- Observing ----

    def watch(self, games: Iterable[Transcript], judge: Judge) -> Iterator[Observation]:
        """Give the first fault that the judge finds in each game, in its fewest moves."""
        for game in games:
            if found := game.first_fault(judge):
                yield seen_in(*shortest(game, *found, judge))

    def attempt(
        self, situation: str, script: Script, judge: Judge, shows: Callable[[Turn], bool] = bool
    ) -> Iterator[Observation]:
        """Play the script on one board after another, until a game is not stopped on the way.

        `shows` tells from its last turn whether that game came to the situation.
        """
        for game in self.games(script, TRIES):
            if found := list(self.watch([game], judge)):
                yield from found
                return
            if game.turns and not game.stop and shows(game.turns[-1]):
                yield Held(situation, game.game.step)
                return
            yield stopped(situation, game)


def until_a_hang(games: Iterable[Transcript]) -> Iterator[Transcript]:
    """Each hang costs seconds, and the first has shown all that another would."""
    for game in games:
        yield game
        if game.game.step.hangs:
            return


def seen_in(turn: Turn, fault: Fault) -> Observation:
    found = _failure(turn, fault)
    if fault.is_sure:
        return broke(found)
    doubt = "this looks wrong, but the program may have rules of its own here"
    return NotReached(THE_REST, replace(found.evidence, text=doubt), turn.game.step)


def stopped(situation: str, game: Transcript) -> NotReached:
    """Name the fault that stopped the game before it came to this situation."""
    if game.stop:
        return in_the_way(_failure(game.turns[-1], game.stop), situation)
    return NotReached(situation, Evidence(f"it was never seen that {situation}"), game.game.step)


def in_the_way(obstacle: Failed | Undetermined, situation: str = THE_REST) -> NotReached:
    if isinstance(obstacle, Seen):
        by = obstacle.rule or Rule.STARTS
        return NotReached(situation, blocked(by, obstacle.evidence), obstacle.step)
    return NotReached(situation, obstacle.evidence)


def broke(found: Seen, read_at: Step | None = None, printed: str = "") -> Broke:
    rests_on_the_reading = isinstance(found, Misplayed) or found.step.waits
    return Broke(found.evidence, found.step, rests_on_the_reading, read_at, printed)


def _failure(turn: Turn, fault: Fault) -> Seen:
    if fault.step:
        return failure(fault.step, fault.expected, fault.actual, fault.rule, cause=fault.cause)
    wrong = fault.expected, fault.actual, fault.square
    return turn.game.failure(*wrong, turn.deal.mines, fault.rule, cause=fault.cause)
