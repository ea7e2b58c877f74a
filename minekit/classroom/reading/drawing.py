"""Reading a program's boards, by where the squares stood on its covered one.

Splitting on spaces could not read a square that is drawn as a blank.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from boardgame import Square
from minekit.classroom.reading.text import (
    FRAME,
    LONGEST_LINE,
    PIECE,
    SMALLEST,
    counts_up,
    is_message,
)

View = dict[Square, str]  # the squares that are not covered, and what each shows
Span = tuple[int, int]

BLANK = " "
STAND_IN = "\x01"  # for a covered square that has no one symbol
BAR = "|\u00a6\u2502\u2503\u2551"
RUN = re.compile(rf"(\[\]|[^\s{FRAME}]{{1,3}}?)([\s{FRAME}]{{0,9}})\1(?:\2\1){{{SMALLEST - 2},}}")
BOXED_BLANK = re.compile(rf"(?<=[{BAR}]) +(?=[{BAR}])|(?<=[\[(]) +(?=[\])])|(?<=') (?=')")
ADDRESS = re.compile(r"\b[A-Za-z]?\d+\b")
MOST_LINES = 400
WIDEST_SPACING = 4  # lines from one row to the next


class _Row:
    """One line of the covered board, with the places of its squares."""

    def __init__(self, line: str, spans: list[Span], symbol: str | None) -> None:
        """With no `symbol`, each square is covered by what it shows now."""
        self.line, self.spans, self.symbol = line.ljust(spans[-1][1]), spans, symbol
        self.covered = [symbol or _value(self.line[a:b]) for a, b in spans]
        starts, ends = [0, *(b for _, b in spans)], [a for a, _ in spans]
        self.walls = [self.line[a:b] for a, b in zip(starts, ends, strict=False)]
        self.label = "".join([p for p in PIECE.findall(self.walls[0]) if p[0].isalnum()][-1:])
        self.is_bare = not "".join(self.walls).strip()
        self._length = len(line)
        self._is_wide = unicodedata.east_asian_width(self.covered[0][0]) in "WF"
        cells = (f"(.{{{b - a}}})" for a, b in spans)
        pattern = "".join(re.escape(w) + cell for w, cell in zip(self.walls, cells, strict=True))
        self._pattern = re.compile(pattern + (r"\s*$" if self.is_bare else ""))
        self._seen: dict[tuple[str, bool], list[str] | None] = {}

    def read(self, line: str, exactly: bool) -> list[str] | None:
        if (line, exactly) not in self._seen:
            # A wide symbol takes two columns, so a digit in its place gets a space more.
            pieces = self._by_piece(line) if self._is_wide or not exactly else None
            by_place = None if pieces and self._is_wide else self._by_place(line, exactly)
            self._seen[line, exactly] = by_place or pieces
        return self._seen[line, exactly]

    def _by_place(self, line: str, exactly: bool) -> list[str] | None:
        if self.is_bare and (
            is_message(line) or not line or (exactly and len(line) != self._length)
        ):
            return None
        match = self._pattern.match(line.ljust(len(self.line)))
        cells = [self._value(cell) for cell in match.groups()] if match else None
        return None if not cells or (counts_up(cells) and cells != self.covered) else cells

    def _value(self, cell: str) -> str:
        """Empty brackets are a blank, unless they are what covers a square."""
        value = _value(cell)
        return value if value == self.symbol or value.strip("[]() ") else BLANK

    def _by_piece(self, line: str) -> list[str] | None:
        """For a row whose squares have changed their width, or that is drawn in another way."""
        pieces, columns = PIECE.findall(line[:LONGEST_LINE]), len(self.spans)
        if is_message(line):
            return None
        if len(pieces) < columns and not self.walls[1]:  # run together
            pieces = [*pieces[: bool(self.label)], *"".join(pieces[bool(self.label) :])]
        if (
            columns < len(pieces) <= columns + 2
            and (pieces[0] == self.label or not self.label)
            and pieces[0].isalnum()
        ):
            pieces = pieces[1 : columns + 1]
        is_row = len(pieces) == columns and max(map(len, pieces)) < 3
        return pieces if is_row and not counts_up(pieces[1:]) else None


class Drawing:
    """How one program draws its board."""

    def __init__(self, rows: list[_Row], spacing: int, above: list[str], below: list[str]) -> None:
        self._rows, self._spacing = rows, spacing
        self.size = len(rows), len(rows[0].spans)
        self.squares = [(r, c) for r in range(self.size[0]) for c in range(self.size[1])]
        self.covered = rows[0].covered[0]
        self.is_labelled = counts_up([row.label for row in rows])
        headers = [labels for line in above + below if counts_up(labels := _labels(line))]
        labels = [rows[0].label * self.is_labelled, *(header[0] for header in headers)]
        self.has_letters = any(label.isalpha() for label in labels)
        # A border of spaces below the board would pass for a row of zeros.
        self._has_margin = bool(below and rows[-1].read(below[0], True))
        self._seen: dict[str, list[View]] = {}

    def views_in(self, text: str) -> list[View]:
        if text not in self._seen:
            lines = text.split("\n")[-MOST_LINES:]
            self._seen[text] = self._find(lines, True) or self._find(lines, False)
        return self._seen[text]

    def is_a_row(self, line: str) -> bool:
        return any(not row.is_bare and row.read(line, True) for row in self._rows)

    def covering(self, square: Square) -> str:
        return self._rows[square[0]].covered[square[1]]

    def around(self, square: Square) -> tuple[Square, ...]:
        return _around(square, self.size)

    def likeliness(self) -> tuple[bool, bool, bool, int]:
        """A rule between rows, or the space above one, can look like a row too."""
        row = self._rows[0]
        is_rule = self._spacing > 1 and not row.walls[1]
        area = len(self.squares) - sum(
            row.covered != row.read(row.line, True) for row in self._rows
        )
        return self.is_labelled, not is_rule, bool(self.covered.strip("[ ]")), area

    def _find(self, lines: list[str], exactly: bool) -> list[View]:
        views: list[View] = []
        height = (len(self._rows) - 1) * self._spacing + 1
        top = len(lines) - height
        while top >= 0:
            view = self._view(lines[top : top + height : self._spacing], exactly)
            if view is not None and self._has_margin and top:
                higher = self._view(lines[top - 1 : top - 1 + height : self._spacing], exactly)
                view, top = (view, top) if higher is None else (higher, top - 1)
            views[:0] = [] if view is None else [view]
            top -= 1 if view is None else height
        return views

    def _view(self, lines: list[str], exactly: bool) -> View | None:
        view: View = {}
        for r, (row, line) in enumerate(zip(self._rows, lines, strict=True)):
            if (cells := row.read(line, exactly)) is None:
                return None
            if cells != row.covered:
                view |= {(r, c): cell for c, cell in enumerate(cells) if cell != row.covered[c]}
        return view


@lru_cache(maxsize=4096)
def _around(square: Square, size: tuple[int, int]) -> tuple[Square, ...]:
    (row, column), (rows, columns) = square, size
    block = product((row - 1, row, row + 1), (column - 1, column, column + 1))
    inside = ((r, c) for r, c in block if 0 <= r < rows and 0 <= c < columns)
    return tuple(other for other in inside if other != square)


def learn_drawing(text: str) -> Drawing | None:
    """The drawing of the likeliest board in the text. Most of its squares must be covered."""
    lines = [line[:LONGEST_LINE] for line in text.split("\n")[-MOST_LINES:]]
    covered = [_covered_row(line) or _blank_row(lines, index) for index, line in enumerate(lines)]
    found = [
        drawing
        for index, row in enumerate(covered)
        if row
        for spacing in range(1, WIDEST_SPACING + 1)
        if (drawing := _grown(lines, covered, index, spacing))
    ]
    return max(found, key=Drawing.likeliness, default=None)


@lru_cache(maxsize=1024)
def digit_of(cell: str) -> int | None:
    digits = [unicodedata.digit(character) for character in cell if character.isdigit()]
    return digits[0] if len(digits) == 1 and "-" not in cell else None


# ---- From one covered row to a board ----


def _grown(
    lines: list[str], covered: list[_Row | None], start: int, spacing: int
) -> Drawing | None:
    first = covered[start]
    assert first
    if start >= spacing and _is_like(covered[start - spacing], first):
        return None  # it was grown from there
    rows = {start: first}
    for step in (-spacing, spacing):
        index, row = start + step, first
        while 0 <= index < len(lines):
            same = covered[index] if _is_like(covered[index], row) else None
            between = covered[min(index, index - step) + 1 : max(index, index - step)]
            following = same or _partly_covered(lines[index], row)
            if not following or any(_is_like(other, row) for other in between):
                break
            rows[index] = row = following
            index += step
    ordered = [rows[index] for index in sorted(rows)]
    addresses = [cell for row in ordered if not row.symbol for cell in row.covered]
    if len(rows) < SMALLEST or len(set(addresses)) < len(addresses):
        return None
    return Drawing(ordered, spacing, lines[: min(rows)][-3:], lines[max(rows) + 1 :][:3])


def _is_like(row: _Row | None, other: _Row) -> bool:
    looks = [(each.symbol, each.walls[1:], bool(each.label)) for each in (row, other) if each]
    return looks[0] == looks[-1] and row is not None


def _partly_covered(line: str, model: _Row) -> _Row | None:
    if not model.symbol or not line.strip() or is_message(line) or counts_up(_labels(line)[1:]):
        return None
    row = _Row(line, model.spans, model.symbol)
    cells = row.read(line, True) or []
    is_alike = row.walls[1:] == model.walls[1:] and bool(row.label) == bool(model.label)
    is_covered = 2 * cells.count(model.symbol) > len(cells) or _are_in_order(model, row)
    return row if cells and is_alike and is_covered else None


def _are_in_order(one: _Row, other: _Row) -> bool:
    labels = one.label, other.label
    return all(map(str.isdecimal, labels)) and abs(int(one.label) - int(other.label)) == 1


# ---- One covered row ----


def _covered_row(line: str) -> _Row | None:
    for marked, has_symbol in (
        (line, True),
        (_blanks_marked(line), True),
        (_addresses_marked(line), False),
    ):
        run = max(RUN.finditer(marked), key=lambda run: len(run[0]), default=None)
        outside = (marked[: run.start()], marked[run.end() :]) if run else ()
        if run and _is_label_and_frame(*outside):
            spans = list(_spans(marked, run))
            symbol = _value(line[slice(*spans[1])])
            return _Row(line, spans, symbol if has_symbol else None)
    return None


def _is_label_and_frame(left: str, right: str) -> bool:
    right = re.split(rf"\s{{3}}|[{BAR}]\s\s", right)[0]  # a panel may stand beside the board
    sides = [PIECE.findall(re.sub("(?i)row", "", side)) for side in (left, right)]
    is_framed = sides[0][-1:] == sides[1][:1] and not "".join(sides[1][:1]).isalnum()
    return all(len(pieces) <= 1 + is_framed for pieces in sides)


def _spans(line: str, run: re.Match[str]) -> Iterator[Span]:
    """Each square reaches to its walls. Brackets are part of it: they may go when it opens."""
    symbol, gap = run[1], run[2]
    if gap.strip():
        left, right = len(gap) - len(gap.rstrip()), len(gap) - len(gap.lstrip())
        is_bracketed = gap.strip()[0] in "])" and gap.strip()[-1] in "[("
        left, right = left + is_bracketed, right + is_bracketed
    else:
        left, right = min(1, max(0, len(gap) - 1)), min(1, max(0, len(gap) - 2))
    for start in range(run.start(), run.end(), len(symbol) + len(gap)):
        before = line[max(0, start - left) : start]
        reach = len(before) - len(before.rstrip(" [(")) if start == run.start() else left
        yield start - reach, start + len(symbol) + right


def _blanks_marked(line: str) -> str:
    def marked(blank: re.Match[str]) -> str:
        return STAND_IN.center(len(blank[0]))

    line = BOXED_BLANK.sub(marked, line)
    if re.search(rf"{STAND_IN} ?[{BAR}]  +$", line):  # bars between the squares, and none around
        line = re.sub(rf"(?<=[{BAR}] ) (?= *$)| (?= [{BAR}] {STAND_IN})", STAND_IN, line)
    return line


def _addresses_marked(line: str) -> str:
    return ADDRESS.sub(lambda address: STAND_IN.rjust(len(address[0])), line)


def _blank_row(lines: list[str], index: int) -> _Row | None:
    """A label and nothing else. The line of labels above says where the squares are."""

    def is_label(line: str) -> bool:
        return len("".join(PIECE.findall(line))) in (1, 2)

    if not is_label(lines[index]):
        return None
    for line in reversed(lines[:index]):
        if counts_up(_labels(line)):
            ends = [piece.end() for piece in PIECE.finditer(line)]
            spans = [(end - 1, end) for end in ends]
            row = _Row(lines[index], spans, BLANK)
            return row if row.read(row.line, False) == row.covered else None
        if PIECE.search(line.replace("-", "")) and not is_label(line):
            break
    return None


def _labels(line: str) -> list[str]:
    pieces = PIECE.findall(line)
    return list(pieces[0]) if len(pieces) == 1 else pieces


def _value(cell: str) -> str:
    return cell.strip(" \t[]()") or cell.strip(" \t") or BLANK
