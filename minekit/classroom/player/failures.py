"""Turning a dialogue into evidence that a student can act on."""

from dataclasses import replace
from itertools import pairwise

from minekit.classroom.reading.last_words import crash_in, has_trace
from minekit.classroom.reading.text import messages_in, says
from minekit.classroom.reading.words import NEEDS_MORE
from minekit.classroom.results.verdicts import Evidence, Exchange, Failed, Undetermined
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step


class Seen(Failed):
    """A failure, with the last step of the dialogue that shows it."""

    def __init__(self, evidence: Evidence, step: Step) -> None:
        super().__init__(replace(with_dialogue(evidence, step), seed=step.seed))
        self.step = step


def breakdown(step: Step) -> str | None:
    """How the program broke at this step, if it did."""
    if step.state is State.EXITED and has_trace(step.text):
        return f"it crashes: {crash_in(step.text)}".rstrip(": ")
    return None if step.state in (State.WAITING, State.EXITED) else step.state.value


def visible(text: str) -> str:
    """In quotes, with spaces as middle dots and other white space spelt out."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return '"' + shown.replace(" ", "\u00b7") + '"'


def failure(step: Step, expected: str, actual: str = "") -> Seen | Undetermined:
    """It is no failure if the program only lacks something here."""
    if not step.waits and says(NEEDS_MORE, step.text):
        cause = crash_in(step.text) or "\n".join(messages_in(step.text)[-2:])
        return Undetermined(
            f"it needs a terminal, system, file or library that is not here: {cause}"
        )
    actual = breakdown(step) or actual or step.state.value
    return Seen(Evidence(expected=expected, actual=actual), step)


def with_dialogue(evidence: Evidence, last: Step) -> Evidence:
    exchanges = []
    for asked, answer in pairwise(last.since()):
        prompt = (messages_in(asked.text) or [asked.text.rpartition("\n")[2].strip()])[-1]
        if len(prompt) >= 80:
            prompt = "..." + prompt[-76:]
        exchanges.append(Exchange(prompt, answer.typed))
    words = [] if has_trace(last.text) else list(dict.fromkeys(messages_in(last.text)))
    last_words = tuple(line[:200] for line in words[:3] + words[3:][-2:])
    return replace(evidence, dialogue=tuple(exchanges), last_words=last_words)
