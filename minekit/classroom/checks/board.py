"""The checks that there is a board, and that it has the right size."""

from collections.abc import Iterator

from minekit.classroom.checks.check import GUESS, check
from minekit.classroom.dialect.failures import Seen, breakdown, failure
from minekit.classroom.dialect.setting_up import likeliest_way
from minekit.classroom.observations import Held, Observation
from minekit.classroom.playing.numbers import size_at
from minekit.classroom.playing.player import Player, broke
from minekit.classroom.playing.sweeping import first_turn
from minekit.classroom.playing.trust import has_choices, size_text
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.results.verdicts import Failed, Undetermined
from minekit.classroom.rules.terms import Rule

BOARDS = 12


@check("starts")
def starts(player: Player) -> Iterator[Observation]:
    """It compiles, starts and reaches a board."""
    last = likeliest_way(player.subject)
    try:
        dialect = player.dialect
    except (Failed, Undetermined) as obstacle:
        is_ours = isinstance(obstacle, Seen) and obstacle.rule is Rule.STARTS
        if is_ours or not (last.waits and find_drawing(last.text)):
            raise
    else:
        for board in range(BOARDS if dialect.is_assigned and dialect.is_fixed else 0):
            if breakdown(last := first_turn(player.subject, board).step):
                yield broke(failure(last, "a board, wherever its mines fall"))
    yield Held("it reaches a board", last)


@check("board-size", games=GUESS)
def board_size(player: Player) -> Iterator[Observation]:
    """The board has the assignment's rows and columns."""
    due = player.assignment.size
    try:
        game = first_turn(player.subject, 0)
    except Failed:  # no move can be made on it, but it may be drawn
        last = likeliest_way(player.subject)
        if size_at(last) != due:
            raise
        yield Held(size_text(due), last)
        return
    actual = size_text(game.drawing.size)
    if game.drawing.size == due:
        yield Held(actual, game.step)
    elif has_choices(player.subject):
        raise Undetermined(f"it drew {actual}, but --start can make other choices for it")
    else:
        yield broke(game.failure(size_text(due), actual))
