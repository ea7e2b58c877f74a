"""From rows of words to a rectangle of symbols."""

import re
from collections import Counter
from collections.abc import Iterable
from math import gcd

from minekit.formats.grids.kind import Flaw, GridKind
from minekit.formats.grids.rows import BLANK_IS_SAFE, Row, filled, is_sheet
from minekit.formats.grids.signs import BLANK, Cells, around, column_of, is_open, signs_in
from minekit.limits import LONGEST_SIDE
from minekit.messages import quoted
from minekit.model import find

MINUS_ONE = "-1"  # the one symbol of two characters
TOO_LARGE = f"a board has at most {LONGEST_SIDE} rows and columns"


def cells_of(rows: list[Row], layout: str, kind: GridKind, labels: dict[int, str]) -> list[str]:
    """Give a character for each square under these column labels, if any. Raises Flaw."""
    if is_sheet(layout):
        rows, cells = _sheet(rows, kind, labels)
    elif layout == BLANK_IS_SAFE:
        cells = [re.sub(r"\s", BLANK, row.text.strip("|")) for row in rows]
    else:
        cells = (kind.covered and _aligned(rows, kind, labels)) or _run_on(rows, kind)
    lines = _rectangle(rows, cells, kind)
    if len(labels) not in (0, len(lines[0])):
        cause = f"there are {len(labels)} column labels, but a row has {len(lines[0])} squares"
        raise Flaw(cause, rows[0].number)
    return lines


def _run_on(rows: list[Row], kind: GridKind) -> Cells:
    words = signs_in(row.words.values() for row in rows)
    if MINUS_ONE in kind.symbols and all(word.isdigit() for word in words - {MINUS_ONE}):
        return [row.run_on.replace(MINUS_ONE, "*") for row in rows]
    return [row.run_on for row in rows]


def _sheet(rows: list[Row], kind: GridKind, labels: dict[int, str]) -> tuple[list[Row], Cells]:
    xs = set(labels).union(*(row.words for row in rows))
    used = range(min(xs, default=0), max(xs, default=0) + 1)
    cells = [_picked(row.words, used if labels else row.span) for row in rows]
    inner = [_picked(row.words, used) for row in rows[filled(rows)]]
    # A sheet that spells out what a blank would mean has empty cells only as a margin.
    is_margin = kind.plain & signs_in(inner) or not _blanks_could_be_open(cells, kind)
    if is_margin and BLANK not in signs_in(inner):
        return rows[filled(rows)], inner
    return rows, cells


def _picked(words: dict[int, str], xs: Iterable[int]) -> list[str]:
    return [words.get(x, BLANK) for x in xs]


def _aligned(rows: list[Row], kind: GridKind, labels: dict[int, str]) -> Cells | None:
    """Give the cells by where they stand, if that shows that zeros were left blank."""
    signs = [row.signs for row in rows]
    xs = set[int]().union(*signs)
    first, last = min(xs, default=0), max(xs, default=-1)
    pitch = gcd(*(x - first for x in xs)) or 1
    columns = labels or dict.fromkeys(range(first, last + 1, pitch), BLANK)
    spans = [range(x, x + len(label)) for x, label in columns.items()]
    if len(spans) > LONGEST_SIDE or xs.difference(*spans):
        return None
    cells = [["".join(_picked(row, span)).strip() or BLANK for span in spans] for row in signs]
    if not _blanks_could_be_open(cells, kind):
        has_a_gap = any(BLANK in "".join(row).strip() for row in cells)
        return cells if has_a_gap and pitch > 1 else None
    if labels or BLANK not in signs_in(cells) or kind.plain & signs_in(cells):
        return cells
    # Once spaces are squares, so is a margin of them, if only digits touch it.
    left = first - max(row.span.start for row in rows)
    right = min(row.span.stop for row in rows if row.span) - 1 - last
    before, after = _margin(cells, 0, left // pitch), _margin(cells, -1, right // pitch)
    return [before + row + after for row in cells]


def _margin(cells: Cells, column: int, room: int) -> list[str]:
    return [BLANK] * min(room, LONGEST_SIDE) if is_open(column_of(cells, column)) else []


def _blanks_could_be_open(cells: Cells, kind: GridKind) -> bool:
    """A game that leaves zeros blank also opens all that touches them."""
    if not kind.covered:
        return True
    return all(kind.covered.isdisjoint(around(cells, *blank)) for blank in find(cells, BLANK))


def _rectangle(rows: list[Row], cells: Cells, kind: GridKind) -> list[str]:
    allowed, lines = kind.symbols | {BLANK}, []
    for index, (row, signs) in enumerate(zip(rows, cells, strict=True)):
        if max(len(signs), index + 1) > LONGEST_SIDE:
            raise Flaw(TOO_LARGE, row.number)
        for column, sign in enumerate(signs, 1):
            if sign not in allowed:
                raise Flaw(f"square {column} is {quoted(sign)}, but {kind.legend}", row.number)
        lines.append("".join("*" if sign == MINUS_ONE else sign for sign in signs))
    width = Counter(map(len, lines)).most_common(1)[0][0]
    for row, line in zip(rows, lines, strict=True):
        if len(line) != width or not line:
            raise Flaw(f"this row has {len(line)} squares, but others have {width}", row.number)
    return lines
