"""Games whose mines are known. The witnesses are a picture of the mines, play, and the digits."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple

from minekit.classroom.dialect import hints
from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.moves import numbers_typed
from minekit.classroom.dialect.subject import Subject, fact
from minekit.classroom.playing.sweeping import (
    begun,
    counts_in,
    first_sweeps,
    first_turn,
    mine_signs,
    sign_of,
    sweep,
)
from minekit.classroom.reading.drawing import View
from minekit.classroom.results.verdicts import Unrepeatable
from minekit.classroom.rules.position import Position, Squares
from minekit.model import Layout, Square

Picture = Callable[[Game], Squares]  # the mines of a game that has begun, as the program draws them


@dataclass(frozen=True, eq=False)
class Deal:
    turn: Game  # at its first move
    start: Game  # from which on its mines are known: perhaps after a first move, or a hint
    layout: Layout
    counts: dict[Square, int] = field(default_factory=dict)  # as play has shown them
    unsure: Squares = frozenset()  # squares that crashed it, or showed nothing that could be read
    is_pictured: bool = True  # the program itself has drawn these mines

    @property
    def mines(self) -> Squares:
        return self.layout.mines

    @property
    def position(self) -> Position:
        return Position(self.layout, self.start.opened - self.mines)

    @cached_property
    def misfits(self) -> int:
        """Count the digits that do not agree with the mines."""
        return sum(count != self.layout.count(square) for square, count in self.counts.items())

    @property
    def is_whole(self) -> bool:
        """The squares that could not be read are safe, if the digits or the number of mines fit."""
        return not self.unsure or self.has_them_all or bool(self.counts and not self.misfits)

    @property
    def has_them_all(self) -> bool:
        return len(self.mines) in numbers_given(self.start.subject)

    def pictured_as(self, mines: Squares) -> "Deal":
        counts = _off_the_mines(self.counts, mines)
        return Deal(self.turn, self.start, self.layout._replace(mines=mines), counts)


def _off_the_mines(counts: dict[Square, int], mines: Squares) -> dict[Square, int]:
    return {square: count for square, count in counts.items() if square not in mines}


@fact
def numbers_given(subject: Subject) -> set[int]:
    """Give the numbers, typed or assigned, that may be the number of mines."""
    typed = set(numbers_typed(learn(subject).set_up)) - set(range(5))  # but for choices of a menu
    return typed | {subject.assignment.mines} if subject.assignment.fixes("mines") else typed


def deal(subject: Subject, board: int) -> Deal | None:
    """Where no seed fixes the boards, each call gives a new deal, which can be played once."""
    dialect = learn(subject)
    if dialect.is_fixed:
        return deal_at(subject, first_turn(subject, board))
    if not dialect.mine_symbol:
        raise Unrepeatable
    return _by_its_hint(hints.hinted(subject, dialect, board))


@fact
def deal_at(subject: Subject, turn: Game) -> Deal | None:
    """A picture with an unusual number of mines may hide some, so that board is played instead."""
    if not turn.dialect.is_fixed:
        return _by_its_hint(hints.take_first_hint(turn))
    if not (start := begun(subject, turn)):
        return None
    mines = None
    if trusted := trusted_picture(subject):
        mines = trusted.picture(start)
        if len(mines) in trusted.counts:
            return Deal(turn, start, Layout(*start.drawing.size, mines))
    played = read(subject, start, sweep(start, start.drawing.squares))
    if played.mines == mines:
        return played.pictured_as(played.mines)
    if played.misfits:  # a flood may have hidden a mine
        return _square_by_square(subject, turn)
    return played


def _by_its_hint(game: Game | None) -> Deal | None:
    if not game or game.is_over or not (mines := hints.mines_shown(game)):
        return None
    return Deal(game, game, Layout(*game.drawing.size, mines))


def _square_by_square(subject: Subject, turn: Game) -> Deal:
    """Give the reading of one board, by play or by a picture, that leaves the fewest doubts."""
    start = begun(subject, turn, alone=True)
    assert start  # since a first move on this board is known to be safe
    played = read(subject, start, sweep(start, start.drawing.squares, each=True))
    shown = [mines for picture in _pictures(subject) if (mines := picture(start))]
    best = min([played, *map(played.pictured_as, shown)], key=lambda each: _doubts([each]))
    return replace(best, is_pictured=best.mines in shown)


def read(subject: Subject, start: Game, moves: list[Game]) -> Deal:
    """Give the deal that these moves from one start show."""
    signs = mine_signs(subject)
    mines = frozenset(game.square for game in moves if sign_of(game) in signs)
    counts = _off_the_mines(counts_in(start, moves), mines)
    unsure = frozenset(game.square for game in moves) - mines - counts.keys()
    if 2 * len(mines) > len(start.drawing.squares):  # its win, or a right move, looks like a loss
        unsure |= mines
    layout = Layout(*start.drawing.size, mines)
    return Deal(start.history[0], start, layout, counts, unsure, is_pictured=False)


@fact
def played_deals(subject: Subject) -> list[Deal]:
    return [read(subject, start, moves) for start, moves in first_sweeps(subject)]


def _doubts(deals: list[Deal]) -> tuple[int, int]:
    """Count the deals with a number of mines that was never given, and the digits that misfit."""
    return sum(not each.has_them_all for each in deals), sum(each.misfits for each in deals)


# ---- Seeing all the mines at once ----


class Trusted(NamedTuple):
    picture: Picture
    counts: set[int]  # the numbers of mines that it was seen to show rightly


@fact
def trusted_picture(subject: Subject) -> Trusted | None:
    """Give a hint or a lost game that agrees with play, or with which the other witnesses side."""
    if learn(subject).mine_symbol and _explains_the_digits(begun(subject, first_turn(subject, 0))):
        return Trusted(on_a_hint, numbers_given(subject))
    played = played_deals(subject)
    for picture in _pictures(subject):
        shown = [each.pictured_as(picture(each.start)) for each in played]
        counts = {len(each.mines) for each in shown}
        is_alike = all(a.mines == b.mines for a, b in zip(shown, played, strict=True))
        if min(counts, default=0) > 0 and (is_alike or _doubts(shown) < _doubts(played)):
            return Trusted(picture, counts | numbers_given(subject))
    return None


@fact
def _pictures(subject: Subject) -> list[Picture]:
    pictures: list[Picture] = [on_a_hint] if learn(subject).mine_symbol else []
    return pictures + [partial(_on_a_loss, each) for each in _symbols_of_mines(subject)]


def _explains_the_digits(start: Game | None) -> bool:
    """A sound program proves its hint in one game, where playing each square takes ten."""
    if not start or len(mines := on_a_hint(start)) not in numbers_given(start.subject):
        return False
    game, layout = start, Layout(*start.drawing.size, mines)
    for square in Position(layout, start.opened).safe_order()[:-1]:
        game = game if square in game.opened else sweep(game, [square])[0]
        if game.is_over or game.dialect.count_in(game.view.get(square)) != layout.count(square):
            return False
    return True


def on_a_hint(start: Game) -> Squares:
    """The hint may be offered only once, or come with a move, which may lose."""
    game = start if hints.offers_a_hint(start) else start.was
    for square in hints.SQUARES:
        if square not in game.view and not (hinted := hints.take_hint(game, square)).has_ended:
            return hints.mines_shown(hinted)
    return frozenset()


def _symbols_of_mines(subject: Subject) -> list[Collection[str]]:
    """Give what a lost game draws where play found mines, or as often as mines were asked for."""
    on_mines, as_often = set[str](), set[str]()
    for dealt in played_deals(subject):
        views = _views_of_a_loss(dealt.start)
        shown = max(views, key=lambda view: len(dealt.mines & view.keys()), default={})
        on_mines |= {shown[square] for square in dealt.mines & shown.keys()}
        for cell, count in Counter(shown.values()).items():
            if count in numbers_given(subject) and not dealt.start.dialect.is_a_count(cell):
                as_often.add(cell)
    return list(filter(None, (on_mines, as_often)))


def _on_a_loss(symbols: Collection[str], start: Game) -> Squares:
    return hints.most_of(symbols, _views_of_a_loss(start))


def _views_of_a_loss(start: Game) -> list[View]:
    """Give the last boards, and the first, where a program may print a map of its mines."""
    game = start
    for square in start.drawing.squares:
        if square not in game.view:
            game = sweep(game, [square])[0]
        if game.is_over:
            if sign_of(game) in mine_signs(game.subject):
                steps = [start.was.step, *start.step.since(start.was.step), *game.steps]
                return [view for step in steps for view in game.drawing.views_in(step.text)]
            game = start
    return []
