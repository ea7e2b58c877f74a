"""Turning most edits down on a few games, before any check is played on them."""

from collections import Counter
from enum import IntEnum
from functools import lru_cache

from minekit.classroom.mends import games
from minekit.classroom.reading.text import is_message, without_figures
from minekit.classroom.running.hosts import Program, Reply, State
from minekit.classroom.running.steps import Step

LAST_MOVE = 4  # steps
WRONG_GAMES, RIGHT_GAMES = 4, 4  # that are played with each edit


class Upset(IntEnum):
    """How much an edit changes where nothing was seen to be wrong."""

    NONE = 0  # at most what the squares show
    COURSE = 1  # a game takes another course, as it does when the mines lie elsewhere
    LOOKS = 2  # the program prints something of a kind that it never did


# A mend seldom upsets a right game, so only the likeliest of those edits go on to the checks.
MOST_LET_THROUGH = {Upset.NONE: 60, Upset.COURSE: 20, Upset.LOOKS: 12}


class Sieve:
    def __init__(self, program: Program, failing_game: Step, right_games: list[Step]) -> None:
        self._program, self._failing_game = program, failing_game
        self._length = len(failing_game.since())
        self._wrong_games: list[Step] = []
        self._right_games = right_games[:: -1 - len(right_games) // RIGHT_GAMES][::-1]
        self._looks = {
            _look(step.text, step.state) for game in right_games for step in game.since()
        }
        self._let_through = Counter[Upset]()

    def learn(self, wrong_game: Step) -> None:
        """Remember a game that an edit got wrong. Any edit that plays it alike is wrong too."""
        self._wrong_games = [wrong_game, *self._wrong_games][:WRONG_GAMES]

    def lets_through(self, is_likely: bool) -> bool:
        """Judge the copy that is on the bench."""
        heard = games.replies(self._program, self._failing_game)
        if not _is_changed(self._failing_game, heard):
            return False
        upset = self._upset(self._failing_game, heard[: max(0, self._length - LAST_MOVE)])
        for game in self._right_games:
            if upset is Upset.NONE:
                upset = self._upset(game, games.replies(self._program, game))
        if not is_likely and self._let_through[upset] >= MOST_LET_THROUGH[upset]:
            return False
        if not all(
            _is_changed(each, games.replies(self._program, each)) for each in self._wrong_games
        ):
            return False
        self._let_through[upset] += 1
        return True

    def _upset(self, game: Step, heard: list[Reply]) -> Upset:
        for step, reply in zip(game.since(), heard, strict=False):
            look = _look(reply.text, reply.state)
            if look != _look(step.text, step.state):
                return Upset.COURSE if look in self._looks else Upset.LOOKS
        return Upset.NONE


def _is_changed(game: Step, heard: list[Reply]) -> bool:
    """To break down in the place of going wrong is no better."""
    difference = games.difference_in(game, heard)
    return difference is not None and not games.is_broken(difference)


@lru_cache(maxsize=4096)
def _look(text: str, state: State) -> object:
    """Give its words, and the lengths of its other lines."""
    lines = text.split("\n")
    return state, *(without_figures(line) if is_message(line) else len(line) for line in lines)
