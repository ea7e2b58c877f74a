"""Parting a text into its grids."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from minekit.formats.grids.kind import Flaw, GridKind
from minekit.formats.grids.labels import is_labels
from minekit.formats.grids.rows import SPACED, TOO_LARGE, Row, row_of
from minekit.formats.grids.titles import CLOSING, look_of, titles_of
from minekit.formats.text_file import Line

MOST_LINES, LONGEST_LINE = 100_000, 20_000


class Text(NamedTuple):
    blocks: list[list[Row]]
    layout: str
    titles: list[Row]


def split(lines: list[Line], kind: GridKind) -> Text:
    if len(lines) > MOST_LINES:
        raise Flaw(f"a file has at most {MOST_LINES} lines", MOST_LINES)
    for number, text in lines:
        if len(text) > LONGEST_LINE:
            raise Flaw(f"{TOO_LARGE}, and a line at most {LONGEST_LINE} characters", number)
    look = look_of(lines, kind)
    rows = [row_of(number, text, look.layout) for number, text in lines]
    titles = titles_of(rows, look, kind)
    held = {row.number for row in rows if row.span} - set(titles)
    if kind.covered and look.layout == SPACED:
        held |= _blank_rows(rows, held, kind)
    runs = groupby(rows, key=lambda row: row.number in held)
    blocks = [block for is_grid, run in runs if is_grid for block in _by_header(list(run), kind)]
    blocks = _joined([block for block in blocks if any(row.words for row in block)], kind)
    return Text(blocks, look.layout, sorted(titles.values()))


def _blank_rows(rows: list[Row], held: set[int], kind: GridKind) -> set[int]:
    """Where zeros are left blank, so is a row of them, and then only digits touch it."""
    grid = {row.number: row for row in rows if row.number in held}
    if not grid or any(kind.plain & set(row.text) for row in grid.values() if not is_labels(row)):
        return set()
    narrowest, found = min(len(row.text) for row in grid.values()), set[int]()
    ends = [row for row in (grid[min(grid)], grid[max(grid)]) if is_labels(row, corners=False)]
    for is_blank, run in groupby(rows, key=lambda row: not row.words):
        gap = list(run)
        beside = [grid[n] for n in (gap[0].number - 1, gap[-1].number + 1) if n in grid]
        squares = [row for row in beside if row not in ends]
        if is_blank and squares and all("".join(row.text.split()).isdigit() for row in squares):
            is_inside = len(squares) == 2
            found |= {row.number for row in gap if is_inside or len(row.text) >= narrowest}
    return found


def _by_header(rows: list[Row], kind: GridKind) -> list[list[Row]]:
    """A line that states a size starts a board, unless most rows look like it."""
    sizes = [bool(kind.header.fullmatch(r.text)) and not CLOSING.fullmatch(r.text) for r in rows]
    widths = Counter(len(row.words) for row in rows[1:])
    blocks: list[list[Row]] = [[]]
    for row, is_size in zip(rows, sizes, strict=True):
        is_like_a_row = 2 * widths[len(row.words)] >= len(rows) - 1
        if sizes[0] and is_size and blocks[-1] and not is_like_a_row:
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _joined(blocks: list[list[Row]], kind: GridKind) -> list[list[Row]]:
    """A size or a line of labels belongs to the grid beside it, though a gap parts them."""
    joined: list[list[Row]] = []
    for block in blocks:
        first = joined[-1][0] if joined and len(joined[-1]) == 1 else None
        is_head = first and (kind.header.fullmatch(first.text) or is_labels(first))
        is_foot = len(block) == 1 and (CLOSING.fullmatch(block[0].text) or is_labels(block[0]))
        if is_head or (joined and is_foot and block is blocks[-1]):
            joined[-1] += block
        else:
            joined.append(block)
    return joined
