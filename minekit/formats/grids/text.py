"""The one grid that is wanted of a text, and a line that says how it was read."""

import re

from minekit.flag_game import count
from minekit.formats.grids.blocks import Text
from minekit.formats.grids.finding import read_block
from minekit.formats.grids.kind import Flaw, GridKind, Reading
from minekit.formats.grids.rows import SPACED, Row, is_sheet

MOST_LISTED = 6


def read_grid(text: Text, kind: GridKind, number: int | None, remedy: str) -> Reading:
    """`number` counts from 1, and `remedy` is for several boards when it is None."""
    blocks = text.blocks
    if not blocks:
        raise Flaw(f"there is no board in it: {kind.legend}")
    if number is None and len(blocks) > 1:
        read_block(blocks[0], text.layout, kind)  # a stray line is not a first board
        raise Flaw(f"a second board starts here; {remedy}", blocks[1][0].number)
    if number and number > len(blocks):
        raise Flaw(f"it has {count(len(blocks), 'board')}, so there is no number {number}")
    block = blocks[(number or 1) - 1]
    reading = read_block(block, text.layout, kind)
    if is_sheet(text.layout) and not (any(reading.cells[0]) and any(reading.cells[-1])):
        _check_gaps(block, text.titles)
    if text.layout == SPACED and kind.covered:
        _check_open_edges(block, reading)
    size = len(reading.cells), len(reading.cells[0])
    if is_sheet(text.layout) and not reading.left_out and size != (len(block), len(block[0].span)):
        reading = reading._replace(left_out=("an empty margin",))
    others = (count(len(blocks) - 1, "other board"),) if blocks[1:] else lines_named(text.titles)
    return reading._replace(left_out=(*others, *reading.left_out))


def _check_open_edges(block: list[Row], reading: Reading) -> None:
    """Blank zeros beyond an open edge look like a margin, and an editor may have trimmed them."""
    cells, named = reading.cells, " ".join(reading.left_out)
    signs = {cell for row in cells for cell in row}
    if signs & set(".0") or "size" in named:
        return
    edges = cells[0], cells[-1], [row[0] for row in cells], [row[-1] for row in cells]
    top, bottom, left, right = (all(cell in "12345678" for cell in edge) for edge in edges)
    is_whole = len({len(row.text) for row in block}) == 1 and any(r.text[-1:] == " " for r in block)
    is_trimmed = "" in signs and not is_whole
    is_indented = all(row.text[:1] in " " for row in block)
    is_padded = "" not in signs and all(
        r.text.endswith("  " if r.words[1:] else " ") for r in block
    )
    rows = (is_trimmed and (top or bottom)) or (top and not is_whole and block[0].number > 1)
    columns = (left and is_indented) or (right and (is_trimmed or is_padded))
    has_row_labels, has_column_labels = re.search("left|right", named), re.search("top|bot", named)
    if (rows and not has_row_labels) or (columns and not has_column_labels):
        cause = "blank zeros may lie beyond its edge, where they cannot be counted"
        raise Flaw(f"{cause}: write each zero as 0, or label the rows and columns", block[0].number)


def _check_gaps(block: list[Row], titles: list[Row]) -> None:
    """A title that was part of the sheet may have had an empty row beside it."""
    numbers = {title.number for title in titles if len(title.span) > 1 and title.text[:4] != "sep="}
    for row, beside in ((block[0], -1), (block[-1], 1)):
        if not row.words and row.number + beside in numbers:
            cause = "this may be a row of safe squares or a gap beside the title"
            raise Flaw(f"{cause}: remove the title, and the gap if it is one", row.number)


def lines_named(rows: list[Row]) -> tuple[str, ...]:
    if len(rows) > MOST_LISTED:
        return (f"{len(rows)} lines of text",)
    return tuple(f"line {row.number}" for row in rows)


def account(name: str, reading: Reading, mines: int, assumed: list[str]) -> str:
    """Empty if nothing was skipped or assumed."""
    left_out = [f"left out {', '.join(reading.left_out)}"] if reading.left_out else []
    parts = [*left_out, *(f"took {each}" for each in assumed)]
    read = f"{name}: read {reading.size}, with {count(mines, 'mine')}"
    return "; ".join([read, *parts]) if parts else ""
