"""What a program's prompts say of its squares, which is binding, against where its moves land."""

import re
from dataclasses import replace
from itertools import product

from minekit.classroom.dialect.assigned import is_at
from minekit.classroom.dialect.dialect import Dialect, axis_named_in
from minekit.classroom.dialect.failures import Seen, breakdown
from minekit.classroom.dialect.game import Game, new_game
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.subject import Subject, fact
from minekit.classroom.reading.numbering import Numbering
from minekit.classroom.reading.text import messages_in, says
from minekit.classroom.reading.words import AXES, SAYS_X_IS
from minekit.classroom.rules.terms import Rule

BOARDS = 12
SWAPPED = "row and column are swapped, in a move or in drawing the board"
MIRRORED = "the rows are drawn from the bottom up"
LABELS = "the numbers beside the board count from 0, but those in a move count from 1"
ONE_OFF = (
    "every square is one off. The player counts from 1 and an array from 0, so a - 1 may be missing"
)


@fact
def misaimed(subject: Subject) -> list[Seen]:
    """Give a move that changes another square than the one which it names, if there is one."""
    dialect = learn(subject)
    own, said = dialect.numbering, _as_it_says(subject, dialect)
    cause = SWAPPED if own.column_first != said.column_first else MIRRORED
    if own.origins != said.origins:
        cause = ONE_OFF if sum(own.origins) <= sum(said.origins) else LABELS
    for board in range(0 if own == said else BOARDS):
        square = (0, board % 3) if cause is ONE_OFF else (1 + board % 2, 3)
        game = new_game(subject, replace(dialect, numbering=said), board).open(square)
        if not game.is_over and game.changed and square not in game.changed:
            return [_failure(game, game.name(own.square(said.pair(square))), cause)]
    return []


def _failure(game: Game, changed: str, cause: str) -> Seen:
    """It is shown with the crash in the last row, if it has one."""
    pair = f"{game.name(game.square)} changes", f"{changed} changes instead"
    last = game.open(game.drawing.squares[-1])
    if not breakdown(last.step):
        return game.failure(*pair, game.square, rule=Rule.DIGITS, cause=cause)
    expected = f"{game.name(last.square)} is taken"
    return last.failure(expected, rule=Rule.DIGITS, cause=cause, also=(pair,))


def _as_it_says(subject: Subject, dialect: Dialect) -> Numbering:
    said = dialect.numbering
    if first := first_axis(subject):
        is_upside_down = said.from_the_bottom and dialect.drawing.is_labelled
        said = said._replace(column_first=first == "column", from_the_bottom=is_upside_down)
    if not dialect.is_assigned:  # it may count from wherever it likes
        return said
    labels = dialect.drawing.labels[::-1] if said.column_first else dialect.drawing.labels
    origins = list(said.origins)
    for axis in (0, 1):
        if labels[axis] in ("0", "1"):
            origins[axis] = int(labels[axis])
        elif origins[axis] == 0 and (said.origins != (0, 0) or _refuses_zero(subject, axis)):
            origins[axis] = 1
    return said._replace(origins=(origins[0], origins[1]))


@fact
def first_axis(subject: Subject) -> str:
    """Tell whether a move's prompts ask for the "row" or the "column" first, if they say."""
    dialect = learn(subject)
    prompts = [line.prompt for line in dialect.open if line.axes]
    if set(map(axis_named_in, prompts)) == {"row", "column"}:
        return axis_named_in(prompts[0])
    if dialect.is_assigned:
        game = new_game(subject, dialect, 0)
        for step, name in product(game.open((2, 3)).step.since(), ("row", "column")):
            if is_at(subject, step, name):
                return name
        text = "\n".join(messages_in(game.step.text_since())).lower()
        if stated := re.search(SAYS_X_IS, text):
            return axis_named_in(stated[1])
    row, column = AXES["row"], AXES["column"]
    orders = says(f"{row}[ ,]+{column}", prompts[0]), says(f"{column}[ ,]+{row}", prompts[0])
    return "" if prompts[1:] else {(True, False): "row", (False, True): "column"}.get(orders, "")


def _refuses_zero(subject: Subject, axis: int) -> bool:
    """A program that opens its first row at 0, and yet refuses a 0, has forgotten its - 1."""
    dialect = learn(subject)
    for board in range(BOARDS // 2):
        pair = (2 + board % 2, 0) if axis else (0, 2 + board % 2)
        game = new_game(subject, dialect, board).open(dialect.numbering.square(pair))
        if game.changed or not game.is_mid_move:
            return False
    return True
