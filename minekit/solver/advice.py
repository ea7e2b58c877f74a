"""Choosing the next move, with the facts that support it. english.py puts them into words."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from minekit.solver.errors import Budget, TooHard
from minekit.solver.grid import Square
from minekit.solver.guessing import best_guess, rough_guess
from minekit.solver.odds import Odds, certain, odds_of
from minekit.solver.position import FLAGGED, Knowledge, Move, Number, from_pairs, read_view
from minekit.solver.proofs import Proof, local_proof, smallest_proof


class Clue(NamedTuple):
    """An open square whose `digit` still needs `need` mines among the `covered` squares."""

    square: Square
    digit: int
    need: int
    covered: frozenset[Square]


class Advice(NamedTuple):
    square: Square
    is_mine: bool
    is_certain: bool
    chance: float | None  # of being right; None if it could not be counted
    clues: list[Clue]  # which prove it, with the count of mines left if `uses_total`
    uses_total: bool
    mines_left: int
    too_hard: bool  # to count exactly, so only nearby numbers were used
    is_flagged: bool
    is_out_of_flags: bool

    @property
    def shared(self) -> frozenset[Square]:
        """Give the squares that both numbers touch, if the proof is by two numbers alone."""
        if len(self.clues) != 2 or self.uses_total:
            return frozenset()
        return self.clues[0].covered & self.clues[1].covered


def advise(view: Sequence[str], mines: int, may_call_mines: bool) -> Advice | None:
    """Give the simplest certain move or else the best guess; None if no move is left."""
    return _Adviser(view, mines, may_call_mines).advise()


def prove(view: Sequence[str], mines: int, square: Square, is_mine: bool) -> Advice:
    """Give the reason for something that is known to be certain."""
    return _Adviser(view, mines, may_call_mines=True).prove(square, is_mine)


class _Adviser:
    def __init__(self, view: Sequence[str], mines: int, may_call_mines: bool) -> None:
        self.view, self.may_call_mines = view, may_call_mines
        self.position = read_view(view, mines)
        self.grid = self.position.grid
        self.flags = self.grid.number("/".join(map("".join, view)).translate(FLAGGED))
        self.is_out_of_flags = self.flags.bit_count() >= self.position.mines_left
        self.odds: Odds | None = None
        self.too_hard = False

    def prove(self, square: Square, is_mine: bool) -> Advice:
        position, cell = self._with_proved_flags(), self.grid.cell(*square)
        for number in position.numbers():
            if cell in number.cells and number.need == (len(number.cells) if is_mine else 0):
                return self._proved(Proof(cell, is_mine, (number,)), position)
        return self._proved(smallest_proof(position, *Move(cell, is_mine).masks()), position)

    def advise(self) -> Advice | None:
        position = self._with_proved_flags()
        if not position.unknown:
            return None
        if self.is_out_of_flags and (wrong := self._sure_of_flags().safe & self.flags):
            return self._proved(smallest_proof(position, wrong, 0), position)
        if proof := local_proof(position.numbers()):
            return self._proved(proof, position)
        sure = self._sure_by_counting
        if sure.unknown == position.unknown:
            return self._guess(position)
        proof = smallest_proof(position, sure.safe, sure.mined ^ position.mined)
        return self._proved(proof, position)

    def _with_proved_flags(self) -> Knowledge:
        """A flag may be wrong, so it counts as a mine only where the numbers prove it one."""
        return self.position.knowing(0, self._sure_of_flags().mined & self.flags)

    def _sure_of_flags(self) -> Knowledge:
        """The exact count is spared if nearby numbers settle every flag."""
        if not self.flags:
            return self.position
        nearby = self._sure_by_nearby_numbers
        return self._sure_by_counting if self.flags & nearby.unknown else nearby

    @cached_property
    def _sure_by_nearby_numbers(self) -> Knowledge:
        sure = self.position.settled()
        while any(found := from_pairs(self.grid, sure.numbers())):
            sure = sure.knowing(*found).settled()
        return sure

    @cached_property
    def _sure_by_counting(self) -> Knowledge:
        sure = self._sure_by_nearby_numbers
        try:
            self.odds = odds_of(sure, Budget())
        except TooHard:
            self.too_hard = True
            return sure
        return sure.knowing(*certain(sure, self.odds))

    def _guess(self, position: Knowledge) -> Advice:
        if not self.odds:
            return self._advice(rough_guess(position), position, None)
        odds = odds_of(position, Budget()) if self.flags else self.odds
        move = best_guess(position, odds, self.may_call_mines)
        risk = odds.of(move.cell)
        return self._advice(move, position, risk if move.is_mine else 1 - risk)

    def _proved(self, proof: Proof, position: Knowledge) -> Advice:
        advice = self._advice(Move(proof.cell, proof.is_mine), position, 1.0)
        clues = [self._clue(number) for number in proof.numbers]
        return advice._replace(is_certain=True, clues=clues, uses_total=proof.uses_total)

    def _advice(self, move: Move, position: Knowledge, chance: float | None) -> Advice:
        row, column = self.grid.square(move.cell)
        return Advice(
            square=(row, column),
            is_mine=move.is_mine,
            is_certain=False,
            chance=chance,
            clues=[],
            uses_total=False,
            mines_left=position.mines_left,
            too_hard=self.too_hard,
            is_flagged=self.view[row][column] == "F",
            is_out_of_flags=self.is_out_of_flags,
        )

    def _clue(self, number: Number) -> Clue:
        digit = self.position.digits >> 4 * number.cell & 15
        covered = frozenset(map(self.grid.square, number.cells))
        return Clue(self.grid.square(number.cell), digit, number.need, covered)
