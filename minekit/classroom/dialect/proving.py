"""Proving a dialect on squares that were not used to learn it: the corners and the whole edge."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from minekit.classroom.dialect.dialect import Dialect
from minekit.classroom.dialect.game import Found, Game, new_game
from minekit.classroom.dialect.moves import Answer, asked, can_begin
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.dialect.telling import is_one_move
from minekit.classroom.reading.drawing import digit_of
from minekit.classroom.reading.last_words import verdicts_in
from minekit.classroom.reading.numbering import ranked
from minekit.classroom.reading.offers import yes_and_no_in
from minekit.classroom.reading.text import SMALLEST, picture_in
from minekit.model import Square

FIRST_BOARD, MOST_BOARDS = 1000, 40
INNER_SQUARES = 12
FEWEST_HITS = 10
LEAD = 3  # misfits by which the right numbering must beat every other
MOST_REVISIONS = 4


def proved(subject: Subject, dialect: Dialect) -> Found | None:
    """Give the dialect if it holds. What a proof puts right must pass a new proof."""
    for revision in range(MOST_REVISIONS):
        moves = list(_moves(subject, dialect, FIRST_BOARD + revision * MOST_BOARDS))
        going_on = [game for game in moves if not game.is_over]
        seen = [(dialect.numbering.pair(game.square), game.changed) for game in going_on]
        (misfits, best), (next_misfits, _) = ranked(dialect.drawing.size[0], seen)[:2]
        hits = sum(bool(changed) for _, changed in seen) - misfits
        if aside := _aside(moves):
            dialect = replace(dialect, asides=(*dialect.asides, aside))
        elif misfits > hits / 10 or hits < FEWEST_HITS:
            return None
        elif best != dialect.numbering:
            dialect = replace(dialect, numbering=best)
        elif next_misfits >= misfits + LEAD:
            dialect = replace(dialect, zeros=zeros_in(going_on))
            is_proved = _opens_squares(moves) and _has_its_edges(moves)
            if subject.told.open or subject.told.first:
                told = [is_one_move(replace(game, dialect=dialect)) for game in going_on]
                is_proved = is_proved and told.count(False) < len(told) / 3
            return (dialect, moves) if is_proved and _ends_there(subject, dialect) else None
    return None


def _moves(subject: Subject, dialect: Dialect, first_board: int) -> Iterator[Game]:
    """It never goes back, so it works where no seed fixes the boards."""
    drawing, dice = dialect.drawing, subject.dice("proof")
    rows, columns = drawing.size
    inner = list(product(range(1, rows - 1), range(1, columns - 1)))
    edge = [square for square in drawing.squares if square not in inner]
    corners = product((0, rows - 1), (0, columns - 1))
    waiting = [*dice.sample(edge, len(edge)), *corners, *dice.choices(inner, k=INNER_SQUARES)]
    for board in range(first_board, first_board + MOST_BOARDS):
        start = new_game(subject, dialect, board)
        first = start.open(dice.choice([s for s in inner if s not in start.view] or inner))
        yield first
        for game in first.open_each(dict.fromkeys(waiting)):
            waiting.remove(game.square)
            yield game
        if not waiting:
            return


def _opens_squares(moves: list[Game]) -> bool:
    """A flag changes its square too, but it shows no count and ends no game."""
    shown = {game.view.get(game.square, "") for game in moves if not game.is_over} - {""}
    if len(shown) > 1 and any(map(digit_of, shown)):
        return True
    endings = sum(game.has_ended for game in moves)
    return 1 < endings < len(moves) / 2


def _has_its_edges(moves: list[Game]) -> bool:
    """A label or a frame that was taken for squares never changes, and never ends a game.

    A column that only the first board has is changed by every first move.
    """
    rows, columns = moves[0].drawing.size
    alive: set[Square] = set()
    for game in moves:
        alive |= game.changed.keys() if not game.is_over else {game.square}
    firsts = [set(g.changed) for g in moves if not (g.is_later or g.is_over)]
    if len(firsts) > 2:
        alive -= set.intersection(*firsts)
    down, across = {row for row, _ in alive}, {column for _, column in alive}
    return {0, rows - 1} <= down and {0, columns - 1} <= across


def _ends_there(subject: Subject, dialect: Dialect) -> bool:
    """A move just off the board must not change the picture where no square is known to be.

    Each side is tried in three games, since one flood may open all the squares that are tried.
    """
    rows, columns = dialect.drawing.size
    for place in (1, 2, 3):
        game = None
        for square in ((-1, place), (place, -1), (rows, place), (place, columns)):
            if not game or game.is_over:
                game = new_game(subject, dialect, FIRST_BOARD + place - 1).open((2, 2))
            if game.is_over:
                break
            before, game = game, game.open(square)
            if not game.is_over and game.drew and not game.changed and _redrew(before, game):
                return False
    return True


def _redrew(before: Game, after: Game) -> bool:
    old, new = picture_in(before.step.text), picture_in(after.step.text)
    return len(old) == len(new) and any(len(row.strip()) >= SMALLEST for row in {*new} - {*old})


def zeros_in(moves: list[Game]) -> tuple[str, ...]:
    """Give the commonest symbol that is no other digit: in a flood, and on the chosen square."""
    flooded = Counter(cell for game in moves for cell in game.changed.values())
    floods = [game for game in moves if len(game.changed) > 1 and game.square in game.changed]
    chosen = Counter(game.changed[game.square] for game in floods)
    zeros = [cell for cell in flooded if digit_of(cell) == 0][:1]
    for cells in (flooded, chosen):
        commonest = [cell for cell, _ in cells.most_common() if not digit_of(cell)]
        if commonest and cells[commonest[0]] > len(floods) / 2:
            zeros.append(commonest[0])
    return tuple(dict.fromkeys(zeros)) or ("0",)


def _aside(moves: list[Game]) -> Answer | None:
    """Find a question that seemed to end a game, though some answer goes on with that board."""
    ends = {asked(game.step): game for game in moves if game.is_over and game.step.waits}
    for prompt, end in ends.items():
        if not end.dialect.is_fixed or any(verdicts_in("\n".join(end.said), plainly=True)):
            continue
        for word in ("", *yes_and_no_in(end.step.text)):
            step = end.step.type(word)
            game = end.was.after(step, end.action)
            is_kept = end.was.view.items() <= game.view.items() and end.square in game.opened
            is_clean = len({cell for cell in game.changed.values() if digit_of(cell) is None}) < 2
            if can_begin(end.dialect.open, step) and is_kept and is_clean:
                return Answer(prompt, word=word)
    return None
