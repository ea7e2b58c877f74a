"""The command line of minesweeper.py."""

from __future__ import annotations

import argparse

from boardgame import NUMBER_OF_MINES, SIZE, is_number
from minekit import __version__
from minekit.console import UsageError, quoted

TYPE_CHECKING = False  # importing typing would slow the start of every game
if TYPE_CHECKING:
    from typing import NoReturn

LONGEST_SIDE = 500
LONG_MIN, LONG_MAX = -(2**63), 2**63 - 1

EXAMPLES = """examples:
  python minesweeper.py              the assignment's game: 8 by 8, ten mines
  python minesweeper.py --seed 42    the board of Java's new Random(42)
  python minesweeper.py --rows 5 --columns 12 --mines 9
"""


class Parser(argparse.ArgumentParser):
    """An argument parser whose every complaint is one line."""

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see --help)")


def read_options(arguments: list[str] | None) -> argparse.Namespace:
    parser = Parser(
        prog="minesweeper",
        description="Play Minesweeper.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--rows", metavar="N", help="1 to 500 (default 8)")
    parser.add_argument("--columns", metavar="N", help="1 to 500 (default 8)")
    parser.add_argument("--mines", metavar="N", help="fewer than the squares (default 10)")
    parser.add_argument("--seed", metavar="N", help="any Java long; it fixes the boards")
    parser.add_argument("--version", action="version", version=f"minesweeper {__version__}")
    options = parser.parse_args(arguments)
    options.seed = number("--seed", options.seed, LONG_MIN, LONG_MAX)
    options.rows = number("--rows", options.rows, 1, LONGEST_SIDE) or SIZE
    options.columns = number("--columns", options.columns, 1, LONGEST_SIDE) or SIZE
    squares = options.rows * options.columns
    if squares == 1:
        raise UsageError("a board needs at least 2 squares: raise --rows or --columns")
    if options.mines is None and squares <= NUMBER_OF_MINES:
        raise UsageError(f"10 mines do not fit: give --mines from 1 to {squares - 1}")
    options.mines = number("--mines", options.mines, 1, squares - 1) or NUMBER_OF_MINES
    return options


def number(option: str, text: str | None, lowest: int, highest: int) -> int | None:
    """The value of a numeric option, or None if it was not given."""
    if text is None:
        return None
    if len(text) < 100 and is_number(text.removeprefix("-")) and lowest <= int(text) <= highest:
        return int(text)
    raise UsageError(
        f"{option} must be a whole number from {lowest} to {highest}, not {quoted(text)}"
    )
