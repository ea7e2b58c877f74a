"""Refusing a grid whose edge may be something else, or may not be its edge at all."""

import re
from itertools import product

from minekit.formats.grids.kind import Flaw, GridKind, Reading, false_digits
from minekit.formats.grids.labels import LEFT_OR_RIGHT, TOP_OR_BOTTOM, counts
from minekit.formats.grids.rows import Row
from minekit.formats.grids.signs import BLANK, column_of, is_open, signs_in
from minekit.formats.grids.titles import DATE, RULE
from minekit.model import Square, find

RUNS = "0123456789/9876543210"
NUMBER = re.compile(rf"#?\d+\.?|{DATE.pattern}")  # or a date


def check_digits(reading: Reading, kind: GridKind) -> None:
    """An edge of false digits may be labels or a date, which as squares would shift every mine.

    True digits never count along a whole edge: a corner has just two neighbours off the edge.
    """
    cells = reading.cells
    rows, columns = range(len(cells)), range(len(cells[0]))
    edges = {
        "first row": list(product(rows[:1], columns)),
        "last row": list(product(rows[-1:], columns)),
        "first column": list(product(rows, columns[:1])),
        "last column": list(product(rows, columns[-1:])),
    }
    for name, edge in edges.items():
        signs = "".join(cells[r][c] for r, c in edge)
        if len(re.findall("[0-9]", signs)) < 2 or not kind.mines.isdisjoint(signs):
            continue
        is_a_run = counts(signs.replace(BLANK, "0")) or (len(signs) > 2 and signs in RUNS)
        # Other false digits in a position are left to the solver, which names them.
        if is_a_run or (not kind.covered and _stands_apart(cells, set(edge), signs, kind)):
            cause = f"the {name} may be squares with wrong digits, or else labels or a title"
            raise Flaw(f"{cause}: correct it or remove it", reading.first_line + edge[0][0])


def _stands_apart(cells: list[str], edge: set[Square], signs: str, kind: GridKind) -> bool:
    """Tell whether its digits are false, though the rest of the board's are not."""
    false = false_digits(cells, kind)
    if false.isdisjoint(edge):
        return False
    has_no_others = all(cells[row].isdigit() for row, _ in find(cells, "123456789") - edge)
    return bool(DATE.fullmatch(signs)) or has_no_others or (false <= edge and len(false) > 1)


def check_end_rows(rows: list[Row], kind: GridKind) -> None:
    """A first or last row such as "----", "#12" or "2026" must be written as the others are."""
    unruled = signs_in(row.run_on for row in rows if not RULE.fullmatch(row.text))
    for row, others in ((rows[0], rows[1:]), (rows[-1], rows[:-1])):
        if RULE.fullmatch(row.text) and "-" in row.text and _has_a_rival(row, unruled, kind):
            cause = "this may be a row of squares or a ruled line"
        elif others and _is_an_odd_number(row, others, kind):
            cause = "this may be a row or a title"
        else:
            continue
        raise Flaw(f"{cause}: write it as the other rows are, or remove it", row.number)


def _is_an_odd_number(row: Row, others: list[Row], kind: GridKind) -> bool:
    if not NUMBER.fullmatch(" ".join(row.words.values())):
        return False
    are_spaced = all(len(other.words) > 1 for other in others)
    return are_spaced or _has_a_rival(row, signs_in(other.run_on for other in others), kind)


def _has_a_rival(row: Row, signs: set[str], kind: GridKind) -> bool:
    """Tell whether it has a sign in whose place the other rows, with these, have another."""
    return any(signs & set(kind.rivals.get(sign, "")) for sign in set(row.run_on) - signs)


def check_open_edges(block: list[Row], reading: Reading) -> None:
    """Blank zeros beyond an open edge look like a margin, and an editor may have trimmed them."""
    cells, signs = reading.cells, signs_in(reading.cells)
    if signs & set(".0") or "the size" in reading.left_out:
        return
    lengths, ends = {len(row.text) for row in block}, {row.text[-1:] for row in block}
    is_whole = len(lengths) == 1 and " " in ends
    is_trimmed = BLANK in signs and not is_whole
    is_indented = all(row.text[:1] in " " for row in block)
    is_padded = all(row.text.endswith("  " if len(row.words) > 1 else " ") for row in block)
    room_above = is_trimmed if block[0].number == 1 else not is_whole
    room_right = is_trimmed if BLANK in signs else is_padded
    for edge, has_room, labels in (
        (cells[0], room_above, LEFT_OR_RIGHT),
        (cells[-1], is_trimmed, LEFT_OR_RIGHT),
        (column_of(cells, 0), is_indented, TOP_OR_BOTTOM),
        (column_of(cells, -1), room_right, TOP_OR_BOTTOM),
    ):
        if has_room and is_open(edge) and labels.isdisjoint(reading.left_out):
            cause = "blank zeros may lie beyond its edge, where they cannot be counted"
            remedy = "write each zero as 0, or label the rows and columns"
            raise Flaw(f"{cause}: {remedy}", block[0].number)


def check_gaps(block: list[Row], titles: list[Row]) -> None:
    """A title that was part of the sheet may have had an empty row beside it."""
    numbers = {title.number for title in titles if len(title.span) > 1 and title.text[:4] != "sep="}
    for row, beside in ((block[0], -1), (block[-1], 1)):
        if not row.words and row.number + beside in numbers:
            cause = "this may be a row of safe squares or a gap beside the title"
            raise Flaw(f"{cause}: remove the title, and the gap if it is one", row.number)
