"""Describing a failure so that a student can act on it."""

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from boardgame import Square
from minekit.classroom.reading.drawing import Drawing, View
from minekit.classroom.reading.endings import NEEDS_MORE, crash_in, has_trace
from minekit.classroom.reading.text import messages_in, says
from minekit.classroom.results.verdicts import Evidence, Exchange, Failed, Undetermined
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step


class Seen(Failed):
    """A failure, with the last step of the dialogue that shows it."""

    def __init__(self, evidence: Evidence, step: Step) -> None:
        dialogue, last_words = _dialogue(step), _last_words(step)
        super().__init__(
            replace(evidence, dialogue=dialogue, last_words=last_words, seed=step.seed)
        )
        self.step = step


class Picture(NamedTuple):
    drawing: Drawing
    view: View
    mined: Collection[Square] = ()
    square: Square | None = None  # the one at fault
    name: str = ""  # of that square, as this program's user would type it


def breakdown(step: Step) -> str | None:
    """How the program broke at this step, if it did."""
    if step.state is State.EXITED and has_trace(step.text):
        return f"it crashes: {crash_in(step.text)}".rstrip(": ")
    return step.state.value if step.state in (State.HUNG, State.FLOODED) else None


def visible(text: str) -> str:
    """In quotes, with spaces as middle dots and other white space spelt out."""
    return '"' + text.replace(" ", "\u00b7").replace("\t", "\\t").replace("\n", "\\n") + '"'


def failure(
    step: Step, expected: str, actual: str, picture: Picture | None = None
) -> Failed | Undetermined:
    """It is no failure if the program only lacks something here."""
    if not step.waits and says(NEEDS_MORE, step.text):
        cause = crash_in(step.text) or "\n".join(messages_in(step.text)[-2:])
        return Undetermined(
            f"it needs a terminal, system, file or library that is not here: {cause}"
        )
    evidence = Evidence(expected=expected, actual=breakdown(step) or actual)
    if picture:
        evidence = replace(
            evidence, square=picture.square, square_name=picture.name, boards=_boards(picture)
        )
    return Seen(evidence, step)


def mismatches(pairs: list[tuple[str, str]], step: Step) -> Seen:
    (expected, actual), *also = pairs
    return Seen(Evidence(expected=expected, actual=actual, also=tuple(also)), step)


def _dialogue(last: Step) -> tuple[Exchange, ...]:
    exchanges = []
    for asked, answer in pairwise(last.since()):
        prompt = (messages_in(asked.text) or [asked.text.rpartition("\n")[2].strip()])[-1]
        exchanges.append(
            Exchange(prompt if len(prompt) < 80 else "..." + prompt[-76:], answer.typed)
        )
    return tuple(exchanges)


def _last_words(last: Step) -> tuple[str, ...]:
    words = [] if has_trace(last.text) else list(dict.fromkeys(messages_in(last.text)))
    return tuple(line[:200] for line in words[:3] + words[3:][-2:])


def _boards(picture: Picture) -> dict[str, list[str]]:
    drawing, (rows, columns) = picture.drawing, picture.drawing.size

    def draw(cells: View, rest: str) -> list[str]:
        return ["".join(cells.get((r, c), rest)[-1] for c in range(columns)) for r in range(rows)]

    boards = {}
    if picture.mined:
        boards["mines"] = draw(dict.fromkeys(picture.mined, "*"), ".")
    if picture.view:
        boards["shown"] = draw(picture.view, drawing.covered if len(drawing.covered) == 1 else "-")
    return boards
