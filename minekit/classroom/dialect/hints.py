"""Finding how a program gives its hint, and taking one."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import product

from minekit.classroom.dialect.dialect import Dialect, Hint
from minekit.classroom.dialect.game import Game, new_game
from minekit.classroom.dialect.moves import (
    ANY,
    Answer,
    Move,
    answers_in,
    asks_for,
    axes_of,
    can_begin,
    with_line,
)
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.reading import offers
from minekit.classroom.reading.drawing import View
from minekit.classroom.reading.text import messages_in, says
from minekit.classroom.reading.words import HINT, HINT_WORDS
from minekit.classroom.rules.game import pattern_of
from minekit.classroom.rules.terms import Action, Verb
from minekit.model import Square

SQUARES = [(1, 3), (2, 1), (3, 2), (1, 1), (2, 3), (3, 1), (1, 2)]  # for a move that a hint needs
MINE_SYMBOLS = "BM*X@bmx\N{BOMB}"
FEWEST_MINES, MOST_COMMANDS = 3, 20


def find_hint(subject: Subject, dialect: Dialect) -> Hint | None:
    """Give one that draws the mines or, failing that, one that is at least offered."""
    offered = None
    for hint, is_offered in _candidates(subject, dialect):
        if not (game := hinted(subject, replace(dialect, hint=hint), 0)):
            continue
        for view in () if game.is_over else views_of(game):
            if symbol := _mine_symbol(game, view):
                return hint._replace(symbol=symbol)
        if is_offered and not offered:
            offered = hint
            if dialect.is_assigned:  # which has said how the hint is taken
                return hint._replace(symbol=subject.assignment.symbols["mine"])
    return offered


def hinted(subject: Subject, dialect: Dialect, board: int) -> Game | None:
    """Give a new game, just after its first hint. A move that is needed first may lose."""
    for attempt in range(len(SQUARES) - 1):
        if game := take_first_hint(new_game(subject, dialect, board), attempt):
            return game
    return None


def take_first_hint(game: Game, attempt: int = 0) -> Game | None:
    hint = game.dialect.hint
    assert hint
    if hint.is_late:
        game = game.open(SQUARES[attempt + 1])
    if game.is_over:
        return None
    game = take_hint(game, SQUARES[attempt])
    return None if game.is_over and axes_of(hint.move) else game


def offers_a_hint(game: Game) -> bool:
    hint = game.dialect.hint
    return hint is not None and can_begin(hint.move, game.step)


def take_hint(game: Game, square: Square) -> Game:
    """If the hint comes only with a move, that opens the square."""
    dialect = game.dialect
    assert dialect.hint
    step = dialect.make(dialect.hint.move, game.step, square)
    is_in_a_move = can_begin(dialect.first, step) or asks_for(step, dialect.open)
    if not is_in_a_move and not offers.yes_and_no_in(step.text):  # so it is a pause
        step = step.type("")
    after = game.after(step, Action(Verb.HINT, square))
    view = dict(game.view)
    if axes_of(dialect.hint.move) and square in after.view:
        view[square] = after.view[square]
    return replace(after, view=view)


def views_of(game: Game) -> list[View]:
    """Give every board that the last move drew."""
    drawing, texts = game.drawing, [step.text for step in game.steps]
    return [view for text in texts for view in drawing.views_in(text) + drawing.views_beside(text)]


def mines_shown(game: Game) -> frozenset[Square]:
    """Give the mines on the hint that was just taken."""
    return most_of([game.dialect.mine_symbol], views_of(game))


def most_of(symbols: Collection[str], views: list[View]) -> frozenset[Square]:
    """Give the squares with these symbols, on the board that has the most of them."""
    found = [frozenset(square for square in view if view[square] in symbols) for view in views]
    return max(found, key=len, default=frozenset())


def _candidates(subject: Subject, dialect: Dialect) -> Iterator[tuple[Hint, bool]]:
    """Give each move that may bring a hint, with whether the program speaks of one there."""
    text = new_game(subject, dialect, 0).step.text_since()
    said = "\n".join(line for line in messages_in(text) if says(HINT, line))
    named = [*offers.highlighted_in(said), *offers.numbers_in(said)]
    assigned = pattern_of(subject.assignment.messages.get("hint", ""))
    commands = HINT_WORDS + offers.compared_in(subject.build.source)[:MOST_COMMANDS]
    for is_late, move in ((False, dialect.first), (True, dialect.open)):
        for index, line in enumerate(move):
            if not line.axes:
                for lines in _other_answers(move, index, named):
                    yield Hint(lines, "", is_late), says(rf"{HINT}|{assigned}", line.prompt)
            elif not is_late and not axes_of(move[:index]):
                times = range(1, 1 + sum(bool(each.axes) for each in move))
                for word, count in product(dict.fromkeys(named + commands), times):
                    yield Hint((*move[:index], *[Answer(ANY, word=word)] * count), "", False), False


def _other_answers(move: Move, index: int, named: list[str]) -> Iterator[Move]:
    """Give the move with another word in this line: up to there, and then whole."""
    line = move[index]
    for word in dict.fromkeys(answers_in((line,))[:2] or [*named, *HINT_WORDS, "2", "3"]):
        if word != line.word:
            whole = with_line(move, index, line._replace(word=word))
            if not axes_of(move[:index]):
                yield whole[: index + 1]
            yield whole


def _mine_symbol(game: Game, view: View) -> str | None:
    """Give the symbol that stands for a mine on a hint, if one stands out."""
    counts = Counter(cell for _, cell in view.items() - game.view.items())
    choices = []
    for cell, times in counts.items():
        number = game.dialect.count_in(cell)
        is_a_count = number not in (None, 9)
        # Among only two symbols, a count may be a mine: 1 for a mine and 0 for none.
        may_be = not is_a_count or (number and len(counts) <= 2)
        if may_be and FEWEST_MINES <= times < len(game.drawing.squares) / 2:
            off_by = abs(times - game.subject.assignment.mines)
            choices.append((is_a_count, cell not in MINE_SYMBOLS, off_by, cell))
    return min(choices)[-1] if choices else None
