"""The check `digits`. It deals until each square has been a mine with its neighbours read."""

from collections.abc import Iterator
from itertools import chain

from boardgame import Square
from minekit.classroom.evidence import visible
from minekit.classroom.guess.checks.hint import if_played_with_a_bad_hint
from minekit.classroom.guess.deals import Deal, Guess, deal, guesses
from minekit.classroom.guess.game import Outcome
from minekit.classroom.guess.learning import opening
from minekit.classroom.guess.stories import outcome_of, sweep
from minekit.classroom.lab import Lab, check
from minekit.classroom.reading.drawing import digit_of
from minekit.classroom.results.verdicts import Failed, Undetermined

WHOLE_BOARDS = 4  # read square by square, since a faulty digit may count a mine that is far away
MOST_BOARDS, MOST_NEW_PROCESSES = 120, 25
EMPTY = " ._-oO\u00b7\u25a1"  # which may stand for a zero

Pair = tuple[Square, Square]  # a mine, and a safe square beside it


@check("digits", "Every safe square shows the right digit.", excuse=if_played_with_a_bad_hint)
def digits(lab: Lab) -> str:
    drawing = opening(lab).drawing
    unread = {(mine, square) for mine in drawing.squares for square in drawing.around(mine)}
    read, boards, doubts = 0, set[int](), []
    for board, dealt, guess in chain(_guesses(lab, unread), _beside_guessed_mines(lab)):
        try:
            if _is_right(lab, dealt, guess):
                unread -= {
                    (s, guess.square) for s in drawing.around(guess.square) if s in dealt.mined
                }
                read, boards = read + 1, boards | {board}
        except Undetermined as doubt:
            doubts.append(doubt)
            if len(doubts) > len(drawing.squares):
                break
    if doubts or 2 * read < len(drawing.squares):
        raise doubts[0] if doubts else Undetermined("its games end before enough squares are seen")
    covered = len(drawing.squares) - len({mine for mine, _ in unread})
    how_many = "every square" if not unread else f"{covered} of the squares"
    return f"{read} digits on {len(boards)} boards were right, all around a mine on {how_many}"


def _guesses(lab: Lab, unread: set[Pair]) -> Iterator[tuple[int, Deal, Guess]]:
    for board in range(MOST_BOARDS if lab.stage.repeats else MOST_NEW_PROCESSES):
        if board < WHOLE_BOARDS:
            dealt, guessed = sweep(lab, board)
        elif not unread or lab.stage.is_short_of_time:
            return
        else:
            dealt = deal(lab, board)
            wanted = {square for mine, square in unread if mine in dealt.mined} - dealt.mined
            guessed = list(guesses(lab, dealt.game, [(s, False) for s in sorted(wanted)]))
        if not dealt.mined:
            raise Undetermined("no mine could be found on its boards")
        yield from ((board, dealt, guess) for guess in guessed)


def _beside_guessed_mines(lab: Lab) -> Iterator[tuple[int, Deal, Guess]]:
    """A program that counts by what it displays may overlook a mine once that is shown."""
    dealt = deal(lab, 0)
    game, shown = dealt.game, sorted(dealt.mined)[: min(3, len(dealt.mined) - 1)]
    for mine in shown:
        game = game.move(mine, True) if game.goes_on else game
    beside = {square for mine in shown for square in game.drawing.around(mine)} - dealt.mined
    for guess in guesses(lab, game, [(square, False) for square in sorted(beside) if game.goes_on]):
        if not guess.after.goes_on:
            return  # which may be another check's fault
        yield 0, Deal(game, dealt.mined), guess


def _is_right(lab: Lab, dealt: Deal, guess: Guess) -> bool:
    """False if there was no digit to see. The shortest dialogue is a failure's evidence."""
    try:
        return _judge(lab, dealt, guess)
    except Failed:
        if lab.stage.repeats and guess.before is not dealt.game:
            _judge(
                lab, dealt, Guess(guess.square, dealt.game, dealt.game.move(guess.square, False))
            )
        raise


def _judge(lab: Lab, dealt: Deal, guess: Guess) -> bool:
    square, game, count = guess.square, guess.after, dealt.digit(guess.square)
    outcome = outcome_of(lab, guess)
    if outcome in (Outcome.WON, Outcome.BOTH):
        return False
    if outcome is Outcome.ENDED:
        raise Undetermined(f"after a right guess at {game.name(square)}, {outcome.value}")
    if outcome is not Outcome.GOES_ON:
        raise dealt.failure(game, visible(str(count)), "", square)
    if not game.drew:
        raise Undetermined(f"no board could be read after the guess at {game.name(square)}")
    cell = game.shows(square)
    if square in game.view and (digit_of(cell) == count or (count == 0 and cell in EMPTY)):
        return True
    if not cell.isascii() and digit_of(cell) is None and square in game.view:
        raise Undetermined(f"its symbol {visible(cell)} is no digit that can be read")
    raise dealt.failure(game, visible(str(count)), visible(cell), square)
