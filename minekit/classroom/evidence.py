"""Describing a failure so that a student can act on it."""

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from boardgame import Square
from minekit.classroom.reading.drawing import Drawing, View
from minekit.classroom.reading.endings import NEEDS_MORE, crash_in, has_trace
from minekit.classroom.reading.text import messages_in, says
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step
from minekit.classroom.verdicts import Failed, Undetermined

FIRST_SHOWN, LAST_SHOWN = 2, 8  # prompts of a long dialogue


class Seen(Failed):
    """A failure, with the last step of the dialogue that shows it."""

    def __init__(self, evidence: str, step: Step) -> None:
        super().__init__(evidence)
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
    lines = [f"square:   {picture.name}"] if picture and picture.name else []
    lines += [f"expected: {expected}", f"actual:   {breakdown(step) or actual}"]
    if dialogue := _dialogue(step):
        lines += ["dialogue, without the boards:", *(f"  {line}" for line in dialogue)]
    return Seen("\n".join(lines + (_boards(picture) if picture else [])), step)


def _dialogue(last: Step) -> list[str]:
    steps, lines = last.since(), []
    for asked, answer in pairwise(steps):
        prompt = (messages_in(asked.text) or [asked.text.rpartition("\n")[2].strip()])[-1]
        typed = "(end of input)" if answer.typed is None else answer.typed or "(empty line)"
        lines.append(f"{prompt if len(prompt) < 80 else '...' + prompt[-76:]} {typed}".lstrip())
    if len(lines) > FIRST_SHOWN + LAST_SHOWN + 1:
        lines[FIRST_SHOWN:-LAST_SHOWN] = [f"({len(lines) - FIRST_SHOWN - LAST_SHOWN} more answers)"]
    words = [] if has_trace(last.text) else list(dict.fromkeys(messages_in(last.text)))
    return lines + [line[:200] for line in words[:3] + words[3:][-2:]]


def _boards(picture: Picture) -> list[str]:
    """The mines beside the program's last board, with the square at fault in brackets."""
    drawing, (rows, columns) = picture.drawing, picture.drawing.size
    covered = drawing.covered if len(drawing.covered) == 1 else "-"

    def draw(row: int, cells: View, rest: str) -> str:
        forms = ["[{}]" if (row, c) == picture.square else " {} " for c in range(columns)]
        return "".join(form.format(cells.get((row, c), rest)[-1]) for c, form in enumerate(forms))

    boards = [["its last board:", *(draw(row, picture.view, covered) for row in range(rows))]]
    if mined := dict.fromkeys(picture.mined, "*"):
        boards.insert(0, ["the mines:", *(draw(row, mined, ".") for row in range(rows))])
    if not picture.view:
        del boards[-1]
    lines = zip(*boards, strict=True)
    return ["".join(part.ljust(3 * columns + 4) for part in line).rstrip() for line in lines]
