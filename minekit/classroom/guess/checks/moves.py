"""Checks of what a guess does: digits, marks, winning and losing."""

import re

from boardgame import NUMBER_OF_MINES
from minekit.classroom.guess.evidence import failure, name_of
from minekit.classroom.guess.game import BROKEN, Game, Outcome
from minekit.classroom.guess.trials import Story, Trials
from minekit.classroom.reading.boards import is_drawing
from minekit.classroom.reading.prompts import COMPLAINT, Kind, declares_a_win, says, verdicts_in
from minekit.classroom.verdicts import Undetermined


def digits(trials: Trials) -> str:
    sweeps = trials.sweeps()
    if sweeps.wrong_digit:
        raise sweeps.wrong_digit
    if sweeps.doubt or sweeps.squares < 50:
        raise Undetermined(sweeps.doubt or "its games end before enough squares are seen")
    return f"{sweeps.squares} safe squares showed the right digit"


def marks_mine(trials: Trials) -> str:
    story = trials.story()
    if story.unmarked:
        raise story.unmarked
    if not story.marked:
        raise Undetermined(f"no board was seen after a guessed mine: {told(story)}")
    return f"{story.marked} guessed mines were shown"


def win(trials: Trials) -> str:
    story = trials.story()
    if not story.is_sound:  # the safe guess may have been counted, which is another fault
        story = trials.find_every_mine(trials.deal(), warm_up=False)
        if story.is_sound and trials.story().outcome is Outcome.GOES_ON:
            story = trials.story()  # no: the safe guess spoilt the win
    if story.is_sound:
        return "guessing every mine wins"
    if story.outcome in (Outcome.WON, Outcome.ENDED):
        raise Undetermined(told(story))
    if len(story.game.mines) != NUMBER_OF_MINES:
        raise Undetermined("no board with ten mines was dealt")
    if story.outcome is trials.sweeps().stopped_by:
        raise Undetermined(f"{story.outcome.value} at {name_of(story.square)}, as on a safe square")
    raise failure(story.game, "ten mines win", told(story), story.square)


def no_early_win(trials: Trials) -> str:
    story = trials.story()
    if story.outcome is Outcome.WON and story.found < min(len(story.game.mines), NUMBER_OF_MINES):
        raise failure(story.game, "the game goes on", told(story), story.square)
    _repeat_one_mine(trials.deal())
    if early_win := trials.sweeps().early_win:
        raise early_win
    if story.found < len(story.game.mines) - 1 or trials.sweeps().squares < NUMBER_OF_MINES:
        story = trials.find_every_mine(trials.deal())
        if story.found < len(story.game.mines) - 1:
            raise Undetermined(told(story))
    return "nine mines, one mine repeated and safe guesses do not win"


def _repeat_one_mine(game: Game) -> None:
    mine = sorted(game.mines)[len(game.mines) // 2]
    for times in range(1, len(game.mines) + 2):
        start = len(game.exchanges)
        outcome = game.move(mine, True)
        if outcome is Outcome.WON or declares_a_win(game.text_since(start)):
            raise failure(game, f"no win from one mine guessed {times} times", Outcome.WON, mine)
        if outcome is Outcome.ENDED:
            raise Undetermined(f"after one mine was guessed {times} times, {outcome.value}")
        if outcome is not Outcome.GOES_ON:
            return


def lose(trials: Trials) -> str:
    for is_mine in (True, False):
        game = trials.deal()
        if is_mine and not make_progress(game):
            game = trials.deal()  # the fault of another check
        _guess_wrongly(trials, game, is_mine)
    asked = [e.asked for e in game.exchanges if e.asked and e.asked.kind is Kind.MINE]
    for is_mine, spelling in ((True, asked[0].yes), (False, asked[0].no)) if asked else ():
        if spelling.islower():
            _guess_wrongly(trials, trials.deal(), is_mine, spelling.upper())
    return "both kinds of wrong guess lose"


def make_progress(game: Game) -> bool:
    """Guess a safe square and a mine, so that a replay has something to clear."""
    moves = [(game.safe_squares()[0], False), (sorted(game.mines)[len(game.mines) // 2], True)]
    return all(game.move(*move) is Outcome.GOES_ON for move in moves)


def _guess_wrongly(trials: Trials, game: Game, is_mine: bool, spelling: str = "") -> None:
    square = game.safe_squares()[0] if is_mine else sorted(game.mines)[len(game.mines) // 2]
    start = len(game.exchanges)
    outcome = game.move(square, is_mine, spelling=spelling)
    text = game.text_since(start)
    if outcome is Outcome.LOST or (outcome is Outcome.ENDED and game.at(Kind.PLAY)):
        trials.note("loss", game, start)
        if game.at(Kind.PLAY):
            trials.examiner.finished.append(game)
    elif spelling and (says(COMPLAINT, text) or outcome in BROKEN or _asks_again(game, start)):
        return  # lower case only is no fault of this check
    elif spelling and square not in game.shown() and _has_new_words(text, trials.story().game):
        raise Undetermined(f"it ignores {spelling} with words that may be a complaint")
    elif outcome in (Outcome.ENDED, Outcome.REFUSED, trials.swept.stopped_by):
        raise Undetermined(f"on a wrong guess at {name_of(square)}, {outcome.value}")
    elif outcome is Outcome.GOES_ON and verdicts_in(text, plainly=True)[1]:
        raise Undetermined("it says that the game is lost, but asks for another guess")
    else:
        guess = "calling a safe square a mine" if is_mine else "calling a mine safe"
        raise failure(game, f"{guess}{spelling and f' with {spelling}'} loses", outcome, square)


def _has_new_words(text: str, usual: Game) -> bool:
    lines, seen = (re.sub(r"\d+", "", t).split("\n") for t in (text, usual.text_since(0)))
    return not all(map(is_drawing, set(lines) - set(seen)))


def _asks_again(game: Game, start: int) -> bool:
    last = game.exchanges[-1].asked
    return (
        game.at(Kind.MINE)
        and last is not None
        and last.kind is Kind.MINE
        and not game.drew_since(start)
    )


def told(story: Story) -> str:
    return f"after {story.found} of {len(story.game.mines)} mines, {story.outcome.value}"
