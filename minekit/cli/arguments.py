"""What the command lines of minesweeper and minekit share: a parser, sizes and the seed."""

import argparse
from functools import partial
from typing import Any, NoReturn

from boardgame import NUMBER_OF_MINES, is_number
from minekit.limits import LEVELS, LONG_MAX, LONG_MIN, LONGEST_SIDE
from minekit.messages import UsageError, quoted

Given = dict[str, Any]  # options by their names; a size that was not given is not in it
SIZE_NAMES = "rows", "columns", "mines"


class Parser(argparse.ArgumentParser):
    """An argument parser whose every complaint is one line."""

    def __init__(self, **settings: Any) -> None:
        # A fixed width spares importing shutil. An abbreviation would break on a new option.
        layout = partial(argparse.RawDescriptionHelpFormatter, width=80)
        super().__init__(formatter_class=layout, allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see --help)")

    def add_number(self, option: str, lowest: int, highest: int, **settings: Any) -> None:
        read = partial(number, option, lowest=lowest, highest=highest)
        self.add_argument(option, type=read, metavar="N", **settings)

    def add_seed(self, **settings: Any) -> None:
        self.add_number("--seed", LONG_MIN, LONG_MAX, **settings)

    def add_size(self) -> None:
        add = partial(self.add_argument, default=argparse.SUPPRESS)
        add("--level", choices=LEVELS, help="9x9/10 mines, 16x16/40 or 30x16/99")
        side = {"default": argparse.SUPPRESS, "help": f"1 to {LONGEST_SIDE}"}
        self.add_number("--rows", 1, LONGEST_SIDE, **side)
        self.add_number("--columns", 1, LONGEST_SIDE, **side)
        add("--mines", metavar="N", help="1 to one less than the squares")


def number(option: str, text: str, lowest: int, highest: int) -> int:
    if len(text) < 100 and is_number(text.removeprefix("-")) and lowest <= int(text) <= highest:
        return int(text)
    allowed = f"a whole number from {lowest} to {highest}"
    raise UsageError(f"{option} must be {allowed}, not {quoted(text)}")


def apply_level(given: Given) -> None:
    if "level" in given:
        if given.keys() & SIZE_NAMES:
            raise UsageError("give either --level or --rows, --columns and --mines")
        given["rows"], given["columns"], given["mines"] = LEVELS[given.pop("level")]


def settle_size(given: Given, side: int) -> None:
    """Fill in the rows, columns and mines that were not given, and check that they fit."""
    squares = given.setdefault("rows", side) * given.setdefault("columns", side)
    read_mines(given, squares)
    if given.setdefault("mines", NUMBER_OF_MINES) >= squares:
        remedy = f"give --mines from 1 to {squares - 1}"
        raise UsageError(f"{NUMBER_OF_MINES} mines do not fit: {remedy}")


def read_mines(given: Given, squares: int) -> None:
    """Turn --mines into a number, now that its limit is known."""
    if squares == 1:
        raise UsageError("a board needs at least 2 squares: raise --rows or --columns")
    if "mines" in given:
        given["mines"] = number("--mines", str(given["mines"]), 1, squares - 1)
