"""Positions: a game in progress, as the player sees it. design/board-files.md lists the forms."""

import re
import sys
from typing import NamedTuple

from minekit.formats.grids.blocks import split
from minekit.formats.grids.finding import read_grid
from minekit.formats.grids.kind import Flaw, GridKind
from minekit.formats.grids.signs import BLANK, signs_in
from minekit.formats.text_file import LARGEST_FILE, FileError, Line, numbered_lines, read_bytes

POSITION = GridKind(
    symbols=frozenset("-?Hh#FfBb.012345678"),
    legend=(
        "a covered square is -, ?, H or #, a flag F, a known mine B, and an open square 0 to 8, . "
        "or blank. Also read: a .mine file, and a copy of either game or the full screen"
    ),
    mines=frozenset("Bb"),
    covered=frozenset("-?Hh#Ff"),
    plain=frozenset(".0"),
    rivals={"-": "?Hh#", "#": "-?H", ".": "0"},
    header=re.compile(
        r"\s*(?P<columns>[0-9]{1,9})x(?P<rows>[0-9]{1,9})(?:x(?P<mines>[0-9]{1,9}))?\s*"
    ),
)
TO_VIEW = str.maketrans("Hh#fb ", "---FB0")
# Piped output has the board's first line on the line of the prompt before it.
PROMPT = re.compile(r"^[A-Z][a-z].*(\(y/n\) ?:|start:|cells:) (?=.{3})")
SCREEN = re.compile(r"·[^\w]*·|\d[ ◀][ \[(<░]*[·⚑✓]|n New game")
FROM_SCREEN = str.maketrans("·✓!~⚑[]()<>░", "????F       ")


class PastedBoard(NamedTuple):
    name: str
    view: list[str]
    mines: int
    rules: str  # of the game that it seems to be from
    notice: str  # if anything was skipped or assumed


def read_position(path: str, mines: int | None) -> PastedBoard:
    """From a file, or from standard input for `-`. Raises FileError."""
    name = "standard input" if path == "-" else path
    lines = numbered_lines(name, _read_input() if path == "-" else read_bytes(path))
    try:
        is_a_screen = any(SCREEN.search(text) for _, text in lines)
        plain = _screen_rows(lines) if is_a_screen else _without_prompts(lines)
        reading = read_grid(split(plain, POSITION), POSITION, None, "give one position")
        total = _total(mines, reading.stated_mines)
        signs = signs_in(reading.cells)
        if signs >= {".", "0"} and signs.isdisjoint("-?Hh#"):
            raise Flaw("a . is taken as open, like the 0: if it is covered, write - in its place")
    except Flaw as fault:
        raise FileError(name, *fault.args) from None
    view = [row.translate(TO_VIEW) for row in reading.cells]
    is_guess = signs & set("0B") if is_a_screen else signs <= set("-Bb012345678")
    if is_a_screen and any(_is_a_caption(text) for _, text in lines):
        reading = reading._replace(left_out=("the words around it", *reading.left_out))
    if BLANK in signs:
        reading = reading._replace(assumed="a blank as 0")
    rules = "guess" if is_guess else "flag"
    return PastedBoard(name, view, total, rules, reading.notice(name, total))


def _read_input() -> bytes:
    data: bytes = sys.stdin.buffer.read(LARGEST_FILE + 1) if hasattr(sys.stdin, "buffer") else b""
    if len(data) > LARGEST_FILE:
        raise FileError("standard input", "it is larger than the limit of 4 MB")
    return data


def _total(given: int | None, stated: int | None) -> int:
    total = stated if given is None else given
    if total is None:
        raise Flaw("it does not say how many mines there are: give --mines")
    if stated not in (None, total):
        raise Flaw(f"its header's count of mines is {stated}, but --mines is {given}")
    return total


def _without_prompts(lines: list[Line]) -> list[Line]:
    return [(n, re.sub(r"`(?<!``)(?!`)", "", PROMPT.sub("", text))) for n, text in lines]


def _screen_rows(lines: list[Line]) -> list[Line]:
    rows = []
    for number, text in lines:
        if re.search("[◀▶▲▼]", text):
            raise Flaw("this is only part of a board: enlarge the terminal first", number)
        if re.search("[●*⁰¹²³⁴-⁹₀-₉]|%.*%.*%", text):
            raise Flaw("odds or mines hide squares here: copy the board without them", number)
        # Large squares have lines with no sign, and the words around the board are not rows.
        plain = text.translate(FROM_SCREEN)
        if plain.strip() and not _is_a_caption(text):
            rows.append((number, plain))
    return rows


def _is_a_caption(text: str) -> bool:
    """Anything else is kept, so that a row with a slip in it is refused and not dropped."""
    pieces = text.translate(FROM_SCREEN).split()
    squares = [piece for piece in pieces if set(piece) <= POSITION.symbols]
    has_a_word = any(re.search("[ac-eg-z]", piece) and len(piece) > 1 for piece in pieces)
    return has_a_word and "·" not in text and 2 * len(squares) <= len(pieces) + 1
