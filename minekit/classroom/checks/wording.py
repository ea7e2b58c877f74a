"""The check `wording`: the assignment's exact messages and symbols."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from minekit.classroom.checks.check import check
from minekit.classroom.checks.counting import full_deal
from minekit.classroom.checks.replay import way_out
from minekit.classroom.checks.scripts import lost_game, won_game
from minekit.classroom.player.failures import Seen, visible
from minekit.classroom.player.game import new_game
from minekit.classroom.player.learning import learn
from minekit.classroom.player.moves import asked, asks, make
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.last_words import verdicts_in
from minekit.classroom.reading.text import messages_in, says, without_figures, words_in
from minekit.classroom.reading.words import NONSENSE, THANKS
from minekit.classroom.results.verdicts import Evidence, Undetermined
from minekit.classroom.running.steps import Step


class Occasion(NamedTuple):
    """When a message was due, and the line that plays its part, if any does."""

    message: str
    step: Step
    counterpart: str


@check(
    "wording",
    guess="The messages and symbols are exactly the assignment's.",
    flag="The messages are exactly the assignment's.",
    assigned=("flag",),
)
def wording(subject: Subject) -> str:
    messages = {name: text for name, text in subject.assignment.messages.items() if text}
    occasions = [each for each in _occasions(subject) if each.message in messages]
    exact = _exact(subject, messages, occasions)
    wrong = {each.message: each for each in reversed(occasions) if each.message not in exact}
    pairs = [(text, wrong[name].counterpart) for name, text in messages.items() if name in wrong]
    if pairs := pairs + _wrong_symbols(subject):
        first, *others = [(visible(a), visible(b) if b else "(nothing)") for a, b in pairs]
        shown = wrong.get("lost") or next(iter(wrong.values()), occasions[0])
        raise Seen(Evidence(expected=first[0], actual=first[1], also=tuple(others)), shown.step)
    # Another fault may keep it from a message that its source has.
    unseen = [text for name, text in messages.items() if name not in exact]
    if unseen := [text for text in unseen if text not in subject.build.source]:
        raise Undetermined(f"all that was seen is exact, but it never came to {visible(unseen[0])}")
    symbols = " and symbol" if subject.is_a_guess_game else ""
    return f"every message{symbols} is the assignment's"


def _exact(subject: Subject, messages: dict[str, str], occasions: list[Occasion]) -> set[str]:
    """A word in braces stands for any number."""
    patterns = {
        name: re.sub(r"\\\{\w+\\\}", r"\\w+", re.escape(text.strip()))
        for name, text in messages.items()
    }
    lines = [line for each in occasions for line in messages_in(each.step.text_since())]
    if subject.is_a_guess_game:  # two messages may share a line, but nothing else may
        any_message = re.compile("|".join(sorted(patterns.values(), key=len, reverse=True)))
        text = "\n".join(line for line in lines if not any_message.sub("", line).strip())
    else:  # its long messages may be broken over two lines
        text = " ".join(lines)
    return {name for name, pattern in patterns.items() if re.search(pattern, text)}


def _occasions(subject: Subject) -> Iterator[Occasion]:
    learn(subject)
    for find in (_turn, _complaint, _loss, _win, _farewell):
        with suppress(Undetermined):
            yield from find(subject)


def _last_line(step: Step | None) -> str:
    return (messages_in(step.text) or ("",))[-1] if step else ""


def _first_line(step: Step, test: Callable[[str], object]) -> str:
    return next(filter(test, messages_in(step.text)), "")


def _turn(subject: Subject) -> Iterator[Occasion]:
    dialect = learn(subject)
    start = new_game(subject, dialect, 0)
    steps = start.open((1, 3)).step.since()
    yield Occasion("greeting", steps[0], next(iter(messages_in(steps[0].text)[:-1]), ""))
    yield Occasion("start", start.step, _last_line(start.step))
    coordinates = [line for line in dialect.first if line.axes]
    lines = {"play": dialect.set_up[-1:], "row": coordinates[:1], "column": coordinates[1:]}
    for name, found in (("hint", dialect.hint), ("mine", dialect.flag)):
        own = [(line.prompt, line.word) for line in dialect.first + dialect.open]
        lines[name] = [x for x in found.move if (x.prompt, x.word) not in own] if found else []
    for name, found_lines in lines.items():
        asking = [step for step in steps for line in found_lines[:1] if asks(step, line.prompt)]
        yield Occasion(name, steps[-1], _last_line(asking[0] if asking else None))
    later = full_deal(subject).start.step
    yield Occasion("move", later, _last_line(later))


def _complaint(subject: Subject) -> Iterator[Occasion]:
    dialect = learn(subject)
    first = next(index for index, line in enumerate(dialect.first) if line.axes)
    for lines in (dialect.first[:0], dialect.first[:first]):
        for bad in (NONSENSE, "99"):
            before = make(lines, new_game(subject, dialect, 0).step, (2, 2))
            if before.waits and asks(step := before.type(bad), asked(before)):
                usual = words_in(before.text_since())
                new = [x for x in messages_in(step.text) if without_figures(x) not in usual]
                line = new[0] if new else ""
                yield Occasion("invalid", step, line.removesuffix(_last_line(before)).strip())


def _ending(subject: Subject, name: str, step: Step) -> Occasion:
    if not subject.is_a_guess_game:
        return Occasion(name, step, " ".join(messages_in(step.text)[-2:]))
    return Occasion(name, step, _first_line(step, lambda line: verdicts_in(line)[name == "lost"]))


def _loss(subject: Subject) -> Iterator[Occasion]:
    if lost := lost_game(subject):
        step = lost.end.step
        yield _ending(subject, "lost", step)
        yield Occasion("thanks", step, _first_line(step, lambda line: says(THANKS, line)))
        yield Occasion("again", step, _last_line(step) if step.waits else "")


def _win(subject: Subject) -> Iterator[Occasion]:
    if won := won_game(subject):
        yield _ending(subject, "won", won.end.step)


def _farewell(subject: Subject) -> Iterator[Occasion]:
    if subject.is_a_guess_game and lost_game(subject):
        lead = way_out(subject, lost_game)
        if lead.lines and lead.is_an_exit:
            yield Occasion("goodbye", lead.step, _last_line(lead.step))


def _wrong_symbols(subject: Subject) -> list[tuple[str, str]]:
    """For a covered square, a zero, a mine on the hint and a guessed mine."""
    dialect = learn(subject)
    pairs = {("-", dialect.drawing.covered), ("0", dialect.zero)}
    pairs |= {("B", each.symbol) for each in (dialect.hint, dialect.flag) if each and each.symbol}
    return sorted(pair for pair in pairs if pair[0] != pair[1]) if subject.is_a_guess_game else []
