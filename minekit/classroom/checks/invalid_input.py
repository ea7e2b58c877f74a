"""The check of what a program does with input that it cannot use."""

from collections.abc import Iterator
from itertools import islice

from minekit.classroom.checks.check import check
from minekit.classroom.checks.flags import on_open_squares
from minekit.classroom.dialect.failures import failure, visible
from minekit.classroom.dialect.game import Misplayed
from minekit.classroom.dialect.moves import asked, asks, make
from minekit.classroom.observations import Held, Observation
from minekit.classroom.playing.bad_lines import BAD_SQUARE, Spot, Try, spots
from minekit.classroom.playing.player import Player, broke, in_the_way
from minekit.classroom.playing.turns import LEFT_OVER, Fault, Turn
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import NONSENSE
from minekit.classroom.results.verdicts import Blocked
from minekit.classroom.rules.game import pattern_of
from minekit.classroom.rules.position import repeating_a_mine, repeating_a_square
from minekit.classroom.rules.terms import Rule
from minekit.classroom.running.hosts import State

UNREAD = (
    "the bad answer is never read, so it is met again and again. In Java, hasNextInt() and a "
    "failed nextInt() leave it there; next() or nextLine() takes it away"
)


@check("invalid-input", needs=[BAD_SQUARE], lists_all=True)
def invalid_input(player: Player) -> Iterator[Observation]:
    """Good answers are taken, and bad ones are refused, at every prompt."""
    for spot in spots(player):
        yield _at(player, spot)
    yield from islice(player.watch(player.right_games(), _not_taken), 1)
    for script in (repeating_a_square, repeating_a_mine):
        yield from player.watch(player.games(script), lambda turn: turn.stop_of(Rule.INVALID_INPUT))
    if player.assignment.is_set and player.dialect.flag and not player.dialect.flag.can_lose:
        yield from on_open_squares(player)


def _at(player: Player, spot: Spot) -> Observation:
    """All that goes wrong at one prompt is one observation."""
    tries: list[Try] = []
    for found in spot.tries:
        if not found:
            never = Blocked(Rule.DIGITS, f'it never waits at "{spot.prompt}"')
            return in_the_way(never, f"{spot.situation} at {spot.prompt}")
        tries.append(_with_a_good_answer(player, found))
        if found.step.hangs:
            break
    if not (wrong := [each for each in tries if each.wrong]):
        return Held(spot.situation, tries[-1].step)
    first, lines = wrong[0], ", ".join(dict.fromkeys(visible(each.bad) for each in wrong))
    cause = UNREAD if first.step.state is State.ENDLESS and first.bad == NONSENSE else ""
    seen = failure(first.step, f'at "{spot.prompt}", it refuses {lines}', first.wrong, cause=cause)
    if NONSENSE not in first.bad:  # a number is bad only as it is read
        seen = Misplayed(seen.evidence, seen.step)
    return broke(seen, read_at=first.before)


def _with_a_good_answer(player: Player, found: Try) -> Try:
    """The assignment's prompt is asked again, so a good answer must then do what it would have."""
    if found.wrong or not asks(found.step, asked(found.before)):
        return found
    dialect = player.dialect
    if not (dialect.is_assigned and dialect.is_fixed):
        return found
    for lines in found.good:
        usual, end = make(lines, found.before, found.pair), make(lines, found.step, found.pair)
        looks = [(each.state, asked(each), dialect.view_in([each])) for each in (usual, end)]
        if looks[0] != looks[1] and usual.waits:
            return found._replace(step=end, wrong="after that, a good answer no longer works")
    return found


def _not_taken(turn: Turn) -> Fault | None:
    """A line that is left over from one answer is taken for the next, or brings a complaint."""
    if turn.stop or not turn.game.dialect.is_assigned:
        return turn.stop_of(Rule.INVALID_INPUT)
    complaint = pattern_of(turn.game.subject.assignment.messages.get("invalid", ""))
    for step in turn.game.steps:
        if says(complaint, step.text):
            expected = f'"{step.typed}" is taken without a complaint'
            return Fault(expected, "it complains", cause=LEFT_OVER, step=step)
    return None
