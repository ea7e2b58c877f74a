"""Finding the move that flags a mine, and the one that takes a flag back."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from minekit.classroom.dialect.dialect import Dialect, Flag
from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.hints import hinted, mines_shown
from minekit.classroom.dialect.moves import (
    ANY,
    Answer,
    Move,
    action_words,
    answers_in,
    as_asked,
    asked,
    asks,
    can_begin,
    is_like_nonsense,
    make,
    rest_at,
    with_line,
)
from minekit.classroom.dialect.search import joints, vocabulary
from minekit.classroom.dialect.setting_up import MOST_HANGS
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.dialect.telling import is_one_move, told_moves
from minekit.classroom.reading.offers import menu_in, numbers_in, yes_and_no_in
from minekit.classroom.reading.text import messages_in
from minekit.classroom.reading.words import FLAG_WORDS, UNFLAG_WORDS
from minekit.classroom.results.verdicts import Unrepeatable
from minekit.classroom.rules.terms import Action, Verb
from minekit.classroom.running.steps import Step
from minekit.model import Square

MOST_WAYS_OUT = 20

# Each call gives a game, a covered mine and a covered safe square.
Targets = Callable[[], tuple[Game, Square, Square]]


def learn_flag(subject: Subject, dialect: Dialect, moves: list[Game]) -> Flag | None:
    """Give the move that sets a flag, with any that lifts it. `moves` were made in the dialect."""
    flag = None if subject.told.flag else dialect.flag
    if flag and flag.can_lose:
        return flag  # nothing is left to learn
    if not (targets := _targets(subject, dialect, moves)):
        return dialect.flag
    flag = flag or _find_flag(subject, dialect, targets)
    if not flag or flag.can_lose or subject.rules.flags_are_guesses:
        return flag
    return flag._replace(undo=_find_undo(subject, targets, flag))


def _targets(subject: Subject, dialect: Dialect, moves: list[Game]) -> Targets | None:
    if dialect.is_fixed:
        return _targets_among(moves)
    return partial(_targets_by_hint, subject, dialect) if dialect.mine_symbol else None


def _targets_by_hint(subject: Subject, dialect: Dialect) -> tuple[Game, Square, Square]:
    game = hinted(subject, dialect, 0)
    if not game or not (mines := mines_shown(game)):
        raise Unrepeatable
    inner_first = sorted(game.covered, key=lambda square: -len(game.drawing.around(square)))
    is_a_mine = mines.__contains__
    return game, max(inner_first, key=is_a_mine), min(inner_first, key=is_a_mine)


def _targets_among(moves: list[Game]) -> Targets | None:
    """Find a mine and a safe square in these moves. The commonest ending is a mine's."""
    # An opening pick takes no flag.
    moves = [g for g in moves if g.is_later and can_begin(g.dialect.open, g.was.step)]
    ends = [game for game in moves if game.has_ended]
    usual = Counter(game.said[-2:] for game in ends)
    # A program is likeliest to go wrong at the edge.
    ends.sort(key=lambda game: (-usual[game.said[-2:]], -len(game.drawing.around(game.square))))
    for move in (ends + moves)[:20]:
        game, mine = move.was, move.square
        covered = [square for square in game.covered if square != mine]
        for safe in covered[:: len(covered) // 6 + 1]:
            if not (after := game.open(safe)).is_over and safe in after.opened:
                return lambda: (game, mine, safe)
    return None


def _find_flag(subject: Subject, dialect: Dialect, targets: Targets) -> Flag | None:
    """A flag leaves a mine alone. On a safe square it is the same flag, or it loses."""
    hint = set(dialect.hint.move) - set(dialect.open) if dialect.hint else None
    for move in subject.until_it_hangs(_candidates(subject, dialect, targets), MOST_HANGS):
        if hint and hint <= set(move):  # which shows a mine too
            continue
        game, mine, _ = targets()
        step, view = dialect.try_out(move, game.step, mine)
        symbol = view.get(mine, "")
        is_shown = symbol and not dialect.is_a_count(symbol)
        if step.waits and (is_shown or subject.rules.flags_are_guesses):
            answered = move[: -len(rest_at(move, game.step))]  # by the hint that was taken
            move = answered + as_asked(move, game.step, dialect.numbering.pair(mine))
            if flag := _tried(game.play(move, Action(Verb.FLAG, mine)), move, symbol, targets):
                return flag
    return None


def _tried(flagged: Game, move: Move, symbol: str, targets: Targets) -> Flag | None:
    subject, is_fixed = flagged.subject, flagged.dialect.is_fixed
    if subject.told.flag and not is_one_move(flagged):
        return None
    game, _, safe = targets()
    if is_fixed and symbol and len(flagged.changed) == 1:
        if (back := _way_back(flagged, move, safe)) is None:
            return None
        move += back
    elif flagged.is_over:
        return None
    wrong = game.play(move, Action(Verb.FLAG, safe))
    if wrong.is_at_its_end:
        return Flag(move, symbol, can_lose=not wrong.is_broken)
    opens_alike = is_fixed and game.open(flagged.square).view == flagged.view
    is_a_guess = subject.rules.flags_are_guesses and not opens_alike
    if symbol and (is_a_guess or wrong.changed == {safe: symbol}):
        return Flag(move, symbol, can_lose=False)
    return None


def _way_back(flagged: Game, move: Move, safe: Square) -> Move | None:
    """Give the lines after which a move opens a square again, if flags have a mode of their own."""
    dialect, step = flagged.dialect, flagged.step

    def opens_after(lines: Move) -> bool:
        return dialect.opens(make(lines, step, (0, 0)), flagged.view, safe)

    if opens_after(()):
        return ()
    own = [line.word for line in move if not line.axes]
    words = [*yes_and_no_in(step.text)[::-1], *own, ""]
    words += vocabulary(flagged.subject, step, [])[:20] if own else []
    return next(filter(opens_after, [(Answer(asked(step), word=word),) for word in words]), None)


def _candidates(subject: Subject, dialect: Dialect, targets: Targets) -> Iterator[Move]:
    if subject.told.flag:
        yield from told_moves(subject.told.flag)
    elif dialect.is_fixed:
        yield from _variants(*targets()[:2], FLAG_WORDS)
    else:  # each try takes a new game, so only the likeliest are made
        for word in dict.fromkeys([*answers_in(dialect.open), *FLAG_WORDS]):
            yield from _with_word(dialect.open, word)


def _variants(game: Game, square: Square, usual: list[str]) -> Iterator[Move]:
    """Give the ways in which another action might be typed: like opening, but for one word."""
    subject, move = game.subject, game.dialect.open
    pair, words = game.dialect.numbering.pair(square), answers_in(move)
    for index, line in enumerate(move):
        if "{w}" in line.form:
            step = make(move[:index], game.step, pair)
            words += [*yes_and_no_in(step.text), *vocabulary(subject, step, usual)]
    words = list(dict.fromkeys(words + vocabulary(subject, game.step, usual)))
    yield from _by_the_menu(game, words)
    for word in words:
        yield from _with_word(move, word)
        if not action_words(move):
            yield from _in_a_mode(game.step, move, word)


def _by_the_menu(game: Game, words: list[str]) -> Iterator[Move]:
    """If a menu chose to open squares, go back to it and try its other choices."""
    dialect = game.dialect
    menu = dialect.first[0]
    if menu.axes or not dialect.open[0].axes or yes_and_no_in(menu.prompt):
        return
    printed = numbers_in("\n".join(messages_in(game.step.text)))
    tried = printed[-3:] + words[:MOST_WAYS_OUT]
    for word in tried:
        if asks(step := game.step.type(word), menu.prompt):
            leave = Answer(ANY, word=word)
            for choice in menu_in(step.text):
                yield (leave, menu._replace(word=choice), *_unasked(dialect.open), leave, menu)
            return


def _with_word(move: Move, word: str) -> Iterator[Move]:
    for index, line in reversed(list(enumerate(move))):
        if "{w}" in line.form and line.word not in (word, ""):
            yield (*move[:index], line._replace(word=word), *_unasked(move[index + 1 :]))
    placed = [index for index, line in enumerate(move) if line.axes]
    if word and not any("{w}" in move[index].form for index in placed):
        for before, after in joints(move[placed[0]].form):
            index = placed[0] if before else placed[-1]
            form = before + move[index].form + after
            yield with_line(move, index, move[index]._replace(form=form, word=word))


def _in_a_mode(step: Step, move: Move, word: str) -> Iterator[Move]:
    """Give the word alone, perhaps twice or with a pause, and then the square."""
    after = step.type(word)
    if after.waits and (not after.text.strip() or not is_like_nonsense(after) or move[1:]):
        line = Answer(move[0].prompt, word=word)
        for more in ((), (Answer(ANY),), (Answer(ANY, word=word),)):
            yield (line, *more, *_unasked(move))


def _unasked(lines: Move) -> Move:
    """Another action may word its prompts differently."""
    last = max((index for index, line in enumerate(lines) if line.axes), default=-1)
    return (*(line._replace(prompt=ANY) for line in lines[: last + 1]), *lines[last + 1 :])


def _find_undo(subject: Subject, targets: Targets, flag: Flag) -> Move | None:
    """Try a safe square first, where a move that also opens it does not end the game."""
    game, mine, safe = targets()
    for square in (safe, mine):
        flagged = game.play(flag.move, Action(Verb.FLAG, square))
        for move in _undoings(subject, flagged, flag.move):
            step, view = game.dialect.try_out(move, flagged.step, square)
            if step.waits and flagged.view.keys() - view.keys() == {square}:
                return move
            if step.hangs:
                return None
    return None


def _undoings(subject: Subject, flagged: Game, move: Move) -> Iterator[Move]:
    """Give the same move again, perhaps by way of a question mark or a question; or any other."""
    dialect, square = flagged.dialect, flagged.square
    yield from (move, move + move, dialect.open)
    for first in (move, dialect.open):
        step = dialect.make(first, flagged.step, square)
        if not dialect.asks_for_a_move(step):
            typed = as_asked(first, flagged.step, dialect.numbering.pair(square))
            words = [*yes_and_no_in(step.text), *vocabulary(subject, step, UNFLAG_WORDS)]
            yield from ((*typed, Answer(asked(step), word=word)) for word in words[:MOST_WAYS_OUT])
    if not dialect.is_assigned:
        yield from _variants(flagged, square, UNFLAG_WORDS)
