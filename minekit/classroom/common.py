"""What the checks of both games judge in the same way."""

import re
from collections.abc import Callable, Iterable
from math import ceil, log

from minekit.classroom.evidence import breakdown, failure
from minekit.classroom.reading.text import messages_in
from minekit.classroom.results.verdicts import Failed, Undetermined
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step

LETTERS = "zzz"  # which begins like no answer or command
FALSE_ALARM = 1e-6
FEWEST_LINES = 4  # of a board


def no_board(last: Step, has_arguments: bool) -> Failed | Undetermined:
    """What it means that a dialogue came to this without a board that could be read."""
    text = last.text_since()
    wants_arguments = not last.before and (
        "usage" in text.lower() or "length 0" in text or "argv" in text or "Exception: 0" in text
    )
    if wants_arguments or (has_arguments and not last.before and not last.waits):
        said = "\n".join(messages_in(text)[:2])
        other = "other " * has_arguments
        return Undetermined(f"it seems to want {other}arguments, which --arguments gives:\n{said}")
    if breakdown(last) or (not last.waits and text.count("\n") < FEWEST_LINES and not last.before):
        return failure(last, "a board", last.state.value)
    return Undetermined("no board could be read in its output")


def message_pattern(message: str) -> str:
    """A word in braces stands for any number."""
    return re.sub(r"\\\{\w+\\\}", r"\\w+", re.escape(message.strip()))


def boards_to_miss_a_square(squares: int, mines: int) -> int:
    """After so many boards with no mine on some square, chance is no explanation.

    It allows for a way of placing that gives a square only half its share.
    """
    return ceil(log(FALSE_ALARM / squares) / log(1 - min(mines / squares, 1) / 2))


def stops_when_input_ends(prompts: Iterable[Callable[[], Step]]) -> str:
    tried = 0
    for reach in prompts:
        try:
            step = reach()
        except Undetermined:
            continue
        if step.waits:
            ended, tried = step.type(None), tried + 1
            if ended.state is not State.EXITED or breakdown(ended):
                raise failure(ended, "it stops when the input ends", ended.state.value)
    if not tried:
        raise Undetermined("it never waits for input")
    return f"it stops without a trace or a loop, at each of {tried} points tried"
