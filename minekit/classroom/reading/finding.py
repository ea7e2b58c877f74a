"""Finding how a program draws its board, from a text that holds a covered one."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from minekit.classroom.reading.drawing import BLANK, Drawing, DrawnRow, Span, labels_in, value_of
from minekit.classroom.reading.text import (
    FRAME,
    LONGEST_LINE,
    MOST_LINES,
    PIECE,
    SMALLEST,
    counts_up,
    is_message,
)

STAND_IN = "\x01"  # for a covered square that has no one symbol
BAR = "|\u00a6\u2502\u2503\u2551"
RUN = re.compile(rf"(\[\]|[^\s{FRAME}]{{1,3}}?)([\s{FRAME}]{{0,9}})\1(?:\2\1){{{SMALLEST - 2},}}")
BOXED_BLANK = re.compile(rf"(?<=[{BAR}]) +(?=[{BAR}])|(?<=[\[(]) +(?=[\])])|(?<=') (?=')")
ADDRESS = re.compile(r"\b[A-Za-z]?\d+\b")
WIDEST_SPACING = 4  # lines from one row to the next


@lru_cache(maxsize=256)
def find_drawing(text: str) -> Drawing | None:
    """Give the drawing of the likeliest board in the text. Most of its squares must be covered."""
    lines = [line[:LONGEST_LINE] for line in text.split("\n")[-MOST_LINES:]]
    covered = [_covered_row(line) or _blank_row(lines, index) for index, line in enumerate(lines)]
    starts = product(range(len(lines)), range(1, WIDEST_SPACING + 1))
    found = filter(None, (_grown(lines, covered, *start) for start in starts))
    return max(found, key=Drawing.likeliness, default=None)


# ---- From one covered row to a board ----


def _grown(
    lines: list[str], covered: list[DrawnRow | None], start: int, spacing: int
) -> Drawing | None:
    first = covered[start]
    if not first or (start >= spacing and _is_like(covered[start - spacing], first)):
        return None  # it is no row, or the board was grown from an earlier one
    rows = {start: first}
    for step in (-spacing, spacing):
        index, row = start + step, first
        while 0 <= index < len(lines):
            following = covered[index]
            if not _is_like(following, row):
                following = _partly_covered(lines[index], row)
            between = covered[min(index, index - step) + 1 : max(index, index - step)]
            if not following or any(_is_like(other, row) for other in between):
                break
            rows[index] = row = following
            index += step
    ordered = [rows[index] for index in sorted(rows)]
    addresses = [cell for row in ordered if not row.symbol for cell in row.covered]
    if len(rows) < SMALLEST or len(set(addresses)) < len(addresses):
        return None
    return Drawing(ordered, spacing, lines[: min(rows)][-3:], lines[max(rows) + 1 :][:3])


def _is_like(row: DrawnRow | None, other: DrawnRow) -> bool:
    return row is not None and row.symbol == other.symbol and _has_the_walls(row, other)


def _has_the_walls(row: DrawnRow, other: DrawnRow) -> bool:
    return (row.walls[1:], bool(row.label)) == (other.walls[1:], bool(other.label))


def _partly_covered(line: str, model: DrawnRow) -> DrawnRow | None:
    if not model.symbol or not line.strip() or is_message(line) or counts_up(labels_in(line)[1:]):
        return None
    row = DrawnRow(line, model.spans, model.symbol)
    if not (cells := row.read(line, True)):
        return None
    is_covered = 2 * cells.count(model.symbol) > len(cells) or _are_in_order(model, row)
    return row if _has_the_walls(row, model) and is_covered else None


def _are_in_order(one: DrawnRow, other: DrawnRow) -> bool:
    labels = one.label, other.label
    return all(map(str.isdecimal, labels)) and abs(int(one.label) - int(other.label)) == 1


# ---- One covered row ----


def _covered_row(line: str) -> DrawnRow | None:
    ways = (line, True), (_blanks_tagged(line), True), (_addresses_tagged(line), False)
    for tagged, has_symbol in ways:
        run = max(RUN.finditer(tagged), key=lambda run: len(run[0]), default=None)
        if run and _is_label_and_frame(tagged[: run.start()], tagged[run.end() :]):
            spans = list(_spans(tagged, run))
            symbol = value_of(line[slice(*spans[1])])
            return DrawnRow(line, spans, symbol if has_symbol else None)
    return None


def _is_label_and_frame(left: str, right: str) -> bool:
    right = re.split(rf"\s{{3}}|[{BAR}]\s\s", right)[0]  # a panel may stand beside the board
    left = re.sub(rf"^\s*\S+\s*[{BAR}]\s*$", "0", left)  # before a bar, a label may be anything
    sides = [PIECE.findall(re.sub("(?i)row", "", side)) for side in (left, right)]
    is_framed = sides[0][-1:] == sides[1][:1] and not "".join(sides[1][:1]).isalnum()
    return all(len(pieces) <= 1 + is_framed for pieces in sides)


def _spans(line: str, run: re.Match[str]) -> Iterator[Span]:
    """Each square reaches to its walls. Brackets are part of it: they may go when it opens."""
    symbol, gap = run[1], run[2]
    if gap.strip():
        left, right = len(gap) - len(gap.rstrip()), len(gap) - len(gap.lstrip())
        is_bracketed = gap.strip()[0] in "])"
        left, right = left + is_bracketed, right + is_bracketed
    else:
        left, right = min(1, max(0, len(gap) - 1)), min(1, max(0, len(gap) - 2))
    for start in range(run.start(), run.end(), len(symbol) + len(gap)):
        before = line[max(0, start - left) : start]
        reach = len(before) - len(before.rstrip(" [(")) if start == run.start() else left
        yield start - reach, start + len(symbol) + right


def _blanks_tagged(line: str) -> str:
    line = BOXED_BLANK.sub(lambda blank: STAND_IN.center(len(blank[0])), line)
    if re.search(rf"{STAND_IN} ?[{BAR}]  +$", line):  # bars between the squares, and none around
        line = re.sub(rf"(?<=[{BAR}] ) (?= *$)| (?= [{BAR}] {STAND_IN})", STAND_IN, line)
    return line


def _addresses_tagged(line: str) -> str:
    return ADDRESS.sub(lambda address: STAND_IN.rjust(len(address[0])), line)


def _blank_row(lines: list[str], index: int) -> DrawnRow | None:
    """Find a row that has only a label. The line of labels above says where the squares are."""
    if not _is_a_label(lines[index]):
        return None
    for line in reversed(lines[:index]):
        if counts_up(labels_in(line)):
            spans = [(piece.end() - 1, piece.end()) for piece in PIECE.finditer(line)]
            row = DrawnRow(lines[index], spans, BLANK)
            return row if row.read(row.line, False) == row.covered else None
        if PIECE.search(line.replace("-", "")) and not _is_a_label(line):
            break
    return None


def _is_a_label(line: str) -> bool:
    return len("".join(PIECE.findall(line))) in (1, 2)
