"""Trials of what opening a square does to the board: digits and flood fill."""

from collections.abc import Iterator
from itertools import islice, product

from minekit.classroom.checks.counting import is_one_board
from minekit.classroom.player.deals import Deal, deal
from minekit.classroom.player.loop import MOST_SETBACKS, Match, play
from minekit.classroom.player.record import Record
from minekit.classroom.player.subject import Subject
from minekit.classroom.results.verdicts import Absent, NotReached
from minekit.classroom.rules.position import Position, Script, all_but_one, opening
from minekit.classroom.rules.terms import Action, Rule, Situation
from minekit.model import Square

WHOLE_BOARDS, MOST_BOARDS = 2, 60
CORNERS = 3  # floods that must be seen to reach a square by its corner alone


def _deals(subject: Subject) -> Iterator[Deal]:
    """Those whose mines are not all known will do, and so will those with none."""
    found = 0
    for board in range(MOST_BOARDS):
        if dealt := deal(subject, board):
            found += 1
            yield dealt
        elif not found and board == MOST_BOARDS // 5:
            raise NotReached("no first move was seen to open a square")


def digits(subject: Subject, record: Record) -> None:
    """A fault in one corner shows on few boards. So it deals until each corner has been opened
    with a mine on each neighbour, and each neighbour with a mine on the corner.
    """
    unread: set[tuple[Square, Square]] = set()  # each a square, and a mine
    for number, dealt in enumerate(_deals(subject)):
        if number < WHOLE_BOARDS:
            if dealt.turn.dialect.is_fixed:  # or it could be played only once
                play(record, Rule.DIGITS, dealt, _a_number)
            match = play(record, Rule.DIGITS, dealt, all_but_one, most_setbacks=MOST_SETBACKS)
            if dealt.turn.dialect.is_assigned and _shows_no_digit(record, match):
                record.spoiler = record.spoiler or Rule.DIGITS
        elif number == WHOLE_BOARDS:
            unread = _corner_pairs(dealt)
        if number >= WHOLE_BOARDS:
            if not unread or Rule.DIGITS in record.broken or is_one_board(subject):
                return
            due = {(s, mine) for s, mine in unread if mine in dealt.mines and s not in dealt.mines}
            play(record, Rule.DIGITS, dealt, _opening(due), most_setbacks=MOST_SETBACKS)
            unread -= due


def _a_number(position: Position) -> list[Action]:
    """It is tried before any zero, so that a fault of every move is not taken for the flood's."""
    return opening(position.safe()[:1])


def _shows_no_digit(record: Record, match: Match) -> bool:
    has_opened = any(turn.square in turn.game.opened for turn in match.turns)
    return Rule.DIGITS in record.broken and not has_opened


def _corner_pairs(dealt: Deal) -> set[tuple[Square, Square]]:
    layout = dealt.layout
    corners = product((0, layout.rows - 1), (0, layout.columns - 1))
    pairs = {(corner, other) for corner in corners for other in layout.around(corner)}
    return pairs | {(other, corner) for corner, other in pairs}


def _opening(pairs: set[tuple[Square, Square]]) -> Script:
    return lambda position: opening(sorted({square for square, _ in pairs}))


def _zeros(position: Position) -> list[Action]:
    return opening([square for square in position.safe() if not position.layout.count(square)])


def _island(position: Position) -> list[Action]:
    """A zero among numbers, opened after them, has nothing left to flood."""
    layout = position.layout
    for _, zero in _zeros(position):
        if all(map(layout.count, layout.around(zero))):
            return opening([*layout.around(zero), zero])
    return []


def flood(subject: Subject, record: Record) -> None:
    seen = record.seen
    for number, dealt in enumerate(islice(_deals(subject), MOST_BOARDS // 2)):
        is_enough = seen[Situation.FLOOD_ROUND_A_CORNER] >= CORNERS or not record.habits.floods
        if Rule.FLOOD in record.broken or (number >= WHOLE_BOARDS and is_enough):
            break
        play(record, Rule.FLOOD, dealt, _zeros, most_setbacks=CORNERS)
    islands = (
        dealt for dealt in islice(_deals(subject), MOST_BOARDS // 2) if _island(dealt.position)
    )
    for dealt in islice(islands, 1 if record.is_news(Rule.FLOOD) else 0):
        play(record, Rule.FLOOD, dealt, _island)
    if not record.habits.floods and seen[Situation.LONE_ZERO] and record.is_news(Rule.FLOOD):
        raise Absent(f"each of {seen[Situation.LONE_ZERO]} zeros opened only itself")
