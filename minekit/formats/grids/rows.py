"""From a line to its words, and from rows of words to cells."""

import re
from collections import Counter
from math import gcd
from typing import NamedTuple

from minekit.formats.grids.kind import Cells, Flaw, GridKind, around
from minekit.limits import LONGEST_SIDE
from minekit.messages import quoted

SPACED, BLANK_IS_SAFE = "spaced", "blank is safe"  # the layouts that are not a sheet's separator
MINUS_ONE = "-1"
TOO_LARGE = f"a board has at most {LONGEST_SIDE} rows and columns"


class Word(NamedTuple):
    x: int  # its cell in a sheet, or else its first character
    text: str


class Row(NamedTuple):
    number: int
    text: str
    words: list[Word]
    span: range  # of x


def layout_of(texts: list[str], kind: GridKind) -> str:
    filled = [text for text in texts if text.strip(" ")]
    for separator in ",;":
        if 2 * sum(separator in text for text in filled) > len(filled):
            return separator
    if any((kind.symbols - kind.mines) & set(text) for text in filled):
        return "\t" if any("\t" in text.strip() for text in filled) else SPACED
    return "\t" if any("\t" in text for text in filled) else BLANK_IS_SAFE


def is_sheet(layout: str) -> bool:
    return layout not in (SPACED, BLANK_IS_SAFE)


def row_of(number: int, text: str, layout: str) -> Row:
    """A line that holds no cell has an empty span."""
    if is_sheet(layout):
        cells = [cell.strip().strip('"') for cell in text.split(layout)] if text.strip(" ") else []
        return Row(number, text, [Word(*w) for w in enumerate(cells) if w[1]], range(len(cells)))
    bare = text.replace("|", " ") if text.count("|") <= 2 else text  # the sides of a frame
    words = [Word(found.start(), found[0]) for found in re.finditer(r"\S+", bare)]
    return Row(number, text, words, range(len(text) if words or layout == BLANK_IS_SAFE else 0))


def width_of(row: Row, layout: str) -> int:
    return sum(len(word.text) for word in row.words) if layout == SPACED else len(row.span)


def cells_of(rows: list[Row], layout: str, kind: GridKind, columns: list[Word]) -> Cells:
    """`columns` are their labels, if any. Raises Flaw unless it is a rectangle of symbols."""
    if is_sheet(layout):
        rows, cells = _sheet(rows, kind, columns)
    elif layout == BLANK_IS_SAFE:
        cells = [[character.strip() for character in row.text.strip("|")] for row in rows]
    else:
        cells = (kind.covered and _aligned(rows, kind, columns)) or _run_on(rows, kind)
    _check(rows, cells, kind)
    if columns and len(columns) != len(cells[0]):
        cause = f"there are {len(columns)} column labels, but a row has {len(cells[0])} squares"
        raise Flaw(cause, rows[0].number)
    return cells


def trimmed(rows: list[Row]) -> list[Row]:
    filled = [index for index, row in enumerate(rows) if row.words]
    return rows[filled[0] : filled[-1] + 1] if filled else []


def _run_on(rows: list[Row], kind: GridKind) -> Cells:
    words = [[word.text for word in row.words] for row in rows]
    if MINUS_ONE in kind.symbols and all(w == MINUS_ONE or w.isdigit() for r in words for w in r):
        return [re.findall("-1|.", "".join(row)) for row in words]
    return [list("".join(row)) for row in words]


def _sheet(rows: list[Row], kind: GridKind, columns: list[Word]) -> tuple[list[Row], Cells]:
    def within(rows: list[Row], span: range | None) -> Cells:
        texts = [dict(row.words) for row in rows]
        return [
            [at.get(x, "") for x in span or row.span] for row, at in zip(rows, texts, strict=True)
        ]

    xs = [word.x for row in rows for word in row.words] + [label.x for label in columns]
    used = range(min(xs, default=0), max(xs, default=0) + 1)
    cells, inner = within(rows, used if columns else None), within(trimmed(rows), used)
    # A sheet that spells out what a blank would mean has empty cells only as a margin.
    is_spelled = any(word.text in kind.plain for row in rows for word in row.words)
    if inner and all(map(all, inner)) and (is_spelled or not _blanks_could_be_open(cells, kind)):
        return trimmed(rows), inner
    return rows, cells


def _aligned(rows: list[Row], kind: GridKind, columns: list[Word]) -> Cells | None:
    """The cells by where they stand, if that shows that zeros were left blank."""
    signs = [{w.x + i: s for w in row.words for i, s in enumerate(w.text)} for row in rows]
    xs = sorted({x for row in signs for x in row})
    pitch = gcd(*(x - xs[0] for x in xs)) or 1
    spans = [range(label.x, label.x + len(label.text)) for label in columns]
    if not spans and xs:
        spans = [range(x, x + 1) for x in range(xs[0], xs[-1] + 1, pitch)]
    if len(spans) > LONGEST_SIDE or not set(xs) <= {x for span in spans for x in span}:
        return None
    cells = [["".join(row.get(x, "") for x in span) for span in spans] for row in signs]
    if not _blanks_could_be_open(cells, kind):
        has_a_gap = any(" " in "".join(cell or " " for cell in row).strip() for row in cells)
        return cells if has_a_gap and pitch > 1 else None
    if columns or all(map(all, cells)) or any(cell in kind.plain for r in cells for cell in r):
        return cells
    left = (xs[0] - max(row.span.start for row in rows)) // pitch
    right = (min(row.span.stop for row in rows if row.span) - 1 - xs[-1]) // pitch
    return _widened(cells, left, right)


def _widened(cells: Cells, left: int, right: int) -> Cells:
    """Once spaces are squares, so is a margin of them, if only digits touch it."""
    before, after = (
        [""] * min(room, LONGEST_SIDE) if all(row[side] in "12345678" for row in cells) else []
        for room, side in ((left, 0), (right, -1))
    )
    return [before + row + after for row in cells]


def _blanks_could_be_open(cells: Cells, kind: GridKind) -> bool:
    """A game that leaves zeros blank also opens all that touches them."""
    blanks = ((r, c) for r, row in enumerate(cells) for c, cell in enumerate(row) if not cell)
    return not kind.covered or all(kind.covered.isdisjoint(around(cells, *b)) for b in blanks)


def _check(rows: list[Row], cells: Cells, kind: GridKind) -> None:
    for index, (row, line) in enumerate(zip(rows, cells, strict=True)):
        if max(len(line), index + 1) > LONGEST_SIDE:
            raise Flaw(TOO_LARGE, row.number)
        for column, cell in enumerate(line, 1):
            if cell and cell not in kind.symbols:
                raise Flaw(f"square {column} is {quoted(cell)}, but {kind.legend}", row.number)
    width = Counter(map(len, cells)).most_common(1)[0][0]
    for row, line in zip(rows, cells, strict=True):
        if len(line) != width or not line:
            raise Flaw(f"this row has {len(line)} squares, but others have {width}", row.number)
