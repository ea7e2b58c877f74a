"""How many mines a program should lay, and boards on which it did."""

import re
from collections.abc import Iterator
from itertools import islice
from math import ceil
from typing import NamedTuple

from minekit.classroom.player.deals import Deal, Mines, deal, glimpse
from minekit.classroom.player.learning import learn
from minekit.classroom.player.subject import Subject, fact
from minekit.classroom.player.sweeping import first_move
from minekit.classroom.reading.text import messages_in, says
from minekit.classroom.reading.words import MINES, SHARE
from minekit.classroom.results.verdicts import Undetermined

STATED = re.compile(
    rf"(?i)(?<![\d-])(\d+) (?:hidden )?{MINES}\b|\b{MINES}(?: \w+)? ?[:=] ?(\d+)\b(?! ?[-%])"
)
FEWEST_COUNTED, MOST_COUNTED = 8, 40


class Promise(NamedTuple):
    mines: int
    source: str  # such as ", as was typed"


@fact
def mines_on(subject: Subject, board: int) -> Mines | None:
    """None if the board could not be read."""
    if learn(subject).is_fixed and (seen := glimpse(subject, board)):
        return seen
    dealt = deal(subject, board)
    return dealt.mines if dealt and is_whole(subject, dealt) else None


def is_whole(subject: Subject, dealt: Deal) -> bool:
    """If every mine of the assignment has been found, the squares that crash it are safe."""
    has_them_all = subject.is_a_guess_game and len(dealt.mines) == subject.assignment.mines
    return dealt.is_whole or has_them_all


def counted(subject: Subject, wanted: int) -> dict[int, Mines]:
    """The mines of so many boards, by the number of the board."""
    found: dict[int, Mines] = {}
    for board in range(3 * wanted):
        if (mines := mines_on(subject, board)) is not None:
            found[board] = mines
        if len(found) == wanted or (found and subject.runner.is_short_of_time):
            break
    if not found:
        raise Undetermined("on every board, some square could not be told from a mine")
    if not any(found.values()):
        raise Undetermined("no square could be shown to be a mine")
    return found


def is_one_board(subject: Subject) -> bool:
    """A protected first move may shift a few mines, and dense boards share many by chance."""
    first, *others = counted(subject, FEWEST_COUNTED).values()
    density = len(first) / len(learn(subject).drawing.squares)
    shared = len(first) * (0.6 + 0.4 * density)
    return len(others) > 3 and all(len(mines & first) > shared for mines in others)


def boards_to_see_a_clash(subject: Subject) -> int:
    """If mines could fall on each other, so many boards would show it 999 times in 1,000."""
    mines = max(map(len, counted(subject, FEWEST_COUNTED).values()))
    pairs = mines * max(1, mines - 1) / 2
    boards = ceil(7 * len(learn(subject).drawing.squares) / pairs)
    return min(max(boards, FEWEST_COUNTED), MOST_COUNTED)


def promise_on(subject: Subject, board: int) -> Promise | None:
    """Other figures stand beside the word too, so one that is near no count is passed over."""
    if subject.is_a_guess_game:
        return Promise(subject.assignment.mines, "")
    dialect, boards = learn(subject), counted(subject, FEWEST_COUNTED)
    most, typed = max(map(len, boards.values())), []
    for line in dialect.set_up:
        if line.word.isdecimal() and not says(SHARE, line.prompt or ""):
            number = int(line.word)
            is_for_mines = says(rf"\b{MINES}\b", line.prompt or "") and number > 4
            if is_for_mines or (number == most and number not in dialect.drawing.size):
                typed.append(number)
    if typed:
        return Promise(min(typed, key=lambda number: abs(number - most)), ", as was typed")
    start, found = first_move(subject, board), len(mines_on(subject, board) or ())
    steps = start.step.since()[len(dialect.set_up) :] if start else []
    text = "\n".join(line for step in steps for line in messages_in(step.text))
    stated = [int(a or b) for a, b in STATED.findall(text)]
    near = [n for n in stated if n == found or (n > 4 and most / 1.5 <= n <= most * 1.5)]
    return Promise(min(near, key=lambda n: abs(n - found)), ", as it states") if near else None


@fact
def full_count(subject: Subject) -> int:
    """Of a board that is short of no mine."""
    boards = counted(subject, FEWEST_COUNTED)
    promise = promise_on(subject, min(boards))
    if promise and subject.is_a_guess_game:
        return promise.mines
    return max(promise.mines if promise else 0, *map(len, boards.values()))


@fact
def _lays_a_full_board(subject: Subject) -> bool:
    full = full_count(subject)
    counts = {len(mines) for mines in counted(subject, FEWEST_COUNTED).values()}
    if len(counts) == 1 or full in counts:
        return full in counts
    return any(len(mines_on(subject, board) or ()) == full for board in range(MOST_COUNTED))


def full_deals(subject: Subject, wanted: int) -> Iterator[Deal]:
    """Boards that a sound game can be won on. One that is short of mines is mine-count's fault."""
    found = False
    for dealt in islice(_full_deals(subject), wanted):
        found = True
        yield dealt
    if not found:
        raise Undetermined("no board was found that can be cleared without opening a mine")


def _full_deals(subject: Subject) -> Iterator[Deal]:
    full = full_count(subject) if _lays_a_full_board(subject) else None
    is_fixed = learn(subject).is_fixed
    for board in range(MOST_COUNTED):
        if is_fixed and full not in (None, len(mines_on(subject, board) or ())):
            continue
        dealt = deal(subject, board)
        if not dealt or not dealt.mines or full not in (None, len(dealt.mines)):
            continue
        if is_whole(subject, dealt) and len(dealt.safe()) > 2 and not dealt.floods_a_mine:
            yield dealt


def full_deal(subject: Subject) -> Deal:
    return next(full_deals(subject, 1))
