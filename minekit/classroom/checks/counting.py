"""The trial of how many mines a program lays, and the boards that are fit to be played."""

import re
from collections.abc import Iterator
from math import ceil
from statistics import mean, variance
from typing import NamedTuple

from minekit.classroom.checks.board import has_choices
from minekit.classroom.checks.set_up import mines_place, roles
from minekit.classroom.player.deals import Deal, begun_on_a_mine, checked, deal, on_a_hint
from minekit.classroom.player.game import Game
from minekit.classroom.player.hints import take_first_hint
from minekit.classroom.player.learning import learn
from minekit.classroom.player.record import Habits, Record
from minekit.classroom.player.subject import Subject, fact
from minekit.classroom.reading.text import messages_in
from minekit.classroom.reading.words import MINES
from minekit.classroom.results.verdicts import NotReached, Undetermined
from minekit.classroom.rules.terms import Rule

STATED = re.compile(
    rf"(?i)(?<![\d-])(\d+) (?:hidden )?{MINES}\b|\b{MINES}(?: \w+)? ?[:=] ?(\d+)\b(?! ?[-%])"
)
FEWEST_COUNTED, MOST_COUNTED = 8, 40
# The variance of the count, as a share of its mean. A throw for each square gives 0.7 or more, and
# mines that fall on each other about 0.1.
STEADY, BY_CHANCE = 0.2, 0.35
CLASH = (
    "a mine can fall on a square that has one already, and is then counted though it is lost. "
    "Such a board may also be won too soon, or never"
)
VANISHES = "a mine under the first move is taken away, and is not laid anywhere else"


class Promise(NamedTuple):
    mines: int
    source: str  # such as ", as was typed"


@fact
def counted_deal(subject: Subject, board: int) -> Deal | None:
    """None if the board could not be read. Unless seeds fix the boards, it cannot be played."""
    dealt = deal(subject, board)
    return dealt if dealt and dealt.is_whole else None


def counted(subject: Subject, wanted: int = FEWEST_COUNTED) -> list[Deal]:
    found: list[Deal] = []
    for board in range(3 * wanted):
        if dealt := counted_deal(subject, board):
            found.append(dealt)
        if len(found) == wanted:
            return found
        if board == FEWEST_COUNTED and not found:
            break
    raise NotReached("on most boards, some square could not be told from a mine")


def is_one_board(subject: Subject) -> bool:
    """A protected first move may shift a few mines, and dense boards share many by chance."""
    first, *others = [dealt.mines for dealt in counted(subject)]
    density = len(first) / len(learn(subject).drawing.squares)
    return all(len(mines & first) > len(first) * (0.6 + 0.4 * density) for mines in others)


def enough_boards(subject: Subject) -> list[Deal]:
    """If mines could fall on each other, these would show it 999 times in 1,000."""
    mines = max(len(dealt.mines) for dealt in counted(subject))
    if not mines or is_one_board(subject):
        return counted(subject)
    boards = ceil(7 * len(learn(subject).drawing.squares) / (mines * max(1, mines - 1) / 2))
    return counted(subject, min(max(boards, FEWEST_COUNTED), MOST_COUNTED))


def mine_count(subject: Subject, record: Record) -> None:
    if (place := mines_place(subject)) is not None:
        record.habits.promised_count = int(learn(subject).set_up[place].word[:2])
    deals = enough_boards(subject)
    promises = {dealt: _promise_on(subject, dealt) for dealt in deals}
    for role in roles(subject) if all(promises.values()) else ():
        if role.place == mines_place(subject):
            promises |= dict.fromkeys(role.deals, Promise(role.number, ", as was typed"))
    for dealt, promise in promises.items():
        if promise and promise.mines != len(dealt.mines):
            with record.trying(Rule.MINE_COUNT):
                _expect_so_many(record, dealt, promise, deals)
            if Rule.MINE_COUNT in record.broken:
                return
    counts, promise = {len(dealt.mines) for dealt in deals}, promises[deals[0]]
    if promise and counts == {promise.mines}:
        _expect_none_to_vanish(subject, deals[0], promise)
    if counts == {0}:
        raise NotReached("no square could be shown to be a mine")
    if len(counts) == 1:
        said = (
            f"{min(counts)} mines on each of {len(deals)} boards{promise.source if promise else ''}"
        )
    elif all(promises.values()):
        said = f"each of {len(deals)} boards has the mines that it should"
    else:
        said = _with_no_number_given(subject, record)
    record.said[Rule.MINE_COUNT] = said


def _expect_so_many(record: Record, dealt: Deal, promise: Promise, deals: list[Deal]) -> None:
    """The board is played square by square first, since a picture of it may hide a mine."""
    played, counts = checked(dealt.turn.subject, dealt), {len(each.mines) for each in deals}
    if len(played.mines) == promise.mines:
        return
    record.habits.promised_count = promise.mines
    record.habits.full_count = promise.mines if promise.mines in counts else None
    may_hide_some = played.misfits and (len(played.start.view) > 1 or not played.mines)
    if not played.is_whole or may_hide_some:
        raise NotReached("a board seems short of mines, but a flood or a crash may hide some")
    cause = CLASH if max(counts) == promise.mines > len(played.mines) >= promise.mines / 2 else ""
    expected, actual = f"{promise.mines} mines{promise.source}", str(len(played.mines))
    raise showing(played).failure(expected, actual, None, played.mines, cause=cause)


def _expect_none_to_vanish(subject: Subject, dealt: Deal, promise: Promise) -> None:
    moved = begun_on_a_mine(subject, dealt)
    if moved and not (moved.unsure or moved.misfits) and len(moved.mines) == promise.mines - 1:
        expected, actual = f"{promise.mines} mines{promise.source}", str(len(moved.mines))
        raise showing(moved).failure(expected, actual, None, moved.mines, cause=VANISHES)


def _with_no_number_given(subject: Subject, record: Record) -> str:
    """Mines that fall on each other leave a board a few short, and never over."""
    deals = counted(subject, MOST_COUNTED)
    counts = [len(dealt.mines) for dealt in deals]
    spread, most = variance(counts) / mean(counts), max(counts)
    if spread > BY_CHANCE:
        return f"it varies the mines on purpose, from {min(counts)} to {most}"
    record.habits.promised_count = record.habits.full_count = most
    lost = most**2 / (2 * len(learn(subject).drawing.squares))
    if spread < STEADY and most - mean(counts) <= 1.5 * lost + 0.3:
        for dealt in sorted(deals, key=lambda each: len(each.mines)):
            if len(dealt.mines) < most:
                _expect_so_many(record, dealt, Promise(most, ", as on other boards"), deals)
        return f"{most} mines on each of {len(deals)} boards"
    raise Undetermined(
        f"its boards have {min(counts)} to {most} mines; stating the number would settle "
        "whether that is on purpose"
    )


def showing(dealt: Deal) -> Game:
    """A dialogue that shows where the mines are, as far as the program ever does."""
    start = dealt.start
    if not start.dialect.is_fixed:
        return start
    if start.dialect.hint and on_a_hint(start) == dealt.mines:
        return take_first_hint(dealt.turn) or start
    return start.open(dealt.position.mines()[0]) if dealt.mines else start


def _promise_on(subject: Subject, dealt: Deal) -> Promise | None:
    """Other figures stand beside the word too, so one that is near no count is passed over."""
    dialect, assignment = learn(subject), subject.assignment
    if (place := mines_place(subject)) is not None:
        return Promise(int(dialect.set_up[place].word[:2]), ", as was typed")
    if assignment.fixes("mines") and not has_choices(dialect):
        return Promise(assignment.mines, "")
    most, found = max(len(each.mines) for each in counted(subject)), len(dealt.mines)
    steps = dealt.start.step.since()[len(dialect.set_up) :]
    text = "\n".join(line for step in steps for line in messages_in(step.text))
    stated = [int(a or b) for a, b in STATED.findall(text)]
    near = [n for n in stated if n == found or (n > 4 and most / 1.5 <= n <= most * 1.5)]
    if near:
        return Promise(min(near, key=lambda n: abs(n - found)), ", as it states")
    if assignment.fixes("mines") and most != assignment.mines:
        raise Undetermined(f"it laid {most} mines, but --start can make other choices for it")
    return Promise(assignment.mines, "") if assignment.fixes("mines") else None


def fit_deals(subject: Subject, habits: Habits) -> Iterator[Deal]:
    """Boards that a sound game can be won on. One that is short of mines is mine-count's fault."""
    misses = 0
    for board in range(MOST_COUNTED):
        dealt = deal(subject, board)
        if not (dealt and dealt.mines and dealt.is_whole and dealt.position.safe_left > 2):
            misses += 1
        elif habits.full_count in (None, len(dealt.mines)):
            yield dealt
        if misses == FEWEST_COUNTED == board + 1:
            return


def fit_deal(subject: Subject, habits: Habits) -> Deal:
    if dealt := next(fit_deals(subject, habits), None):
        return dealt
    raise NotReached("no board was found whose mines are all known")


def short_deals(subject: Subject, habits: Habits) -> Iterator[Deal]:
    """Of a program whose other boards have all their mines."""
    if not habits.full_count:
        return
    for board in range(MOST_COUNTED):
        dealt = deal(subject, board)
        if dealt and dealt.is_whole and 0 < len(dealt.mines) < habits.full_count:
            yield dealt
