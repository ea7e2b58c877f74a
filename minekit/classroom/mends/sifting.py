"""Turning most edits down on a few games, before any check is played on them."""

from collections import Counter
from collections.abc import Callable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from minekit.classroom.mends import games
from minekit.classroom.reading.text import is_message, messages_in, without_figures
from minekit.classroom.running.hosts import Program, Reply, State
from minekit.classroom.running.steps import Step

LAST_MOVE, BEFORE_A_MOVE = 4, 3  # steps
RIGHT_GAMES = 4  # that are played with each edit


class Upset(IntEnum):
    """How much an edit changes where nothing was seen to be wrong."""

    NONE = 0  # at most what the squares show
    COURSE = 1  # a game takes another course, as it does when the mines lie elsewhere
    LOOKS = 2  # the program begins otherwise, or draws what it never did


# A mend seldom upsets a right game, so only the likeliest of those edits go on to the checks.
MOST_LET_THROUGH = {Upset.NONE: 70, Upset.COURSE: 25, Upset.LOOKS: 10}


class Sieve:
    def __init__(self, program: Program, failing_game: Step, right_games: list[Step]) -> None:
        self._program, self._failing_game = program, failing_game
        self._length = len(failing_game.since())
        self.is_before_a_move = self._length <= BEFORE_A_MOVE
        if self.is_before_a_move:  # then every game has the fault, so none is right
            right_games = []
        self._right_games = right_games[:: -1 - len(right_games) // RIGHT_GAMES][::-1]
        looks = [_look(step.text, step.state) for game in right_games for step in game.since()]
        self._drawings = {look.drawing for look in looks}
        self._let_through = Counter[Upset]()

    def lets_through(self, is_likely: bool, looks_right: Callable[[str], bool]) -> bool:
        """Judge the copy on the bench. `looks_right` gets the failing game's last reply."""
        heard = games.replies(self._program, self._failing_game)
        difference = games.difference_in(self._failing_game, heard)
        if not difference or games.is_broken(difference):
            return False
        upset = self._upset(self._failing_game, heard[: max(0, self._length - LAST_MOVE)])
        for game in self._right_games:
            if upset is Upset.NONE:
                upset = self._upset(game, games.replies(self._program, game))
        if not looks_right(heard[-1].text):  # so it is a mend only if the mines have moved
            upset = max(upset, Upset.COURSE)
        if not is_likely and self._let_through[upset] >= MOST_LET_THROUGH[upset]:
            return False
        self._let_through[upset] += 1
        return True

    def _upset(self, game: Step, heard: list[Reply]) -> Upset:
        for index, (step, reply) in enumerate(zip(game.since(), heard, strict=False)):
            look = _look(reply.text, reply.state)
            if look != _look(step.text, step.state):
                is_a_course = index >= BEFORE_A_MOVE and look.drawing in self._drawings
                return Upset.COURSE if is_a_course else Upset.LOOKS
        return Upset.NONE


class _Look(NamedTuple):
    state: State
    words: tuple[str, ...]
    drawing: tuple[int, ...]  # the lengths of its other lines


@lru_cache(maxsize=4096)
def _look(text: str, state: State) -> _Look:
    drawing = [len(line) for line in text.split("\n") if line and not is_message(line)]
    return _Look(state, tuple(map(without_figures, messages_in(text))), tuple(drawing))
