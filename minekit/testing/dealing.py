"""The placement invariants, for a class with the methods of Boardgame."""

import random
from collections.abc import Iterator
from itertools import count
from typing import Any

from minekit.model import Layout, find
from minekit.testing import placement
from minekit.testing.duet import GameClass, guarded, name_of
from minekit.testing.faults import Fault, draw_mines, side_by_side, story
from minekit.testing.placement import Deal
from minekit.testing.watch import timed

SIZES = [(3, 5, 4), (5, 3, 4), (8, 8, 10)]


def check_dealing(game_class: GameClass) -> None:
    """The constructor and new_game() each deal in their own right."""
    state = random.getstate()
    try:
        for size in SIZES:
            for replays in (False, True):
                Dealer(game_class, size, replays).check()
    finally:
        random.setstate(state)


class Dealer:
    def __init__(self, game_class: GameClass, size: tuple[int, int, int], replays: bool) -> None:
        self.game_class, self.size, self.replays = game_class, size, replays
        self.game: Any = None
        self.seed = 0

    def check(self) -> None:
        try:
            placement.boards_differ(self._deals())
            placement.every_square_gets_mined(self._deals(), self.size[2])
        except Fault as fault:
            raise AssertionError(self._story(str(fault))) from fault.__cause__

    def _deals(self) -> Iterator[Deal]:
        rows, columns, mines = self.size
        for seed in count():
            self.seed = seed
            with timed(self._story):
                layout = Layout(rows, columns, find(guarded(self._deal), "B"))
            if len(layout.mines) != mines:
                drawn = side_by_side({"the mines": draw_mines(layout)})
                raise Fault(f"view(show_mines=True) should have {mines} of B:\n\n{drawn}")
            yield Deal(layout)

    def _deal(self) -> list[str]:
        if self.replays and self.game is None:
            self.game = self.game_class(*self.size)
        random.seed(self.seed)
        if self.replays:
            self.game.new_game()
        else:
            self.game = self.game_class(*self.size)
        return ["".join(row) for row in self.game.view(show_mines=True)]

    def _story(self, cause: str) -> str:
        name = name_of(self.game_class)
        seeding, making = f"random.seed({self.seed})", f"game = {name}{self.size}"
        lines = [making, seeding, "game.new_game()"] if self.replays else [seeding, making]
        return story(name, lines, cause)
