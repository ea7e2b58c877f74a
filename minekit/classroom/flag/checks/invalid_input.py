"""Checks of what a program does with input that it cannot use, and with none."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from minekit.classroom.common import LETTERS, stops_when_input_ends
from minekit.classroom.evidence import breakdown, failure, visible
from minekit.classroom.flag.endings import losses
from minekit.classroom.flag.game import Game
from minekit.classroom.flag.learning import dialect, first_move, set_ups
from minekit.classroom.flag.moves import Line, Move, is_same_prompt
from minekit.classroom.flag.survey import Survey, surveys
from minekit.classroom.lab import Lab, check, try_each
from minekit.classroom.reading.offers import yes_and_no_in
from minekit.classroom.reading.text import messages_in, prompt_of
from minekit.classroom.results.verdicts import Undetermined
from minekit.classroom.running.steps import Step


@check(
    "invalid-input",
    "Letters, an empty line and numbers just off the board are refused, at every prompt.",
)
def invalid_input(lab: Lab) -> str:
    try_each(
        *(
            partial(_at_the_set_up, lab, index, value)
            for index in range(8)
            for value in (LETTERS, "")
        ),
        *(partial(_at_a_move, lab, is_first) for is_first in (False, True)),
        partial(_at_the_end, lab),
    )
    return "every prompt refuses them, or takes a default at the set-up or the end"


def _set_up(lab: Lab) -> list[Step]:
    with suppress(Undetermined):
        return list(dialect(lab).set_up)
    return set_ups(lab)[0].since()


def _expect_no_crash(step: Step, value: str) -> None:
    if breakdown(step):
        raise failure(step, f"{visible(value)} is refused", "")


def _at_the_set_up(lab: Lab, index: int, value: str) -> None:
    """A name may be anything, and a menu may have a default. A crash may come a prompt late."""
    steps = _set_up(lab)
    if index + 1 >= len(steps):
        return
    step = steps[index].type(value)
    _expect_no_crash(step, value)
    is_taken = step.waits and is_same_prompt(prompt_of(step.text), prompt_of(steps[index + 1].text))
    if not step.waits and not yes_and_no_in(steps[index].text):
        raise Undetermined(f"it stops at {visible(value)} in its set-up, which may be its refusal")
    for later in steps[index + 1 + is_taken :]:
        if step.waits and (
            is_taken
            or not step.text.strip()
            or is_same_prompt(
                prompt_of(step.text), prompt_of(later.before.text if later.before else "")
            )
        ):
            step = step.type(later.typed)
            _expect_no_crash(step, value)


def _at_a_move(lab: Lab, is_first: bool) -> None:
    survey = surveys(lab)[0]
    learnt = survey.start.dialect
    start = (
        Game(learnt, survey.start.since, {}) if is_first and survey.start.since else survey.start
    )
    move = learnt.first if is_first else learnt.later
    square = survey.first if is_first else (survey.covered(start) or sorted(survey.mined))[0]
    pair = learnt.numbering.pair(square)
    try_each(
        *(
            partial(_expect_a_refusal, survey, start, move, index, bad, is_sure)
            for index, line in enumerate(move)
            if line.axes or line.word
            for bad, is_sure in _bad_lines(start, line, pair)
        )
    )


def _bad_lines(game: Game, line: Line, pair: tuple[int, int]) -> Iterator[tuple[str, bool]]:
    """Each with whether it surely names no move. An unknown action may stand for the usual one."""
    learnt, columns = game.dialect, game.drawing.size[1]
    yield from ((value, bool(line.axes)) for value in (LETTERS, ""))
    runs_together = "{n}" in line.form or bool(re.search(r"{a}{b}", line.form))
    for axis in sorted(line.axes):
        above, below = learnt.numbering.off_the_board(axis, game.drawing.size)
        values: list[int | str] = [above] if line.is_letter(axis) else [LETTERS, above, below, -1]
        for value in dict.fromkeys(values):
            bad = (value, pair[1]) if axis == 0 else (pair[0], value)
            is_sure = value == LETTERS or not (runs_together or (value == -1 and below == 0))
            if is_sure or value == -1:
                yield line.fill(bad, columns), is_sure


def _expect_a_refusal(
    survey: Survey, start: Game, move: Move, index: int, bad: str, is_sure: bool
) -> None:
    learnt = start.dialect
    square = survey.first if not start.since else (survey.covered(start) or sorted(survey.mined))[0]
    step = learnt.make(move[:index], start.step, square).type(bad)
    for line in move[index + 1 :]:  # it may ask for the whole move before it objects
        if step.waits and is_same_prompt(prompt_of(step.text), line.prompt):
            step = learnt.make((line,), step, square)
    _expect_no_crash(step, bad)
    view = learnt.view_in(step.since(start.step))
    if step.waits and view in (None, start.view, learnt.view_in(start.step.since())):
        _expect_no_late_crash(survey, start, step, move, bad)
    elif is_sure and not (not step.waits and _may_mean_quit(start, bad)):
        game = Game(learnt, step, start.view if view is None else view)
        raise game.failure(
            f"{visible(bad)} is refused", "it is taken as a move" if step.waits else "it exits"
        )
    elif not move[index].axes or is_sure:
        raise Undetermined(f"it takes {visible(bad)} as an answer, which may be on purpose")


def _may_mean_quit(start: Game, bad: str) -> bool:
    text = "\n".join(messages_in(start.step.text_since()))
    return not bad or any(
        re.search(rf"(?<![\d(]){n}\b(?! ?(-|to))", text) for n in re.findall(r"-1|\b0\b", bad)
    )


def _expect_no_late_crash(survey: Survey, start: Game, step: Step, move: Move, bad: str) -> None:
    """Play on to the end of the game, and hold that against the same moves with no refusal."""
    asked = prompt_of(step.text)
    is_at_the_turn = is_same_prompt(asked, move[0].prompt) or len(move) == 1
    if not is_at_the_turn or not start.since:
        return
    mine = min(survey.mined)
    ends = [start.dialect.make(move, place, mine) for place in (step, start.step)]
    if not breakdown(ends[1]):
        _expect_no_crash(ends[0], bad)


def _at_the_end(lab: Lab) -> None:
    for look in losses(lab)[:1]:
        for value in (LETTERS, "") if look.after.step.waits else ():
            _expect_no_crash(look.after.step.type(value), value)


@check("end-of-input", "It stops without a trace or a loop when the input ends.", points=0)
def end_of_input(lab: Lab) -> str:
    prompts: list[Callable[[], Step]] = [
        lab.start,
        lambda: first_move(lab, 0).step,
        lambda: surveys(lab)[0].start.step,
        lambda: (losses(lab) or surveys(lab)[0].looks)[0].after.step,
    ]
    return stops_when_input_ends(prompts)
