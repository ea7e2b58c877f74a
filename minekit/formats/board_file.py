"""Board files: a layout of mines as people type, paste or export one.

design/board-files.md lists the forms. Where a file could mean two boards, it is refused.
"""

import re
from collections import Counter

from boardgame import Square
from minekit.formats.text_file import FileError, Line, numbered_lines, read_bytes
from minekit.limits import LONGEST_SIDE
from minekit.messages import quoted

MINES = frozenset("*BMXbmx")
SAFE = frozenset(".-0123456789")
SQUARES = MINES | SAFE
MOST_LINES = 10 * LONGEST_SIDE
HEADER = re.compile(r"\s*([0-9]{1,9})(?: +|[,;\t] *)([0-9]{1,9}) *")
LETTERS = re.compile(r"[^\W\d_]+")

Row = tuple[int, list[str]]  # its line number and its cells; an empty cell is safe


class _Fault(Exception):
    """The cause and the line of a refusal, before the file's name is added."""


def read_board(path: str) -> list[str]:
    """The board in a file, as rows of `*` and `.`. Raises FileError."""
    try:
        return _board(numbered_lines(path, read_bytes(path)))
    except _Fault as fault:
        raise FileError(path, *fault.args) from None


def _board(lines: list[Line]) -> list[str]:
    if len(lines) > MOST_LINES:
        raise _Fault(f"a board has at most {LONGEST_SIDE} rows", MOST_LINES)
    header, lines = _take_header(_without_titles(lines))
    rows = _rows(lines)
    if not rows:
        raise _Fault("there is no board in it")
    _check_cells(rows)
    _check_shape(rows, header)
    _check_for_labels(rows)
    layout = ["".join("*" if cell in MINES else "." for cell in cells) for _, cells in rows]
    for mark, missing in (("*", "mine (*, B, M or X)"), (".", "safe square (., - or a digit)")):
        if mark not in "".join(layout):
            raise _Fault(f"the board that starts here has no {missing}", rows[0][0])
    return layout


# ---- What stands around the board ----


def _without_titles(lines: list[Line]) -> list[Line]:
    plain = [text for _, text in lines if text.strip() and not _has_stray_letter(text)]
    body = [text for text in plain if not HEADER.fullmatch(text)] or plain
    if not body:
        return lines
    separator = _separator(body)
    width = Counter(len(_cells(text, separator)) for text in body).most_common(1)[0][0]
    marks = set("*.-") | (SQUARES & set("".join(body)))
    dashed = [text for text in body if "-" in text]
    for _ in ("from the top", "from the bottom"):
        start = 0
        for index, (_number, text) in enumerate(lines):
            underline = start == index > 0 and dashed == [text] and set(text.strip()) == {"-"}
            if underline or _is_title(text, separator, width, marks):
                start = index + 1
            elif text.strip(' \t,;"'):
                break
        lines = lines[start:][::-1]
    return lines


def _has_stray_letter(text: str) -> bool:
    return any(character.isalpha() for character in set(text) - SQUARES)


def _is_title(text: str, separator: str, width: int, marks: set[str]) -> bool:
    """Whether a line is prose. A line that could be a row with a typo is not."""
    if re.fullmatch(r"\s*(={3,}|sep=.)\s*", text):  # an underline, or Excel's first line
        return True
    cells = _cells(text, separator)
    if not _has_stray_letter(text):
        return False
    if not _has_word(text):  # such as "Q1"
        return abs(len(cells) - width) > 1 and not marks & set(text)
    if separator in ",;\t" and len(cells) > 1:  # a spreadsheet's title is in its first cell
        return _has_word(cells[0]) and not SQUARES & set(cells)
    wordless = LETTERS.sub(lambda word: "" if _has_word(word[0]) else word[0], text)
    wordless = re.sub(r"\b\d{4}-\d\d-\d\d\b", "", wordless)
    return 2 * sum(character in marks for character in wordless) < width


def _has_word(text: str) -> bool:
    """Whether it has three letters in a row, two of them different and no symbol of a square."""
    return any(len(word) > 2 and len(set(word) - SQUARES) > 1 for word in LETTERS.findall(text))


def _take_header(lines: list[Line]) -> tuple[tuple[int, int, int] | None, list[Line]]:
    """Split off the kata form's `rows columns` (as line, rows, columns) and its closing `0 0`."""
    filled = [line for line in lines if line[1].strip()]
    match = HEADER.fullmatch(filled[0][1]) if len(filled) > 1 else None
    if not match:
        return None, lines
    first, rows, columns = filled[0][0], int(match[1]), int(match[2])
    closed = re.findall(r"[^\s,;]+", filled[-1][1]) == ["0", "0"]
    body = [text for _, text in filled[1 : -1 if closed else None]]
    if _is_first_row(rows, columns, body):
        return None, lines
    end = filled[-1][0] if closed else lines[-1][0] + 1
    for number, text in filled[1:]:
        if number < end and HEADER.fullmatch(text):
            raise _Fault("a second board starts here; a file holds one", number)
    return (first, rows, columns), [line for line in lines if first < line[0] < end]


def _is_first_row(left: int, right: int, body: list[str]) -> bool:
    """On a board of two columns, "1 1" is a row unless it fits as a header."""
    pairs = all(re.fullmatch(r"\s*\S(\s|\s?[,;]\s?)\S\s*", text) for text in body)
    fits = (left, right) == (len(body), 2) and not re.search("[0-9]", "".join(body))
    return max(left, right) < 10 and pairs and not fits


# ---- From lines to cells ----


def _separator(texts: list[str]) -> str:
    """A spreadsheet's separator; or "space", which is a safe square; or "none"."""
    filled = [text for text in texts if text.strip(" ")]
    for separator in ",;":
        if 2 * sum(separator in text for text in filled) > len(filled):
            return separator
    if any(SAFE & set(text) for text in filled):
        return "\t" if any("\t" in text.strip() for text in filled) else "none"
    return "\t" if any("\t" in text for text in filled) else "space"


def _cells(text: str, separator: str) -> list[str]:
    if separator == "space":
        return [character.strip() for character in text]
    if separator == "none":
        return list("".join(text.split()))
    return [cell.strip().strip('"') for cell in text.split(separator)] if text.strip(" ") else []


def _rows(lines: list[Line]) -> list[Row]:
    separator = _separator([text for _, text in lines])
    rows = _trimmed([(number, _cells(text, separator)) for number, text in lines])
    # A sheet that spells out its safe squares has empty cells only as a margin.
    if any(cell in (".", "-", "0") for _, cells in rows for cell in cells):
        inner = _trimmed([(number, _without_margin(cells)) for number, cells in rows])
        if all(all(cells) for _, cells in inner) and _aligned(rows, inner):
            return inner
    return rows


def _without_margin(cells: list[str]) -> list[str]:
    filled = [index for index, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1] if filled else []


def _aligned(rows: list[Row], inner: list[Row]) -> bool:
    """Whether the filled cells make a rectangle, so that the empty ones lie outside it."""
    margins = {next(i for i, cell in enumerate(cells) if cell) for _, cells in rows if any(cells)}
    return len(margins) == 1 and len({len(cells) for _, cells in inner}) == 1


def _trimmed(rows: list[Row]) -> list[Row]:
    filled = [index for index, (_, cells) in enumerate(rows) if cells]
    return rows[filled[0] : filled[-1] + 1] if filled else []


# ---- Refusals ----


def _check_cells(rows: list[Row]) -> None:
    for number, cells in rows:
        if not cells:
            raise _Fault("a blank line splits this into several boards; a file holds one", number)
        if len(cells) > LONGEST_SIDE or number - rows[0][0] >= LONGEST_SIDE:
            raise _Fault(f"a board has at most {LONGEST_SIDE} rows and columns", number)
        for column, cell in enumerate(cells, 1):
            if cell and cell not in SQUARES:
                legend = "a mine is *, B, M or X, and a safe square is ., - or a digit"
                raise _Fault(f"square {column} is {quoted(cell)}, but {legend}", number)


def _check_shape(rows: list[Row], header: tuple[int, int, int] | None) -> None:
    width = Counter(len(cells) for _, cells in rows).most_common(1)[0][0]
    for number, cells in rows:
        if len(cells) != width:
            raise _Fault(f"this row has {len(cells)} squares, but others have {width}", number)
    if header and header[1:] != (len(rows), width):
        said = f"the header says {header[1]} rows and {header[2]} columns"
        raise _Fault(f"{said}, but the board has {len(rows)} and {width}", header[0])


def _check_for_labels(rows: list[Row]) -> None:
    """Numbers along the top or the left would read as safe squares, and shift every mine."""
    cells = {(r, c): cell for r, (_, row) in enumerate(rows) for c, cell in enumerate(row)}

    def is_count(square: Square) -> bool:
        around = [(square[0] + r, square[1] + c) for r in (-1, 0, 1) for c in (-1, 0, 1)]
        return cells[square] == str(sum(cells.get(other) in MINES for other in around))

    for axis, name in enumerate(("row", "column")):
        edge = [square for square in cells if square[axis] == 0 and (cells[square] or any(square))]
        text = "".join(cells[square] or " " for square in edge)
        alone = axis == 0 and not any(c.isdigit() for s, c in cells.items() if s[0])
        counts_up = text in "0123456789" or (alone and text.isdigit() and len(set(text)) > 1)
        if len(text) > 2 and counts_up and not all(map(is_count, edge)):
            raise _Fault(f"the first {name} looks like labels, not squares: remove it", rows[0][0])
