"""What opens with a safe square. The flag assignment's "clear up" can be read in several ways."""

from collections.abc import Callable

from minekit.classroom.rules.position import Position, Squares
from minekit.model import Square

Spread = Callable[[Position, Square], Squares]


def alone(position: Position, square: Square) -> Squares:
    return frozenset([square])


def flood(position: Position, square: Square) -> Squares:
    """A zero opens its neighbours in turn, up to the flags."""
    return position.flood(square, position.flags - {square})


def neighbours(position: Position, square: Square) -> Squares:
    """Any square opens its safe neighbours."""
    around = frozenset(position.layout.around(square))
    return (around - position.layout.mines - position.flags - position.opened) | {square}


def neighbours_and_flood(position: Position, square: Square) -> Squares:
    opened: Squares = frozenset()
    for each in neighbours(position, square):
        if each not in opened:
            opened |= flood(position, each)
    return opened


SPREADS = [flood, neighbours, neighbours_and_flood]
