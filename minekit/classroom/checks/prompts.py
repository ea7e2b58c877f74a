"""Checks that the flag assignment's size and mines are asked for."""

import re

from minekit.classroom.checks.check import check
from minekit.classroom.checks.counting import full_count
from minekit.classroom.player.failures import breakdown, failure
from minekit.classroom.player.learning import learn
from minekit.classroom.player.moves import asked, asks
from minekit.classroom.player.setting_up import begin
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.results.verdicts import Undetermined
from minekit.classroom.running.steps import Step


def _with_answer(subject: Subject, places: list[int], number: int) -> Step:
    """The set-up with this number at those prompts, for as long as it goes as it did."""
    step = subject.start()
    for place, line in enumerate(learn(subject).set_up):
        if not asks(step, line.prompt):
            break
        step = step.type(re.sub(r"\d+", str(number), line.word) if place in places else line.word)
    return step


def _size_at(step: Step) -> tuple[int, int] | None:
    drawing = find_drawing(step.text)
    return drawing.size if drawing else None


def _places(subject: Subject, of_the_size: bool) -> list[int]:
    """The prompts at which a larger number changes the size, or those at which it does not."""
    size, places = _size_at(_with_answer(subject, [], 0)), []
    for place, line in enumerate(learn(subject).set_up):
        if number := re.match(r"\d\d|[5-9]", line.word):
            other = _size_at(_with_answer(subject, [place], int(number[0]) + 1))
            if (other != size) == of_the_size:
                places.append(place)
    return places


@check(
    "size-prompt",
    flag="It asks for the size, and keeps to the assignment's range.",
    assigned=("flag",),
)
def size_prompt(subject: Subject) -> str:
    dialect, (low, high) = learn(subject), subject.assignment.spans["rows"]
    start, actual = begin(subject, dialect.set_up, 0), "{} rows of {}".format(*dialect.drawing.size)
    if low == high:
        if dialect.drawing.size != subject.assignment.size:
            raise failure(start, "{} rows of {}".format(*subject.assignment.size), actual)
        return actual
    if _size_at(start) != dialect.drawing.size:
        raise Undetermined("the size could not be read off its first board")
    if not (places := _places(subject, of_the_size=True)):
        expected = f"it asks for a size from {low} to {high}"
        raise failure(start, expected, "no number that it asks for sets the size")
    for number in (low, high, low - 1, high + 1):
        step = _with_answer(subject, places, number)
        is_taken = _size_at(step) == (number, number)
        if breakdown(step) or is_taken != (low <= number <= high):
            expected = f"{number} is refused" if is_taken else f"a board of {number} by {number}"
            raise failure(step, expected, "it is taken" if is_taken else "there is none")
    return f"{low} and {high} are taken, and {low - 1} and {high + 1} are not"


@check(
    "mines-prompt",
    flag="It asks for the number of mines, and keeps to the assignment's range.",
    assigned=("flag",),
)
def mines_prompt(subject: Subject) -> str:
    (low, high), start = subject.assignment.spans["mines"], begin(subject, learn(subject).set_up, 0)
    if low == high:
        if full_count(subject) != low:
            raise failure(start, f"{low} mines", str(full_count(subject)))
        return f"{low} mines"
    if not (places := _places(subject, of_the_size=False)[-1:]):
        raise failure(start, f"it asks for {low} to {high} mines", "it does not ask")
    for number in (low, high, low - 1, high + 1):
        step, is_allowed = _with_answer(subject, places, number), low <= number <= high
        is_taken = asks(step, asked(start))
        if is_taken and not is_allowed and str(number) not in step.text:
            raise Undetermined(f"it goes on after {number} mines, perhaps with another number")
        if breakdown(step) or is_taken != is_allowed:
            raise failure(step, f"{number} is {'taken' if is_allowed else 'refused'}", "it is not")
    return f"{low} and {high} are taken, and {low - 1} and {high + 1} are not"
