"""What the finder must know of a kind of grid, and what it gives back."""

import re
from collections.abc import Callable
from typing import NamedTuple

from boardgame import Square
from minekit.flag_game import count

Cells = list[list[str]]  # a cell that was left blank is ""


class Flaw(Exception):
    """The cause and the line of a refusal, before the file's name is added."""


class GridKind(NamedTuple):
    symbols: frozenset[str]
    legend: str
    mines: frozenset[str]
    covered: frozenset[str]  # which may or may not be mines
    plain: frozenset[str]  # the symbols that a blank may stand for
    header: re.Pattern[str]  # with the groups rows, columns and mines
    has_counts: Callable[[Cells], bool] = lambda _: True  # whether its digits count mines


class Reading(NamedTuple):
    cells: Cells
    first_line: int
    left_out: tuple[str, ...] = ()
    stated_mines: int | None = None

    @property
    def size(self) -> str:
        return f"{count(len(self.cells), 'row')} of {count(len(self.cells[0]), 'square')}"


def around(cells: Cells, row: int, column: int) -> list[str]:
    """The block of up to nine cells."""
    lines = cells[max(0, row - 1) : row + 2]
    return [cell for line in lines for cell in line[max(0, column - 1) : column + 2]]


def false_digits(cells: Cells, kind: GridKind) -> set[Square]:
    """Those that their neighbours cannot bear out. Where 0 is the only one, it just means safe."""
    digits = {
        (r, c): int(s) for r, row in enumerate(cells) for c, s in enumerate(row) if s.isdigit()
    }
    if not kind.has_counts(cells) or not any(digits.values()):
        return set()
    false = set()
    for square, digit in digits.items():
        near = around(cells, *square)
        known = sum(cell in kind.mines for cell in near)
        if not known <= digit <= known + sum(cell in kind.covered for cell in near):
            false.add(square)
    return false
