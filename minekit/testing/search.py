"""Deal board after board until one breaks an invariant, and tell the shortest story of it."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any, Protocol

from minekit.model import Square
from minekit.testing import placement
from minekit.testing.adapter import Adapter
from minekit.testing.faults import Fault
from minekit.testing.placement import Deal
from minekit.testing.trial import Size, Trial

Invariant = Callable[[Trial, Sequence[Any]], None]  # given a board that was just dealt, and moves


class Referee(Protocol):
    """It chooses the moves of a game as that goes on, and raises Fault at one that goes wrong."""

    def moves(self, dice: random.Random) -> Iterator[Any]: ...

    def play(self, move: Any) -> None: ...


class Search:
    """The boards of one size. A fault leaves as an AssertionError."""

    def __init__(self, adapter: Adapter, size: Size) -> None:
        self.adapter, self.size = adapter, size
        self.trial = Trial(adapter, size, seed=0)  # the newest

    def on_each_board(self, invariant: Invariant, boards: int) -> None:
        for seed in range(boards):
            self._deal(seed)
            self._try(invariant, self.trial.layout.safe)

    def around_every_square(self, invariant: Invariant, boards: int) -> None:
        """After the usual boards, deal on until each square has been a mine, and look beside it."""
        unmined = set(self.trial.layout.squares)
        for seed in range(max(boards, placement.deals_needed(len(unmined), self.size[2]))):
            layout = self._deal(seed).layout
            new = unmined & layout.mines
            unmined -= new
            beside = {square for mine in new for square in layout.around(mine)} - layout.mines
            self._try(invariant, layout.safe if seed < boards else sorted(beside))
            if not unmined and seed + 1 >= boards:
                return

    def play_games(self, referee: Callable[[Trial], Referee], games: int) -> None:
        def replay(trial: Trial, moves: Sequence[Any]) -> None:
            again = referee(trial)
            for move in moves:
                again.play(move)

        for seed in range(games):
            moves: list[Any] = []
            try:
                first = referee(self._deal(seed))
                for move in first.moves(random.Random(seed)):
                    moves.append(move)
                    first.play(move)
            except Fault as fault:
                shortest = self._shrink(replay, moves, fault)
                raise self._error(shortest) from shortest.__cause__

    def boards_differ(self) -> None:
        try:
            placement.boards_differ(self._deals(first_move=(0, 0)))
        except Fault as fault:
            raise self._error(fault) from None

    def every_square_gets_mined(self) -> None:
        try:
            placement.every_square_gets_mined(self._deals(), self.size[2])
        except Fault as fault:
            raise self._error(fault) from None

    def _deals(self, first_move: Square | None = None) -> Iterator[Deal]:
        for seed in count():
            trial = self._deal(seed, first_move)
            if trial.first_move:
                spared = [trial.first_move, *trial.layout.around(trial.first_move)]
                yield Deal(trial.layout, frozenset(spared))
            else:
                yield Deal(trial.layout)

    def _deal(self, seed: int, first_move: Square | None = None) -> Trial:
        self.trial = Trial(self.adapter, self.size, seed)
        try:
            self.trial.deal(first_move)
        except Fault as fault:
            raise self._error(fault) from fault.__cause__
        return self.trial

    def _try(self, invariant: Invariant, squares: list[Square]) -> None:
        moves = random.Random(self.trial.seed).sample(squares, len(squares))
        try:
            invariant(self.trial, moves)
        except Fault as fault:
            shortest = self._shrink(invariant, moves, fault)
            raise self._error(shortest) from shortest.__cause__

    def _shrink(self, invariant: Invariant, moves: list[Any], fault: Fault) -> Fault:
        """Drop runs of moves, shorter and shorter, for as long as the board still fails."""
        run = len(moves)
        while run:
            before = len(moves)
            for start in reversed(range(0, len(moves), run)):
                fewer = moves[:start] + moves[start + run :]
                trial = Trial(self.adapter, self.size, self.trial.seed)
                try:
                    trial.deal()
                    if trial.layout != self.trial.layout:
                        return fault  # the seed does not bring the board back
                    invariant(trial, fewer)
                except Fault as shorter:
                    self.trial, moves, fault = trial, fewer, shorter
            run = 1 if run == 1 and len(moves) < before else min(run // 2, len(moves))
        return fault

    def _error(self, fault: Fault) -> AssertionError:
        story = self.trial.story(str(fault))
        if not self._seed_fixes_the_board():
            story += "\n\nrandom.seed does not fix this board, so those lines may deal another."
        return AssertionError(story)

    def _seed_fixes_the_board(self) -> bool:
        again = Trial(self.adapter, self.size, self.trial.seed)
        try:
            again.deal(self.trial.first_move)
        except Fault:
            return True  # the deal itself is what fails, and it did so again
        return again.layout == self.trial.layout
