"""Checks of what a guess does: marks, winning and losing."""

from functools import partial

from minekit.classroom.common import LETTERS
from minekit.classroom.evidence import visible
from minekit.classroom.guess.checks.hint import if_played_with_a_bad_hint
from minekit.classroom.guess.deals import Deal, Guess, usual_deal
from minekit.classroom.guess.game import Game, Outcome
from minekit.classroom.guess.stories import (
    Story,
    outcome_of,
    story,
    sweep,
    with_progress,
    wrong_guess,
)
from minekit.classroom.lab import Lab, check, try_each
from minekit.classroom.reading.drawing import digit_of
from minekit.classroom.reading.endings import verdicts_in
from minekit.classroom.reading.prompts import COMPLAINT, Kind
from minekit.classroom.reading.text import says, words_in
from minekit.classroom.results.verdicts import Undetermined

SWEPT_BOARDS, SWEPT_IF_IT_FLOODS = 4, 30  # a flood that miscounts does so only now and then


@check("marks-mine", "A mine that is guessed is shown.", excuse=if_played_with_a_bad_hint)
def marks_mine(lab: Lab) -> str:
    told, marked = story(lab, 0), 0
    for square, before, game in told.guessed:
        if game.goes_on and game.drew and square not in before.view:
            if square not in game.view or digit_of(game.view[square]) is not None:
                raise told.dealt.failure(
                    game, "a mark such as B", visible(game.shows(square)), square
                )
            marked += 1
    if not marked:
        raise Undetermined(f"no board was seen after a guessed mine: {told}")
    return f"{marked} guessed mines were shown"


@check("win", "Guessing every mine wins.", excuse=if_played_with_a_bad_hint)
def win(lab: Lab) -> str:
    # A safe guess that brings the win forward is another fault, but one that spoils it is this.
    told = story(lab, 0)
    if told.is_sound and story(lab, 1).outcome in (Outcome.GOES_ON, Outcome.LOST):
        told = story(lab, 1) if story(lab, 1).found else told
    if told.is_sound:
        return "guessing every mine wins"
    if told.outcome in (Outcome.WON, Outcome.ENDED):
        raise Undetermined(str(told))
    if len(told.dealt.mined) != lab.assignment.mines:
        raise Undetermined(f"no board with {lab.assignment.mines} mines was dealt")
    if told.outcome is not Outcome.GOES_ON and _also_on_a_safe_square(lab, told):
        name = told.end.name(told.square)
        raise Undetermined(f"{told.outcome.value} at {name}, as it does on a safe square")
    raise told.dealt.failure(told.end, f"{told.found} mines win", str(told), told.square)


def _also_on_a_safe_square(lab: Lab, told: Story) -> bool:
    return any(guess.after.outcome is told.outcome for guess in sweep(lab, 0)[1])


@check(
    "no-early-win",
    "All mines but one, a repeated guess, or safe guesses do not win.",
    excuse=if_played_with_a_bad_hint,
)
def no_early_win(lab: Lab) -> str:
    try_each(
        *(partial(_all_mines_but_one, lab, safe) for safe in (0, 1)),
        *(partial(_one_square_repeated, lab, is_mine) for is_mine in (True, False)),
        partial(_safe_guesses, lab),
    )
    return "all mines but one, one square over and over, and safe guesses do not win"


def _all_mines_but_one(lab: Lab, safe: int) -> None:
    told = story(lab, safe)
    if told.found < min(len(told.dealt.mined), lab.assignment.mines):
        if told.outcome is Outcome.WON:
            raise told.dealt.failure(told.end, "the game goes on", str(told), told.square)
        if told.outcome is Outcome.ENDED:
            raise Undetermined(str(told))


def _one_square_repeated(lab: Lab, is_mine: bool) -> None:
    dealt = usual_deal(lab)
    game, square = dealt.game, dealt.mine() if is_mine else dealt.safe()[0]
    for times in range(1, len(game.drawing.squares) + 2):
        guess = Guess(square, game, game := game.move(square, is_mine))
        if (outcome := outcome_of(lab, guess)) is Outcome.WON and len(dealt.mined) > 1:
            expected = f"no win from one square guessed {times} times"
            raise dealt.failure(game, expected, outcome.value, square)
        if outcome is Outcome.ENDED:
            raise Undetermined(f"after one square was guessed {times} times, {outcome.value}")
        if not game.goes_on:
            return


def _safe_guesses(lab: Lab) -> None:
    floods = any(
        len(g.after.view) > len(g.before.view) + 1 for g in sweep(lab, 0)[1] if g.after.goes_on
    )
    for board in range(SWEPT_IF_IT_FLOODS if floods and lab.stage.repeats else SWEPT_BOARDS):
        dealt, guessed = sweep(lab, board)
        for guess in guessed:
            # Opening the last safe square wins in most Minesweepers, so that is let pass.
            if outcome_of(lab, guess) is Outcome.WON and (left := _safe_left(dealt, guess)):
                expected = f"the game goes on, with no mine guessed and {left} safe squares covered"
                raise dealt.failure(guess.after, expected, Outcome.WON.value, guess.square)


def _safe_left(dealt: Deal, guess: Guess) -> int:
    opened = [guess.square]
    for square in opened:
        if not dealt.digit(square):
            opened += [s for s in dealt.game.drawing.around(square) if s not in opened]
    return len(set(Deal(guess.before, dealt.mined).safe()) - set(opened))


@check("lose", "Both kinds of wrong guess lose, in capitals too.", excuse=if_played_with_a_bad_hint)
def lose(lab: Lab) -> str:
    kinds = (True, False)
    try_each(
        *(partial(trial, lab, kind) for trial in (_guess_wrongly, _in_capitals) for kind in kinds)
    )
    return "both kinds of wrong guess lose"


def _guess_wrongly(lab: Lab, is_mine: bool) -> None:
    dealt, guess = wrong_guess(lab, is_mine)
    _expect_a_loss(lab, dealt, guess, is_mine, "")


def _in_capitals(lab: Lab, is_mine: bool) -> None:
    """A capital may be refused. But if it is taken, it must count."""
    dealt = with_progress(lab)
    square = dealt.safe()[0] if is_mine else dealt.mine()
    aimed = dealt.game.aim(square)
    if not (aimed.prompt and aimed.at(Kind.MINE)) or dealt.game.at(Kind.MINE):
        return
    spelling = (
        aimed.prompt.yes if is_mine != aimed.prompt.is_inverted else aimed.prompt.no
    ).upper()
    typed = aimed.type(spelling, in_doubt=True)
    if not spelling.isupper() or typed.at(Kind.MINE):
        return
    game = typed.advance()
    is_untouched = game.goes_on and square not in game.view
    if game.outcome is Outcome.BROKEN or (is_untouched and _is_refusal(lab, aimed, typed)):
        return
    _expect_a_loss(lab, dealt, Guess(square, dealt.game, game), is_mine, f" with {spelling}")


def _is_refusal(lab: Lab, aimed: Game, typed: Game) -> bool:
    if lab.stage.repeats:  # it is, if nonsense gets the same
        junk = aimed.step.type(LETTERS).text.replace(LETTERS, typed.step.typed or "")
        return words_in(junk) == words_in(typed.step.text)
    return bool(words_in(typed.step.text) - words_in(aimed.step.text_since())) or says(
        COMPLAINT, typed.step.text
    )


def _expect_a_loss(lab: Lab, dealt: Deal, guess: Guess, is_mine: bool, how: str) -> None:
    game = guess.after
    if game.outcome in (Outcome.LOST, Outcome.ENDED):
        return
    is_general = any(
        g.after.outcome is game.outcome for g in sweep(lab, 0)[1] if not g.after.goes_on
    )
    if game.outcome is Outcome.REFUSED or (is_general and game.outcome is Outcome.BROKEN):
        raise Undetermined(f"on a wrong guess at {game.name(guess.square)}, {game.outcome.value}")
    if game.goes_on and verdicts_in(game.step.text_since(guess.before.step), plainly=True)[1]:
        raise Undetermined("it says that the game is lost, but asks for another guess")
    call = "calling a safe square a mine" if is_mine else "calling a mine safe"
    raise dealt.failure(game, f"{call}{how} loses", "", guess.square)
