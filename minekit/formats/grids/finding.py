"""Every way to read the one grid that is wanted of a text, and the choice between them."""

from string import digits

from minekit.flag_game import count
from minekit.formats.grids import edges
from minekit.formats.grids.blocks import Text
from minekit.formats.grids.cells import TOO_LARGE, cells_of
from minekit.formats.grids.cuts import STACKED, Cut, cuts_of
from minekit.formats.grids.kind import Flaw, GridKind, Reading, false_digits
from minekit.formats.grids.rows import SPACED, Row, is_sheet
from minekit.formats.grids.signs import signs_in
from minekit.limits import LONGEST_SIDE


def read_grid(text: Text, kind: GridKind, number: int | None, remedy: str) -> Reading:
    """`number` counts from 1, and `remedy` is for several boards when it is None."""
    blocks, place = text.blocks, number or 1
    if not blocks:
        raise Flaw(f"there is no board in it: {kind.legend}")
    if place > len(blocks):
        raise Flaw(f"it has {count(len(blocks), 'board')}, so there is no number {number}")
    block = blocks[place - 1]
    reading = _read_block(block, text.layout, kind)  # first, as a stray line is no first board
    if number is None and len(blocks) > 1:
        raise Flaw(f"a second board starts here; {remedy}", blocks[1][0].number)
    cells, left_out = reading.cells, reading.left_out
    if is_sheet(text.layout):
        if cells[0].isspace() or cells[-1].isspace():
            edges.check_gaps(block, text.titles)
        if not left_out and (len(cells), len(cells[0])) != (len(block), len(block[0].span)):
            left_out = ("an empty margin",)
    if text.layout == SPACED and kind.covered:
        edges.check_open_edges(block, reading)
    others = (count(len(blocks) - 1, "other board"),) if blocks[1:] else text.titles_named
    return reading._replace(left_out=(*others, *left_out))


def _read_block(block: list[Row], layout: str, kind: GridKind) -> Reading:
    """If no reading is left, the fault is that of the cut which explains most."""
    _check_size(block)
    readings, faults = [], []
    for cut in sorted(cuts_of(block, layout, kind), key=lambda cut: -len(cut.left_out)):
        try:
            readings.append(_read(cut, layout, kind))
        except Flaw as fault:
            faults.append(fault)
    if not readings:
        raise faults[0]
    return _choose(readings, kind)


def _check_size(block: list[Row]) -> None:
    """Refuse a huge block before any cut is tried, so that it is quick."""
    most = LONGEST_SIDE + 2 * len(STACKED)
    for index, row in enumerate(row for row in block if row.words):
        if max(index, len(row.words)) > most:
            raise Flaw(TOO_LARGE, row.number)


def _read(cut: Cut, layout: str, kind: GridKind) -> Reading:
    """Raises Flaw unless what is left is all squares."""
    cells = cells_of(cut.rows, layout, kind, cut.labels)
    reading = Reading(cells, cut.rows[0].number, cut.left_out)
    if cut.header:
        reading = _with_header(reading, cut.header, kind)
    if kind.has_counts(cells):
        edges.check_digits(reading, kind)
    edges.check_end_rows(cut.rows, kind)
    return reading


def _with_header(reading: Reading, header: Row, kind: GridKind) -> Reading:
    said = kind.header.fullmatch(header.text)
    assert said
    rows, columns = len(reading.cells), len(reading.cells[0])
    if {int(said["rows"]), int(said["columns"])} != {rows, columns}:  # either may come first
        size = f"{said['rows']} rows and {said['columns']} columns"
        raise Flaw(f"the header says {size}, but the board has {rows} and {columns}", header.number)
    return reading._replace(stated_mines=int(said["mines"]) if said["mines"] else None)


def _choose(readings: list[Reading], kind: GridKind) -> Reading:
    """Digits that are true are squares. `readings` has the one that leaves out least last."""
    if len(readings) == 1:
        return readings[0]
    true = [reading for reading in readings if not false_digits(reading.cells, kind)]
    readings = true or readings
    barest, fullest = readings[0], readings[-1]
    if all(reading.cells == fullest.cells for reading in readings):
        return barest
    if barest.left_out == ("the size",) and signs_in(barest.cells).isdisjoint(digits):
        return barest
    if true and all(set(fullest.left_out) < set(other.left_out) for other in readings[:-1]):
        return fullest
    names = [f"{r.size} without {' and '.join(r.left_out) or 'labels'}" for r in (barest, fullest)]
    raise Flaw(f"this may be {names[0]}, or {names[1]}: remove any labels", fullest.first_line)
