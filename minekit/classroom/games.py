"""The games that can be marked."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from minekit.classroom.assignment import Assignment
from minekit.classroom.flag import checks as flag_checks
from minekit.classroom.flag import compare as flag_compare
from minekit.classroom.flag import learning as flag_learning
from minekit.classroom.flag.checks import assigned
from minekit.classroom.flag.summary import summary
from minekit.classroom.guess import checks as guess_checks
from minekit.classroom.guess import compare as guess_compare
from minekit.classroom.guess import learning as guess_learning
from minekit.classroom.guess import structure
from minekit.classroom.lab import Check, Lab
from minekit.classroom.reading.prompts import HINT
from minekit.classroom.reading.text import says
from minekit.classroom.results.scheme import Item, Scheme
from minekit.classroom.results.verdicts import Failed, Undetermined, WrongGame
from minekit.classroom.side_by_side import Scene

SETS_UP_A_FLAG_GAME = r"\bflag|\bsize\b|(number of|how many) (mines|bombs|rows)|difficult"


class Game(NamedTuple):
    checks: list[Check]  # the first is `starts`
    assigned: list[Check]  # which only an assignment adds
    learn: Callable[[Lab], str]  # says in a line how the program is played
    refuse_the_other: Callable[[Lab], None]  # raises WrongGame
    compare: Callable[[Lab, Callable[[list[str]], Lab]], list[tuple[Scene, Scene]]]


def _refuse_a_flag_game(lab: Lab) -> None:
    """It is one if it cannot be played as a guess game, and can as a flag game or says so."""
    try:
        guess_learning.dialect(lab)
    except WrongGame:
        raise
    except (Failed, Undetermined):
        if says(SETS_UP_A_FLAG_GAME, lab.start().text) or _plays_as_a_flag_game(lab):
            raise WrongGame("flag") from None


def _plays_as_a_flag_game(lab: Lab) -> bool:
    with suppress(Failed, Undetermined):
        return lab.stage.repeats and not _offers_a_hint(lab) and bool(flag_learning.dialect(lab))
    return False


def _offers_a_hint(lab: Lab) -> bool:
    return any(says(HINT, line.prompt) for line in flag_learning.dialect(lab).first[:-2])


def _refuse_a_guess_game(lab: Lab) -> None:
    try:
        is_one = _offers_a_hint(lab) and guess_learning.way_to_a_hint(lab)
    except (Failed, Undetermined):
        return
    if is_one:
        raise WrongGame("guess")


GAMES = {
    "guess": Game(
        guess_checks.CHECKS,
        structure.CHECKS,
        guess_learning.learn,
        _refuse_a_flag_game,
        guess_compare.compare,
    ),
    "flag": Game(
        flag_checks.CHECKS,
        assigned.CHECKS,
        summary,
        _refuse_a_guess_game,
        flag_compare.compare,
    ),
}


def checks_of(assignment: Assignment) -> list[Check]:
    game = GAMES[assignment.game]
    every = game.checks + game.assigned * assignment.is_set
    return [replace(check, points=assignment.points.get(check.id, check.points)) for check in every]


def scheme_of(assignment: Assignment, name: str) -> Scheme:
    items = [Item(check.id, check.description, check.points) for check in checks_of(assignment)]
    for item, points in assignment.by_hand.items():
        items.append(Item(item, "The teacher marks it.", points, is_by_hand=True))
    penalty = assignment.late_penalty
    if isinstance(penalty, str):
        penalty = round(sum(item.points for item in items) * float(penalty[:-1]) / 100, 6)
    return Scheme(tuple(items), penalty, name)
