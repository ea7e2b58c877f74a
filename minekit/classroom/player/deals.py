"""Games whose mines are known."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import partial

from minekit.classroom.player.failures import Seen
from minekit.classroom.player.game import Game, new_game
from minekit.classroom.player.hints import hinted, mines_shown
from minekit.classroom.player.learning import learn
from minekit.classroom.player.subject import Subject, fact
from minekit.classroom.player.sweeping import (
    begun,
    counts_in,
    first_move,
    first_sweeps,
    mine_signs,
    sign_of,
    sweep,
)
from minekit.classroom.reading.drawing import View
from minekit.classroom.results.verdicts import Undetermined, Unrepeatable
from minekit.model import Layout, Square

Mines = frozenset[Square]


@dataclass(frozen=True)
class Deal:
    start: Game  # after a first move or, where no seed fixes the boards, after a hint
    layout: Layout
    moves: list[Game] = field(default_factory=list)  # that were made to read it
    counts: dict[Square, int] = field(default_factory=dict)  # as it shows them
    unsure: Mines = frozenset()  # squares that crashed it, or showed nothing that could be read

    @property
    def mines(self) -> Mines:
        return self.layout.mines

    @property
    def wrong_digits(self) -> list[Square]:
        return [s for s, count in sorted(self.counts.items()) if count != self.layout.count(s)]

    @property
    def is_whole(self) -> bool:
        """Right digits show that the squares which could not be read are safe."""
        return not self.unsure or not self.wrong_digits

    @property
    def floods_a_mine(self) -> bool:
        """Then it cannot be cleared as a sound board is, and that is a fault of digits or flood."""
        safe = [game for game in self.moves if game.square not in self.mines and not game.is_over]
        return any(self.mines & game.opened for game in safe)

    def safe(self, game: Game | None = None) -> list[Square]:
        """The covered safe squares, plainest first: inside the edge, and with no flood."""
        layout, view = self.layout, (game or self.start).view
        covered = [square for square in layout.safe if square not in view]
        return sorted(covered, key=lambda s: (len(layout.around(s)) < 8, not layout.count(s)))

    def mine(self) -> Square:
        """One inside the edge, if there is one."""
        return max(sorted(self.mines), key=lambda square: len(self.layout.around(square)))

    def failure(
        self, game: Game, expected: str, actual: str = "", square: Square | None = None
    ) -> Seen | Undetermined:
        return game.failure(expected, actual, square, self.mines)


def deal(subject: Subject, board: int) -> Deal | None:
    """Where no seed fixes the boards, each call gives a new deal, which can be played once."""
    dialect = learn(subject)
    if dialect.is_fixed:
        return _replayed(subject, board)
    if not (dialect.hint and dialect.hint.symbol):
        raise Unrepeatable
    return by_hint(hinted(subject, dialect, board))


def by_hint(game: Game | None) -> Deal | None:
    if not game or game.is_over or not (mines := mines_shown(game)):
        return None
    return Deal(game, Layout(*game.drawing.size, mines))


def read_deal(subject: Subject, board: int) -> Deal | None:
    """A deal whose safe squares have been opened."""
    dealt = deal(subject, board)
    if not dealt or dealt.start.dialect.is_fixed:
        return dealt
    squares = dealt.safe()
    moves = sweep(dealt.start, subject.dice(board).sample(squares, len(squares)))
    return replace(dealt, moves=moves, counts=counts_in(dealt.start, moves))


@fact
def _replayed(subject: Subject, board: int) -> Deal | None:
    """Its digits prove it. If they do not, it is read again with care."""
    if not (start := first_move(subject, board)):
        return None
    dealt = read(subject, start, start.drawing.squares, glimpse(subject, board))
    return carefully(subject, board) if dealt.wrong_digits else dealt


@fact
def carefully(subject: Subject, board: int) -> Deal | None:
    return read_carefully(subject, new_game(subject, learn(subject), board), board)


def read_carefully(subject: Subject, game: Game, board: int) -> Deal | None:
    """No square is taken as safe for being open, since a false zero may have flooded it."""
    start = begun(subject, game, board, alone=True)
    if not start:
        return None
    believed = frozenset() if mine_signs(subject) else glimpse(subject, board)
    return read(subject, start, start.drawing.squares, believed, each=True)


def read(
    subject: Subject,
    start: Game,
    squares: Collection[Square],
    believed: Mines = frozenset(),
    each: bool = False,
) -> Deal:
    """Open these squares, but for the mines that are believed."""
    moves = sweep(start, [square for square in squares if square not in believed], each)
    signs = mine_signs(subject)
    mines = believed | {game.square for game in moves if sign_of(game) in signs}
    counts = {s: count for s, count in counts_in(start, moves).items() if s not in mines}
    unsure = frozenset(game.square for game in moves) - mines - counts.keys()
    if 2 * len(mines) > len(start.drawing.squares):  # a flood that wins may end as a mine does
        unsure |= mines
    return Deal(start, Layout(*start.drawing.size, mines), moves, counts, unsure)


# ---- Seeing all the mines at once ----


@fact
def glimpse(subject: Subject, board: int) -> Mines:
    """The mines as a hint or a lost game draws them, if such boards have proved true."""
    way = _trusted_way(subject)
    return way(board) if way else frozenset()


@fact
def _trusted_way(subject: Subject) -> Callable[[int], Mines] | None:
    """It must agree with play on every board that was swept."""
    hint, signs = learn(subject).hint, mine_signs(subject)
    truths, symbols = {}, set()
    for board, (_, moves) in first_sweeps(subject).items():
        losses = [game for game in moves if sign_of(game) in signs]
        truths[board] = frozenset(game.square for game in losses)
        for game in losses[:1]:
            shown = max(_views_in(game), key=lambda v: len(truths[board] & v.keys()), default={})
            symbols |= {shown[square] for square in truths[board] & shown.keys()}
    ways: list[Callable[[int], Mines]] = [partial(_on_a_loss, subject, symbols)]
    if hint and hint.symbol:
        ways.insert(0, partial(_on_a_hint, subject))
        if not signs:  # no mine ever loses, so only the digits can speak against the hint
            return ways[0]
    for way in ways:
        if any(truths.values()) and all(way(board) == truths[board] for board in truths):
            return way
    return None


def _on_a_hint(subject: Subject, board: int) -> Mines:
    game = hinted(subject, learn(subject), board)
    return mines_shown(game) if game else frozenset()


def _on_a_loss(subject: Subject, symbols: set[str], board: int) -> Mines:
    if not (game := first_move(subject, board)):
        return frozenset()
    for square in game.drawing.squares:
        if not game.is_over and square not in game.view:
            game = game.open(square)
    if sign_of(game) not in mine_signs(subject):
        return frozenset()
    found = [frozenset(s for s in view if view[s] in symbols) for view in _views_in(game)]
    return max(found, key=len, default=frozenset())


def _views_in(game: Game) -> list[View]:
    """The last boards, and the first, where a program may print a map of its mines."""
    steps = game.step.since()[: len(game.dialect.set_up) + 1] + game.steps
    return [view for step in steps for view in game.drawing.views_in(step.text)]
