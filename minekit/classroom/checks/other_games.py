"""Holding a game of another kind, such as a second one, against the program's usual games."""

from collections.abc import Iterator
from functools import partial

from minekit.classroom.checks.endings import missed_win
from minekit.classroom.checks.flags import wrong_mark
from minekit.classroom.checks.squares import wrong_digit
from minekit.classroom.observations import Observation
from minekit.classroom.playing.deals import Deal
from minekit.classroom.playing.player import Player, seen_in
from minekit.classroom.playing.transcripts import Judge
from minekit.classroom.rules.position import Position, opening
from minekit.classroom.rules.terms import Action

SOME_DIGITS, CONTROLS = 8, 8


def as_usual(player: Player, other: Deal, when: str, cause: str) -> Iterator[Observation]:
    """Give each fault on this deal of which no usual game with as many mines has the like."""
    if not other.is_whole or other.position.safe_left <= 2:
        return
    way = player.habits.way
    judges: list[Judge] = [wrong_digit, wrong_mark, lambda turn: turn.stop]
    judges += [partial(missed_win, way)] if way else []
    game = player.play(other, partial(_to_win, player))
    for judge in judges:
        if (found := game.first_fault(judge)) and not _usual_games_have_it(player, other, judge):
            turn, fault = found
            yield seen_in(turn, fault._replace(expected=f"{when}: {fault.expected}", cause=cause))


def _usual_games_have_it(player: Player, other: Deal, judge: Judge) -> bool:
    if len(other.mines) < len(player.deal().mines):  # it is short, as usual boards may be
        return True
    games = [*player.right_games(), *player.games(partial(_to_win, player), CONTROLS)]
    return any(game.first_fault(judge) for game in games)


def _to_win(player: Player, position: Position) -> list[Action]:
    """Open some squares before the win, so that a wrong digit shows."""
    some, way = opening(position.safe_order()[::-1][1:SOME_DIGITS]), player.habits.way
    return some + (way.script(position) if way else [])
