"""Checks of how a game and the program end."""

from collections.abc import Callable
from functools import partial

from minekit.classroom.common import stops_when_input_ends
from minekit.classroom.evidence import breakdown, visible
from minekit.classroom.guess.checks.hint import if_played_with_a_bad_hint
from minekit.classroom.guess.deals import Deal, deal_after, mines_of
from minekit.classroom.guess.game import Game, Outcome
from minekit.classroom.guess.learning import opening
from minekit.classroom.guess.stories import (
    finished_game,
    lost_game,
    sure_way_to_win,
    tell,
    won_game,
)
from minekit.classroom.lab import Lab, check, try_each
from minekit.classroom.reading.prompts import Kind
from minekit.classroom.results.verdicts import Undetermined
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step

ENDINGS = {"a loss": lost_game, "a win": won_game}
ASKS = (Kind.PLAY, Kind.GO_ON)


@check(
    "replay",
    "Yes gives a clean new board, after a loss and after a win.",
    excuse=if_played_with_a_bad_hint,
)
def replay(lab: Lab) -> str:
    tried: list[str] = []
    way = sure_way_to_win(lab)  # first, since a game that does not repeat cannot be taken up again

    def after(name: str) -> None:
        if ending := ENDINGS[name](lab):
            _replay_cleanly(lab, ending, name, way)
            tried.append(name)

    try_each(*(partial(after, name) for name in ENDINGS))
    if not tried:
        raise Undetermined("no game could be brought to an end")
    return f"yes gives a clean new board, after {' and after '.join(tried)}"


def _replay_cleanly(lab: Lab, first: Deal, name: str, way: tuple[int | None] | None) -> None:
    if not first.game.at(*ASKS):
        actual = "it goes on without asking" if first.game.prompt else "it exits"
        raise first.failure(first.game, f"after {name}, it asks whether to play again", actual)
    if lab.stage.repeats:
        _expect_a_covered_board(lab, first.game.replay())
    second = deal_after(lab, first.game)
    _expect_a_covered_board(lab, second.game)
    expected = lab.assignment.mines
    if len(second.mined) != expected and all(len(mines_of(lab, n)) == expected for n in range(14)):
        if not lab.stage.repeats and not second.mined:
            return  # it may give one hint only
        kept = ", the old ones among them" * (first.mined < second.mined)
        actual = f"{len(second.mined)}{kept}"
        raise second.failure(second.game, f"{expected} mines on a new board", actual)
    if len(second.mined) == expected and way:
        told = tell(lab, second, *way)  # a count that is kept from the last game shows here
        if not told.is_sound and told.outcome in (Outcome.WON, Outcome.GOES_ON, Outcome.LOST):
            expected_text = f"after {name}, the next game is won as a first game is"
            raise second.failure(told.end, expected_text, str(told), told.square)


def _expect_a_covered_board(lab: Lab, game: Game) -> None:
    if not game.goes_on:
        raise game.failure("a new game", "" if game.prompt else "it exits")
    if left := sorted(game.view):
        if opening(lab).advance().view:
            raise Undetermined("its first board is not covered either")
        expected = f"{visible(game.drawing.covering(left[0]))} on a new board"
        raise game.failure(expected, visible(game.view[left[0]]), left[0])


@check("quit", "No ends the program.")
def quit_(lab: Lab) -> str:
    declined = 0
    for reach in (finished_game, won_game, _lost_twice):
        if (ending := reach(lab)) and ending.game.at(*ASKS):
            decline(ending.game)
            declined += 1
    if not declined:
        raise Undetermined("it does not ask whether to play again")
    return "no ends the program"


def _lost_twice(lab: Lab) -> Deal | None:
    """A game that restarts by calling itself must be left twice."""
    first = lost_game(lab)
    if not (first and first.game.at(*ASKS)):
        return None
    game = first.game.replay()
    for square in game.drawing.squares[9:14]:
        game = game.move(square, True) if game.goes_on else game
    return Deal(game, frozenset()) if game.outcome is Outcome.LOST else None


def decline(game: Game) -> Game:
    after = (
        game.type(game.prompt.yes if game.prompt.is_inverted else game.prompt.no, True)
        if game.prompt
        else game
    )
    if after.at(Kind.PAUSE):
        after = after.type("", in_doubt=True)
    if after.step.state is not State.EXITED or breakdown(after.step):
        raise after.failure("no ends the program", after.step.state.value)
    return after


@check("end-of-input", "It stops without a trace or a loop when the input ends.", points=0)
def end_of_input(lab: Lab) -> str:
    prompts: list[Callable[[], Step]] = [
        lambda: opening(lab).step,
        lambda: opening(lab).advance().step,
        lambda: opening(lab).advance().aim((1, 2)).step,
        lambda: finished_game(lab).game.step,
    ]
    return stops_when_input_ends(prompts)
