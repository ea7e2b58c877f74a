"""The forms of move that a teacher tells, such as "dig {column},{row}"."""

import re
from collections.abc import Iterator
from string import Formatter

from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.moves import Answer, Move
from minekit.classroom.results.result import SEPARATOR, Told
from minekit.classroom.running.steps import Step
from minekit.messages import UsageError, quoted

NAMES = ("row", "column", "ROW", "COLUMN")


def check_told(told: Told) -> None:
    """Raises UsageError unless each form can be filled in."""
    for option, text in told._asdict().items():
        if text is not None and ("\n" in text or "\r" in text):
            raise UsageError(f"--{option} takes its lines with {SEPARATOR} between them")
    for option, text in (("open", told.open), ("flag", told.flag), ("first", told.first)):
        if text is not None:
            _check_form(option, text)


def _check_form(option: str, text: str) -> None:
    try:
        fields = [(name, pad, how) for _, name, pad, how in Formatter().parse(text)]
    except ValueError:
        raise UsageError(f"--{option}: a brace in {quoted(text)} has no partner") from None
    for name, pad, how in fields:
        pads = ("", "02", "03") if name in NAMES[:2] else ("",)
        if name is not None and (name not in NAMES or pad not in pads or how):
            known = "{row}, {column}, {ROW}, {COLUMN} and {row:02}"
            raise UsageError(f"--{option}: its braces take only the like of {known}")
    if {name.lower() for name, _, _ in fields if name} != {"row", "column"}:
        raise UsageError(f"--{option} needs both {{row}} and {{column}} in it")


def is_one_move(game: Game) -> bool:
    """Tell whether a told move took one turn, and changed only its square and a flood from it."""
    for step in game.steps[:-1]:
        view = game.dialect.view_in([step]) or {}
        if game.square in view and game.dialect.asks_for_a_move(step) and _has_more(game, step):
            return False
    if game.is_over or game.dialect.count_in(game.view.get(game.square)) == 0:
        return True
    return game.changed.keys() <= {game.square}


def _has_more(game: Game, step: Step) -> bool:
    """A line that only leaves a mode of flagging is no second move."""
    return (
        game.dialect.view_in([step]) != game.view or game.is_over or len(game.step.since(step)) > 1
    )


def form_of(lines: list[str]) -> str:
    """Give a guess at the form of a move that was typed: its two coordinates become fields."""
    text = SEPARATOR.join(lines).replace("{", "{{").replace("}", "}}")
    places = list(re.finditer(r"\d+", text))
    if len(places) == 1:
        places += list(re.finditer(r"(?i)(?<![a-z])[a-z](?![a-z])", text))[-1:]
    # An action is most often 0, 1 or 2, so the larger numbers are the square.
    places.sort(key=lambda found: found[0] in ("0", "1", "2"))
    first_two = sorted(places[:2], key=re.Match.start)
    for found, name in reversed(list(zip(first_two, ("row", "column"), strict=False))):
        field = name if found[0].isdecimal() else name.upper()
        text = f"{text[: found.start()]}{{{field}}}{text[found.end() :]}"
    return text


def told_moves(text: str) -> Iterator[Move]:
    """Give it with the coordinates in either order, and with capitals or small letters."""
    names = [name.lower() for _, name, _, _ in Formatter().parse(text) if name]
    seen = set()
    for first in (names[0], "row", "column"):
        for letters in ("AB", "xy"):
            move = tuple(_line(part, first, letters) for part in text.split(SEPARATOR))
            if move not in seen:
                seen.add(move)
                yield move


def _line(text: str, first: str, letters: str) -> Answer:
    form = ""
    for literal, name, pad, _ in Formatter().parse(text):
        form += literal.replace("{", "{{").replace("}", "}}")
        if name:
            axis = 0 if name.lower() == first else 1
            field = letters[axis] if name.isupper() else "ab"[axis]
            form += f"{{{field}:0>{pad[1]}}}" if pad else f"{{{field}}}"
    line = Answer(None, form)
    return line if line.axes else Answer(None, word=form.format())
