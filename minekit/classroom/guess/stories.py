"""Whole games that several checks draw on: won ones and lost ones."""

from typing import NamedTuple

from boardgame import Square
from minekit.classroom.guess.deals import Deal, Guess, deal, guesses, usual_deal, usual_deals
from minekit.classroom.guess.game import Game, Outcome
from minekit.classroom.lab import Lab, fact
from minekit.classroom.reading.prompts import Kind
from minekit.classroom.reading.text import words_in
from minekit.classroom.results.verdicts import Undetermined


class Story(NamedTuple):
    """How a game went when some safe squares and then the mines were guessed."""

    dealt: Deal
    guessed: list[Guess]
    outcome: Outcome
    found: int  # the mines that had been guessed when it stopped

    @property
    def end(self) -> Game:
        return self.guessed[-1].after

    @property
    def square(self) -> Square:
        return self.guessed[-1].square

    @property
    def is_sound(self) -> bool:
        return self.outcome is Outcome.WON and self.found == len(self.dealt.mined)

    def __str__(self) -> str:
        return f"after {self.found} of {len(self.dealt.mined)} mines, {self.outcome.value}"


def tell(lab: Lab, dealt: Deal, safe: int | None) -> Story:
    """Guess this many safe squares, or all of them for None, and then every mine."""
    moves = [
        (square, square in dealt.mined) for square in dealt.safe()[:safe] + sorted(dealt.mined)
    ]
    guessed = []
    for guess in guesses(lab, dealt.game, moves):
        guessed.append(guess)
        if not guess.after.goes_on:
            break
    found = sum(guess.square in dealt.mined for guess in guessed)
    return Story(dealt, guessed, outcome_of(lab, guessed[-1]), found)


def outcome_of(lab: Lab, right: Guess) -> Outcome:
    """A right guess has won if it ends the game in words that no loss has, in any language."""
    usual = _words_that_are_no_win(lab) if right.after.outcome is Outcome.ENDED else None
    return Outcome.WON if usual and words_in(right.after.step.text) - usual else right.after.outcome


@fact
def _words_that_are_no_win(lab: Lab) -> frozenset[str]:
    losses = [wrong_guess(lab, is_mine)[1].after for is_mine in (True, False)]
    if any(loss.goes_on for loss in losses):
        return frozenset()
    return frozenset().union(*(words_in(loss.step.text_since()) for loss in losses))


@fact
def story(lab: Lab, safe: int | None) -> Story:
    return tell(lab, usual_deal(lab), safe)


def with_progress(lab: Lab, dealt: Deal | None = None) -> Deal:
    """After a safe square and a mine, so that a protected first move is behind it."""
    start = dealt or usual_deal(lab)
    game = start.game.move(start.safe()[0], False)
    if (
        game.goes_on
        and (game := game.move(min(start.mined - {start.mine()} or start.mined), True)).goes_on
    ):
        return Deal(game, start.mined)
    return start if lab.stage.repeats else usual_deal(lab)  # the fault of another check


def wrong_guess(lab: Lab, is_mine: bool, dealt: Deal | None = None) -> tuple[Deal, Guess]:
    dealt = with_progress(lab, dealt)
    square = dealt.safe()[0] if is_mine else dealt.mine()
    return dealt, Guess(square, dealt.game, dealt.game.move(square, is_mine))


def lost_game(lab: Lab) -> Deal | None:
    for is_mine in (True, False):
        dealt, guess = wrong_guess(lab, is_mine)
        if guess.after.outcome in (Outcome.LOST, Outcome.BOTH) or guess.after.at(Kind.PLAY):
            return Deal(guess.after, dealt.mined)
    return None


def won_game(lab: Lab) -> Deal | None:
    """By the mines or, if it wants that, by every square."""
    for safe in (0, None):
        if story(lab, safe).outcome is Outcome.WON:
            told = story(lab, safe) if lab.stage.repeats else tell(lab, usual_deal(lab), safe)
            if told.outcome is Outcome.WON:
                return Deal(told.end, told.dealt.mined)
    return None


def finished_game(lab: Lab) -> Deal:
    if ending := lost_game(lab) or won_game(lab):
        return ending
    raise Undetermined("no game could be brought to an end")


@fact
def sure_way_to_win(lab: Lab) -> tuple[int | None] | None:
    """How many safe squares come before the mines, in a way that wins every first game."""
    for safe in (0, None):
        deals = usual_deals(lab)
        if all(tell(lab, next(deals), safe).is_sound for _ in range(2 if safe == 0 else 6)):
            return (safe,)
    return None


@fact
def sweep(lab: Lab, board: int) -> tuple[Deal, list[Guess]]:
    """Every safe square of a board, the edge first, since a faulty game may end early."""
    dealt = deal(lab, board)
    order = dealt.safe()[::-1]
    shift = 9 * board % 27
    moves = [(square, False) for square in order[shift:] + order[:shift]]
    return dealt, list(guesses(lab, dealt.game, moves))
