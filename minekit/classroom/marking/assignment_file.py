"""An assignment as a TOML file. design/assignments.md describes it."""

import json
import os
import re
import sys
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from minekit.classroom.checks import checks_of
from minekit.classroom.reading.text import SMALLEST
from minekit.classroom.results.decision import MOST_POINTS, is_points
from minekit.classroom.results.files import Roster
from minekit.classroom.results.scheme import EVERY_UNKNOWN, MENDS, ON_TIME
from minekit.classroom.rules.assignment import Assignment, built_in
from minekit.classroom.rules.game import Span
from minekit.classroom.rules.terms import Rule
from minekit.classroom.rules.ways import WAYS
from minekit.formats.text_file import FileError, exact_text, read_bytes
from minekit.libraries import require
from minekit.limits import RULES
from minekit.messages import UsageError, none_of, quoted

LONGEST_SIDE = 30
FORMS = {
    "messages": (r"[^\0-\x08\n-\x1f\x7f]*", "one line of text"),
    "symbols": (r"[^\0-\x1f\x7f]?", "one character"),
    "classes": (r"([^\W\d]\w*)?", "a name"),
}


def read_assignment(given: str) -> Assignment:
    """`guess`, `flag` or a file. Raises UsageError."""
    if given in RULES:
        return built_in(given, is_set=True)
    if not os.path.isfile(given):
        raise UsageError(f"--assignment must be guess, flag or a file, not {quoted(given)}")
    text = exact_text(given, read_bytes(given)).replace("\r\n", "\n").replace("\r", "\n")
    try:
        return _assignment(json.loads(text) if given.endswith(".json") else _toml(text))
    except (ValueError, RecursionError) as cause:
        raise FileError(given, str(cause)) from None


def remembered(roster: Roster) -> Assignment:
    """Give the one that a folder was last marked under."""
    scheme = roster.scheme
    return replace(
        Assignment.with_terms(roster.rules),
        points={item.id: item.points for item in scheme.checks},
        by_hand={item.id: item.points for item in scheme.items if item.is_by_hand},
        late_penalty=scheme.late_penalty,
        show_lines=scheme.show_lines,
    )


def as_values(assignment: Assignment) -> dict[str, Any]:
    sizes = {
        name: low if low == high else [low, high] for name, (low, high) in assignment.spans.items()
    }
    points = {check.id: check.points for check in checks_of(assignment)}
    return {
        "game": assignment.game,
        **sizes,
        "win": assignment.win,
        "late_penalty": assignment.late_penalty,
        "show_lines": assignment.show_lines,
        "leave_out": list(assignment.leave_out),
        "messages": assignment.messages,
        "symbols": assignment.symbols,
        "classes": assignment.classes,
        "points": points,
        "by_hand": assignment.by_hand,
    }


def _toml(text: str) -> dict[str, Any]:
    if sys.version_info >= (3, 11):
        import tomllib

        return tomllib.loads(text)
    else:
        require("reading an assignment on Python 3.10", "tomlkit")
        import tomlkit

        return tomlkit.loads(text).unwrap()


def _assignment(values: Any) -> Assignment:
    if not isinstance(values, dict) or values.get("game") not in RULES:
        raise ValueError('game must be "guess" or "flag"')
    base = built_in(values["game"], is_set=True)
    _expect_known("", values, as_values(base))
    spans = {
        name: _span(name, values.get(name, list(usual)), base) for name, usual in base.spans.items()
    }
    squares = spans["rows"][0] * spans["columns"][0]
    if spans["mines"][1] >= squares:
        raise ValueError(f"mines must be fewer than the {squares} squares")
    base = replace(
        base,
        messages=_words("messages", values, base.messages),
        symbols=_words("symbols", values, base.symbols),
        classes=_words("classes", values, base.classes),
    )
    _expect_distinct(base.symbols)
    ids = [check.id for check in checks_of(base)]
    points = _table("points", values)
    _expect_known("[points]: ", points, ids)
    return replace(
        base,
        spans=spans,
        leave_out=_left_out(values.get("leave_out", []), ids),
        points=base.points | _points("points", points),
        win=_win(values.get("win", base.win)),
        by_hand=_by_hand(_table("by_hand", values), ids),
        late_penalty=_late_penalty(values.get("late_penalty", 0)),
        show_lines=_truth("show_lines", values.get("show_lines", True)),
    )


def _words(table: str, values: dict[str, Any], usual: dict[str, str]) -> dict[str, str]:
    (form, wanted), own = FORMS[table], _table(table, values)
    _expect_known(f"[{table}]: ", own, usual)
    for name, text in own.items():
        if not isinstance(text, str) or not re.fullmatch(form, text):
            raise ValueError(f"{table}.{name} must be {wanted}, in quotes")
    return usual | own


def _expect_distinct(symbols: dict[str, str]) -> None:
    for name, symbol in symbols.items():
        if symbol and (list(symbols.values()).count(symbol) > 1 or symbol in "12345678"):
            raise ValueError(f"symbols.{name} must differ from the other symbols, and from 1 to 8")


def _truth(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"{name} must be true or false, without quotes")
    return value


def _win(value: object) -> str:
    _expect_known("win: ", [str(value)], WAYS)
    return str(value)


def _left_out(names: object, ids: list[str]) -> tuple[str, ...]:
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise ValueError('leave_out must be a list of checks, such as ["quit"]')
    _expect_known("leave_out: ", names, ids)
    if Rule.STARTS in names:
        raise ValueError("leave_out: every other check needs starts; give it 0 points instead")
    return tuple(name for name in ids if name in names)


def _points(table: str, points: dict[str, Any]) -> dict[str, float]:
    for name, worth in points.items():
        if not is_points(worth, lowest=0):
            raise ValueError(f"{table}.{name} must be a number from 0 to {MOST_POINTS}")
    return points


def _by_hand(values: dict[str, Any], ids: list[str]) -> dict[str, float]:
    taken = [ON_TIME, MENDS, EVERY_UNKNOWN, *ids]
    for name in values:
        if name in taken or not re.fullmatch(r"\w[\w -]{0,38}\w|\w", name):
            raise ValueError(
                f"by_hand.{name} needs another name: up to 40 letters, digits and dashes, and "
                "not that of a check"
            )
    return _points("by_hand", values)


def _late_penalty(value: Any) -> float | str:
    if isinstance(value, str) and re.fullmatch(r"(100|[0-9]{1,2}(\.[0-9]+)?) ?%", value):
        return value
    if not is_points(value, lowest=0):
        raise ValueError(f'late_penalty must be 0 to {MOST_POINTS} points, or such as "10%"')
    points: float = value
    return points


def _table(name: str, values: dict[str, Any]) -> dict[str, Any]:
    table = values.get(name, {})
    if not isinstance(table, dict):
        raise ValueError(f"{name} must be a table, under a line [{name}]")
    return table


def _expect_known(where: str, names: Collection[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(where + none_of(name, list(known)))


def _span(name: str, value: Any, base: Assignment) -> Span:
    lowest, highest = (2, LONGEST_SIDE**2) if name == "mines" else (SMALLEST, LONGEST_SIDE)
    pair = value if isinstance(value, list) and len(value) == 2 else [value, value]
    fits = all(type(number) is int for number in pair) and lowest <= pair[0] <= pair[1] <= highest
    may_be_a_range = base.game == "flag"
    if not (fits and (may_be_a_range or pair[0] == pair[1])):
        or_a_pair = ", or a pair of them" if may_be_a_range else ""
        raise ValueError(f"{name} must be a whole number from {lowest} to {highest}{or_a_pair}")
    return pair[0], pair[1]
