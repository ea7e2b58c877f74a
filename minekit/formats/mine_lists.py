"""Boards that list their mines: a size, a count and coordinates, as text or as .mbf."""

import re
from itertools import product

from boardgame import Square
from minekit.formats.grids.kind import Flaw
from minekit.formats.grids.rows import TOO_LARGE
from minekit.formats.layouts import layout_of
from minekit.formats.text_file import Line
from minekit.limits import LONGEST_SIDE

NUMBERS = re.compile(r"\s*\(?[0-9]{1,6}(?:(?:\s*[,;x]\s*|\s+)[0-9]{1,6}){0,2}\)?[\s,;]*")
ORDERS = [("row and column", 1), ("column and row", -1)]
STATED_BASE = re.compile(r"\bfrom ([01])\b", re.IGNORECASE)
COLUMN_FIRST = re.compile(r"\b(col(umn)?|x)\W+(row|y)\b", re.IGNORECASE)


def read_mbf(data: bytes) -> list[str]:
    """A byte each of width and height, two of the count, and then x and y for each mine."""
    if len(data) < 4 or len(data) != 4 + 2 * int.from_bytes(data[2:4], "big"):
        raise Flaw("it is not a whole .mbf file: its length does not match its count of mines")
    mines = list(zip(data[5::2], data[4::2], strict=True))
    if not _fits(mines, data[1], data[0]):
        raise Flaw(f"a mine is listed twice, or lies off its board of {data[0]}x{data[1]}")
    return layout_of(data[1], data[0], mines)


def read_list(lines: list[Line], titles: str) -> tuple[list[str], str] | None:
    """The layout and what was assumed, or None if the lines do not have this shape."""
    if not lines or not all(NUMBERS.fullmatch(text) for _, text in lines):
        return None
    numbers = [[int(n) for n in re.findall("[0-9]+", text)] for _, text in lines]
    head = next((i for i, line in enumerate(numbers[1:3], 1) if len(line) == 1), 0) + 1
    facts, pairs = [n for line in numbers[:head] for n in line], numbers[head:]
    is_a_row = head == 1 and len(facts) == 2
    if is_a_row or len(facts) not in (2, 3) or {len(pair) for pair in pairs} != {2}:
        return None
    (rows, *_), (*_, columns, total) = facts, facts
    if total != len(pairs):
        raise Flaw(f"the count is {total}, but the list has {len(pairs)}", lines[head - 1][0])
    if max(rows, columns) > LONGEST_SIDE:
        raise Flaw(TOO_LARGE, lines[0][0])
    stated = STATED_BASE.search(titles)
    bases = [int(stated[1])] if stated else [0, 1]
    if COLUMN_FIRST.search(titles):  # and so is the size
        return _placed(pairs, columns, rows, bases, ORDERS[1:])
    return _placed(pairs, rows, columns, bases, ORDERS)


def refuse_bare_pairs(texts: list[str]) -> None:
    """For lines that are no grid, it is the likelier cause."""
    if len(texts) > 1 and all(re.fullmatch(r"\W*\d+[\s,;]+\d+[\s)]*", text) for text in texts):
        raise Flaw("if these are coordinates, they need a size and then a count above them")


def _placed(
    pairs: list[list[int]], rows: int, columns: int, bases: list[int], orders: list[tuple[str, int]]
) -> tuple[list[str], str]:
    found: dict[str, dict[int, list[Square]]] = {}
    for (order, step), base in product(orders, bases):
        mines = [(pair[::step][0] - base, pair[::step][1] - base) for pair in pairs]
        if _fits(mines, rows, columns):
            found.setdefault(order, {})[base] = mines
    if not found:
        raise Flaw(f"a mine is listed twice, or lies off {rows} rows and {columns} columns")
    order, by_base = next(iter(found.items()))
    if len(by_base) > 1:
        remedy = "add a first line that says 'from 0' or 'from 1'"
        raise Flaw(f"the coordinates may count from 0 or from 1: {remedy}")
    [(base, mines)] = by_base.items()
    return layout_of(rows, columns, mines), f"each pair as {order}, from {base}"


def _fits(mines: list[Square], rows: int, columns: int) -> bool:
    is_inside = all(0 <= row < rows and 0 <= column < columns for row, column in mines)
    return is_inside and len(set(mines)) == len(mines)
