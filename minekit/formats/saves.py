"""Saved games. design/saved-games.md describes the format."""

import os
from typing import Any, NamedTuple

from minekit.formats.layouts import size_of
from minekit.formats.storage import Damaged, field, read_json, require, seconds, whole, write_json
from minekit.formats.text_file import FileError
from minekit.java_random import INT_MAX, STATE_MASK
from minekit.limits import HINTS, LONG_MAX, LONG_MIN, LONGEST_SIDE, RULES

KIND, VERSION = "classroom-minesweeper save", 1
OPTIONS = ("rules", "rows", "columns", "mines", "seed", "hints", "safe_start", "no_guess", "layout")


class SavedGame(NamedTuple):
    options: dict[str, Any]
    random: dict[str, int]
    layout: list[str]
    board_seed: int | None
    opening: tuple[int, int] | None
    moves: list[tuple[int, int, bool]]
    seconds: float
    ranked: bool
    counted: bool


def write_save(path: str, saved: SavedGame) -> None:
    write_json(path, KIND, VERSION, saved._asdict())


def read_save(path: str) -> SavedGame | None:
    """The game in a file, or None if there is no file yet. Raises FileError."""
    if not os.path.exists(path):
        if not path or not os.path.isdir(os.path.dirname(os.path.realpath(path))):
            raise FileError(path or "--save", "there is no such folder to save in")
        return None
    try:
        return _saved_game(read_json(path, KIND, VERSION))
    except Damaged as cause:
        raise FileError(path, str(cause)) from None
    except OSError as error:
        raise FileError(path, f"cannot read it: {error.strerror}") from None


def _saved_game(fields: dict[str, Any]) -> SavedGame:
    layout = _layout(fields)
    options = _options(field(fields, "options", dict), layout)
    board_seed = field(fields, "board_seed", int, None)
    in_flag_game = options["rules"] == "flag"
    require(board_seed is None or (0 <= board_seed < INT_MAX and in_flag_game), "board_seed")
    opening, moves = field(fields, "opening", list, None), field(fields, "moves", list)
    require(opening is None or _has_types(opening, int, int), "opening")
    require(all(_has_types(move, int, int, bool) for move in moves), "moves")
    return SavedGame(
        options,
        _random(field(fields, "random", dict)),
        layout,
        board_seed,
        opening and tuple(opening),
        [tuple(move) for move in moves],
        seconds(fields, "seconds"),
        field(fields, "ranked", bool),
        field(fields, "counted", bool),
    )


def _layout(fields: dict[str, Any]) -> list[str]:
    layout: list[str] = field(fields, "layout", list)
    require(0 < len(layout) <= LONGEST_SIDE and all(type(row) is str for row in layout), "layout")
    widths = {len(row) for row in layout}
    require(set("".join(layout)) == {"*", "."}, "layout")
    require(len(widths) == 1 and max(widths) <= LONGEST_SIDE, "layout")
    return layout


def _options(options: dict[str, Any], layout: list[str]) -> dict[str, Any]:
    require(field(options, "rules", str) in RULES, "rules")
    require(field(options, "hints", str, None) in (None, *HINTS), "hints")
    require(LONG_MIN <= (field(options, "seed", int, None) or 0) <= LONG_MAX, "seed")
    for name in ("safe_start", "no_guess"):
        field(options, name, bool)
    require(field(options, "layout", list, None) in (None, layout), "layout")
    for name, value in size_of(layout).items():
        asked = field(options, name, int, None) is None and options["rules"] == "flag"
        require(asked or options[name] == value, name)
    require((options["rows"] is None) == (options["columns"] is None), "rows")
    return {name: options[name] for name in OPTIONS}


def _random(random: dict[str, Any]) -> dict[str, int]:
    ranges = {"seed": (LONG_MIN, LONG_MAX), "state": (0, STATE_MASK), "boards": (1, LONG_MAX)}
    return {name: whole(random, name, *allowed) for name, allowed in ranges.items()}


def _has_types(value: object, *types: type) -> bool:
    return isinstance(value, list) and tuple(map(type, value)) == types
