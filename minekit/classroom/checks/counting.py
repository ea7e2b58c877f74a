"""The check of how many mines a program lays."""

import re
from collections.abc import Iterator
from math import ceil
from statistics import mean, variance
from typing import Any, NamedTuple

from minekit.classroom.checks.check import check
from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.hints import take_first_hint
from minekit.classroom.observations import Held, Observation
from minekit.classroom.playing.deals import Deal, on_a_hint, read
from minekit.classroom.playing.numbers import mines_place, roles
from minekit.classroom.playing.player import Player, broke, in_the_way
from minekit.classroom.playing.sweeping import sweep
from minekit.classroom.playing.trust import (
    FEWEST_BOARDS,
    counted,
    has_choices,
    is_one_board,
    numbers_of_mines,
)
from minekit.classroom.reading.text import messages_in
from minekit.classroom.reading.words import MINES
from minekit.classroom.results.verdicts import Blocked, Undetermined
from minekit.classroom.rules.terms import Rule

STATED = re.compile(
    rf"(?i)(?<![\d-])(\d+) (?:hidden )?{MINES}\b|\b{MINES}(?: \w+)? ?[:=] ?(\d+)\b(?! ?[-%])"
)
MOST_BOARDS = 40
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
    source: str = ""  # such as ", as was typed"


@check("mine-count")
def mine_count(player: Player) -> Iterator[Observation]:
    """Each board has the right number of mines."""
    deals = _enough_boards(player)
    promises = [_promise_on(player, dealt) for dealt in deals]
    for dealt, promise in zip(deals, promises, strict=True):
        if promise:
            yield from _so_many(player, dealt, promise)
    if not (promise := promises[0]) or not all(promises):
        yield from _with_no_number_given(player, deals)
        return
    for role in roles(player.subject):
        for dealt in role.deals if role.place == mines_place(player.subject) else ():
            yield from _so_many(player, dealt, Promise(role.number, ", as was typed"))
    yield from _after_a_first_move_on_a_mine(deals[0], promise)
    yield Held(f"{promise.mines} mines on each of {len(deals)} boards{promise.source}")


def _enough_boards(player: Player) -> list[Deal]:
    """If mines could fall on each other, these would show it 999 times in 1,000."""
    deals = counted(player.subject)
    mines = max(numbers_of_mines(player.subject))
    if mines < 2 or is_one_board(player.subject):
        return deals
    boards = ceil(7 * len(player.dialect.drawing.squares) / (mines * (mines - 1) / 2))
    return counted(player.subject, min(max(boards, FEWEST_BOARDS), MOST_BOARDS))


def _so_many(player: Player, dealt: Deal, promise: Promise) -> Iterator[Observation]:
    found = len(dealt.mines)
    if found == promise.mines:
        return
    doubts = len(dealt.start.view) > 1, dealt.misfits  # a flood that goes wrong may open mines
    may_hide_some = all(doubts) and not dealt.is_pictured if found else any(doubts)
    if not dealt.is_whole or may_hide_some or _floods_a_mine(dealt):
        by = Rule.DIGITS if found else Rule.LOSE
        yield in_the_way(Blocked(by, "a board seems short of mines, but some may be hidden"))
        return
    most = max(numbers_of_mines(player.subject))
    cause = CLASH if most == promise.mines > found >= promise.mines / 2 else ""
    yield _wrong_number(dealt, promise, cause)


def _floods_a_mine(dealt: Deal) -> bool:
    """Tell whether a square that a flood opened loses when it is opened by itself."""
    if dealt.is_pictured:
        return False
    turn, start = dealt.turn, dealt.start
    moves = sweep(start, start.drawing.squares, each=True)
    moves += sweep(turn, sorted(start.opened), each=True)
    return bool(read(start.subject, start, moves).mines - dealt.mines)


def _wrong_number(dealt: Deal, promise: Promise, cause: str) -> Observation:
    expected, actual = f"{promise.mines} mines{promise.source}", str(len(dealt.mines))
    return wrong_deal(dealt, expected, actual, cause=cause)


def _after_a_first_move_on_a_mine(dealt: Deal, promise: Promise) -> Iterator[Observation]:
    """A program that forgives such a move must lay that mine somewhere else."""
    if dealt.turn is dealt.start or not dealt.mines:
        return
    start = dealt.turn.open(dealt.position.mines()[0])
    if not start.is_over and start.square in start.opened:
        moved = read(start.subject, start, sweep(start, start.drawing.squares, each=True))
        if not (moved.unsure or moved.misfits) and len(moved.mines) == promise.mines - 1:
            yield _wrong_number(moved, promise, VANISHES)


def _with_no_number_given(player: Player, deals: list[Deal]) -> Iterator[Observation]:
    """Mines that fall on each other leave a board a few short, and never over."""
    if len(set(numbers_of_mines(player.subject, len(deals)))) > 1:
        deals = counted(player.subject, MOST_BOARDS)
    counts = numbers_of_mines(player.subject, len(deals))
    spread, most = variance(counts) / max(mean(counts), 1), max(counts)
    lost = most**2 / (2 * len(player.dialect.drawing.squares))
    if spread > BY_CHANCE:
        yield Held(f"it varies the mines on purpose, from {min(counts)} to {most}")
    elif most and spread < STEADY and most - mean(counts) <= 1.5 * lost + 0.3:
        for dealt in sorted(deals, key=lambda each: len(each.mines)):
            yield from _so_many(player, dealt, Promise(most, ", as on other boards"))
        yield Held(f"{most} mines on each of {len(deals)} boards")
    else:
        raise Undetermined(
            f"its boards have {min(counts)} to {most} mines; stating the number would settle "
            "whether that is on purpose"
        )


def _promise_on(player: Player, dealt: Deal) -> Promise | None:
    """Other figures stand beside the word too, so one that is near no count is passed over."""
    subject, set_up, assignment = player.subject, player.dialect.set_up, player.assignment
    if (place := mines_place(subject)) is not None:
        return Promise(int(set_up[place].word[:2]), ", as was typed")
    if assignment.fixes("mines") and not has_choices(subject):
        return Promise(assignment.mines)
    most, found = max(numbers_of_mines(subject)), len(dealt.mines)
    text = "\n".join(step.text for step in dealt.start.step.since()[len(set_up) :])
    stated = [int(a + b) for a, b in STATED.findall("\n".join(messages_in(text)))]
    if near := [n for n in stated if n == found or (n > 4 and most / 1.5 <= n <= most * 1.5)]:
        return Promise(min(near, key=lambda n: abs(n - found)), ", as it states")
    if not assignment.fixes("mines"):
        return None
    if most != assignment.mines:
        raise Undetermined(f"it laid {most} mines, but --start can make other choices for it")
    return Promise(assignment.mines)


def wrong_deal(dealt: Deal, expected: str, actual: str, **more: Any) -> Observation:
    """Its evidence has a map of the mines, unless `more` gives other boards."""
    game = _showing(dealt)
    more.setdefault("boards", {"mines": game.map_of(dealt.mines)} if dealt.mines else {})
    return broke(game.failure(expected, actual, **more))._replace(is_in_the_deal=True)


def _showing(dealt: Deal) -> Game:
    """Give a dialogue that shows where the mines are, as far as the program ever does."""
    start = dealt.start
    if not start.dialect.is_fixed:
        return start
    if start.dialect.hint and on_a_hint(start) == dealt.mines:
        return take_first_hint(dealt.turn) or start
    return start.open(dealt.position.mines()[0]) if dealt.mines else start
