"""What the numbers of a set-up do, and the trials of the flag assignment's two prompts."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from minekit.classroom.player.deals import Deal, read
from minekit.classroom.player.failures import breakdown, failure
from minekit.classroom.player.learning import learn
from minekit.classroom.player.moves import Move, asked, asks
from minekit.classroom.player.record import Record
from minekit.classroom.player.setting_up import begin
from minekit.classroom.player.subject import Subject, fact
from minekit.classroom.player.sweeping import first_sweeps
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import MINES, NONSENSE, SHARE
from minekit.classroom.results.verdicts import Failed, NotReached, Undetermined
from minekit.classroom.rules.terms import Rule
from minekit.classroom.running.steps import Step

MORE = (8, 3, 1)  # by which a number is raised, to see what it does
LEEWAY = 2  # mines, by which a faulty program may miss the number


class Role(NamedTuple):
    """What a larger number at one prompt brought."""

    place: int
    number: int  # the larger one
    sets_the_size: bool
    deals: list[Deal]


def _with_number(subject: Subject, places: list[int], number: int) -> Move:
    lines = list(learn(subject).set_up)
    for place in places:
        lines[place] = lines[place]._replace(word=re.sub(r"\d+", str(number), lines[place].word))
    return tuple(lines)


def _typed(subject: Subject, lines: Move) -> Step:
    """For as long as the set-up goes as it did."""
    step = subject.start(anew=not learn(subject).is_fixed)
    for line in lines:
        if not asks(step, line.prompt):
            break
        step = step.type(line.word)
    return step


def _size_at(step: Step) -> tuple[int, int] | None:
    drawing = find_drawing(step.text)
    return drawing.size if drawing else None


@fact
def roles(subject: Subject) -> list[Role]:
    """Words only propose what a prompt is for, so each number is raised in turn."""
    found, set_up = [], learn(subject).set_up
    usual = _typed(subject, set_up)
    size, prompt = _size_at(usual), asked(usual)
    for place, line in enumerate(set_up):
        typed = re.match(r"\d\d|[5-9]", line.word)
        for number in [int(typed[0]) + more for more in MORE] if typed else []:
            lines = _with_number(subject, [place], number)
            if asks(step := _typed(subject, lines), prompt) and len(step.since()) > len(lines):
                sets_the_size = _size_at(step) != size
                deals = [] if sets_the_size or not size else _deals_with(subject, lines)
                found.append(Role(place, number, sets_the_size, deals))
                break
    return found


def _deals_with(subject: Subject, set_up: Move) -> list[Deal]:
    other = replace(subject, dialect=replace(learn(subject), set_up=set_up), facts={})
    with suppress(Failed):
        swept = first_sweeps(other) if learn(subject).is_fixed else []
        return [read(other, start, moves) for start, moves in swept]
    return []


@fact
def mines_place(subject: Subject) -> int | None:
    """Of the prompt whose number sets the mines or, failing that, of one that says so."""
    set_up, others = learn(subject).set_up, []
    for role in roles(subject):
        most = max((len(each.mines) for each in role.deals), default=0)
        if abs(most - role.number) <= LEEWAY < role.number - int(set_up[role.place].word[:2]):
            return role.place
        if role.sets_the_size:
            others.append(role.place)
    for place, line in enumerate(set_up):
        says_so = says(rf"\b{MINES}\b", line.prompt or "") and not says(SHARE, line.prompt or "")
        if says_so and line.word.isdecimal() and int(line.word) > 4 and place not in others:
            word = begin(subject, set_up[:place], 0, anew=True).type(NONSENSE)
            usual = begin(subject, set_up[: place + 1], 0, anew=True)
            if not asks(word, asked(usual)):  # as it would after a name
                return place
    return None


def size_prompt(subject: Subject, record: Record) -> None:
    dialect, (low, high) = learn(subject), subject.assignment.spans["rows"]
    start, actual = _typed(subject, dialect.set_up), "{} rows of {}".format(*dialect.drawing.size)
    if low == high:
        if dialect.drawing.size != subject.assignment.size:
            raise failure(start, "{} rows of {}".format(*subject.assignment.size), actual)
        record.said[Rule.SIZE_PROMPT] = actual
        return
    if _size_at(start) != dialect.drawing.size:
        raise NotReached("the size could not be read off its first board")
    places = [role.place for role in roles(subject) if role.sets_the_size]
    named = [place for place in places if says(rf"\b{MINES}\b", dialect.set_up[place].prompt or "")]
    if not (places := places if len(places) > 1 else [p for p in places if p not in named]):
        raise _sets_nothing(subject, start, f"it asks for a size from {low} to {high}", "the size")
    for number in (low, high, low - 1, high + 1):
        step = _typed(subject, _with_number(subject, places, number))
        is_taken = _size_at(step) is not None and len(step.since()) > len(dialect.set_up)
        if breakdown(step) or (_size_at(step) == (number, number)) != (low <= number <= high):
            expected = f"a board of {number} by {number}" if low <= number <= high else ""
            actual = "{} rows of {}".format(*_size_at(step) or ()) if is_taken else "there is none"
            raise failure(step, expected or f"{number} is refused", actual)
    record.said[Rule.SIZE_PROMPT] = _range_text(low, high)


def _sets_nothing(subject: Subject, start: Step, expected: str, what: str) -> Exception:
    """With the larger number that was refused, if one was."""
    for place, line in enumerate(learn(subject).set_up):
        if line.word.isdecimal() and place not in [role.place for role in roles(subject)]:
            start = _typed(subject, _with_number(subject, [place], int(line.word) + 1))
            return failure(start, expected, f"{int(line.word) + 1} is not taken")
    return failure(start, expected, f"no number that it asks for sets {what}")


def _range_text(low: int, high: int) -> str:
    return f"{low} and {high} are taken, and {low - 1} and {high + 1} are not"


def mines_prompt(subject: Subject, record: Record) -> None:
    (low, high), place = subject.assignment.spans["mines"], mines_place(subject)
    start = _typed(subject, learn(subject).set_up)
    if low == high:
        if Rule.MINE_COUNT not in record.said:
            raise NotReached("its mines could not be counted")
        record.said[Rule.MINES_PROMPT] = f"the assignment has {low} mines, so it need not ask"
        return
    if place is None:
        others = [role.place for role in roles(subject) if not role.sets_the_size]
        if not others:
            raise _sets_nothing(subject, start, f"it asks for {low} to {high} mines", "the mines")
        place = others[-1]
    for number in (low, high, low - 1, high + 1):
        step = _typed(subject, _with_number(subject, [place], number))
        is_taken, is_allowed = asks(step, asked(start)), low <= number <= high
        is_stated = str(number) in step.text or learn(subject).is_assigned
        if is_taken and not is_allowed and not is_stated:
            raise Undetermined(f"it goes on after {number} mines, perhaps with another number")
        if breakdown(step) or is_taken != is_allowed:
            raise failure(step, f"{number} is {'taken' if is_allowed else 'refused'}", "it is not")
    record.said[Rule.MINES_PROMPT] = _range_text(low, high)
