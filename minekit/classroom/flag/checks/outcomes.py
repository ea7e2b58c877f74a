"""Checks of winning and losing."""

from collections.abc import Callable
from functools import partial

from boardgame import Square
from minekit.classroom.flag.endings import (
    Ending,
    Play,
    is_a_win,
    losses,
    plays,
    safe_order,
    short_plays,
    unlike_a_loss,
)
from minekit.classroom.flag.flags import Flag, flag, may_have_flags
from minekit.classroom.flag.game import Game
from minekit.classroom.flag.survey import Survey, full_surveys, surveys
from minekit.classroom.lab import Lab, check, try_each
from minekit.classroom.reading.endings import verdicts_in
from minekit.classroom.results.verdicts import Undetermined

LAST_SQUARES = 4  # on a board, that are each left as the last safe one


@check("win", "Clearing the board wins, with the mines flagged if the program wants that.")
def win(lab: Lab) -> str:
    finished = [play for play in plays(lab) if not play.is_early]
    if not finished:
        raise Undetermined("every game ended before the board was cleared")
    try_each(*(partial(_expect_a_win, lab, play) for play in finished))
    how = " and flagging the mines" if finished[0].flag else ""
    return f"clearing the board{how} won each of {len(finished)} games"


def _expect_a_win(lab: Lab, play: Play) -> None:
    ending = unlike_a_loss(lab, play.end)
    if ending is Ending.UNCLEAR:
        raise Undetermined("its win and its loss end alike; a message for each would settle it")
    if ending is Ending.GOES_ON and not flag(lab) and may_have_flags(lab):
        raise Undetermined(
            "clearing the board does not win, and it may want flags that were not found"
        )
    if ending is not Ending.WON:
        how = ", with or without flags," if play.flag and ending is Ending.GOES_ON else ""
        raise play.end.failure(
            f"clearing the board{how} wins", ending.value, None, play.survey.mined
        )


@check(
    "no-early-win", "A repeated square or flag, wrong flags, or one safe square left does not win."
)
def no_early_win(lab: Lab) -> str:
    survey = max(full_surveys(lab)[:4], key=lambda survey: len(survey.covered(survey.start)))
    trials: list[Callable[[], None]] = [partial(_not_early, lab, play) for play in plays(lab)]
    trials.append(partial(_a_square_repeated, lab, survey))
    if found := flag(lab):
        trials += [
            partial(_a_flag_repeated, lab, survey, found),
            partial(_wrong_flags, lab, survey, found),
        ]
    try_each(*trials)
    if any(
        play.is_early and unlike_a_loss(lab, play.end) is Ending.WON for play in short_plays(lab)
    ):
        raise Undetermined("it wins early only on boards that are short of mines: see mine-count")
    flags = ", a repeated flag, wrong flags" if flag(lab) else ""
    return f"a repeated square{flags} and one safe square left do not win"


def _not_early(lab: Lab, play: Play) -> None:
    if play.is_early and (ending := unlike_a_loss(lab, play.end)) is not Ending.GOES_ON:
        if ending is not Ending.WON:
            raise Undetermined(
                f"after a right move at {play.end.name(play.last.square)}, {ending.value}"
            )
        expected = f"the game goes on, with safe squares still covered: {play.safe_left}"
        raise play.end.failure(expected, ending.value, play.last.square, play.survey.mined)


def _expect_no_win(lab: Lab, survey: Survey, game: Game, what: str, square: Square) -> None:
    if is_a_win(lab, game):
        raise game.failure(f"no win from {what}", Ending.WON.value, square, survey.mined)


def _a_square_repeated(lab: Lab, survey: Survey) -> None:
    shown = sorted(survey.start.view, key=lambda square: survey.digits.get(square, 0))
    for square in dict.fromkeys([shown[-1], shown[0]]):
        game = survey.start
        for times in range(2, len(game.drawing.squares) + 2):
            game = game.open(square)
            _expect_no_win(lab, survey, game, f"one square opened {times} times", square)
            if game.is_over:
                break


def _a_flag_repeated(lab: Lab, survey: Survey, found: Flag) -> None:
    """Set over and over, and taken back in between if that is another move."""
    for square in (min(survey.mined), survey.covered(survey.start)[0]):
        game = survey.start
        for times in range(1, 2 * len(game.drawing.squares)):
            game = game.play(found.move, square)
            _expect_no_win(lab, survey, game, f"one flag given {times} times", square)
            if game.is_over:
                break


def _wrong_flags(lab: Lab, survey: Survey, found: Flag) -> None:
    """As many flags as mines, but not all on mines; and a flag on every covered square."""
    safe, mined = survey.covered(survey.start), sorted(survey.mined)
    for squares in (safe[: len(mined)], [safe[0], *mined[1:]], [*safe, *mined], [safe[0], *mined]):
        game = survey.start
        for count, square in enumerate(squares, 1):
            game = game.play(found.move, square)
            _expect_no_win(lab, survey, game, f"{count} flags, not all of them on mines", square)
            if game.is_over or game.view.get(square) != found.symbol:
                break


@check("lose", "A mine loses, even when one safe square is left.")
def lose(lab: Lab) -> str:
    for survey in surveys(lab):
        for look in survey.looks:
            if look.square in survey.mined and (look.after.is_broken or not look.after.is_over):
                _expect_a_loss(lab, survey, survey.start.open(look.square), look.square)
    if verdicts_in("\n".join(losses(lab)[0].after.said), plainly=True)[0]:
        raise Undetermined("a mine ends the game, but it speaks of a win")
    tried = sum(_with_one_square_left(lab, survey) for survey in full_surveys(lab)[:4])
    late = f", and {tried} more with one safe square left" if tried else ""
    return f"{len(losses(lab))} mines lost{late}"


def _expect_a_loss(lab: Lab, survey: Survey, game: Game, mine: Square, when: str = "") -> None:
    says_lost = verdicts_in("\n".join(game.said))[1]
    if game.is_broken and not says_lost:
        raise game.failure(f"a mine loses{when}", "", mine, survey.mined)
    if not game.is_over:
        if says_lost or losses(lab):
            raise Undetermined("after a mine it asks for another move; it may give several lives")
        raise game.failure(f"a mine loses{when}", Ending.GOES_ON.value, mine, survey.mined)


def _with_one_square_left(lab: Lab, survey: Survey) -> int:
    """A mine that counts as opened wins here, and so does one that opens the square beside it."""
    order, tried = safe_order(survey), 0
    for last in order[-LAST_SQUARES:]:
        game = survey.start
        for square in order:
            if square != last and square not in game.view and not game.is_over:
                game = game.open(square)
        beside = [s for s in game.drawing.around(last) if s in survey.mined]
        for mine in beside[:2] if not game.is_over and last not in game.view else ():
            end, tried = game.open(mine), tried + 1
            when = " when one safe square is left"
            _expect_a_loss(lab, survey, end, mine, when)
            if is_a_win(lab, end):
                raise end.failure(f"a mine loses{when}", Ending.WON.value, mine, survey.mined)
    return tried
