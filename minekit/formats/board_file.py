"""Board files: a layout of mines as people type, paste or export one.

design/board-files.md lists the forms.
"""

import re
from itertools import chain

from minekit.formats.grids.blocks import Text, split
from minekit.formats.grids.cells import MINUS_ONE
from minekit.formats.grids.finding import read_grid
from minekit.formats.grids.kind import Flaw, GridKind, Reading
from minekit.formats.grids.signs import BLANK, Cells, signs_in
from minekit.formats.mine_lists import read_list, read_mbf, refuse_bare_pairs
from minekit.formats.text_file import FileError, numbered_lines, read_bytes

MINES = frozenset([*"*BMXbmx", MINUS_ONE])
TO_LAYOUT = str.maketrans(dict.fromkeys("BMXbmx", "*") | dict.fromkeys(" -0123456789", "."))
FROM_BITS = str.maketrans("10 ", "*..")
FORMS = (
    "a mine is *, B, M, X or -1, and a safe square is ., - or a digit. Also read: a grid of "
    "0 and 1; a size, a count and coordinates; an .mbf file"
)
BETWEEN = r"(?: +|[,;\t] *| *[xX\N{MULTIPLICATION SIGN}] *)"
HEADER = re.compile(
    rf"\s*(?P<rows>[0-9]{{1,9}}){BETWEEN}(?P<columns>[1-9][0-9]{{0,8}})"
    rf"(?:{BETWEEN}(?P<mines>[0-9]{{1,9}}))?[\s,;]*"
)


def _has_counts(cells: Cells) -> bool:
    return not signs_in(cells) <= {BLANK, "0", "1"}


BOARD = GridKind(
    symbols=MINES | frozenset(".-0123456789"),
    legend=FORMS,
    mines=MINES,
    covered=frozenset(),
    plain=frozenset(".-0"),
    rivals={"-": ".", ".": "0"},
    header=HEADER,
    has_counts=_has_counts,
)


def read_board(path: str, number: int | None = None) -> tuple[list[str], str]:
    """Rows of `*` and `.`, and a notice if anything was skipped or assumed. Raises FileError."""
    try:
        reading = _found(path, read_bytes(path), number)
        mines = "".join(reading.cells).count("*")
        _check(reading, mines)
    except Flaw as fault:
        raise FileError(path, *fault.args) from None
    return reading.cells, reading.notice(path, mines)


def _found(path: str, data: bytes, number: int | None) -> Reading:
    if path.lower().endswith(".mbf"):
        return _only(Reading(read_mbf(data), 0), number)
    text = split(numbered_lines(path, data), BOARD)
    rows = list(chain(*text.blocks))
    if listed := read_list(rows, " ".join(title.text for title in text.titles)):
        _refuse_if_a_grid_too(text, listed)
        return _only(listed._replace(left_out=text.titles_named), number)
    try:
        return _as_grid(text, number)
    except Flaw:
        refuse_bare_pairs(rows)
        raise


def _only(reading: Reading, number: int | None) -> Reading:
    if number not in (None, 1):
        raise Flaw(f"it has 1 board, so there is no number {number}")
    return reading


def _as_grid(text: Text, number: int | None) -> Reading:
    reading = read_grid(text, BOARD, number, "choose one with --board-number")
    table, assumed = (TO_LAYOUT, "") if _has_counts(reading.cells) else (FROM_BITS, "1 as a mine")
    return reading._replace(cells=[row.translate(table) for row in reading.cells], assumed=assumed)


def _refuse_if_a_grid_too(text: Text, listed: Reading) -> None:
    try:
        cells = _as_grid(text, None).cells
    except Flaw:
        return
    if cells != listed.cells and "*" in signs_in(cells):
        raise Flaw("this may be a list of coordinates or a grid of 0 and 1", listed.first_line)


def _check(reading: Reading, mines: int) -> None:
    if not mines:
        raise Flaw(f"the board that starts here has no mine: {FORMS}", reading.first_line)
    if "." not in signs_in(reading.cells):
        raise Flaw("the board that starts here has no safe square", reading.first_line)
    if reading.stated_mines not in (None, mines):
        raise Flaw(f"the header's count of mines is {reading.stated_mines}, not {mines}")
