"""Opening every square of a board by replaying it, and what each outcome means."""

import re
from collections import Counter
from collections.abc import Iterable

from minekit.classroom.dialect.failures import breakdown
from minekit.classroom.dialect.game import Game, new_game
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.moves import can_begin
from minekit.classroom.dialect.subject import Subject, fact
from minekit.classroom.reading.text import says
from minekit.classroom.rules.game import Effect, pattern_of
from minekit.classroom.rules.terms import Rule
from minekit.model import Layout, Square

Sweep = tuple[Game, list[Game]]  # a start, and the moves that were made from it
Signs = frozenset[str]

SIGN_BOARDS = 3
MOST_FIRST_MOVES, MOST_FLOODS = 16, 3
ENDED, STUCK = "the game ends", "nothing happens"


@fact
def first_turn(subject: Subject, board: int) -> Game:
    return new_game(subject, learn(subject), board)


@fact
def begun(subject: Subject, turn: Game, alone: bool = False) -> Game | None:
    """Give the game after a safe first move, which may lay the mines. `alone` wants no flood.

    Where the assignment offers a hint before the first move, the mines lie there already.
    """
    dialect = turn.dialect
    if turn.is_over:
        return None
    if dialect.is_assigned and dialect.hint and not dialect.hint.is_late:
        return turn
    covered = turn.covered
    squares = subject.dice(turn.step.seed).sample(covered, min(len(covered), MOST_FIRST_MOVES))
    # A flood of the whole board leaves nothing to try.
    most, tries = (1, MOST_FIRST_MOVES) if alone else (0.6 * len(covered), MOST_FLOODS)
    starts = []
    for square in squares:
        if _is_safe(game := _opened(turn, square)):
            starts.append(game)
            if len(game.changed) <= most or len(starts) == tries:
                break
    if not starts:
        return None
    return _past_the_opening(min(starts, key=lambda game: len(game.changed)), squares)


def _past_the_opening(game: Game, squares: list[Square]) -> Game:
    """A program may ask for several opening picks before it takes a flag."""
    for square in squares:
        if not game.dialect.is_assigned or can_begin(game.dialect.open, game.step):
            break
        if square not in game.view and _is_safe(after := _opened(game, square)):
            game = after
    return game


def _is_safe(game: Game) -> bool:
    """Tell whether the last move opened its square, and the game goes on."""
    return not game.is_over and game.square in game.opened


def _opened(game: Game, square: Square) -> Game:
    """A hang is too slow to play around. It is a flood's, if the program can open a number."""
    after = game.open(square)
    if not after.step.is_stuck:
        return after
    others = (game.open(other).opened for other in game.drawing.squares[1::13][:4])
    is_a_flood = game.subject.rules.must_flood and (game.opened or any(others))
    rule = Rule.FLOOD if is_a_flood else Rule.DIGITS
    raise after.failure(Effect.OPENS.value, square=square, rule=rule)


def sweep(start: Game, squares: Iterable[Square], each: bool = False) -> list[Game]:
    """Open those that no flood has shown, or `each`. When the game ends, go on from the start."""
    moves: list[Game] = []
    game = start
    seen, endings = set(start.opened), set()
    for square in squares:
        if square in seen:
            continue
        game = _opened(start if square in game.opened else game, square)
        if game.is_over:
            if not start.dialect.is_fixed:
                return [*moves, game]
            # A win ends the game too, so an ending counts once it has come straight from the start.
            if (sign_of(game), game.said) not in endings:
                game = start.open(square)
        moves.append(game)
        if game.is_over:
            endings.add((sign_of(game), game.said))
            game = start
        elif not each:
            seen |= game.opened
    return moves


def sign_of(game: Game) -> str:
    """Give what came of opening a square, in a form that all squares of its kind share."""
    if not game.is_over:
        return game.view.get(game.square, STUCK)
    if game.is_mid_move and not game.drew:
        return STUCK
    ending = f"{ENDED} on a count" if game.square in game.opened else ENDED
    said = "\n".join([breakdown(game.step) or ending, *sorted(set(game.said))])
    return re.sub(r"-?\d+|\b\w\b", "", said)


@fact
def first_sweeps(subject: Subject) -> list[Sweep]:
    """Give a start and a move on every square, for a few boards."""
    each = subject.rules.must_flood and learn(subject).is_assigned  # a flood may open the mines
    found = []
    for board in range(4 * SIGN_BOARDS):
        start = begun(subject, first_turn(subject, board), alone=each)
        if start and len(moves := sweep(start, start.drawing.squares, each)) > 1:
            found.append((start, moves))
        if len(found) == SIGN_BOARDS:
            break
    return found


@fact
def mine_signs(subject: Subject) -> Signs:
    """Most endings mean a mine, but one move can win, and a mine may crash. The digits decide."""
    dialect, boards, seen = learn(subject), [], Counter[str]()
    for start, moves in first_sweeps(subject):
        counts = counts_in(start, moves)
        boards.append(({game.square: sign_of(game) for game in moves}, counts))
        seen.update(sign_of(game) for game in moves if game.square not in counts)
    signs = list(dict(seen.most_common()))
    endings = [sign for sign in signs if sign.startswith(ENDED)]
    lost = pattern_of(subject.assignment.messages["lost"] if dialect.is_assigned else "")

    def error(mine: Signs) -> int:
        total = 0
        for board, counts in boards:
            mines = frozenset(square for square in board if board[square] in mine)
            layout = Layout(*dialect.drawing.size, mines)
            total += sum(abs(count - layout.count(square)) for square, count in counts.items())
        return total

    def with_more(mine: Signs, others: Iterable[str], gain: int) -> Signs:
        """Add each sign with which the digits fit better, by more than this factor."""
        for sign in others:
            if gain * error(mine | {sign}) < error(mine):
                mine |= {sign}
        return mine

    stated = frozenset(sign for sign in endings if says(lost, sign))
    if losses := stated or with_more(frozenset(), endings, gain=1):
        odd = [sign for sign in signs if not (sign in endings or dialect.is_a_count(sign))]
        return with_more(losses, odd, gain=2)
    return with_more(frozenset(endings[:1]), signs, gain=2)  # its digits are wrong too


def counts_in(start: Game, moves: list[Game]) -> dict[Square, int]:
    """Give what each square showed when it was opened."""
    cells, count_in = dict(start.view), start.dialect.count_in
    for game in moves:
        if not game.is_over:
            cells |= game.changed
    return {s: count for s, cell in cells.items() if (count := count_in(cell)) is not None}
