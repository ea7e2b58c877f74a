"""A whole board as one integer, with a hexadecimal digit for each square.

Shifting the integer moves every square at once, so four shifts count the neighbours of all squares.
A *mask* has the digit 1 on some squares. A *cell* is the position of a square's digit. A spare
digit ends each row, so that nothing spills into the next.
"""

from collections.abc import Iterable
from functools import lru_cache

Square = tuple[int, int]  # (row, column)


class Grid:
    def __init__(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        self.stride = stride = columns + 1
        self.length = rows * stride
        self.all = self.number(("1" * columns + "0") * rows)
        self.steps = (-stride - 1, -stride, 1 - stride, -1, 1, stride - 1, stride, stride + 1)

    def number(self, digits: str) -> int:
        return int(digits[::-1], 16)

    def digits(self, number: int) -> str:
        return f"{number:0{self.length}x}"[::-1]

    def cell(self, row: int, column: int) -> int:
        return row * self.stride + column

    def square(self, cell: int) -> Square:
        return divmod(cell, self.stride)

    def mask(self, cells: Iterable[int]) -> int:
        digits = bytearray(b"0" * self.length)
        for cell in cells:
            digits[cell] = ord("1")
        return int(digits[::-1], 16)

    def cells(self, mask: int) -> list[int]:
        digits, cells = f"{mask:x}"[::-1], []
        cell = digits.find("1")
        while cell >= 0:
            cells.append(cell)
            cell = digits.find("1", cell + 1)
        return cells

    def count(self, mask: int) -> int:
        """Give for every square, how many of the mask's are in the 3 by 3 block around it."""
        across = mask + (mask << 4) + (mask >> 4)
        return across + (across << 4 * self.stride) + (across >> 4 * self.stride)

    def spread(self, mask: int) -> int:
        """Give the mask and all that touches it."""
        across = mask | mask << 4 | mask >> 4
        return (across | across << 4 * self.stride | across >> 4 * self.stride) & self.all

    def equal(self, one: int, other: int, among: int) -> int:
        """Give the mask of the squares `among` on which two numbers have the same digit."""
        differ = one ^ other
        differ |= differ >> 2
        return among ^ (among & (differ | differ >> 1))


@lru_cache(maxsize=8)
def grid_of(rows: int, columns: int) -> Grid:
    return Grid(rows, columns)


def bit(cell: int) -> int:
    """Give the mask of one cell."""
    return 1 << 4 * cell
