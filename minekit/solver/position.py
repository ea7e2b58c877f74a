"""What the player knows, and what follows from it one or two numbers at a time."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minekit.solver.errors import ImpossiblePosition
from minekit.solver.grid import Grid, bit, grid_of

SYMBOLS = "-?FB.012345678/"  # the last one ends a row
DIGITS = str.maketrans(SYMBOLS, "000000123456780")
OPENED = str.maketrans(SYMBOLS, "000011111111110")
MINED = str.maketrans(SYMBOLS, "000100000000000")
FLAGGED = str.maketrans(SYMBOLS, "001000000000000")


class Move(NamedTuple):
    cell: int
    is_mine: bool

    def masks(self) -> tuple[int, int]:
        """Give it as a mask of safe squares and one of mines."""
        return (0, bit(self.cell)) if self.is_mine else (bit(self.cell), 0)


class Number(NamedTuple):
    """An open square that still needs `need` mines among the unknown `cells` around it."""

    cell: int
    need: int
    cells: frozenset[int]


class Knowledge(NamedTuple):
    """Masks of the squares that are open, known mines and unknown. The rest are known safe."""

    grid: Grid
    digits: int
    opened: int
    mined: int
    unknown: int
    mines: int  # in all

    @property
    def safe(self) -> int:
        return self.grid.all ^ self.opened ^ self.mined ^ self.unknown

    @property
    def mines_left(self) -> int:
        return self.mines - self.mined.bit_count()

    def knowing(self, safe: int, mined: int) -> "Knowledge":
        grid, digits, opened, known, unknown, mines = self
        return Knowledge(grid, digits, opened, known | mined, unknown & ~(safe | mined), mines)

    def showing(self, squares: int, digits: int) -> "Knowledge":
        """Give the position once these squares are open and show these digits."""
        grid, shown, opened, mined, unknown, mines = self
        shown |= digits & squares * 15
        return Knowledge(grid, shown, opened | squares, mined, unknown & ~squares, mines)

    def obvious(self) -> tuple[int, int]:
        """Give the safe squares and the mines that one number gives away by itself."""
        grid, digits, opened, mined, unknown, _ = self
        has_all = grid.equal(grid.count(mined), digits, opened)
        needs_all = grid.equal(grid.count(mined | unknown), digits, opened)
        safe = grid.spread(has_all) & unknown
        return safe, grid.spread(needs_all) & (unknown ^ safe)

    def settled(self) -> "Knowledge":
        position = self
        while any(found := position.obvious()):
            position = position.knowing(*found)
        return position

    def numbers(self) -> list[Number]:
        """Give the open squares that touch an unknown one. Raises if any digit cannot be right."""
        grid = self.grid
        touching = grid.count(self.mined) & self.opened * 15
        finished = grid.equal(touching, self.digits, self.opened)
        wanted = (self.opened ^ finished) | (grid.spread(self.unknown) & self.opened)
        shown, have = grid.digits(self.digits), grid.digits(touching)
        unknown = grid.digits(self.unknown) + "0" * (grid.stride + 1)  # also where index -1 lands
        numbers = []
        for cell in grid.cells(wanted):
            cells = frozenset([cell + step for step in grid.steps if unknown[cell + step] == "1"])
            need = ord(shown[cell]) - ord(have[cell])
            if not 0 <= need <= len(cells):
                row, column = grid.square(cell)
                place = f"the {shown[cell]} at row {row + 1}, column {column + 1}"
                raise ImpossiblePosition(f"{place} cannot have that many mines around it")
            numbers.append(Number(cell, need, cells))
        return numbers


def read_view(view: Sequence[Sequence[str]], mines: int) -> Knowledge:
    rows = ["".join(row) for row in view]
    if isinstance(view, str) or not rows or not rows[0] or len(set(map(len, rows))) > 1:
        raise ValueError("a view is a list of rows, all of the same length and not empty")
    if stray := re.search(r"[^-?FB.0-8]", "".join(rows)):
        raise ValueError(f"{stray[0]!r} is no square: use -, ?, F, B, . or a digit up to 8")
    grid, text = grid_of(len(rows), len(rows[0])), "/".join(rows)
    digits, opened, known = (
        grid.number(text.translate(table)) for table in (DIGITS, OPENED, MINED)
    )
    return Knowledge(grid, digits, opened, known, grid.all ^ opened ^ known, mines)


def numbers_by_cell(numbers: Sequence[Number]) -> dict[int, list[int]]:
    """Give for each unknown cell, the indices of the numbers that touch it."""
    touching: dict[int, list[int]] = {}
    for index, number in enumerate(numbers):
        for cell in number.cells:
            touching.setdefault(cell, []).append(index)
    return touching


def tight_pairs(numbers: Sequence[Number]) -> Iterator[tuple[Number, Number]]:
    """Give pairs in which `more` outnumbers `fewer` by just as many as the cells it has to itself.

    Those cells are then all mines, and the cells that `fewer` has to itself are all safe.
    """
    touching = numbers_by_cell(numbers)
    for more in numbers:
        for index in sorted({index for cell in more.cells for index in touching[cell]}):
            fewer = numbers[index]
            own = len(more.cells - fewer.cells)
            if more.need - fewer.need == own and more.cells != fewer.cells:
                yield more, fewer


def from_pairs(grid: Grid, numbers: Sequence[Number]) -> tuple[int, int]:
    """Give the safe squares and the mines that two numbers give away together."""
    safe: set[int] = set()
    mined: set[int] = set()
    for more, fewer in tight_pairs(numbers):
        safe |= fewer.cells - more.cells
        mined |= more.cells - fewer.cells
    return grid.mask(safe), grid.mask(mined - safe)
