"""Boards that list their mines: a size, a count and coordinates, as text or as .mbf."""

import re
from itertools import chain

from boardgame import Square
from minekit.formats.grids.cells import TOO_LARGE
from minekit.formats.grids.kind import Flaw, Reading
from minekit.formats.grids.rows import Row
from minekit.formats.layouts import layout_of
from minekit.limits import LONGEST_SIDE

NUMBERS = re.compile(r"\s*\(?[0-9]{1,6}(?:(?:\s*[,;x]\s*|\s+)[0-9]{1,6}){0,2}\)?[\s,;]*")
ORDERS = [("row and column", 0, 1), ("column and row", 1, 0)]  # with where each is in a pair
STATED_BASE = re.compile(r"\bfrom ([01])\b", re.IGNORECASE)
COLUMN_FIRST = re.compile(r"\b(col(umn)?|x)\W+(row|y)\b", re.IGNORECASE)


def read_mbf(data: bytes) -> list[str]:
    """A byte each of width and height, two of the count, and then x and y for each mine."""
    if len(data) != 4 + 2 * int.from_bytes(data[2:4], "big"):
        raise Flaw("it is not a whole .mbf file: its length does not match its count of mines")
    mines = list(zip(data[5::2], data[4::2], strict=True))
    if not _fits(mines, data[1], data[0]):
        raise Flaw(f"a mine is listed twice, or lies off its board of {data[0]}x{data[1]}")
    return layout_of(data[1], data[0], mines)


def read_list(lines: list[Row], titles: str) -> Reading | None:
    """Give the board, or None if the lines do not have this shape."""
    if not all(NUMBERS.fullmatch(line.text) for line in lines):
        return None
    numbers = [[int(n) for n in re.findall("[0-9]+", line.text)] for line in lines]
    # How many numbers each line has: a size of one or two and a count, and then the pairs.
    shape = re.fullmatch("(3|11|21)2+", "".join(str(len(line)) for line in numbers))
    if not shape:
        return None
    head = len(shape[1])
    (*size, total), pairs = chain(*numbers[:head]), numbers[head:]
    if total != len(pairs):
        raise Flaw(f"the count is {total}, but the list has {len(pairs)}", lines[head - 1].number)
    if max(size) > LONGEST_SIDE:
        raise Flaw(TOO_LARGE, lines[0].number)
    layout, assumed = _placed(pairs, size[0], size[-1], titles)
    return Reading(layout, lines[0].number, assumed=assumed)


def refuse_bare_pairs(lines: list[Row]) -> None:
    """For lines that are no grid, it is the likelier cause."""
    if len(lines) > 1 and all(re.fullmatch(r"\W*\d+[\s,;]+\d+[\s)]*", line.text) for line in lines):
        raise Flaw("if these are coordinates, they need a size and then a count above them")


def _placed(pairs: list[list[int]], rows: int, columns: int, titles: str) -> tuple[list[str], str]:
    """Give the layout, and what was assumed."""
    stated, orders = STATED_BASE.search(titles), ORDERS
    if COLUMN_FIRST.search(titles):  # and so is the size
        rows, columns, orders = columns, rows, ORDERS[1:]
    for order, row, column in orders:
        fitting = {}
        for base in [int(stated[1])] if stated else [0, 1]:
            mines = [(pair[row] - base, pair[column] - base) for pair in pairs]
            if _fits(mines, rows, columns):
                fitting[base] = mines
        if len(fitting) > 1:
            remedy = "add a first line that says 'from 0' or 'from 1'"
            raise Flaw(f"the coordinates may count from 0 or from 1: {remedy}")
        if fitting:
            base, mines = fitting.popitem()
            return layout_of(rows, columns, mines), f"each pair as {order}, from {base}"
    raise Flaw(f"a mine is listed twice, or lies off {rows} rows and {columns} columns")


def _fits(mines: list[Square], rows: int, columns: int) -> bool:
    is_inside = all(0 <= row < rows and 0 <= column < columns for row, column in mines)
    return is_inside and len(set(mines)) == len(mines)
