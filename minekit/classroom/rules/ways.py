"""The ways in which a game may be won. The assignment's key `win` chooses among them."""

from collections.abc import Callable
from typing import NamedTuple

from minekit.classroom.rules.position import (
    Position,
    Script,
    clear,
    clear_and_flag,
    flag_and_clear,
    flag_the_mines,
)
from minekit.classroom.rules.terms import Verb


class Way(NamedTuple):
    goal: str
    script: Script
    is_met: Callable[[Position, Verb], bool]  # after a move of this kind


def _is_all_done(position: Position) -> bool:
    return position.is_flagged and not position.safe_left


BOTH = "clearing the board and marking every mine"
CLEARING = Way("clearing the board", clear, lambda at, _: not at.safe_left)
MARKING = Way("marking every mine", flag_the_mines, lambda at, _: at.is_flagged)
# A program may look for the win only after a flag, or only after a square is opened.
MARKING_LAST = Way(BOTH, clear_and_flag, lambda at, verb: _is_all_done(at) and verb is Verb.FLAG)
CLEARING_LAST = Way(BOTH, flag_and_clear, lambda at, verb: _is_all_done(at) and verb is Verb.OPEN)
WAYS = {
    "mines": [MARKING],
    "safe-squares": [CLEARING],
    "both": [MARKING_LAST, CLEARING_LAST],
    "any": [CLEARING, MARKING_LAST, CLEARING_LAST],
}
