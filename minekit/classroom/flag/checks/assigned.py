"""What the second assignment asks for beyond an ordinary Minesweeper."""

import re
from collections.abc import Iterator
from contextlib import suppress

from minekit.classroom.common import message_pattern
from minekit.classroom.evidence import breakdown, failure, mismatches, visible
from minekit.classroom.flag.endings import losses, wins
from minekit.classroom.flag.learning import dialect, first_move
from minekit.classroom.flag.moves import is_same_prompt
from minekit.classroom.flag.survey import surveys, whole_surveys
from minekit.classroom.lab import Lab, check
from minekit.classroom.reading.finding import learn_drawing
from minekit.classroom.reading.text import messages_in, prompt_of
from minekit.classroom.results.verdicts import Undetermined
from minekit.classroom.running.steps import Step
from minekit.flag_game import CHANCES


def _numbers_typed(lab: Lab) -> Iterator[tuple[int, int]]:
    for index, step in enumerate(dialect(lab).set_up):
        if step.typed and step.typed.partition("x")[0].partition(" ")[0].isdecimal():
            yield index, int(step.typed.partition("x")[0].partition(" ")[0])


def _with_answer(lab: Lab, indices: list[int], number: int) -> Step:
    """The set-up with this number at those prompts, for as long as it goes as it did."""
    steps = dialect(lab).set_up
    step = steps[0]
    for index in range(1, len(steps)):
        if not (
            step.waits and is_same_prompt(prompt_of(step.text), prompt_of(steps[index - 1].text))
        ):
            break
        typed = steps[index].typed or ""
        step = step.type(re.sub(r"\d+", str(number), typed) if index in indices else typed)
    return step


def _size_after(step: Step) -> tuple[int, int] | None:
    drawing = learn_drawing(step.text)
    return drawing.size if drawing else None


@check("size-prompt", "It asks for the size, and keeps to the assignment's range.")
def size_prompt(lab: Lab) -> str:
    learnt, (low, high) = dialect(lab), lab.assignment.spans["rows"]
    size, last = learnt.drawing.size, learnt.set_up[-1]
    if low == high:
        if size != lab.assignment.size:
            raise failure(
                last, "{} rows of {}".format(*lab.assignment.size), "{} rows of {}".format(*size)
            )
        return "{} rows of {}".format(*size)
    if not _size_after(last):
        raise Undetermined("it draws no board before the first move")
    indices = [
        i
        for i, n in _numbers_typed(lab)
        if n in size and _size_after(_with_answer(lab, [i], n + 1)) != size
    ]
    if not indices:
        raise failure(
            last,
            f"it asks for a size from {low} to {high}",
            "no number that it asks for sets the size",
        )
    for number in (low, high, low - 1, high + 1):
        step, is_allowed = _with_answer(lab, indices, number), low <= number <= high
        if breakdown(step) or (_size_after(step) == (number, number)) != is_allowed:
            expected = f"a board of {number} by {number}" if is_allowed else f"{number} is refused"
            raise failure(step, expected, "there is none" if is_allowed else "it is taken")
    return f"{low} and {high} are taken, and {low - 1} and {high + 1} are not"


@check("mines-prompt", "It asks for the number of mines, and keeps to the assignment's range.")
def mines_prompt(lab: Lab) -> str:
    (low, high), last = lab.assignment.spans["mines"], dialect(lab).set_up[-1]
    most = max(len(survey.mined) for survey in whole_surveys(lab))
    if low == high:
        if most != low:
            raise failure(last, f"{low} mines", str(most))
        return f"{low} mines"
    size = dialect(lab).drawing.size
    typed = [i for i, n in _numbers_typed(lab) if n == most or n not in size][-1:]
    if not typed or _size_after(_with_answer(lab, typed, low + 2)) not in (size, None):
        raise failure(last, f"it asks for {low} to {high} mines", "it does not ask")
    for number in (low, high, low - 1, high + 1):
        step, is_allowed = _with_answer(lab, typed, number), low <= number <= high
        is_taken = step.waits and is_same_prompt(prompt_of(step.text), prompt_of(last.text))
        if is_taken and not is_allowed and not breakdown(step) and str(number) not in step.text:
            raise Undetermined(f"it goes on after {number} mines, perhaps with another number")
        if breakdown(step) or is_taken != is_allowed:
            raise failure(step, f"{number} is {'taken' if is_allowed else 'refused'}", "it is not")
    return f"{low} and {high} are taken, and {low - 1} and {high + 1} are not"


@check("wording", "The messages are exactly the assignment's.")
def wording(lab: Lab) -> str:
    steps = {"start": first_move(lab, 0).step, "move": surveys(lab)[0].start.step}
    if losses(lab):
        steps["lost"] = losses(lab)[0].after.step
    with suppress(Undetermined, IndexError):
        steps["won"] = wins(lab)[0].step
    required = {name: text for name, text in lab.assignment.messages.items() if text}
    said = {name: messages_in(step.text) for name, step in steps.items() if name in required}
    wrong = [
        name
        for name in said
        if not re.search(message_pattern(required[name]), " ".join(said[name]))
    ]
    if wrong:
        pairs = [
            (visible(required[n]), visible(" ".join(said[n][-2 if n in ("won", "lost") else -1 :])))
            for n in wrong
        ]
        raise mismatches(pairs, steps[wrong[0]])
    if unseen := [text for name, text in required.items() if name not in said]:
        raise Undetermined(f"all that was seen is exact, but it never came to {visible(unseen[0])}")
    return "every message is the assignment's"


@check("three-chances", "Until a square is open, a mine only costs one of three chances.", points=0)
def three_chances(lab: Lab) -> str:
    survey = whole_surveys(lab)[0]
    game = first_move(
        lab, next(b for b in range(99) if lab.start(b).seed == survey.start.step.seed)
    )
    for count, mine in enumerate(sorted(survey.mined)[:CHANCES], 1):
        game = game.play(game.dialect.first, mine)
        if any(map(str.isdecimal, game.view.values())) and not game.is_over:
            return "its first move is never a mine"
        if game.is_over != (count == CHANCES):
            expected = f"the game is lost on mine {CHANCES} of the first picks, and no sooner"
            raise game.failure(
                expected,
                f"after {count}, it {'ends' if game.is_over else 'goes on'}",
                mine,
                survey.mined,
            )
    return "the third mine loses, and no earlier one"


CHECKS = [size_prompt, mines_prompt, wording, three_chances]
