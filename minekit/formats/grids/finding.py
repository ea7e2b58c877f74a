"""Every way to read a block of lines, and the choice between them."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from boardgame import Square
from minekit.formats.grids.kind import Cells, Flaw, GridKind, Reading, false_digits
from minekit.formats.grids.labels import column_labels, counts, without_row_labels
from minekit.formats.grids.rows import (
    BLANK_IS_SAFE,
    SPACED,
    TOO_LARGE,
    Row,
    Word,
    cells_of,
    trimmed,
)
from minekit.formats.grids.titles import CLOSING, DATE, RULE
from minekit.limits import LONGEST_SIDE

STACKED = range(4)  # lines of column labels


class _Cut(NamedTuple):
    """The rows that remain once a header and labels are taken off."""

    rows: list[Row]
    columns: list[Word]
    left_out: tuple[str, ...]
    header: Row | None = None


def read_block(block: list[Row], layout: str, kind: GridKind) -> Reading:
    """If no reading is left, the fault is that of the cut which explains most."""
    _check_size(block)
    readings, faults = [], []
    for cut in sorted(_cuts(block, layout, kind), key=lambda cut: -len(cut.left_out)):
        try:
            readings.append(_read(cut, layout, kind))
        except Flaw as fault:
            faults.append(fault)
    if not readings:
        raise faults[0]
    return _choose(readings, kind)


def _check_size(block: list[Row]) -> None:
    """Before any cut is tried, so that it is quick."""
    most = LONGEST_SIDE + 2 * len(STACKED)
    for index, row in enumerate(row for row in block if row.words):
        if max(index, len(row.words)) > most:
            raise Flaw(TOO_LARGE, row.number)


def _choose(readings: list[Reading], kind: GridKind) -> Reading:
    """Digits that are true are squares. `readings` has the one that leaves out least last."""
    if len(readings) > 1:
        readings = [r for r in readings if not false_digits(r.cells, kind)] or readings
    barest, fullest = readings[0], readings[-1]
    if all(reading.cells == fullest.cells for reading in readings):
        return barest
    if barest.left_out == ("the size",) and not _digits_in(barest.cells):
        return barest
    is_simplest = all(set(fullest.left_out) < set(other.left_out) for other in readings[:-1])
    if is_simplest and not false_digits(fullest.cells, kind):
        return fullest
    names = [f"{r.size} without {' and '.join(r.left_out) or 'labels'}" for r in (barest, fullest)]
    raise Flaw(f"this may be {names[0]}, or {names[1]}: remove any labels", fullest.first_line)


# ---- What may be taken off ----


def _cuts(block: list[Row], layout: str, kind: GridKind) -> Iterator[_Cut]:
    yield from _label_cuts(block, layout)
    if len(block) > 1 and kind.header.fullmatch(block[0].text):
        is_closed = len(block) > 2 and CLOSING.fullmatch(block[-1].text)
        for body in [block[1:-1], block[1:]] if is_closed else [block[1:]]:
            for cut in _label_cuts(body, layout):
                yield cut._replace(header=block[0], left_out=("the size", *cut.left_out))


def _label_cuts(block: list[Row], layout: str) -> Iterator[_Cut]:
    yield _Cut(block, [], ())
    filled = [index for index, row in enumerate(block) if row.words]
    if layout == BLANK_IS_SAFE or not filled:
        return
    for top, bottom, left, right in product(STACKED, STACKED, (False, True), (False, True)):
        start = filled[0] + top if top else 0
        end = filled[-1] + 1 - bottom if bottom else len(block)
        edges = list(filter(None, [block[start - top : start], block[end : end + bottom]]))
        if start >= end or not (edges or left or right):
            continue
        if bottom > 1 and not re.search("[1-9]", block[end].text):
            continue  # a last row of zeros is not the labels' tens
        sides = zip(("top", "bottom", "left", "right"), (top, bottom, left, right), strict=True)
        names = tuple(f"the {side} labels" for side, is_cut in sides if is_cut)
        for labels in product(*(column_labels(lines, left, right) for lines in edges)):
            ends = [end for end, is_cut in ((0, left), (-1, right)) if is_cut]
            rows = _without_sides(block[start:end], ends, 1 if edges else 2, layout)
            if rows and len({len(each) for each in labels}) <= 1:
                yield _Cut(rows, labels[0] if labels else [], names)


def _without_sides(rows: list[Row], ends: list[int], fewest: int, layout: str) -> list[Row]:
    if ends:  # so a line with no label is no row
        rows = [row for row in trimmed(rows) if not RULE.fullmatch(row.text)]
    for side in ends:
        rows = without_row_labels(rows, side, fewest, layout == SPACED)
    return rows


# ---- Whether what is left is all squares ----


def _read(cut: _Cut, layout: str, kind: GridKind) -> Reading:
    cells = cells_of(cut.rows, layout, kind, cut.columns)
    reading = Reading(cells, cut.rows[0].number, cut.left_out)
    if cut.header:
        reading = _with_header(reading, cut.header, kind)
    if kind.has_counts(cells):
        _check_edges(reading, kind)
    _check_rules(cut.rows, kind)
    _check_spacing(cut.rows)
    return reading


def _with_header(reading: Reading, header: Row, kind: GridKind) -> Reading:
    said = kind.header.fullmatch(header.text)
    assert said
    rows, columns = len(reading.cells), len(reading.cells[0])
    if {int(said["rows"]), int(said["columns"])} != {rows, columns}:  # either may come first
        size = f"{said['rows']} rows and {said['columns']} columns"
        raise Flaw(f"the header says {size}, but the board has {rows} and {columns}", header.number)
    return reading._replace(stated_mines=int(said["mines"]) if said["mines"] else None)


def _check_rules(rows: list[Row], kind: GridKind) -> None:
    """Dashes along an edge, where the other rows have another sign for the same thing."""
    signs = {sign for row in rows if not RULE.fullmatch(row.text) for sign in row.text}
    if "-" not in signs and signs & (kind.covered - set("Ff") or {"."}):
        for row in (rows[0], rows[-1]):
            if RULE.fullmatch(row.text) and "-" in row.text:
                cause = "this may be a row of squares or a ruled line"
                raise Flaw(f"{cause}: write it as the other rows are, or remove it", row.number)


def _check_spacing(rows: list[Row]) -> None:
    """Such as "#12" or "2026" over rows that are all spaced out, or that have other signs."""
    for row, others in ((rows[0], rows[1:]), (rows[-1], rows[:-1])):
        is_number = len(row.words) == 1 and re.fullmatch(r"#?\d+\.?", row.words[0].text)
        own, signs = set(row.text), {sign for other in others for sign in other.text}
        is_foreign = any(a in own - signs and signs & set(b) for a, b in (("#", "-?H"), (".", "0")))
        if is_number and others and (is_foreign or all(len(other.words) > 1 for other in others)):
            cause = "this may be a row or a title"
            raise Flaw(f"{cause}: write it as the other rows are, or remove it", row.number)


def _check_edges(reading: Reading, kind: GridKind) -> None:
    """An edge of false digits may be labels or a date, which as squares would shift every mine."""
    cells = reading.cells
    rows, columns = range(len(cells)), range(len(cells[0]))
    edges = {
        "first row": [(0, c) for c in columns],
        "last row": [(rows[-1], c) for c in columns],
        "first column": [(r, 0) for r in rows],
        "last column": [(r, columns[-1]) for r in rows],
    }
    for name, squares in edges.items():
        signs = [cells[r][c] for r, c in squares]
        if _digits_in([signs]) < 2 or not kind.mines.isdisjoint(signs):
            continue
        # Other false digits in a position are left to the solver, which names them.
        if _is_a_run(signs) or (not kind.covered and _stands_apart(cells, squares, kind)):
            cause = f"the {name} may be squares with wrong digits, or else labels or a title"
            line = reading.first_line + squares[0][0]
            raise Flaw(f"{cause}: correct it or remove it", line)


def _stands_apart(cells: Cells, edge: list[Square], kind: GridKind) -> bool:
    """Tell whether its digits are false, though the rest of the board's are not."""
    false, on_edge = false_digits(cells, kind), set(edge)
    if false.isdisjoint(edge):
        return False
    others = {
        sign
        for r, row in enumerate(cells)
        for c, sign in enumerate(row)
        if sign.isdigit() and (r, c) not in on_edge and _digits_in([row]) < len(row)
    }
    is_date = DATE.fullmatch("".join(cells[r][c] for r, c in edge))
    return bool(is_date) or others <= {"0"} or (false <= on_edge and len(false) > 1)


def _is_a_run(signs: list[str]) -> bool:
    if counts(signs):
        return True
    digits = [int(sign) for sign in signs] if all(map(str.isdigit, signs)) else []
    return len(digits) > 2 and {b - a for a, b in pairwise(digits)} in ({1}, {-1})


def _digits_in(cells: Cells) -> int:
    return sum(cell.isdigit() for row in cells for cell in row)
