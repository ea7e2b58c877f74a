"""Finding boards in another program's output, whatever their spacing, frame and labels."""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise

from boardgame import Square

Board = tuple[tuple[str, ...], ...]

SMALLEST = 4  # fewer rows or columns than this could be any text
ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*\x07?|c)|[\r\ufe0f]")
BAR = "|\u2502\u2503\u2551"
FRAME = re.compile(r"[|\[\](){},:\u2500-\u257f]")
RULE = re.compile(r"[-=_+~*#|\s\u2500-\u257f]*")
BLANK = " "


def plain(text: str) -> str:
    """The text without colours and other terminal codes."""
    return ESCAPE.sub("", text)


def cells_of(board: Board) -> dict[Square, str]:
    return {(r, c): cell for r, row in enumerate(board) for c, cell in enumerate(row)}


def size_of(board: Board) -> tuple[int, int]:
    return len(board), len(board[0])


def commonest(board: Board) -> str:
    return Counter(cell for row in board for cell in row).most_common(1)[0][0]


@lru_cache(maxsize=1024)
def is_drawing(line: str) -> bool:
    """Whether a line is part of a board, a rule or blank, and so is no message."""
    return not re.search(r"[^\W\d_]{2}", line) or bool(_row(line)[1])


def is_row(line: str) -> bool:
    cells = _row(line)[1]
    return bool(cells) and not _is_header(cells)


def find_boards(text: str) -> list[Board]:
    boards: list[Board] = []
    groups: dict[tuple[bool, int], list[list[str]]] = {}  # by spacing and width
    for line in [*text.split("\n"), "The end"]:
        if is_row(line):
            spaced, cells = _row(line)
            groups.setdefault((spaced, len(cells)), []).append(cells)
        elif groups and not RULE.fullmatch(line):
            boards += _split(_likeliest(groups))
            groups = {}
    return boards


def _likeliest(groups: dict[tuple[bool, int], list[list[str]]]) -> list[list[str]]:
    """Of the lines between two messages, the rows. The others are borders and rules."""

    def rank(key: tuple[bool, int]) -> tuple[bool, bool, int]:
        return len(groups[key]) >= SMALLEST, key[0], -key[1]

    rows = groups.pop(max(groups, key=rank))
    ragged = any(not RULE.fullmatch("".join(row)) for group in groups.values() for row in group)
    return [] if ragged and len(rows) % 8 else rows


@lru_cache(maxsize=1024)
def _row(line: str) -> tuple[bool, list[str]]:
    """Whether a line's cells are spaced, and the cells; none if it is no row."""
    line = re.sub(r"(?i)^\s*r(?:ow)? ?(?=\d)", "", line[:300])
    boxed = re.findall(r"\[([^\[\]]{1,4})\]", line)
    if len(boxed) < SMALLEST and sum(map(line.count, BAR)) >= SMALLEST:
        parts = re.split(f"[{BAR}]+", line)
        boxed = [part for i, part in enumerate(parts) if part.strip() or 0 < i < len(parts) - 1]
    if len(boxed) >= SMALLEST:
        cells = [cell.strip() or BLANK for cell in boxed]
    else:
        cells = FRAME.sub(" ", line.replace("'", "")).split()
    if 1 <= len(cells) <= 3 and len(run := max(cells, key=len)) >= SMALLEST:
        wordy = len(set(re.findall(r"[^\W\d_]", line))) > 2
        return False, [] if wordy else [
            c for cell in cells for c in (cell if cell is run else [cell])
        ]
    short = all(len(cell) == 1 or re.fullmatch(r"-?\d+\.?|\W\W", cell) for cell in cells)
    return True, cells if short and len(cells) >= SMALLEST else []


def _counts_up(labels: list[str]) -> bool:
    labels = [label.rstrip(".") for label in labels]
    values = [int(text) if text.isdecimal() else ord(text[:1] or " ") for text in labels]
    return len(values) >= SMALLEST and {b - a for a, b in pairwise(values)} in ({1}, {-1})


def _is_header(cells: list[str]) -> bool:
    return (
        _counts_up(cells) or _counts_up(cells[1:]) or (_counts_up(cells[1:-1]) and len(cells) > 8)
    )


def _split(rows: list[list[str]]) -> list[Board]:
    """Boards printed one after another, with no message between, arrive as one tall board."""
    if len(rows) < SMALLEST:
        return []
    width = len(rows[0])
    heights = [h for h in (8, width, width - 1) if h >= SMALLEST and len(rows) % h == 0]
    height = heights[0] if heights else len(rows)
    return [_bare(rows[top : top + height]) for top in range(0, len(rows), height)]


def _bare(rows: list[list[str]]) -> Board:
    """Without row labels, and without a frame that is drawn in a symbol such as #."""
    if _counts_up([row[0] for row in rows]):
        rows = [row[1:] for row in rows]
    if _counts_up([row[-1] for row in rows]):
        rows = [row[:-1] for row in rows]
    sides = {row[0] for row in rows} | {row[-1] for row in rows}
    inside = tuple(tuple(row[1:-1]) for row in rows if set(row) != sides)
    framed = len(sides) == 1 and len(rows[0]) >= 10 and len(inside) >= max(8, len(rows) - 2)
    if framed and commonest(inside) not in sides and not sides & set("-.0"):
        return inside
    return tuple(map(tuple, rows))


class Stencil:
    """Where the squares stood on a covered board. It reads boards whose zeros are blanks."""

    def __init__(self, text: str, board: Board) -> None:
        rows, columns = size_of(board)
        covered = commonest(board)
        lines = [
            line.rstrip() for line in text.split("\n") if _row(line)[1].count(covered) == columns
        ]
        self._lines = lines[-rows:] if len(lines) >= rows and covered != BLANK else []
        self._covered = covered

    def find_boards(self, text: str) -> list[Board]:
        lines, found = text.split("\n"), []
        for top in range(len(lines) - len(self._lines) + 1 if self._lines else 0):
            rows = [self._read(*pair) for pair in zip(lines[top:], self._lines, strict=False)]
            if all(rows):
                found.append(tuple(rows))
        return found if len(found) == 1 else []

    def _read(self, line: str, model: str) -> tuple[str, ...]:
        pattern = "(.)".join(map(re.escape, model.split(self._covered)))
        match = re.fullmatch(pattern + r"\s*", line.ljust(len(model))) if line else None
        return match.groups() if match else ()


def mine_symbol(hint: Board, covered: str) -> str | None:
    """The symbol that stands for a mine on a hint, if one stands out."""
    counts = Counter(cells_of(hint).values())
    rare = [
        cell for cell, count in counts.items() if cell != covered and 2 * count < counts.total()
    ]
    marks = [
        cell for cell in rare if cell not in "012345678" or (len(counts) == 2 and counts[cell] > 4)
    ]
    usual = [cell for cell in marks if cell in "BM*X@bmx\N{BOMB}"]
    marks = usual or [cell for cell in marks if cell not in ". -_"]
    return min(marks, key=lambda cell: abs(counts[cell] - 10), default=None)
