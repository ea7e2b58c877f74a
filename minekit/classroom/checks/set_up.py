"""The checks of the flag assignment's two prompts: for the size, and for the mines."""

from collections.abc import Iterator
from contextlib import suppress

from minekit.classroom.checks.check import FLAG, check
from minekit.classroom.checks.counting import wrong_deal
from minekit.classroom.checks.other_games import as_usual
from minekit.classroom.checks.placement import FALSE_ALARM
from minekit.classroom.dialect.failures import Seen, breakdown, failure
from minekit.classroom.dialect.moves import asked, asks
from minekit.classroom.observations import Held, Observation
from minekit.classroom.playing.numbers import (
    larger_deals,
    mines_place,
    roles,
    size_at,
    size_places,
    typed_with,
)
from minekit.classroom.playing.player import Player, broke
from minekit.classroom.playing.trust import size_text
from minekit.classroom.results.verdicts import Blocked, Failed, Undetermined
from minekit.classroom.rules.terms import Rule

LARGER, LARGER_BOARDS = 4, 8  # rows more than the smallest board has, and how many are dealt
FIXED_SIZE = "the smallest board is right, so its size may be written into the code as a number"
FIXED_MINES = "a game with the fewest mines is right, so that number may be written into the code"


@check("size-prompt", games=FLAG, only_assigned=FLAG, lists_all=True)
def size_prompt(player: Player) -> Iterator[Observation]:
    """It asks for the size, keeps to the assignment's range, and plays on a larger board too."""
    subject, size = player.subject, player.dialect.drawing.size
    (low, high), start = player.assignment.spans["rows"], typed_with(subject)
    if low == high:
        due, actual = size_text(player.assignment.size), size_text(size)
        yield Held(due, start) if actual == due else broke(failure(start, due, actual))
        return
    if size_at(start) != size:
        raise Blocked(Rule.DIGITS, "the size could not be read off its first board")
    if not (places := size_places(subject)):
        raise _sets_nothing(player, f"it asks for a size from {low} to {high}", "the size")
    for number in (low, high, low - 1, high + 1):
        step, is_allowed = typed_with(subject, places, number), low <= number <= high
        drawn = size_at(step) if len(step.lines) == len(player.dialect.set_up) else None
        if breakdown(step) or (drawn == (number, number)) != is_allowed:
            expected = f"a board of {number} by {number}" if is_allowed else f"{number} is refused"
            yield broke(failure(step, expected, size_text(drawn) if drawn else "there is none"))
        yield Held(_range_text(low, high), step)
    yield from _on_a_larger_board(player, min(low + LARGER, high))


def _on_a_larger_board(player: Player, side: int) -> Iterator[Observation]:
    """The other checks play on the smallest, which hides a size that is written into the code."""
    if not (deals := larger_deals(player.subject, side, LARGER_BOARDS)):
        return
    when, mines = f"on a board of {side} by {side}", set().union(*(each.mines for each in deals))
    for axis, lines in enumerate(("rows", "columns")):
        few = player.dialect.drawing.size[axis]
        if (few / side) ** len(mines) < FALSE_ALARM and all(mine[axis] < few for mine in mines):
            actual = f"on {len(deals)} boards, all lay in the first {few} {lines}"
            yield wrong_deal(deals[0], f"{when}, a mine can lie anywhere", actual, cause=FIXED_SIZE)
    yield from as_usual(player, deals[0], when, FIXED_SIZE)


@check("mines-prompt", games=FLAG, only_assigned=FLAG, lists_all=True)
def mines_prompt(player: Player) -> Iterator[Observation]:
    """It asks for the mines, keeps to the assignment's range, and plays with more mines too."""
    subject, (low, high) = player.subject, player.assignment.spans["mines"]
    start, place = typed_with(subject), mines_place(subject)
    if low == high:
        yield Held(f"the assignment has {low} mines, so it need not ask", start)
        return
    others = [role.place for role in roles(subject) if not role.sets_the_size]
    if not (places := others[-1:] if place is None else [place]):
        raise _sets_nothing(player, f"it asks for {low} to {high} mines", "the mines")
    for number in (low, high, low - 1, high + 1):
        step = typed_with(subject, places, number)
        is_taken, is_allowed = asks(step, asked(start)), low <= number <= high
        is_stated = str(number) in step.text or player.dialect.is_assigned
        if is_taken and not is_allowed and not is_stated:
            raise Undetermined(f"it goes on after {number} mines, perhaps with another number")
        if breakdown(step) or is_taken != is_allowed:
            expected = f"{number} is {'taken' if is_allowed else 'refused'}"
            yield broke(failure(step, expected, "it is not"))
        yield Held(_range_text(low, high), step)
    yield from _with_more_mines(player)


def _with_more_mines(player: Player) -> Iterator[Observation]:
    """A board without the number that was typed is left to `mine-count`."""
    for role in roles(player.subject):
        deals = [each for each in role.deals if len(each.mines) == role.number]
        if deals and player.dialect.is_assigned:
            with suppress(Failed, Blocked):  # a fault that keeps any game from being played
                yield from as_usual(player, deals[0], f"with {role.number} mines", FIXED_MINES)


def _sets_nothing(player: Player, expected: str, what: str) -> Seen:
    actual = f"no larger number that was typed for it changes {what}"
    return failure(typed_with(player.subject), expected, actual)


def _range_text(low: int, high: int) -> str:
    return f"{low} and {high} are taken, and {low - 1} and {high + 1} are not"
