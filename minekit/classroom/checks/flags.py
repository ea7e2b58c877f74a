"""The checks of the move that says "mine": a guess in one game, and a flag in the other."""

import re
from collections.abc import Iterator

from minekit.classroom.checks.check import FLAG, GUESS, check
from minekit.classroom.dialect.failures import visible
from minekit.classroom.dialect.lacking import flag_of, may_lift_a_flag
from minekit.classroom.observations import Lacks, Observation
from minekit.classroom.playing.controls import as_without
from minekit.classroom.playing.player import Player, broke
from minekit.classroom.playing.turns import Fault, Turn
from minekit.classroom.reading.words import FLAGS_SET, MINES_LEFT
from minekit.classroom.results.verdicts import Undetermined
from minekit.classroom.rules import flag as flag_game
from minekit.classroom.rules.flag import on_safe_squares
from minekit.classroom.rules.game import Effect
from minekit.classroom.rules.position import Position, flag_the_mines, flagging
from minekit.classroom.rules.terms import Action, Rule, Verb

NO_FLAGS = "it speaks of no flags, and no word that it shows or compares, or usual one, sets one"


@check("marks-mine", games=GUESS)
def marks_mine(player: Player) -> Iterator[Observation]:
    """A mine that is guessed is shown."""
    flag_of(player.subject)
    yield from player.watch(player.right_games(), wrong_mark)
    yield from player.watch(player.games(flag_the_mines), wrong_mark)
    yield from player.attempt("a guessed mine is shown", flag_game.on_mines, wrong_mark, _drew)


def _drew(last: Turn) -> bool:
    return last.game.drew


@check("flag", games=FLAG)
def flag(player: Player) -> Iterator[Observation]:
    """A flag is shown on its square, and changes no other.

    Our assignment's text asks for no more. Without an assignment, it must also be taken back.
    """
    if not (found := flag_of(player.subject)):
        yield Lacks(NO_FLAGS)
        return
    yield from player.attempt("a flag is set on a mine", flag_game.on_mines, wrong_mark, _drew)
    if not found.can_lose:
        yield from player.attempt("one is set on a safe square", on_safe_squares, wrong_mark)
    yield from player.watch(player.right_games(), wrong_mark)
    if not (player.assignment.is_set or found.can_lose):
        yield from on_open_squares(player)
        yield from _taking_back(player)


@check("unflag", games=FLAG, only_assigned=FLAG, points=0)
def unflag(player: Player) -> Iterator[Observation]:
    """A flag can be taken back, and leaves nothing behind."""
    if flag_of(player.subject):
        yield from _taking_back(player)
    else:
        yield Lacks(NO_FLAGS)


def wrong_mark(turn: Turn) -> Fault | None:
    """A move that marks a square, or takes a mark back, changes that square alone."""
    game, square, effect = turn.game, turn.square, turn.due.effect
    if turn.due.rule not in (Rule.FLAG, Rule.MARKS_MINE) or effect is Effect.ANYTHING:
        return None
    if not turn.goes_on:
        return turn.stop_of(Rule.FLAG, Rule.MARKS_MINE)
    if not game.drew:
        was_readable = game.was.drew or not game.was.action
        return turn.unseen(turn.due.rule) if was_readable and effect is not Effect.NOTHING else None
    is_right = {
        Effect.FLAGS: square in game.view and square not in game.opened,
        Effect.UNFLAGS: square not in game.view,
        Effect.NOTHING: game.shows(square) == game.was.view.get(square, game.shows(square)),
    }
    if not is_right[effect]:
        return Fault(effect.value, visible(game.shows(square)), square)
    for other in sorted(game.differing - {square} - (turn.deal.mines - turn.before.flags)):
        now, was = map(game.dialect.count_in, (game.view.get(other), game.was.view.get(other)))
        if now is None or now != was:
            return Fault(visible(game.was.shows(other)), visible(game.shows(other)), other)
    return None


def on_open_squares(player: Player) -> Iterator[Observation]:
    situation = "a flag changes no open square"
    return player.attempt(situation, flag_game.on_open_squares, wrong_mark)


def _taking_back(player: Player) -> Iterator[Observation]:
    assert player.dialect.flag
    if not player.dialect.flag.undo:
        yield _it_stays(player)
    for script in (flag_game.passing_flags, flag_game.the_last_flag):
        yield from player.attempt("a flag is taken back", script, wrong_mark)
    passing = (Verb.FLAG, Verb.UNFLAG)
    yield from as_without(player, "a flag that is taken back", flag_game.open_after_flags, passing)


def _it_stays(player: Player) -> Observation:
    """Not finding a way proves nothing, unless it has no word that we did not understand."""
    dealt = player.deal()
    square = dealt.position.mines()[0]
    again = dealt.start.flag(square).flag(square)
    if not again.is_broken and (again.is_over or may_lift_a_flag(player.subject)):
        raise Undetermined("a second flag leaves the first, and no way to take it back was found")
    actual = f"{visible(again.shows(square))}, and it takes no other move that could lift it"
    return broke(again.failure(Effect.UNFLAGS.value, actual, square, dealt.mines))


@check("counter", games=FLAG, only_assigned=FLAG, points=0)
def counter(player: Player) -> Iterator[Observation]:
    """It says how many mines are left, and each flag leaves one fewer."""
    if flag_of(player.subject):
        yield from player.attempt("each flag leaves one mine fewer", _three_flags, _wrong_count)
    else:
        yield Lacks(NO_FLAGS)


def _three_flags(position: Position) -> list[Action]:
    mines = position.mines()[:3]
    return [*flagging(mines), Action(Verb.UNFLAG, mines[-1])]


def _wrong_count(turn: Turn) -> Fault | None:
    if not turn.goes_on or (turn.is_first and turn.game is not turn.deal.start):
        return None
    text, flags = "\n".join(turn.game.said), len(turn.after.flags)
    left = str(len(turn.deal.mines) - flags)
    said = list(map("".join, re.findall(MINES_LEFT, text, re.IGNORECASE)))[-1:]
    if said != [left] and (said or flags or turn.game.dialect.is_assigned):
        actual = f"it says {said[0]}" if said else "it does not say"
        return Fault(f'"there are {left} mines left"', actual)
    for number in re.findall(FLAGS_SET, text, re.IGNORECASE):
        if int(number) != flags:
            return Fault(f"it counts {flags} flags", f"it says {number}")
    return None
