"""Finding the move that flags a mine, and the one that takes a flag back."""

from collections import Counter
from collections.abc import Callable, Iterator

from minekit.classroom.dialect.dialect import Dialect, Flag
from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.moves import (
    Answer,
    Move,
    as_asked,
    asked,
    asks,
    is_like_nonsense,
    make,
    way_into,
)
from minekit.classroom.dialect.search import joined, vocabulary
from minekit.classroom.dialect.setting_up import MOST_HANGS
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.dialect.telling import is_one_move, told_moves
from minekit.classroom.reading.offers import menu_in, numbers_in, yes_and_no_in
from minekit.classroom.reading.text import messages_in
from minekit.classroom.reading.words import FLAG_WORDS, UNFLAG_WORDS
from minekit.classroom.rules.terms import Action, Verb
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step
from minekit.model import Square

MOST_WAYS_OUT = 20

# Each call gives a game, a covered mine and a covered safe square.
Targets = Callable[[], tuple[Game, Square, Square]]


def targets_among(moves: list[Game]) -> Targets | None:
    """Find a mine and a safe square in these moves. The commonest ending is a mine's."""
    moves = [game for game in moves if game.before and game.before.has_begun]
    later = [g for g in moves if g.before and way_into(g.dialect.open, g.before.step) is not None]
    moves = later or moves  # an opening pick takes no flag
    ends = [game for game in moves if game.is_over and not game.is_broken]
    usual = Counter(game.said[-2:] for game in ends)
    # A program is likeliest to go wrong at the edge.
    ends.sort(key=lambda game: (-usual[game.said[-2:]], -len(game.drawing.around(game.square))))
    found = [(game.before, game.square) for game in ends]
    found += [(game.before, game.square) for game in moves]
    for game, mine in found[:20]:
        assert game
        covered = [s for s in game.drawing.squares if s not in game.view and s != mine]
        for safe in covered[:: len(covered) // 6 + 1]:
            if not (after := game.open(safe)).is_over and safe in after.opened:
                return _always(game, mine, safe)
    return None


def _always(game: Game, mine: Square, safe: Square) -> Targets:
    return lambda: (game, mine, safe)


def find_flags(subject: Subject, dialect: Dialect, targets: Targets) -> Iterator[Flag]:
    """A flag leaves a mine alone. On a safe square it is the same flag, or it loses."""
    hangs, hint = 0, set(dialect.hint.move) - set(dialect.open) if dialect.hint else None
    for move in _candidates(subject, dialect, targets):
        if hint and hint <= set(move):  # which shows a mine too
            continue
        game, mine, _ = targets()
        step = dialect.make(move, game.step, mine)
        hangs += step.state is State.HUNG
        if hangs >= MOST_HANGS:
            return
        symbol = (dialect.view_in(step.since(game.step)) or {}).get(mine, "")
        is_shown = symbol and dialect.count_in(symbol) is None
        if step.waits and (is_shown or subject.rules.flags_are_guesses):
            answered = move[: way_into(move, game.step) or 0]  # by the hint that was taken
            move = answered + as_asked(move, game.step, dialect.numbering.pair(mine))
            if flag := _tried(subject, move, symbol, game, mine, targets):
                yield flag


def _tried(
    subject: Subject, move: Move, symbol: str, game: Game, mine: Square, targets: Targets
) -> Flag | None:
    flagged = game.play(move, Action(Verb.FLAG, mine))
    if subject.told.flag and not is_one_move(flagged):
        return None
    if game.dialect.is_fixed and symbol and len(flagged.changed) == 1:
        _, _, safe = targets()
        back = _way_back(subject, flagged, move, safe)
        if back is None:
            return None
        move += back
    elif flagged.is_over:
        return None
    game, _, safe = targets()
    wrong = game.play(move, Action(Verb.FLAG, safe))
    if wrong.is_over and not wrong.is_mid_move:
        return Flag(move, symbol, can_lose=not wrong.is_broken)
    is_a_flag = symbol and wrong.changed == {safe: symbol}
    opens_alike = game.dialect.is_fixed and game.open(mine).view == flagged.view
    if is_a_flag or (subject.rules.flags_are_guesses and symbol and not opens_alike):
        return Flag(move, symbol, can_lose=False)
    return None


def _way_back(subject: Subject, flagged: Game, move: Move, safe: Square) -> Move | None:
    """Give the lines after which a move opens a square again, if flags have a mode of their own."""
    dialect, prompt = flagged.dialect, asked(flagged.step)

    def opens_after(lines: Move) -> bool:
        step = make(lines, flagged.step, (0, 0))
        view = dialect.view_in(dialect.make(dialect.open, step, safe).since(step)) or {}
        is_kept = flagged.view.items() <= view.items()
        return is_kept and dialect.count_in(view.get(safe)) is not None

    if way_into(dialect.open, flagged.step) is not None and opens_after(()):
        return ()
    own = [line.word for line in move if not line.axes]
    words = [*(yes_and_no_in(flagged.step.text) or ())[::-1], *own, ""]
    words += vocabulary(subject, flagged.step, [])[:20] if own else []
    for lines in [(), *((Answer(prompt, word=word),) for word in dict.fromkeys(words))]:
        if opens_after(lines):
            return lines
    return None


def _candidates(subject: Subject, dialect: Dialect, targets: Targets) -> Iterator[Move]:
    if subject.told.flag:
        yield from told_moves(subject.told.flag)
        return
    game, mine, _ = targets()
    if not dialect.is_fixed:  # each try takes a new game, so only the likeliest are made
        for word in dict.fromkeys([*answers_in(dialect.open), *FLAG_WORDS]):
            yield from _with_word(dialect.open, word)
        return
    yield from variants(subject, game, mine, dialect.open, FLAG_WORDS)


def answers_in(move: Move) -> list[str]:
    """Give what the prompts of this move announce for yes and no."""
    found = (yes_and_no_in(line.prompt or "") or () for line in move)
    return [form for pair in found for word in pair for form in (word.lower(), word)]


def variants(
    subject: Subject, game: Game, square: Square, move: Move, usual: list[str]
) -> Iterator[Move]:
    """Give the ways in which another action might be given: as this move, but for one word."""
    pair, words = game.dialect.numbering.pair(square), answers_in(move)
    for index, line in enumerate(move):
        if "{w}" in line.form and (step := make(move[:index], game.step, pair)).waits:
            words += [*(yes_and_no_in(step.text) or ()), *vocabulary(subject, step, usual)]
    words = list(dict.fromkeys(words + vocabulary(subject, game.step, usual)))
    yield from _by_the_menu(game, words)
    for word in words:
        yield from _with_word(move, word)
        if not any(line.word for line in move):
            yield from _in_a_mode(game.step, move, word)


def _by_the_menu(game: Game, words: list[str]) -> Iterator[Move]:
    """If a menu chose to open squares, go back to it and try its other choices."""
    dialect = game.dialect
    menu = dialect.first[0]
    if menu.axes or not dialect.open[0].axes or yes_and_no_in(menu.prompt or ""):
        return
    printed = numbers_in("\n".join(messages_in(game.step.text)))
    tried = printed[-3:] + words[:MOST_WAYS_OUT]
    ways_out = [word for word in tried if asks(game.step.type(word), menu.prompt)]
    for word in ways_out[:1]:
        leave = Answer(None, word=word)
        for choice in menu_in(game.step.type(word).text):
            yield (leave, menu._replace(word=choice), *_unasked(dialect.open), leave, menu)


def _with_word(move: Move, word: str) -> Iterator[Move]:
    for index, line in reversed(list(enumerate(move))):
        if "{w}" in line.form and line.word not in (word, ""):
            yield (*move[:index], line._replace(word=word), *_unasked(move[index + 1 :]))
    placed = [index for index, line in enumerate(move) if line.axes]
    if word and not any("{w}" in move[index].form for index in placed):
        for index in dict.fromkeys([placed[0], placed[-1]]):
            for form in joined(move[index].form):
                if index == (placed[0] if form.startswith("{w}") else placed[-1]):
                    yield (
                        *move[:index],
                        move[index]._replace(form=form, word=word),
                        *move[index + 1 :],
                    )


def _in_a_mode(step: Step, move: Move, word: str) -> Iterator[Move]:
    """Give the word alone, perhaps twice or with a pause, and then the square."""
    after = step.type(word)
    if after.waits and (not after.text.strip() or not is_like_nonsense(after) or move[1:]):
        line = Answer(move[0].prompt, word=word)
        for more in ((), (Answer(None),), (Answer(None, word=word),)):
            yield (line, *more, *_unasked(move))


def _unasked(lines: Move) -> Move:
    """Another action may word its prompts differently."""
    last = max((index for index, line in enumerate(lines) if line.axes), default=-1)
    return (*(line._replace(prompt=None) for line in lines[: last + 1]), *lines[last + 1 :])


def find_undo(subject: Subject, targets: Targets, flag: Flag) -> Move | None:
    """Try a safe square first, where a move that also opens it does not end the game."""
    game, mine, safe = targets()
    for square in (safe, mine) if game.dialect.is_fixed else ():
        flagged = game.play(flag.move, Action(Verb.FLAG, square))
        for move in _undoings(subject, flagged, flag.move) if square in flagged.changed else ():
            step = game.dialect.make(move, flagged.step, square)
            view = game.dialect.view_in(step.since(flagged.step))
            if step.waits and view is not None and flagged.view.keys() - view.keys() == {square}:
                return move
            if step.state is State.HUNG:
                return None
    return None


def _undoings(subject: Subject, flagged: Game, move: Move) -> Iterator[Move]:
    """Give the same move again, perhaps by way of a question mark or a question; or any other."""
    dialect, square = flagged.dialect, flagged.square
    yield from (move, move + move, dialect.open)
    for first in (move, dialect.open):
        step = dialect.make(first, flagged.step, square)
        if step.waits and not dialect.asks_for_a_move(step):
            typed = as_asked(first, flagged.step, dialect.numbering.pair(square))
            words = [*(yes_and_no_in(step.text) or ()), *vocabulary(subject, step, UNFLAG_WORDS)]
            yield from ((*typed, Answer(asked(step), word=word)) for word in words[:MOST_WAYS_OUT])
    if not dialect.is_assigned:
        yield from variants(subject, flagged, square, dialect.open, UNFLAG_WORDS)
