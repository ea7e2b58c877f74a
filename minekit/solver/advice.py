"""The next move and its reason, in a game's own coordinates."""

from collections.abc import Sequence
from typing import NamedTuple

from minekit.solver.errors import Budget, TooHard
from minekit.solver.guessing import best_guess, rough_guess
from minekit.solver.odds import Odds, certain, odds_of
from minekit.solver.position import Number, Position, from_pairs, read_view
from minekit.solver.proofs import Proof, local_proof, smallest_proof

Square = tuple[int, int]
MOST_NAMED = 12  # numbers in one sentence
TOO_HARD = "This position is too hard to count exactly, so only nearby numbers were used."


class Advice(NamedTuple):
    square: Square
    is_mine: bool
    is_certain: bool
    numbers: list[Square]  # the open squares that prove it
    uses_total: bool
    text: str


def advise(view: Sequence[str], mines: int, flag_game: bool) -> Advice | None:
    """The simplest certain move or else the best guess; None if no move is left."""
    return _Adviser(view, mines, flag_game).advise()


def percent(chance: float) -> str:
    """A whole percentage that is 0% or 100% only if that is certain."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def name_of(square: Square, flag_game: bool) -> str:
    row, column = square[0] + 1, square[1] + 1
    return f"({column},{row})" if flag_game else f"row {row}, column {column}"


class _Adviser:
    def __init__(self, view: Sequence[str], mines: int, flag_game: bool) -> None:
        self.view, self.flag_game = view, flag_game
        self.position = read_view(view, mines)
        self.grid = self.position.grid
        flags = "0".join("".join("1" if s == "F" else "0" for s in row) for row in view)
        self.flags = self.grid.number(flags)
        self.odds: Odds | None = None
        self.too_hard = False

    def advise(self) -> Advice | None:
        # A flag may be wrong, so it counts as a mine only where the numbers prove it one.
        sure = self._sure(enough=self.flags) if self.flags else None
        position = self.position.knowing(0, sure.mines & self.flags) if sure else self.position
        if not position.unknown:
            return None
        if sure and (wrong := sure.safe & self.flags) and self._is_out_of_flags():
            return self._from_proof(smallest_proof(position, wrong, 0), position)
        if proof := local_proof(position.numbers()):
            return self._from_proof(proof, position)
        sure = sure if self.odds or self.too_hard else self._sure(enough=self.grid.all)
        assert sure
        if sure.unknown != position.unknown:
            return self._from_proof(
                smallest_proof(position, sure.safe, sure.mines ^ position.mines), position
            )
        return self._guess(position)

    def _sure(self, enough: int) -> Position:
        """What is certain. The exact count is spared if nearby numbers settle all of `enough`."""
        sure = self.position.settled()
        while any(found := from_pairs(self.grid, sure.numbers())):
            sure = sure.knowing(*found).settled()
        if enough & sure.unknown or enough == self.grid.all:
            try:
                self.odds = odds_of(sure, Budget())
                return sure.knowing(*certain(sure, self.odds))
            except TooHard:
                self.too_hard = True
        return sure

    def _guess(self, position: Position) -> Advice:
        if self.odds:
            odds = odds_of(position, Budget()) if self.flags else self.odds
            cell, is_mine = best_guess(position, odds, may_call_mines=not self.flag_game)
            chance = odds.of(cell) if is_mine else 1 - odds.of(cell)
            text = f"Nothing is certain. The best guess is that {self._claim(cell, is_mine)}"
            text += f", with a chance of {percent(chance)}."
        else:
            cell, is_mine = rough_guess(position)
            text = f"No certain move was found. A rough guess is that {self._claim(cell, is_mine)}."
        return Advice(
            self.grid.square(cell), is_mine, False, [], False, text + self._notes(cell, is_mine)
        )

    def _from_proof(self, proof: Proof, position: Position) -> Advice:
        claim = self._claim(proof.cell, proof.is_mine)
        text = f"{claim[0].upper()}{claim[1:]}: {self._reason(proof, position.mines_left)}."
        numbers = [self.grid.square(number.cell) for number in proof.numbers]
        text += self._notes(proof.cell, proof.is_mine)
        return Advice(
            self.grid.square(proof.cell), proof.is_mine, True, numbers, proof.uses_total, text
        )

    def _reason(self, proof: Proof, mines_left: int) -> str:
        if proof.uses_total or len(proof.numbers) > 2:
            return self._by_many(proof, mines_left)
        if len(proof.numbers) == 1:
            return self._by_one(proof.numbers[0])
        # The mine is in the cells that `more` has to itself, and a safe square in `fewer`'s.
        more, fewer = sorted(proof.numbers, key=lambda n: (proof.cell in n.cells) != proof.is_mine)
        if proof.is_mine:
            others = _count(len(more.cells - fewer.cells), "other square")
            return (
                f"{self._number(more)} needs {self._need(more)}, and {self._number(fewer)} allows "
                f"at most {fewer.need} in the squares that they share. That leaves "
                f"{more.need - fewer.need} for the {others} of the {self._digit(more)}"
            )
        return (
            f"{self._number(more)} must have at least {self._need(fewer)} in the squares that it "
            f"shares with {self._number(fewer)}, which then needs no more"
        )

    def _by_one(self, number: Number) -> str:
        if number.need:
            left = _count(number.need, "covered square")
            return f"{self._number(number)} needs {self._need(number)} and has just {left} left"
        if not self._digit(number):
            return f"no mine touches {self._number(number)}"
        return f"{self._number(number)} already touches its {_count(self._digit(number), 'mine')}"

    def _by_many(self, proof: Proof, mines_left: int) -> str:
        left = f"{_count(mines_left, 'mine')} left"
        if not proof.numbers:
            squares = _count(mines_left, "covered square")
            return (
                f"there are just {squares} for the {left}" if proof.is_mine else "no mine is left"
            )
        names = [self._number(number) for number in sorted(proof.numbers)]
        if len(names) > MOST_NAMED:
            names = [f"{len(names)} of the numbers, from {names[0]} to {names[-1]},"]
        names += [f"the count of {left}"] if proof.uses_total else []
        listed = " and ".join(filter(None, ["; ".join(names[:-1]), names[-1]]))
        listed = listed.replace(";", ",") if self.flag_game else listed
        opposite = "without a mine" if proof.is_mine else "with a mine"
        return (
            f"{opposite} there, {listed} could not {'both' if len(names) == 2 else 'all'} be right"
        )

    def _notes(self, cell: int, is_mine: bool) -> str:
        row, column = self.grid.square(cell)
        notes = [TOO_HARD] if self.too_hard else []
        if self.view[row][column] == "F":
            notes.append("Remove its flag first.")
        elif is_mine and self._is_out_of_flags():
            notes.append("One of your flags is wrong.")
        return "".join(f" {note}" for note in notes)

    def _is_out_of_flags(self) -> bool:
        return self.flags.bit_count() >= self.position.mines_left

    def _claim(self, cell: int, is_mine: bool) -> str:
        name = name_of(self.grid.square(cell), self.flag_game)
        return f"{name} is a mine" if is_mine else f"{name} is safe"

    def _digit(self, number: Number) -> int:
        return self.position.digits >> 4 * number.cell & 15

    def _number(self, number: Number) -> str:
        digit = self._digit(number) or ("empty square" if self.flag_game else 0)
        return f"the {digit} at {name_of(self.grid.square(number.cell), self.flag_game)}"

    def _need(self, number: Number) -> str:
        return _count(number.need, "mine" if number.need == self._digit(number) else "more mine")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
