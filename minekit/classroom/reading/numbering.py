"""The ways in which a program may number its squares."""

from collections.abc import Collection, Sequence
from itertools import permutations, product
from typing import NamedTuple

from minekit.model import Square

Pair = tuple[int, int]  # two coordinates, in the order in which they are typed


class Numbering(NamedTuple):
    rows: int
    origins: Pair = (1, 1)
    column_first: bool = False
    from_the_bottom: bool = False

    def pair(self, square: Square) -> Pair:
        row, column = self.rows - 1 - square[0] if self.from_the_bottom else square[0], square[1]
        first, second = (column, row) if self.column_first else (row, column)
        return first + self.origins[0], second + self.origins[1]

    def square(self, pair: Pair) -> Square:
        first, second = pair[0] - self.origins[0], pair[1] - self.origins[1]
        row, column = (second, first) if self.column_first else (first, second)
        return self.rows - 1 - row if self.from_the_bottom else row, column

    def off_the_board(self, axis: int, size: tuple[int, int]) -> Pair:
        """Give the numbers just past each end, for the first coordinate (0) or the second (1)."""
        return self.origins[axis] + size[axis != self.column_first], self.origins[axis] - 1

    def describe(self, is_letter: Sequence[bool] = (False, False)) -> str:
        names = ["row (from the bottom)" if self.from_the_bottom else "row", "column"]
        first, second = names[::-1] if self.column_first else names
        one, other = ("a" if is_letter[axis] else self.origins[axis] for axis in (0, 1))
        if one == other:
            return f"{first}, then {second}, from {one}"
        return f"{first} from {one}, then {second} from {other}"


def ranked(
    rows: int, seen: Sequence[tuple[Pair, Collection[Square]]]
) -> list[tuple[int, Numbering]]:
    """Give each way with its misfits, the best first. A misfit changed squares, but not its own."""
    found, either = [], (False, True)
    for choice in product([(1, 1), (0, 0), (1, 0), (0, 1)], either, either):
        way = Numbering(rows, *choice)
        misfits = sum(way.square(pair) not in changed for pair, changed in seen if changed)
        found.append((misfits, way))
    return sorted(found, key=lambda each: each[0])


def trial_pair(size: tuple[int, int], index: int) -> Pair:
    """Give pairs that differ, and are on the board however it is numbered."""
    inside = range(1, min(*size, 10))
    pairs = list(permutations(inside, 2))
    pairs.sort(key=lambda pair: (1 in pair or inside[-1] in pair, (7 * pair[0] + 5 * pair[1]) % 11))
    return pairs[index % len(pairs)]
