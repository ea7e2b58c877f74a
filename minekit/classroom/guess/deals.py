"""Games whose mines are known: from the hint where that is true, and otherwise by replaying."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from boardgame import Square
from minekit.classroom.guess.game import Game, Outcome
from minekit.classroom.guess.learning import Peek, first_move, peek, peek_again, way_to_a_hint
from minekit.classroom.lab import Lab, fact
from minekit.classroom.reading.drawing import digit_of
from minekit.classroom.results.verdicts import Failed, Undetermined, Unrepeatable

Mined = frozenset[Square]
Move = tuple[Square, bool]
STOPS = (Outcome.LOST, Outcome.ENDED)
TRIED_HINTS = 2  # boards on which the hint is held against play, before it is trusted
MOST_DEALS = 20


class Deal(NamedTuple):
    game: Game  # at its first move
    mined: Mined

    def digit(self, square: Square) -> int:
        return sum(other in self.mined for other in self.game.drawing.around(square))

    def safe(self) -> list[Square]:
        """The covered safe squares, plainest first: inside the edge, and with no flood fill."""
        drawing = self.game.drawing
        covered = [s for s in drawing.squares if s not in self.mined and s not in self.game.view]
        return sorted(covered, key=lambda s: (len(drawing.around(s)) < 8, not self.digit(s)))

    def mine(self) -> Square:
        return max(sorted(self.mined), key=lambda square: len(self.game.drawing.around(square)))

    def failure(
        self, game: Game, expected: str, actual: str = "", square: Square | None = None
    ) -> Failed | Undetermined:
        return game.failure(expected, actual, square, self.mined)


class Guess(NamedTuple):
    square: Square
    before: Game
    after: Game  # the same, if a flood had opened the square already


def guesses(lab: Lab, start: Game, moves: Iterable[Move]) -> Iterator[Guess]:
    """Make each move. Whenever the game stops, go on from the start of the same board."""
    game = start
    for square, is_mine in moves:
        is_open = not is_mine and digit_of(game.view.get(square, "")) is not None
        is_open |= not is_mine and square in game.view and game.view[square] in " ._"
        before, game = game, game if is_open else game.move(square, is_mine)
        yield Guess(square, before, game)
        if not game.goes_on:
            if not lab.stage.repeats:
                return
            game = start


def deal(lab: Lab, board: int) -> Deal:
    """No hint is taken in it, unless that is the only way to know its mines."""
    if lab.stage.repeats:
        return Deal(first_move(lab, board), mines_of(lab, board))
    if (found := peek(lab, board)) and found.mined and found.game.goes_on:
        return Deal(found.game, found.mined)
    raise Unrepeatable


def usual_deals(lab: Lab) -> Iterator[Deal]:
    """Boards with the right number of mines or, if it lays none such, any."""
    for wanted in (lab.assignment.mines, None):
        for board in range(MOST_DEALS):
            if (dealt := deal(lab, board)).mined and wanted in (None, len(dealt.mined)):
                yield dealt
    raise Undetermined("no mine could be found on its boards")


def usual_deal(lab: Lab) -> Deal:
    return next(usual_deals(lab))


@fact
def hint_on(lab: Lab, board: int) -> Peek | None:
    return peek(lab, board)


@fact
def mines_of(lab: Lab, board: int) -> Mined:
    hinted = hint_on(lab, board)
    if not lab.stage.repeats:
        if hinted and hinted.mined:
            return hinted.mined
        raise Unrepeatable
    is_trusted = board >= TRIED_HINTS and hint_is_true(lab)
    return _settled(lab, first_move(lab, board), hinted, is_trusted)


@fact
def hint_is_true(lab: Lab) -> bool:
    hints = [hint_on(lab, board) for board in range(TRIED_HINTS)]
    return all(hint and hint.mined == mines_of(lab, board) for board, hint in enumerate(hints))


def mined_among(lab: Lab, board: int, squares: set[Square]) -> set[Square]:
    """As mines_of, but with no hint to go by, only these squares are tried."""
    if not lab.stage.repeats or hint_is_true(lab) or not _loses_on_a_mine(lab):
        return squares & mines_of(lab, board)
    return set(_by_play(lab, first_move(lab, board), frozenset(), sorted(squares)))


def deal_after(lab: Lab, ending: Game) -> Deal:
    """The game that follows a yes to the replay question. Its mines may not be known."""
    hinted = peek_again(lab, ending) if way_to_a_hint(lab) else None
    if not lab.stage.repeats:
        if not hinted:
            raise Undetermined("the mines of its second game are not known")
        return Deal(hinted.game, hinted.mined)
    game = ending.replay()
    return Deal(game, _settled(lab, game, hinted, False) if game.goes_on else frozenset())


def _settled(lab: Lab, start: Game, hinted: Peek | None, is_trusted: bool) -> Mined:
    believed, squares = hinted.mined if hinted else frozenset(), start.drawing.squares
    if is_trusted and len(believed) == lab.assignment.mines:
        return believed
    if not believed and not _loses_on_a_mine(lab):
        believed = frozenset(squares)  # then only calling a safe square a mine tells anything
    mined = _by_play(lab, start, believed, squares)
    return mined if len(mined) < len(squares) else frozenset()


@fact
def _loses_on_a_mine(lab: Lab) -> bool:
    start = first_move(lab, 0)
    return bool(_by_play(lab, start, frozenset(), start.drawing.squares))


def _by_play(lab: Lab, start: Game, believed: Mined, squares: list[Square]) -> Mined:
    """A belief about a square is wrong if acting on it loses, and the opposite does not."""
    stopped = set()
    for is_mine in (False, True):
        moves = [(square, is_mine) for square in squares if (square in believed) == is_mine]
        for square, before, after in guesses(lab, start, moves):
            if after.outcome is Outcome.ENDED and before is not start:  # it may have been a win
                after = start.move(square, is_mine)
            if after.outcome in STOPS:
                stopped.add(square)
    if believed or len(stopped) != lab.assignment.mines:  # otherwise there is no room for doubt
        stopped = {s for s in stopped if start.move(s, s not in believed).outcome not in STOPS}
    return believed ^ stopped
