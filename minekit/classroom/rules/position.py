"""Where a game stands by the rules, and the moves that would take it further."""

from collections.abc import Callable
from typing import NamedTuple

from minekit.classroom.rules.terms import Action, Verb
from minekit.model import FlagModel, Layout, Square

Squares = frozenset[Square]


class Position(NamedTuple):
    layout: Layout
    opened: Squares = frozenset()  # safe squares
    flags: Squares = frozenset()  # in the guess game, the mines that are guessed

    @property
    def safe_left(self) -> int:
        return self.layout.rows * self.layout.columns - len(self.layout.mines) - len(self.opened)

    @property
    def is_flagged(self) -> bool:
        """Tell whether every mine has a flag, and no other square."""
        return self.flags == self.layout.mines

    def numbers(self) -> list[Square]:
        """Give the covered safe squares that are beside a mine."""
        return [square for square in self.safe() if self.layout.count(square)]

    def zeros(self) -> list[Square]:
        return [square for square in self.safe() if not self.layout.count(square)]

    def safe(self) -> list[Square]:
        """Give the covered safe squares, plainest first: inside the edge, and with no flood."""
        layout = self.layout
        covered = [square for square in layout.safe if square not in self.opened]
        return sorted(covered, key=lambda s: (len(layout.around(s)) < 8, not layout.count(s)))

    def mines(self) -> list[Square]:
        """Give those without a flag, the inner ones first."""
        left = sorted(self.layout.mines - self.flags)
        return sorted(left, key=lambda square: -len(self.layout.around(square)))

    def flood(self, square: Square, stops: Squares = frozenset()) -> Squares:
        """Give what opens with a covered safe square, in a game that floods up to these flags."""
        if self.layout.count(square):
            return frozenset([square])
        model = FlagModel(self.layout)
        model.opened, model.flags = set(self.opened), list(stops)
        model.guess(*square, is_mine=False)
        return frozenset(model.opened - self.opened)

    def safe_order(self) -> list[Square]:
        """The zeros come first. Last come the numbers that no flood can reach."""
        layout = self.layout
        zeros = {square for square in layout.safe if not layout.count(square)}

        def rank(square: Square) -> tuple[bool, bool]:
            return square not in zeros, zeros.isdisjoint(layout.around(square))

        return sorted(self.safe(), key=rank)


Script = Callable[[Position], list[Action]]


def opening(squares: list[Square]) -> list[Action]:
    return [Action(Verb.OPEN, square) for square in squares]


def flagging(squares: list[Square]) -> list[Action]:
    return [Action(Verb.FLAG, square) for square in squares]


def clear(position: Position) -> list[Action]:
    return opening(position.safe_order())


def zeros(position: Position) -> list[Action]:
    return opening(position.zeros())


def all_but_one(position: Position) -> list[Action]:
    return clear(position)[:-1]


def flag_the_mines(position: Position) -> list[Action]:
    """Those at the edge come first, so that a crash there is not taken for a missing win."""
    return flagging(position.mines()[::-1])


def without_a_side(script: Script, side: int) -> Script:
    """Leave out the top, left, bottom or right, as a loop that looks for the win may do too."""

    def shorter(position: Position) -> list[Action]:
        line = [0, 0, position.layout.rows - 1, position.layout.columns - 1][side]
        return [action for action in script(position) if action.square[side % 2] != line]

    return shorter


def repeating_a_square(position: Position) -> list[Action]:
    """Repeat it often enough to fill a count of the mines, and then one of the safe squares."""
    first, *others = all_but_one(position)
    again = [Action(Verb.REPEAT, first.square)]
    return [first, *again * (len(position.layout.mines) + 1), *others, *again]


def repeating_a_mine(position: Position) -> list[Action]:
    return flagging(position.mines()[:1]) * (2 * len(position.layout.mines) + 2)
