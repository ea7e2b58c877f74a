"""The games that can be marked."""

from collections.abc import Callable
from typing import NamedTuple

from minekit.classroom.guess import checks as guess_checks
from minekit.classroom.guess import compare as guess_compare
from minekit.classroom.guess import learning as guess_learning
from minekit.classroom.lab import Check, Lab
from minekit.classroom.side_by_side import Scene


class Game(NamedTuple):
    checks: list[Check]  # the first is `starts`
    learn: Callable[[Lab], str]  # says in a line how the program is played
    refuse_another_game: Callable[[Lab], None]
    compare: Callable[[Lab, Callable[[list[str]], Lab]], list[tuple[Scene, Scene]]]


GAMES = {
    "guess": Game(
        guess_checks.CHECKS,
        guess_learning.learn,
        guess_learning.refuse_the_flag_game,
        guess_compare.compare,
    ),
}
