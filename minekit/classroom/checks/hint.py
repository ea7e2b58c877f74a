"""The check `hint`."""

import re
from dataclasses import replace
from functools import partial

from minekit.classroom.checks.check import check, try_each
from minekit.classroom.checks.counting import FEWEST_COUNTED, full_deal
from minekit.classroom.checks.scripts import best_script, play
from minekit.classroom.player.deals import Deal, read_deal
from minekit.classroom.player.endings import Outcome, outcome
from minekit.classroom.player.failures import visible
from minekit.classroom.player.game import Game, new_game
from minekit.classroom.player.hints import hinted, mines_shown, offers_a_hint, take_hint, views_of
from minekit.classroom.player.learning import learn
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import HINT
from minekit.classroom.results.verdicts import Undetermined

EXPECTED = "the hint shows the mines"


@check("hint", guess="The hint shows the mines, and leaves nothing behind.")
def hint(subject: Subject) -> str:
    found = learn(subject).hint
    if not found:
        game = new_game(subject, learn(subject), 0).open((1, 3))
        if says(HINT, game.step.text_since()):
            raise Undetermined("it speaks of a hint, but none could be had")
        raise game.failure("it offers a hint", "none before or after a guess")
    if not found.symbol:
        return _lists_the_mines(subject)
    trials = (_shows_the_mines, _leaves_nothing, _counts_for_nothing)
    try_each(partial(trial, subject) for trial in trials)
    return "it shows the mines and leaves nothing behind"


def _after_a_hint(subject: Subject) -> Deal:
    dealt = full_deal(subject)
    if not dealt.start.dialect.is_fixed:
        return dealt  # which took one
    start = dealt.start if offers_a_hint(dealt.start) else dealt.start.before or dealt.start
    game = take_hint(start, dealt.safe()[0])
    if game.is_over:
        raise dealt.failure(game, "the game goes on after a hint", outcome(subject, game).value)
    return replace(dealt, start=game)


def _lists_the_mines(subject: Subject) -> str:
    dealt = _after_a_hint(subject)
    game = dealt.start
    text = "\n".join(step.text for step in game.steps)
    listed = {(int(a), int(b)) for a, b in re.findall(r"(\d+)[^\d\n]{1,12}(\d+)", text)}
    named = {game.dialect.numbering.pair(square) for square in dealt.mines}
    if named <= listed or {pair[::-1] for pair in named} <= listed:
        return "it lists the mines"
    views = views_of(game)
    is_silent = not views and len(text.strip().split("\n")) == 1
    if is_silent or (views and all(view == game.view for view in views) and len(listed) < 3):
        raise game.failure(EXPECTED, "it shows none")
    raise Undetermined("the mines could not be read off its hint")


def _shows_the_mines(subject: Subject) -> None:
    dialect = learn(subject)
    for board in range(FEWEST_COUNTED if dialect.is_fixed else 3):
        if not (dealt := read_deal(subject, board)):
            continue
        if not dialect.is_fixed:
            if outcome(subject, last := dealt.moves[-1]) is Outcome.LOST:
                raise dealt.failure(last, EXPECTED, "it hid this one", last.square)
        elif (game := hinted(subject, dialect, board)) and dealt.is_whole:
            for square in sorted(mines_shown(game) ^ dealt.mines):
                is_hidden = square in dealt.mines
                actual = "it hides this one" if is_hidden else "it shows one here, wrongly"
                raise dealt.failure(game, EXPECTED, actual, square)


def _leaves_nothing(subject: Subject) -> None:
    dealt = _after_a_hint(subject)
    game = dealt.start.open(dealt.safe()[0])
    if game.is_over:
        return
    if left := sorted(dealt.mines & game.view.keys() - game.opened):
        expected = f"{visible(game.drawing.covering(left[0]))} again after the hint"
        raise dealt.failure(game, expected, visible(game.view[left[0]]), left[0])
    if game.dialect.flag:
        _keeps_the_guesses(dealt, game.flag(dealt.mine()))


def _keeps_the_guesses(dealt: Deal, before: Game) -> None:
    """A second hint must not wipe what has been guessed."""
    game = before
    for move in (take_hint, Game.open) if offers_a_hint(before) else ():
        if game.is_over or not dealt.safe(game):
            return
        game = move(game, dealt.safe(game)[0])
    for square, cell in before.view.items():
        if game.shows(square) != cell and not game.is_over:
            expected = f"{visible(cell)}, as before the hint"
            raise dealt.failure(game, expected, visible(game.shows(square)), square)


def _counts_for_nothing(subject: Subject) -> None:
    """If the right moves go wrong after a hint, the same moves are played without it."""
    script, dealt = best_script(subject), _after_a_hint(subject)
    found = play(subject, dealt, script(dealt))
    if found.outcome is Outcome.WON and not found.is_early:
        return
    if not dealt.start.dialect.is_fixed:
        if found.outcome is Outcome.WON and len(found.flagged) <= 1:
            raise Undetermined("one mine wins, which may be because the hint counts as found")
        return
    plain = full_deal(subject)
    for square in dealt.start.opened - plain.start.opened:
        plain = replace(plain, start=plain.start.open(square))
    control = play(subject, plain, script(plain))
    is_alike = dealt.start.opened == plain.start.opened
    if is_alike and (found.outcome, found.flagged) != (control.outcome, control.flagged):
        expected = f"as without a hint: with {control.progress}, {control.outcome.value}"
        actual = f"with {found.progress}, {found.outcome.value}"
        raise dealt.failure(found.end, expected, actual, found.end.square)
