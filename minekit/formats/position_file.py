"""Reading a position that was pasted from either game, with its labels and prompts."""

import re
import sys

from minekit.formats.text_file import LARGEST_FILE, FileError, numbered_lines, read_bytes
from minekit.limits import LONGEST_SIDE
from minekit.messages import quoted

PROSE = re.compile(r"[^\W\d_BF]{3}")

Row = tuple[int, list[str]]  # its line number and its words


def read_position(path: str) -> list[str]:
    """The view in a file, or on standard input for `-`."""
    name = "standard input" if path == "-" else path
    data = _read_input() if path == "-" else read_bytes(path)
    rows = _without_labels(_board_lines(name, data))
    view = ["".join(words) for _, words in rows]
    for (number, _), row in zip(rows, view, strict=True):
        if stray := re.search(r"[^-?FB.0-8]", row):
            raise FileError(name, f"{quoted(stray[0])} is none of - ? F B . 0 to 8", number)
        if len(row) != len(view[0]):
            cause = f"this row has {len(row)} squares, but the first has {len(view[0])}"
            raise FileError(name, cause, number)
        if max(len(row), number - rows[0][0] + 1) > LONGEST_SIDE:
            raise FileError(name, f"a board has at most {LONGEST_SIDE} rows and columns", number)
    return view


def _read_input() -> bytes:
    data: bytes = sys.stdin.buffer.read(LARGEST_FILE + 1) if hasattr(sys.stdin, "buffer") else b""
    if len(data) > LARGEST_FILE:
        raise FileError("standard input", "it is larger than the limit of 4 MB")
    return data


def _board_lines(name: str, data: bytes) -> list[Row]:
    rows: list[Row] = []
    for number, text in numbered_lines(name, data):
        # Piped output has the board's first line on the line of the prompt before it.
        text = re.sub(r"^[A-Z][a-z].*(\(y/n\) ?:|start:|cells:) (?=.{3})", "", text)
        words = re.findall(r"[^\s,;`]+", text)
        if words and not (PROSE.search(text) and not re.match(r"\s*([-?.]\s*){3}", text)):
            if rows and rows[-1][0] != number - 1:
                raise FileError(name, "a second board starts here; give one position", number)
            rows.append((number, words))
    if not rows:
        raise FileError(name, "there is no board in it")
    return rows


def _without_labels(rows: list[Row]) -> list[Row]:
    """The flag game puts up to three lines of column numbers on top, and a number on each row."""
    for top in range(min(4, len(rows))):
        header, body = rows[:top], rows[top:]
        numbered = all(words[0] == str(y) and words[1:] for y, (_, words) in enumerate(body, 1))
        units = [str(x % 10) for x in range(1, len(body[0][1]))]
        headed = [word[-1] for word in header[-1][1]] == units if header else len(body) > 4
        if numbered and headed and not any("-" in words for _, words in body):
            return [(number, words[1:]) for number, words in body]
    return rows
