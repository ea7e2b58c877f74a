"""A student's own lines, typed into both programs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, product

from minekit.classroom.comparing.acts import START, Act
from minekit.classroom.comparing.stands import InGame, Stand, Stands, at_the_start
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.moves import asks_for
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.rules.position import Position
from minekit.classroom.rules.terms import Action, Verb
from minekit.model import Square


def own_game(left: Subject, right: Subject, lines: list[str]) -> Iterator[tuple[Act, Stands]]:
    """Where their boards differ, the second gets a square of the same kind as the first."""
    one, other = _dealt(at_the_start(left)), _dealt(at_the_start(right))
    yield START, (one, other)
    twins: dict[Square, Square] = {}
    while lines and one.step.waits and other.step.waits:
        if not one.moves:
            twins = _twins(one.position, other.position)
        action, count = _move_in(one, lines)
        if action and twins:
            twin = action._replace(square=twins[action.square])
            theirs = _lines_for(other, twin)[-count:]
            one, other = _typing(one, lines[:count], action), _typing(other, theirs, twin)
        else:
            count = 1
            one, other = _typing(one, lines[:1]), _typing(other, lines[:1])
        yield START._replace(title=f'"{"|".join(lines[:count])}"', rule=None), (one, other)
        lines = lines[count:]


def _typing(stand: Stand, lines: list[str], action: Action | None = None) -> Stand:
    step = stand.step.type(*lines)
    if not isinstance(stand, InGame) or stand.game.is_at_its_end:
        return _dealt(stand.at(step))
    if action:
        return stand.after(stand.game.after(step, action), action)
    game = stand.game.after(step)
    after = stand.after(game, Action(Verb.HINT, (0, 0)))
    return replace(after, square=None if game.drew else stand.square)


def _dealt(stand: Stand) -> Stand:
    """Add its mines, if a game begins here."""
    if asks_for(stand.step, learn(stand.subject).first[:1]) and (dealt := stand.deal()):
        return stand.in_a_game(dealt)
    return stand


def _twins(left: Position | None, right: Position | None) -> dict[Square, Square]:
    if not left or not right or left.layout[:2] != right.layout[:2]:
        return {}
    return dict(zip(_by_kind(left), _by_kind(right), strict=True))


def _by_kind(position: Position) -> list[Square]:
    layout = position.layout
    return sorted(layout.squares, key=lambda s: (s not in layout.mines, not layout.count(s)))


def _move_in(stand: Stand, lines: list[str]) -> tuple[Action | None, int]:
    """Give the move that these lines begin with, and how many lines it takes."""
    dialect = learn(stand.subject)
    if asks_for(stand.step, [line for line in dialect.first + dialect.open if line.axes]):
        for verb, square in product((Verb.OPEN, Verb.FLAG), dialect.drawing.squares):
            wanted = _lines_for(stand, Action(verb, square))
            if wanted and _bare(wanted) == _bare(lines[: len(wanted)]):
                return Action(verb, square), len(wanted)
    return None, 0


def _bare(lines: list[str]) -> str:
    return "\n".join(lines).replace(" ", "").lower()


def _lines_for(stand: Stand, action: Action) -> list[str]:
    """Give the lines of the move, from the first that names the square."""
    dialect = learn(stand.subject)
    move = dialect.move_for(action.verb)
    if action.verb is Verb.OPEN and not asks_for(stand.step, move):
        move = dialect.first
    lines = dropwhile(lambda line: not line.axes, move)
    return [line.fill(dialect.numbering.pair(action.square)) for line in lines]
