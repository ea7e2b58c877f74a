"""A student's own lines, typed into both programs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from minekit.classroom.comparing.acts import START, Act, Stand, move_for
from minekit.classroom.comparing.differences import Pair
from minekit.classroom.dialect.game import game_at
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.moves import asks, asks_for
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.playing.deals import deal_at
from minekit.classroom.rules.position import Position
from minekit.classroom.rules.terms import Action, Verb
from minekit.model import Square


def own_game(left: Subject, right: Subject, lines: list[str]) -> Iterator[tuple[Act, Pair]]:
    """Where their boards differ, the second gets a square of the same kind as the first."""
    pair = _dealt(Stand(left, 0, left.start())), _dealt(Stand(right, 0, right.start()))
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


def _typing(stand: Stand, lines: list[str], action: Action | None) -> Stand:
    step = stand.step
    for line in lines:
        step = step.type(line)
    if not stand.game or not stand.position or (stand.game.is_at_its_end):
        return _dealt(stand.at(step))
    if action:
        return stand.after(stand.game.after(step, action), action)
    game = stand.game.after(step)
    after = stand.after(game, Action(Verb.HINT, (0, 0)))
    return replace(after, square=None if game.drew else stand.square)


def _dealt(stand: Stand) -> Stand:
    """Add its mines, if a game begins here."""
    dialect = learn(stand.subject)
    if not dialect.is_fixed or not asks(stand.step, dialect.first[0].prompt):
        return stand
    dealt = deal_at(stand.subject, game_at(stand.subject, dialect, stand.step, stand.since))
    return stand.in_a_game(dealt, stand.since) if dealt else stand


def _twins(pair: Pair) -> dict[Square, Square]:
    left, right = pair[0].position, pair[1].position
    if not left or not right or left.layout[:2] != right.layout[:2]:
        return {}
    return dict(zip(_by_kind(left), _by_kind(right), strict=True))


def _by_kind(position: Position) -> list[Square]:
    layout = position.layout
    return sorted(layout.squares, key=lambda s: (s not in layout.mines, not layout.count(s)))


def _move_in(stand: Stand, lines: list[str]) -> tuple[Action, int] | None:
    """Give the move that these lines begin with, and how many lines it takes."""
    dialect = learn(stand.subject)
    if not any(
        line.axes and asks(stand.step, line.prompt) for line in dialect.first + dialect.open
    ):
        return None
    for verb, square in product((Verb.OPEN, Verb.FLAG), dialect.drawing.squares):
        wanted = _lines_for(stand, Action(verb, square))
        if wanted and _bare(wanted) == _bare(lines[: len(wanted)]):
            return Action(verb, square), len(wanted)
    return None


def _bare(lines: list[str]) -> list[str]:
    return [line.replace(" ", "").lower() for line in lines]


def _lines_for(stand: Stand, action: Action) -> list[str]:
    """Give the lines of the move, from the first that names the square."""
    dialect, move = learn(stand.subject), move_for(stand.subject, action.verb)
    if action.verb is Verb.OPEN and not asks_for(stand.step, move):
        move = dialect.first
    first = next((index for index, line in enumerate(move) if line.axes), 0)
    return [line.fill(dialect.numbering.pair(action.square)) for line in move[first:]]
