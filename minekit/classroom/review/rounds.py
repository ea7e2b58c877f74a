"""What can be told of a game that the teacher is playing, without knowing its dialect."""

import re

from minekit.classroom.dialect.moves import asked
from minekit.classroom.reading.last_words import verdicts_in
from minekit.classroom.reading.text import picture_in
from minekit.classroom.running.steps import Step


def round_of(last: Step) -> list[Step]:
    """The steps since the first board of the round that is being played."""
    steps: list[Step] = []
    for step in last.since():
        if picture_in(step.text) and (not steps or _begins_another(steps, step)):
            steps = [step]
        elif steps:
            steps.append(step)
    return steps


def _begins_another(steps: list[Step], step: Step) -> bool:
    """It does after a win or a loss, or if the covered board is back."""
    pictures = [picture_in(each.text) for each in steps if picture_in(each.text)]
    is_over = any(any(verdicts_in(each.text)) for each in steps[1:])
    return is_over or picture_in(step.text) == pictures[0] != pictures[-1]


def where_the_mines_lie(last: Step, is_laid_at_once: bool) -> Step:
    """The first step of this round from which on any move meets the same mines."""
    steps = round_of(last) or last.since()[:1]
    if is_laid_at_once:
        return steps[0]
    first = picture_in(steps[0].text)
    moved = (each for each in steps[:-1] if picture_in(each.text) not in ((), first))
    return next(moved, last.before or last)


def last_move(last: Step) -> list[str]:
    """The lines since the board was drawn, or since this prompt was last asked."""
    lines: list[str] = []
    step = last
    while step.before:
        lines.insert(0, step.typed or "")
        step = step.before
        has_a_square = len(re.findall(r"\d+|\b[^\W\d]\b|[^\W\d](?=\d)", " ".join(lines))) >= 2
        if has_a_square and (picture_in(step.text) or asked(step) == asked(last)):
            break
    return lines
