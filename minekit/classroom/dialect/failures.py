"""Turning a dialogue into evidence that a student can act on."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

from minekit.classroom.reading.last_words import (
    before_any_trace,
    crash_in,
    has_trace,
    newer_python_in,
)
from minekit.classroom.reading.text import messages_in, says
from minekit.classroom.reading.words import NEEDS_MORE
from minekit.classroom.results.verdicts import Evidence, Exchange, Failed, Undetermined
from minekit.classroom.rules.terms import Rule
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step

MOST_PRINTED, MOST_SAID, MOST_OF_ENDLESS = 24, 4, 4  # lines
WIDEST = 150


class Seen(Failed):
    """A failure, with the last step of the dialogue that shows it."""

    def __init__(self, evidence: Evidence, step: Step, rule: Rule | None = None) -> None:
        """With no `rule`, it breaks the check that is looking."""
        super().__init__(evidence)
        self.step, self.rule = step, rule


def breakdown(step: Step) -> str:
    """Say how the program broke at this step, if it did."""
    if step.state is State.EXITED and has_trace(step.text):
        return f"it crashes: {crash_in(step.text).error}".rstrip(": ")
    return "" if step.state in (State.WAITING, State.EXITED) else step.state.value


@lru_cache(maxsize=1024)
def visible(text: str) -> str:
    """Put it in quotes, with spaces as middle dots and other white space spelt out."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return '"' + shown.replace(" ", "\u00b7") + '"'


def failure(
    step: Step, expected: str, actual: str = "", rule: Rule | None = None, **more: Any
) -> Seen:
    """`more` are fields of Evidence. Raises Undetermined if it only lacks something here."""
    if not step.waits:
        _expect_no_lack(step.text)
    evidence = Evidence(expected=expected, actual=breakdown(step) or actual or step.state.value)
    place = step.place or crash_in(step.text if breakdown(step) else "").place
    evidence = with_dialogue(replace(evidence, place=place, seed=step.seed, **more), step)
    return Seen(evidence, step, rule)


def _expect_no_lack(text: str) -> None:
    cause = " at ".join(filter(None, crash_in(text))) or "\n".join(messages_in(text)[-2:])
    if missing := re.search(r"No module named '([A-Za-z]\w*)", text):
        raise Undetermined(
            f"it needs {missing[1]}, which is not here. If that is a library that you trust, "
            f"type: python -m pip install {missing[1]}"
        )
    if says(NEEDS_MORE, text):
        raise Undetermined(
            f"it needs a terminal, system, file or library that is not here: {cause}"
        )
    if version := newer_python_in(text):
        raise Undetermined(
            f"it may need Python 3.{version} or later, so mark it with that: {cause}"
        )


def with_dialogue(evidence: Evidence, last: Step) -> Evidence:
    steps, exchanges = last.since(), []
    for asked, answer in pairwise(steps):
        *said, prompt = messages_in(asked.text) or [asked.text.rpartition("\n")[2].strip()]
        before = "".join(f"{line[:WIDEST]}\n" for line in said[-MOST_SAID:])
        exchanges.append(Exchange(prompt[-WIDEST:], answer.typed, before))
    printed = _printed(steps[len(steps) - 1 - evidence.printed_answers :])
    return replace(evidence, dialogue=tuple(exchanges), printed=printed)


def with_board_lines(evidence: Evidence, rows: list[str]) -> Evidence:
    """Note which lines hold the board, so that a map can stand beside it."""
    waiting, places = [row.rstrip()[:WIDEST] for row in rows], []
    for back, line in enumerate(reversed(evidence.printed), 1):
        if waiting and line == waiting[-1]:
            waiting.pop()
            places.append(-back)
    return evidence if waiting else replace(evidence, board_lines=tuple(reversed(places)))


def _printed(steps: list[Step]) -> tuple[str, ...]:
    """Give the screen, as the program drew it. Of a stack trace, the evidence has the gist."""
    text = steps[0].text + "".join(f"{step.typed}\n{step.text}" for step in steps[1:])
    lines = [line.rstrip()[:WIDEST] for line in before_any_trace(text).split("\n") if line.strip()]
    if steps[-1].state is State.ENDLESS:
        return (*lines[:MOST_OF_ENDLESS], "...")
    if len(lines) <= MOST_PRINTED:
        return tuple(lines)
    said = messages_in("\n".join(lines[:-MOST_PRINTED]))[-2 * MOST_SAID :]
    return (*said, "...", *lines[-MOST_PRINTED:])
