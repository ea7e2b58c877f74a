"""The ways in which a game may be won. The assignment's key `win` chooses among them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minekit.classroom.rules.position import Position, Script, clear, flag_the_mines
from minekit.classroom.rules.terms import Verb


class Way(NamedTuple):
    goal: str
    script: Script
    is_met: Callable[[Position, Verb], bool]  # after a move of this kind


def _is_done(last: Verb, position: Position, verb: Verb) -> bool:
    return verb is last and position.is_flagged and not position.safe_left


BOTH = "clearing the board and marking every mine"
CLEARING = Way("clearing the board", clear, lambda at, _: not at.safe_left)
MARKING = Way("marking every mine", flag_the_mines, lambda at, _: at.is_flagged)
# A program may look for the win only after a flag, or only after a square is opened.
MARKING_LAST = Way(BOTH, lambda at: clear(at) + flag_the_mines(at), partial(_is_done, Verb.FLAG))
CLEARING_LAST = Way(BOTH, lambda at: flag_the_mines(at) + clear(at), partial(_is_done, Verb.OPEN))
WAYS = {
    "mines": [MARKING],
    "safe-squares": [CLEARING],
    "both": [MARKING_LAST, CLEARING_LAST],
    "any": [CLEARING, MARKING_LAST, CLEARING_LAST],
}
