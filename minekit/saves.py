"""Saved games. design/saved-games.md describes the format."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from boardgame import Square
from minekit.arguments import LONG_MAX, LONG_MIN, RULES
from minekit.java_random import INT_MAX, STATE_MASK
from minekit.session import Move, Round, Session
from minekit.sizes import LONGEST_SIDE
from minekit.storage import Damaged, field, read_json, require, seconds, whole, write_json
from minekit.text_file import FileError

KIND, VERSION = "classroom-minesweeper save", 1
SIZES = ("rows", "columns", "mines")
OPTIONS = ("rules", *SIZES, "seed", "hints", "safe_start", "no_guess", "layout")


def write_save(session: Session) -> None:
    game, current, random = session.game, session.round, session.random
    layout = [bytearray(b"." * game.columns) for _ in range(game.rows)]
    for row, column in current.mines:
        layout[row][column] = ord("*")
    fields = {
        "options": {name: getattr(session.options, name) for name in OPTIONS},
        "random": {"seed": random.seed, "state": random.state, "boards": session.boards},
        "layout": [row.decode() for row in layout],
        "board_seed": current.board_seed,
        "opening": current.opening,
        "moves": current.moves,
        "seconds": round(current.seconds, 2),
        "ranked": current.ranked,
        "counted": current.counted,
    }
    write_json(session.options.save, KIND, VERSION, fields)


def adopt_saved_options(options: Namespace) -> None:
    """If the file holds a game, take its options, and refuse any that contradict them."""
    path = options.save
    if not os.path.exists(path):
        if not path or not os.path.isdir(os.path.dirname(os.path.realpath(path))):
            raise FileError(path or "--save", "there is no such folder to save in")
        return
    with _refusing(path):
        options.saved = read_json(path, KIND, VERSION)
        saved, size = _checked_options(options.saved), _size_of(options.saved)
    for name in OPTIONS:
        given, kept = getattr(options, name), saved[name]
        _check_agrees(path, name, given, size.get(name) if kept is None else kept)
        setattr(options, name, kept)


def _check_agrees(path: str, name: str, given: object, kept: object) -> None:
    if given is not None and given is not False and str(given).lstrip("0") != str(kept).lstrip("0"):
        option = "--board" if name == "layout" else "--" + name.replace("_", "-")
        had = f"has {option} {kept}" if kept not in (None, False) else f"has no {option}"
        had = "has another board" if name == "layout" else had
        remedy = "give --save alone to resume it, or save to another file"
        raise FileError(path, f"the options contradict the saved game, which {had}; {remedy}")


def resume(session: Session) -> None:
    """Replay the saved moves through the rules, which also shows them to be legal."""
    fields, game = session.options.saved, session.game
    with _refusing(session.options.save):
        game.rows, game.columns, game.mines = _size_of(fields).values()
        random = field(fields, "random", dict)
        session.random.seed = whole(random, "seed", LONG_MIN, LONG_MAX)
        session.random.state = whole(random, "state", 0, STATE_MASK)
        session.boards = whole(random, "boards", 1, LONG_MAX)
        session.round = _round(fields, session.options)
        moves = _moves(fields)
        try:
            session.rewind(moves)
        except ValueError as cause:
            raise Damaged(f"it is damaged: it has an illegal move ({cause})") from None


@contextmanager
def _refusing(path: str) -> Iterator[None]:
    try:
        yield
    except Damaged as cause:
        raise FileError(path, str(cause)) from None
    except OSError as error:
        raise FileError(path, f"cannot read it: {error.strerror}") from None


def _checked_options(fields: dict[str, Any]) -> dict[str, Any]:
    options: dict[str, Any] = field(fields, "options", dict)
    require(field(options, "rules", str) in RULES, "rules")
    require(field(options, "hints", str, None) in (None, "mines", "explain"), "hints")
    require(LONG_MIN <= (field(options, "seed", int, None) or 0) <= LONG_MAX, "seed")
    for name in ("safe_start", "no_guess"):
        field(options, name, bool)
    require(field(options, "layout", list, None) in (None, fields.get("layout")), "layout")
    for name, value in _size_of(fields).items():
        asked = field(options, name, int, None) is None and options["rules"] == "flag"
        require(asked or options[name] == value, name)
    require((options["rows"] is None) == (options["columns"] is None), "rows")
    return options


def _size_of(fields: dict[str, Any]) -> dict[str, int]:
    layout = field(fields, "layout", list)
    require(0 < len(layout) <= LONGEST_SIDE and all(type(row) is str for row in layout), "layout")
    squares, widths = "".join(layout), {len(row) for row in layout}
    require(
        set(squares) == {"*", "."} and len(widths) == 1 and max(widths) <= LONGEST_SIDE, "layout"
    )
    return {"rows": len(layout), "columns": max(widths), "mines": squares.count("*")}


def _round(fields: dict[str, Any], options: Namespace) -> Round:
    from minekit.board_file import mined_squares

    board_seed, opening = (
        field(fields, "board_seed", int, None),
        field(fields, "opening", list, None),
    )
    require(
        board_seed is None or (0 <= board_seed < INT_MAX and options.rules == "flag"), "board_seed"
    )
    require(opening is None or list(map(type, opening)) == [int, int], "opening")
    current = Round(mined_squares(fields["layout"]), board_seed)
    square: Square | None = tuple(opening) if opening else None
    current.opening, current.seconds = square, seconds(fields, "seconds")
    # Line mode has no clock, so a game that passes through it cannot set a time.
    current.ranked = field(fields, "ranked", bool) and options.screen
    current.counted = field(fields, "counted", bool)
    return current


def _moves(fields: dict[str, Any]) -> list[Move]:
    moves = field(fields, "moves", list)
    require(all(type(m) is list and list(map(type, m)) == [int, int, bool] for m in moves), "moves")
    return [tuple(move) for move in moves]
