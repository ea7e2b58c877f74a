"""Board files: a layout of mines as people type, paste or export one.

design/board-files.md lists the forms.
"""

import re
from contextlib import suppress

from minekit.formats.grids.blocks import Text, split
from minekit.formats.grids.kind import Cells, Flaw, GridKind, Reading
from minekit.formats.grids.rows import MINUS_ONE
from minekit.formats.grids.text import account, lines_named, read_grid
from minekit.formats.mine_lists import read_list, read_mbf, refuse_bare_pairs
from minekit.formats.text_file import FileError, numbered_lines, read_bytes

MINES = frozenset([*"*BMXbmx", MINUS_ONE])
FORMS = (
    "a mine is *, B, M, X or -1, and a safe square is ., - or a digit. Also read: a grid of "
    "0 and 1; a size, a count and coordinates; an .mbf file"
)
BETWEEN = r"(?: +|[,;\t] *| *[xX\N{MULTIPLICATION SIGN}] *)"
HEADER = re.compile(
    rf"\s*(?P<rows>[0-9]{{1,9}}){BETWEEN}(?P<columns>[1-9][0-9]{{0,8}})"
    rf"(?:{BETWEEN}(?P<mines>[0-9]{{1,9}}))?[\s,;]*"
)

Read = tuple[Reading, list[str]]  # with cells of * and ., and what was assumed


def _has_counts(cells: Cells) -> bool:
    return not {cell for row in cells for cell in row} <= {"", "0", "1"}


BOARD = GridKind(
    symbols=MINES | frozenset(".-0123456789"),
    legend=FORMS,
    mines=MINES,
    covered=frozenset(),
    plain=frozenset(".-0"),
    header=HEADER,
    has_counts=_has_counts,
)


def read_board(path: str, number: int | None = None) -> tuple[list[str], str]:
    """Rows of `*` and `.`, and a notice if anything was skipped or assumed. Raises FileError."""
    try:
        reading, assumed = _found(path, read_bytes(path), number)
        layout = ["".join(row) for row in reading.cells]
        mines = "".join(layout).count("*")
        _check(layout, mines, reading)
    except Flaw as fault:
        raise FileError(path, *fault.args) from None
    return layout, account(path, reading, mines, assumed)


def _found(path: str, data: bytes, number: int | None) -> Read:
    if path.lower().endswith(".mbf"):
        found: Read | None = Reading([list(row) for row in read_mbf(data)], 0), []
    else:
        text = split(numbered_lines(path, data), BOARD)
        if not (found := _as_list(text)):
            return _as_grid(text, number)
    if number not in (None, 1):
        raise Flaw(f"it has 1 board, so there is no number {number}")
    assert found
    return found


def _as_grid(text: Text, number: int | None) -> Read:
    try:
        reading = read_grid(text, BOARD, number, "choose one with --board-number")
    except Flaw:
        refuse_bare_pairs([row.text for block in text.blocks for row in block])
        raise
    mines = MINES if _has_counts(reading.cells) else {"1"}
    cells = [["*" if cell in mines else "." for cell in row] for row in reading.cells]
    return reading._replace(cells=cells), ["1 as a mine"] if "1" in mines else []


def _as_list(text: Text) -> Read | None:
    lines = [(row.number, row.text) for block in text.blocks for row in block]
    if not (listed := read_list(lines, " ".join(title.text for title in text.titles))):
        return None
    grid = None
    with suppress(Flaw):
        grid = _as_grid(text, None)[0]
    reading = Reading([list(row) for row in listed[0]], lines[0][0], lines_named(text.titles))
    if grid and grid.cells != reading.cells and any("*" in row for row in grid.cells):
        raise Flaw("this may be a list of coordinates or a grid of 0 and 1", lines[0][0])
    return reading, [listed[1]]


def _check(layout: list[str], mines: int, reading: Reading) -> None:
    if not mines:
        raise Flaw(f"the board that starts here has no mine: {FORMS}", reading.first_line)
    if "." not in "".join(layout):
        raise Flaw("the board that starts here has no safe square", reading.first_line)
    if reading.stated_mines not in (None, mines):
        raise Flaw(f"the header's count of mines is {reading.stated_mines}, not {mines}")
