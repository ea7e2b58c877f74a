"""Reading a program's boards, by where the squares stood on its covered one.

Splitting on spaces could not read a square that is drawn as a blank.
"""

import re
import unicodedata
from functools import cache, lru_cache

from minekit.classroom.reading.text import LONGEST_LINE, MOST_LINES, PIECE, counts_up, is_message
from minekit.model import Layout, Square

View = dict[Square, str]  # the squares that are not covered, and what each shows
Span = tuple[int, int]

BLANK = " "
WIDEST_GAP = 12  # between two boards


class DrawnRow:
    """One line of the covered board, with the places of its squares."""

    def __init__(self, line: str, spans: list[Span], symbol: str | None) -> None:
        """With no `symbol`, each square is covered by what it shows now."""
        self.line, self.spans, self.symbol = line.ljust(spans[-1][1]), spans, symbol
        self.covered: list[str] = []
        self.walls: list[str] = []  # what stands before each square
        pattern, last_end = "", 0
        for start, end in spans:
            self.covered.append(symbol or value_of(self.line[start:end]))
            self.walls.append(self.line[last_end:start])
            pattern += f"{re.escape(self.walls[-1])}(.{{{end - start}}})"
            last_end = end
        self.label = "".join([p for p in PIECE.findall(self.walls[0]) if p[0].isalnum()][-1:])
        # With nothing on its left or between its squares, a row is known by what is on its right.
        is_open = not "".join(self.walls).strip()
        right = "".join(self.line[last_end:].split()[:1]) if is_open else ""
        self.is_bare = is_open and not right
        self._length = len(line)
        self._is_wide = unicodedata.east_asian_width(self.covered[0][0]) in "WF"
        pattern += r"\s*$" if self.is_bare else rf"\s*{re.escape(right)}"
        self._pattern = re.compile(pattern)
        self._seen: dict[tuple[str, bool], list[str] | None] = {}

    def read(self, line: str, exactly: bool) -> list[str] | None:
        if (line, exactly) not in self._seen:
            self._seen[line, exactly] = self._read(line, exactly)
        return self._seen[line, exactly]

    def _read(self, line: str, exactly: bool) -> list[str] | None:
        if self._is_wide:  # it takes two columns, so a digit in its place gets a space more
            return self._by_piece(line) or self._by_place(line, exactly)
        cells = self._by_place(line, exactly)
        return cells if cells or exactly else self._by_piece(line)

    def _by_place(self, line: str, exactly: bool) -> list[str] | None:
        is_no_row = is_message(line) or not line or (exactly and len(line) != self._length)
        match = self._pattern.match(line.ljust(len(self.line)))
        if not match or (self.is_bare and is_no_row):
            return None
        cells = [self._value(cell) for cell in match.groups()]
        return None if counts_up(cells) and cells != self.covered else cells

    def _value(self, cell: str) -> str:
        """Empty brackets are a blank, unless they are what covers a square."""
        value = value_of(cell)
        return value if value == self.symbol or value.strip("[]() ") else BLANK

    def _by_piece(self, line: str) -> list[str] | None:
        """Read a row whose squares have changed their width, or that is drawn in another way."""
        pieces, columns = PIECE.findall(line[:LONGEST_LINE]), len(self.spans)
        if is_message(line):
            return None
        if len(pieces) < columns and not self.walls[1]:  # run together
            pieces = [*pieces[: bool(self.label)], *"".join(pieces[bool(self.label) :])]
        has_a_label = columns < len(pieces) <= columns + 2 and self.label in ("", pieces[0])
        if has_a_label and pieces[0].isalnum():
            pieces = pieces[1 : columns + 1]
        is_row = len(pieces) == columns and max(map(len, pieces)) < 3
        return pieces if is_row and not counts_up(pieces[1:]) else None


class Drawing:
    """How one program draws its board."""

    def __init__(
        self, rows: list[DrawnRow], spacing: int, above: list[str], below: list[str]
    ) -> None:
        self._rows, self._spacing = rows, spacing
        self.size = len(rows), len(rows[0].spans)
        self._empty = Layout(*self.size, frozenset())
        self.squares = self._empty.squares
        self.covered = rows[0].covered[0]
        self.is_labelled = counts_up([row.label for row in rows])
        headers = [labels for line in above + below if counts_up(labels := labels_in(line))]
        first_label = rows[0].label if self.is_labelled else ""
        # Of its first row and its first column
        self.labels = (
            first_label,
            headers[0][0] if headers and len(headers[0]) == self.size[1] else "",
        )
        self.has_letters = first_label.isalpha() or any(each[0].isalpha() for each in headers)
        # A border of spaces below the board would pass for a row of zeros.
        self._has_margin = bool(below and rows[-1].read(below[0], True))
        self.views_in = cache(self._views_in)

    @property
    def shape(self) -> tuple[object, ...]:
        """Two drawings with one shape read alike."""
        return self.size, self.covered, self._spacing, tuple(self._rows[0].spans)

    def _views_in(self, text: str) -> list[View]:
        return list(self._find(text.split("\n")[-MOST_LINES:]).values())

    def last_rows_in(self, text: str) -> list[str]:
        """Give the lines that hold the squares of its last board."""
        lines = text.split("\n")[-MOST_LINES:]
        tops = list(self._find(lines))
        return lines[tops[-1] :: self._spacing][: len(self._rows)] if tops else []

    def views_beside(self, text: str) -> list[View]:
        """Give the views of a second board, on the same lines as the first."""
        start, end = self._rows[0].spans[0][0], self._rows[0].spans[-1][1]
        lines = [line for line in text.split("\n")[-MOST_LINES:] if len(line) >= 2 * end - start]
        for shift in range(end, end + WIDEST_GAP) if len(lines) >= len(self._rows) else ():
            beside = [line[:start] + line[shift:] for line in lines]
            views = list(self._scan(beside, True).values())
            if views and not any(BLANK in view.values() for view in views):
                return views
        return []

    def is_a_row(self, line: str) -> bool:
        return any(not row.is_bare and row.read(line, True) for row in self._rows)

    def covering(self, square: Square) -> str:
        return self._rows[square[0]].covered[square[1]]

    def around(self, square: Square) -> list[Square]:
        return self._empty.around(square)

    def likeliness(self) -> tuple[bool, bool, bool, int]:
        """A rule between rows, or the space above one, can look like a row too."""
        row = self._rows[0]
        is_rule = self._spacing > 1 and not row.walls[1]
        spoilt = sum(each.covered != each.read(each.line, True) for each in self._rows)
        area = len(self.squares) - spoilt
        return self.is_labelled, not is_rule, bool(self.covered.strip("[ ]")), area

    def _find(self, lines: list[str]) -> dict[int, View]:
        return self._scan(lines, True) or self._scan(lines, False)

    def _scan(self, lines: list[str], exactly: bool) -> dict[int, View]:
        """Give each board, by the number of its first line."""
        views: dict[int, View] = {}
        height = (len(self._rows) - 1) * self._spacing + 1
        top = len(lines) - height
        while top >= 0:
            view = self._view(lines[top : top + height : self._spacing], exactly)
            if view is None:
                top -= 1
                continue
            if self._has_margin and top:
                higher = self._view(lines[top - 1 : top - 1 + height : self._spacing], exactly)
                view, top = (view, top) if higher is None else (higher, top - 1)
            views = {top: view} | views
            top -= height
        return views

    def _view(self, lines: list[str], exactly: bool) -> View | None:
        view: View = {}
        for r, (row, line) in enumerate(zip(self._rows, lines, strict=True)):
            if (cells := row.read(line, exactly)) is None:
                return None
            if cells != row.covered:
                view |= {(r, c): cell for c, cell in enumerate(cells) if cell != row.covered[c]}
        return view


@lru_cache(maxsize=1024)
def digit_of(cell: str) -> int | None:
    if re.fullmatch("[1-9][0-9]", cell):  # a count that has gone wrong
        return int(cell)
    digits = [unicodedata.digit(character) for character in cell if character.isdigit()]
    return digits[0] if len(digits) == 1 and "-" not in cell else None


def labels_in(line: str) -> list[str]:
    pieces = PIECE.findall(line)
    return list(pieces[0]) if len(pieces) == 1 else pieces


def value_of(cell: str) -> str:
    return cell.strip(" \t[]()") or cell.strip(" \t") or BLANK
