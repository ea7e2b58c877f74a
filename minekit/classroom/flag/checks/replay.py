"""The check `replay`."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from minekit.classroom.evidence import breakdown, failure, visible
from minekit.classroom.flag.checks.board import is_one_board
from minekit.classroom.flag.endings import Ending, like, losses, plays, unlike_a_loss
from minekit.classroom.flag.game import Dialect, Game
from minekit.classroom.flag.learning import first_move
from minekit.classroom.flag.moves import is_same_prompt
from minekit.classroom.flag.survey import Survey, read_board, surveys
from minekit.classroom.lab import Lab, check, try_each
from minekit.classroom.reading.offers import marked_in, yes_and_no_in
from minekit.classroom.reading.prompts import PLAY
from minekit.classroom.reading.text import prompt_of, says
from minekit.classroom.results.verdicts import Absent, Undetermined
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step

STOCK = ["y", "n", "1", "2", "yes", "no", "", "q", "r", "0", "3", "Y", "N"]
MOST_QUESTIONS = 3  # between the end of a game and the set-up of the next


@check("replay", "Yes gives a clean new board, and no ends it.")
def replay(lab: Lab) -> str:
    endings = {name: ending for name, ending in _endings(lab) if ending[0].step.waits}
    if not losses(lab):
        raise Undetermined("no game could be lost")
    if not endings:
        end = losses(lab)[0].after
        if yes_and_no_in(end.step.text) and not end.is_broken:
            raise end.failure("it waits for the answer to its question", "it exits")
        raise Absent("it exits when the game ends")
    seen: dict[str, bool] = {}

    def after(name: str) -> None:
        with suppress(Absent):
            seen[name] = _replay(lab, *endings[name], name)

    try_each(*(partial(after, name) for name in endings))
    if not seen:
        raise Absent("whatever is answered when the game ends, it exits")
    leaves = ", and no ends it" if all(seen.values()) else "; it does not offer to stop there"
    return f"it gives a clean new board after {' and after '.join(seen)}{leaves}"


def _endings(lab: Lab) -> Iterator[tuple[str, tuple[Game, Survey]]]:
    survey = surveys(lab)[0]
    if (loss := survey.start.open(min(survey.mined))).is_over:
        yield "a loss", (loss, survey)
    with suppress(Undetermined):
        if unlike_a_loss(lab, (play := plays(lab)[0]).end) is Ending.WON and play.end.is_over:
            yield "a win", (play.end, play.survey)


def _replay(lab: Lab, end: Game, old: Survey, name: str) -> bool:
    """Returns whether some answer ends the program."""
    learnt, step = end.dialect, end.step
    announced = yes_and_no_in(step.text)
    leads = {answer: list(_ends_of(learnt, step.type(answer), 1)) for answer in _answers(step)}
    if _is_at_the_first_move(learnt, step):  # it starts again unasked
        leads = {"": [step]}
    games = [last for ends in leads.values() for last in ends if last.waits]
    exits = [last for ends in leads.values() for last in ends if _is_a_clean_exit(last)]
    if announced and "" not in leads and (games or says(PLAY, prompt_of(step.text))):
        _expect_both_answers_to_work(leads, announced, bool(games), bool(exits))
    if not games:
        if exits:
            raise Absent
        raise Undetermined("no answer after the game led to another, or to the end")
    view = learnt.view_in(games[0].since(step)) or {}
    _expect_a_new_game(lab, Game(learnt, games[0], view), old, name)
    return bool(exits)


def _expect_both_answers_to_work(
    leads: dict[str, list[Step]], announced: tuple[str, str], plays_again: bool, exits: bool
) -> None:
    yes, no = (leads[answer.lower()] or leads[answer] for answer in announced)
    for ends, expected, holds in (
        (yes, "yes gives a new game", plays_again),
        (no, "no ends the program", exits),
    ):
        if ends and (not holds or all(map(breakdown, ends))):
            raise failure(ends[0], expected, "another game begins" if ends[0].waits else "it exits")


def _answers(step: Step) -> list[str]:
    if announced := yes_and_no_in(step.text):
        return list(dict.fromkeys([*(answer.lower() for answer in announced), *announced]))
    return list(dict.fromkeys([*marked_in(step.text)[:8], *STOCK]))


def _ends_of(learnt: Dialect, step: Step, depth: int) -> Iterator[Step]:
    """Where the answers from here lead: to a first move, or to the end of the program."""
    if not step.waits or _is_at_the_first_move(learnt, step):
        yield step
        return
    asked = prompt_of(step.text)
    if not asked or any(prompt_of(s.text) == asked for s in step.since()[-1 - depth : -1]):
        return  # the answer was refused
    known = [
        s.typed
        for s in learnt.set_up[1:]
        if s.before and is_same_prompt(asked, prompt_of(s.before.text))
    ]
    is_a_number = bool(known) and (known[0] or "").isdecimal() and int(known[0] or 0) > 4
    others = [] if is_a_number or depth >= MOST_QUESTIONS else _answers(step)[: 12 // depth]
    for answer in dict.fromkeys([*known[:1], *others]):
        if depth < len(learnt.set_up) + MOST_QUESTIONS:
            yield from _ends_of(learnt, step.type(answer), depth + 1)


def _is_at_the_first_move(learnt: Dialect, step: Step) -> bool:
    asked = prompt_of(step.text)
    return step.waits and any(
        is_same_prompt(asked, m[0].prompt) for m in (learnt.first, learnt.later)
    )


def _is_a_clean_exit(step: Step) -> bool:
    return step.state is State.EXITED and not breakdown(step)


def _expect_a_new_game(lab: Lab, game: Game, old: Survey, name: str) -> None:
    if game.view and not first_move(lab, 0).view:
        square = min(game.view)
        expected = f"{visible(game.drawing.covering(square))} on a new board, after {name}"
        raise game.failure(expected, visible(game.view[square]), square)
    if not (new := read_board(lab, game, 0)):
        square = game.drawing.squares[0]
        raise game.open(square).failure(
            f"after {name}, a new game can be played", "no first move opens a square"
        )
    if len(new.mined) < len(old.mined):  # a mine may have been flooded
        new = read_board(lab, game, 0, each=True) or new
    if not new.is_whole or len(new.covered(new.start)) < 2:
        return
    boards, shown = surveys(lab), new.start.open(min(new.mined or new.digits))
    if new.mined == old.mined and not is_one_board(boards):
        raise shown.failure(
            f"other mines after {name}", "the same as in the game before", None, new.mined
        )
    counts = {len(survey.mined) for survey in boards}
    if len(counts) == 1 and len(new.mined) not in counts and _has_the_same_set_up(game):
        raise shown.failure(
            f"{len(old.mined)} mines on a new board", str(len(new.mined)), None, new.mined
        )
    if len(new.mined) == max(counts) and not new.floods_a_mine:
        _expect_it_to_be_won(lab, new, name)


def _has_the_same_set_up(game: Game) -> bool:
    first = [step.typed for step in game.dialect.set_up[1:]]
    prompts = {prompt_of(step.text) for step in game.dialect.set_up[:-1]}
    again = [s.typed for s in game.step.since() if s.before and prompt_of(s.before.text) in prompts]
    return set(again) <= set(first)


def _expect_it_to_be_won(lab: Lab, new: Survey, name: str) -> None:
    """A count that is kept from the last game shows here."""
    if all(unlike_a_loss(lab, play.end) is Ending.WON and not play.is_early for play in plays(lab)):
        play = like(lab, plays(lab)[0], new)
        ending = unlike_a_loss(lab, play.end)
        if ending is Ending.GOES_ON or (play.is_early and play.end.is_over):
            actual = "it ends with safe squares still covered" if play.is_early else ending.value
            raise play.end.failure(
                f"after {name}, the next game is won as a first is", actual, None, new.mined
            )
