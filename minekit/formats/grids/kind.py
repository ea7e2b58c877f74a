"""What the finder must know of a kind of grid, and what it gives back."""

import re
from collections.abc import Callable
from typing import NamedTuple

from minekit.flag_game import count
from minekit.formats.grids.signs import Cells, around, signs_in
from minekit.model import Square, find


class Flaw(Exception):
    """The cause and the line of a refusal, before the file's name is added."""


class GridKind(NamedTuple):
    symbols: frozenset[str]
    legend: str
    mines: frozenset[str]
    covered: frozenset[str]  # which may or may not be mines
    plain: frozenset[str]  # the symbols that a blank may stand for
    rivals: dict[str, str]  # for a symbol that titles have too, others that mean the same
    header: re.Pattern[str]  # with the groups rows, columns and mines
    has_counts: Callable[[Cells], bool] = lambda _: True  # whether its digits count mines


class Reading(NamedTuple):
    cells: list[str]
    first_line: int
    left_out: tuple[str, ...] = ()
    assumed: str = ""
    stated_mines: int | None = None

    @property
    def size(self) -> str:
        return f"{count(len(self.cells), 'row')} of {count(len(self.cells[0]), 'square')}"

    def notice(self, name: str, mines: int) -> str:
        """Say how the file was read, if anything was skipped or assumed."""
        notes = ""
        if self.left_out:
            notes += f"; left out {', '.join(self.left_out)}"
        if self.assumed:
            notes += f"; took {self.assumed}"
        return f"{name}: read {self.size}, with {count(mines, 'mine')}{notes}" if notes else ""


def false_digits(cells: Cells, kind: GridKind) -> set[Square]:
    """Give the digits that their neighbours cannot bear out. If all are 0, it just means safe."""
    if not kind.has_counts(cells) or signs_in(cells).isdisjoint("123456789"):
        return set()
    false = set()
    for row, column in find(cells, "0123456789"):
        near = around(cells, row, column)
        known = sum(cell in kind.mines for cell in near)
        possible = sum(cell in kind.covered for cell in near)
        if not known <= int(cells[row][column]) <= known + possible:
            false.add((row, column))
    return false
