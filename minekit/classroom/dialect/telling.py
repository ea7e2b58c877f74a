"""The forms of move that a teacher tells, such as "dig {column},{row}"."""

import re
from itertools import product

from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.moves import ANY, Answer, Move
from minekit.classroom.results.result import SEPARATOR, Told
from minekit.messages import UsageError

PART = re.compile(
    r"{{|}}|{(row|column)(?::0[23])?}|{(ROW|COLUMN)}"
)  # a doubled brace is a plain one


def check_told(told: Told) -> None:
    """Raises UsageError unless each form can be filled in."""
    for option, text in told.given().items():
        if re.search("[\n\r]", text):
            raise UsageError(f"--{option} takes its lines with {SEPARATOR} between them")
        if option in ("open", "flag", "first"):
            _check_form(option, text)


def _check_form(option: str, text: str) -> None:
    if re.search("[{}]", PART.sub("", text)):
        known = "{row}, {column}, {ROW}, {COLUMN} and {row:02}"
        raise UsageError(f"--{option}: its braces take only the like of {known}")
    if set(_names_in(text)) != {"row", "column"}:
        raise UsageError(f"--{option} needs both {{row}} and {{column}} in it")


def _names_in(text: str) -> list[str]:
    return " ".join(map("".join, PART.findall(text))).lower().split()


def is_one_move(game: Game) -> bool:
    """Tell whether a told move took one turn, and changed only its square and a flood from it."""
    for step in game.steps[:-1]:
        view = game.dialect.view_in([step]) or {}
        # A line that only leaves a mode of flagging is no second move.
        has_more = view != game.view or game.is_over or game.step.before is not step
        if game.square in view and game.dialect.asks_for_a_move(step) and has_more:
            return False
    if game.is_over or game.dialect.count_in(game.view.get(game.square)) == 0:
        return True
    return game.changed.keys() <= {game.square}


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


def told_moves(text: str) -> list[Move]:
    """Give it with the coordinates in either order, and with capitals or small letters."""
    moves = []
    for first, letters in product((_names_in(text)[0], "row", "column"), ("AB", "xy")):
        moves.append(tuple(_line(part, first, letters) for part in text.split(SEPARATOR)))
    return list(dict.fromkeys(moves))


def _line(text: str, first: str, letters: str) -> Answer:
    second = "column" if first == "row" else "row"
    fields = {first: "a", second: "b", first.upper(): letters[0], second.upper(): letters[1]}

    def field(part: re.Match[str]) -> str:
        name, _, pad = part[0].strip("{}").partition(":")
        return "{" + fields[name] + pad.replace("0", ":0>") + "}" if name else part[0]

    line = Answer(ANY, PART.sub(field, text))
    return line if line.axes else Answer(ANY, word=line.form.format())
