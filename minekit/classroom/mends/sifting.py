"""Turning most edits down on a few games, before any check is played on them."""

from collections import Counter
from collections.abc import Callable
from enum import Enum
from functools import lru_cache

from minekit.classroom.mends import games
from minekit.classroom.reading.text import is_message, words_in
from minekit.classroom.running.hosts import Program, Reply, State
from minekit.classroom.running.steps import Step

Symptom = Callable[[list[Reply]], object]  # the part of the failing game that a mend must change

RIGHT_GAMES = 16  # that are played with an edit


class Promise(Enum):
    """How much an edit looks like a mend. Each value is how many such edits go on to the checks."""

    GOOD = 30  # it changes the symptom, and every right game goes as before
    OTHER_ENDS = 10  # it also changes how a right game ends, which may have shown the fault too
    OTHER_GAMES = 3  # it also changes the middle of one
    ELSEWHERE = 2  # it changes the failing game, but not in its symptom


class Sieve:
    def __init__(
        self, program: Program, failing_game: Step, symptom: Symptom, right_games: list[Step]
    ) -> None:
        self._program, self._failing_game, self._symptom = program, failing_game, symptom
        self._right_games = right_games[:: -1 - len(right_games) // RIGHT_GAMES][::-1]
        self._let_through = Counter[Promise]()

    def lets_through(self, is_known: bool) -> bool:
        """Judge the copy on the bench. A known mistake need only change the symptom."""
        heard = games.replies(self._program, self._failing_game)
        difference = games.difference_in(self._failing_game, heard)
        if not difference or games.is_broken(difference):
            return False
        if self._symptom(heard) == self._symptom(games.as_heard(self._failing_game)):
            return self._has_room(Promise.ELSEWHERE)
        return is_known or self._has_room(self._by_the_right_games())

    def _has_room(self, promise: Promise) -> bool:
        self._let_through[promise] += 1
        return self._let_through[promise] <= promise.value

    def _by_the_right_games(self) -> Promise:
        """What the squares show may change, since a right game of one check can have wrong ones."""
        promise = Promise.GOOD
        for game in self._right_games:
            heard = games.replies(self._program, game)
            now, before = looks_of(heard), looks_of(games.as_heard(game))
            if now[:-1] != before[:-1]:
                return Promise.OTHER_GAMES
            if now != before:
                promise = Promise.OTHER_ENDS
        return promise


def looks_of(heard: list[Reply]) -> list[object]:
    return [_look(reply.text, reply.state) for reply in heard]


@lru_cache(maxsize=4096)
def _look(text: str, state: State) -> object:
    """Give what it then does, what it says, and how many lines it draws."""
    drawn = [line for line in text.split("\n") if line.strip() and not is_message(line)]
    return state, words_in(text), len(drawn)
