"""The ways in which a program may number its squares."""

from collections.abc import Collection, Iterable, Sequence
from itertools import product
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


def every_numbering(rows: int) -> list[Numbering]:
    origins, either = [(1, 1), (0, 0), (1, 0), (0, 1)], (False, True)
    return [Numbering(rows, *choice) for choice in product(origins, either, either)]


def ranked(
    rows: int, seen: Iterable[tuple[Pair, Collection[Square]]]
) -> list[tuple[int, Numbering]]:
    """Give each way, the best first, with how many of these pairs changed squares but not their
    own.
    """
    misfits = dict.fromkeys(every_numbering(rows), 0)
    for pair, changed in seen:
        for way in misfits:
            if changed and way.square(pair) not in changed:
                misfits[way] += 1
    return sorted(((count, way) for way, count in misfits.items()), key=lambda each: each[0])


def trial_pair(size: tuple[int, int], index: int) -> Pair:
    """Give pairs that differ, and are on the board however it is numbered."""
    inside = range(1, min(*size, 10))
    pairs = [(a, b) for a in inside for b in inside if a != b]
    pairs.sort(key=lambda pair: (1 in pair or inside[-1] in pair, (7 * pair[0] + 5 * pair[1]) % 11))
    return pairs[index % len(pairs)]
