"""check_board for a class with the methods of Boardgame, which needs no adapter."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

from minekit.model import Square, find
from minekit.testing.adapter import Adapter
from minekit.testing.any_board import BY_CHANCE, as_tests, on_boards
from minekit.testing.duet import Duet, FlagDuet
from minekit.testing.invariants import mine_count

GameClass = Callable[[int, int, int], Any]
# From two squares up, so that a fault is shown small. The dense one has an 8.
SIZES = [(1, 2, 1), (2, 1, 1), (2, 2, 2), (3, 3, 8), (3, 5, 4), (5, 3, 4), (8, 8, 10)]


def check_guess_game(game_class: GameClass) -> None:
    """Raise AssertionError, with a small example, if this class breaks the guess game's rules."""
    __tracebackhide__ = True
    _check(game_class, Duet)


def check_flag_game(game_class: GameClass) -> None:
    """Do what check_guess_game does, for the flag game."""
    __tracebackhide__ = True
    _check(game_class, FlagDuet)


def _check(game_class: GameClass, duet: type[Duet]) -> None:
    __tracebackhide__ = True
    name = getattr(game_class, "__name__", "Game")
    making = f"{{name}} = {name}{{size}}"
    first = Adapter({"make": game_class, "mines": _mines}, True, "", True, name, (making,))
    again = first.functions | {"make": partial(_dealt_again, game_class)}
    second = Adapter(again, True, "", True, name, (making, "{name}.new_game()"))
    # The rules show a wrong number of mines in a second game, and a view has none off the board.
    methods = {"rules": duet.check} | on_boards(mine_count) | BY_CHANCE
    for test in as_tests(first, methods, SIZES) + as_tests(second, BY_CHANCE, SIZES[-3:]):
        test()


def _mines(game: Any) -> frozenset[Square]:
    return find(map("".join, game.view(show_mines=True)), "B")


def _dealt_again(game_class: GameClass, *size: int) -> Any:
    """The first board is always the same, so that only new_game() can make two differ."""
    state = random.getstate()
    random.seed(0)
    game = game_class(*size)
    random.setstate(state)
    game.new_game()
    return game
