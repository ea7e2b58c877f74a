"""A student's own lines, typed into both programs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from minekit.classroom.comparing.acts import START, Act, Seat, move_for
from minekit.classroom.comparing.differences import Pair
from minekit.classroom.dialect.game import game_at
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.moves import asks
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.playing.deals import deal_at
from minekit.classroom.rules.position import Position
from minekit.classroom.rules.terms import Action, Verb
from minekit.model import Square


def own_game(left: Subject, right: Subject, lines: list[str]) -> Iterator[tuple[Act, Pair]]:
    """Where their boards differ, the second gets a square of the same kind as the first."""
    pair = _dealt(Seat(left, 0, left.start())), _dealt(Seat(right, 0, right.start()))
    yield START, pair
    twins: dict[Square, Square] = {}
    while lines and pair[0].step.waits and pair[1].step.waits:
        twins = twins if pair[0].game and pair[0].game.before else _twins(pair)
        move = _move_in(pair[0], lines) if twins else None
        if move:
            action, count = move
            twin = action._replace(square=twins[action.square])
            theirs = _lines_for(pair[1], twin)[-count:]
            pair = _typing(pair[0], lines[:count], action), _typing(pair[1], theirs, twin)
        else:
            count = 1
            pair = _typing(pair[0], lines[:1], None), _typing(pair[1], lines[:1], None)
        yield START._replace(title=f'"{"|".join(lines[:count])}"', rule=None), pair
        lines = lines[count:]


def _typing(seat: Seat, lines: list[str], action: Action | None) -> Seat:
    step = seat.step
    for line in lines:
        step = step.type(line)
    if not seat.game or not seat.position or (seat.game.is_over and not seat.game.is_mid_move):
        return _dealt(seat.at(step))
    if action:
        return seat.after(seat.game.after(step, action), action)
    game = seat.game.after(step)
    after = seat.after(game, Action(Verb.HINT, (0, 0)))
    return replace(after, square=None if game.drew else seat.square)


def _dealt(seat: Seat) -> Seat:
    """With its mines, if a game begins here."""
    dialect = learn(seat.subject)
    if not dialect.is_fixed or not asks(seat.step, dialect.first[0].prompt):
        return seat
    dealt = deal_at(seat.subject, game_at(seat.subject, dialect, seat.step, seat.since))
    return seat.in_a_game(dealt, seat.since) if dealt else seat


def _twins(pair: Pair) -> dict[Square, Square]:
    left, right = pair[0].position, pair[1].position
    if not left or not right or left.layout[:2] != right.layout[:2]:
        return {}
    return dict(zip(_by_kind(left), _by_kind(right), strict=True))


def _by_kind(position: Position) -> list[Square]:
    layout = position.layout
    return sorted(layout.squares, key=lambda s: (s not in layout.mines, not layout.count(s)))


def _move_in(seat: Seat, lines: list[str]) -> tuple[Action, int] | None:
    """The move that these lines begin with, and how many lines it takes."""
    dialect = learn(seat.subject)
    if not any(line.axes and asks(seat.step, line.prompt) for line in dialect.first + dialect.open):
        return None
    for verb, square in product((Verb.OPEN, Verb.FLAG), dialect.drawing.squares):
        wanted = _lines_for(seat, Action(verb, square))
        if wanted and _bare(wanted) == _bare(lines[: len(wanted)]):
            return Action(verb, square), len(wanted)
    return None


def _bare(lines: list[str]) -> list[str]:
    return [line.replace(" ", "").lower() for line in lines]


def _lines_for(seat: Seat, action: Action) -> list[str]:
    """From the first that names the square."""
    dialect, move = learn(seat.subject), move_for(seat.subject, action.verb)
    if action.verb is Verb.OPEN and not any(asks(seat.step, line.prompt) for line in move):
        move = dialect.first
    first = next((index for index, line in enumerate(move) if line.axes), 0)
    return [line.fill(dialect.numbering.pair(action.square)) for line in move[first:]]
