"""The trial of what a program does with input that it cannot use."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from minekit.classroom.checks.counting import fit_deal
from minekit.classroom.checks.outcomes import lost_game
from minekit.classroom.player.deals import Deal, from_there
from minekit.classroom.player.dialect import Dialect
from minekit.classroom.player.endings import sayings, unusual
from minekit.classroom.player.failures import breakdown, failure, visible
from minekit.classroom.player.game import Game
from minekit.classroom.player.learning import learn
from minekit.classroom.player.loop import Match
from minekit.classroom.player.moves import Answer, Move, asked, asks, make, way_into
from minekit.classroom.player.record import Record
from minekit.classroom.player.setting_up import begin, likeliest_way, set_up_of
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.numbering import Pair
from minekit.classroom.reading.offers import numbers_in, yes_and_no_in
from minekit.classroom.reading.text import messages_in, says
from minekit.classroom.reading.words import HINT, NONSENSE, NOT_NEEDED, QUIT
from minekit.classroom.results.verdicts import NotReached, Undetermined
from minekit.classroom.rules.position import flag_the_mines
from minekit.classroom.rules.terms import Outcome, Rule, Situation
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step

BOARD = 500  # past those that other trials use
UNREAD = (
    "the bad answer is never read, so it is met again and again. In Java, hasNextInt() and a "
    "failed nextInt() leave it there; next() or nextLine() takes it away"
)


class Spot(NamedTuple):
    """Where in a game a bad line is typed."""

    move: Move
    is_first: bool = False


def invalid_input(subject: Subject, record: Record) -> None:
    for situation, trial in _trials(subject, record):
        if record.is_news(Rule.INVALID_INPUT):
            with record.trying(Rule.INVALID_INPUT):
                trial()
                record.seen[situation] += 1


def _trials(subject: Subject, record: Record) -> Iterator[tuple[Situation, Callable[[], None]]]:
    set_up = known_set_up(subject)
    for index, line in enumerate(set_up):
        for bad in _bad_answers(subject, line):
            yield Situation.BAD_SET_UP, partial(_at_the_set_up, subject, record, index, bad)
    dialect = learn(subject)
    if not set_up:
        record.waived.add(Situation.BAD_SET_UP)
    # A game often reads its first move in code of its own.
    moves = {Spot(dialect.open): Situation.BAD_SQUARE}
    moves[Spot(dialect.first, is_first=dialect.is_fixed)] = Situation.BAD_SQUARE
    if dialect.flag:
        moves[Spot(dialect.flag.move)] = Situation.BAD_FLAG
    for spot, situation in moves.items():
        for index, line in enumerate(spot.move):
            for kind in range(len(_bad_squares(dialect, line, (2, 2))) if line.axes else 0):
                yield situation, partial(_as_a_square, subject, record, spot, index, kind)
            is_a_word = line.word and not line.axes and situation is Situation.BAD_SQUARE
            for bad in _bad_answers(subject, line) if is_a_word else ():
                yield Situation.BAD_ANSWER, partial(_as_a_word, subject, record, spot, index, bad)
    for bad in _bad_answers(subject, Answer("(y/n)")):
        yield Situation.BAD_ANSWER, partial(_at_the_end, subject, record, bad)


def known_set_up(subject: Subject) -> Move:
    """Where the program was not understood, the lines that lead to its board are still known."""
    with suppress(Undetermined):
        return learn(subject).set_up
    last = likeliest_way(subject)
    return set_up_of(last) if last.waits else ()


def _bad_answers(subject: Subject, line: Answer) -> list[str]:
    is_a_question = subject.rules.must_ask_again and yes_and_no_in(line.prompt or "")
    return [NONSENSE, "", "9"] if is_a_question else [NONSENSE, ""]


def _expect_no_crash(step: Step, bad: str, game: Game | None = None) -> None:
    """With a `game`, the line is bad only if its numbering was rightly understood."""
    if breakdown(step):
        cause = UNREAD if step.state is State.FLOODED and bad == NONSENSE else ""
        if game and numbers_in(bad) and NONSENSE not in bad:
            raise game.failure(f"{visible(bad)} is refused")
        raise failure(step, f"{visible(bad)} is refused", cause=cause)


def _expect_it_to_ask_again(record: Record, before: Step, bad: str, following: Move) -> None:
    """It may complain in any words, but may not go on to the lines that follow a good answer."""
    step = before
    for _ in range(2):  # a second time too, which an if in the place of a while lets through
        step = step.type(bad)
        _expect_no_crash(step, bad)
        if not step.waits or any(asks(step, line.prompt) for line in following):
            actual = "it goes on" if step.waits else "it exits"
            raise failure(step, f"after {visible(bad)}, the question is asked again", actual)
        record.refusals.append((step, step))


def _expect_no_trace(dialect: Dialect, before: Step, refused: Step, good: Move, pair: Pair) -> None:
    """The assignment's prompt is asked again, so a good answer must then do what it would have."""
    if not dialect.is_assigned or not dialect.is_fixed or not asks(refused, asked(before)):
        return
    ends = [make(good, step, pair) for step in (before, refused)]
    looks = [(end.state, asked(end), dialect.view_in([end])) for end in ends]
    if looks[0] != looks[1] and not breakdown(ends[0]):
        expected = f"after {visible(refused.typed or '')} is refused, a good answer works as before"
        raise failure(ends[1], expected, "it does not")


def _at_the_set_up(subject: Subject, record: Record, index: int, bad: str) -> None:
    """A name may be anything, and a menu may have a default. A crash may come a prompt late."""
    set_up = known_set_up(subject)
    prompt = set_up[index].prompt or ""
    if breakdown(begin(subject, set_up, BOARD)):
        raise NotReached("it breaks down on good answers too")
    before = begin(subject, set_up[:index], BOARD, anew=True)
    if subject.rules.must_ask_again and yes_and_no_in(prompt) and not says(NOT_NEEDED, prompt):
        _expect_it_to_ask_again(record, before, bad, set_up[index + 1 :] + learn(subject).first)
    else:
        _expect_no_crash(step := before.type(bad), bad)
        for line in set_up[index:]:
            if asks(step, line.prompt):
                _expect_no_crash(step := step.type(line.word), bad)
    with suppress(Undetermined):
        _expect_no_trace(learn(subject), before, before.type(bad), set_up[index:], (0, 0))


def _bad_squares(dialect: Dialect, line: Answer, pair: Pair) -> list[tuple[str, bool]]:
    """Each with whether it surely names no square."""
    found = [(NONSENSE, True), ("", True)]
    runs_together = "{n}" in line.form or re.search(r"{[abABxy][^}]*}{[ab]", line.form) is not None
    for axis in sorted(line.axes):
        above, below = dialect.numbering.off_the_board(axis, dialect.drawing.size)
        values: list[int | str] = [above] if line.is_letter(axis) else [above, below, -1]
        if len(line.axes) == 2 and not line.is_letter(axis):
            values.append(NONSENSE)
        for value in dict.fromkeys(values):
            bad = line.fill((value, pair[1]) if axis == 0 else (pair[0], value))
            has_a_letter = line.is_letter(0) or line.is_letter(1)
            is_plain = len(bad) == len(line.fill((2, 2))) or (has_a_letter and value != -1)
            found.append((bad, is_plain or not runs_together))
        if line.is_letter(axis):  # it may take a number for the letter, but may not crash
            found.append((line.fill(("0", pair[1]) if axis == 0 else (pair[0], "0")), False))
    if dialect.is_assigned and len(line.axes) == 2:
        found += [(str(pair[0]), True), (line._replace(word="").fill(pair).strip(), False)]
        found += [(line._replace(word="Z").fill(pair), True)] if line.word else []
    return found


def _place(subject: Subject, record: Record, spot: Spot) -> tuple[Deal, Game]:
    dealt = fit_deal(subject, record.habits)
    return dealt, dealt.turn if spot.is_first else dealt.start


def _as_a_square(subject: Subject, record: Record, spot: Spot, index: int, kind: int) -> None:
    (dealt, start), move = _place(subject, record, spot), spot.move
    dialect = start.dialect
    pair = dialect.numbering.pair(dealt.position.safe()[0])
    bad, is_sure = _bad_squares(dialect, move[index], pair)[kind]
    before = make(move[:index], start.step, pair)
    if _has_a_meaning(start, bad) or not before.waits:
        return
    game = _with_a_bad_line(start, before, move[index:], bad, pair)
    _expect_no_crash(game.step, bad, game)
    if not _is_taken(dealt, game):
        record.refusals.append((before.type(bad), game.step))
        _expect_no_trace(dialect, before, game.step, move[index:], pair)
        _expect_no_late_crash(dealt, game, bad)
    elif is_sure:
        actual = "it is taken as a move" if game.step.waits or game.drew else "it exits"
        raise game.failure(f"{visible(bad)} is refused", actual)


def _with_a_bad_line(start: Game, before: Step, lines: Move, bad: str, pair: Pair) -> Game:
    dialect, step, rest = start.dialect, before.type(bad), lines[1:]
    if dialect.is_assigned and asks(step, lines[0].prompt) and bad == NONSENSE:
        step = step.type(bad)
    if rest and asks(step, rest[0].prompt) and (step.text.strip() or bad):
        step = make(rest, step, pair)  # it may ask for the whole move before it objects
    step = dialect.past_asides(step)
    view = dialect.view_in(step.since(start.step))
    is_a_turn = any(asks(step, line.prompt) for line in dialect.first + dialect.open + lines)
    shown = start.view if view is None else view
    return Game(start.subject, dialect, step, shown, not is_a_turn, view is not None, start)


def _is_taken(dealt: Deal, game: Game) -> bool:
    """Whether a square has changed or the game is lost. A hint that stayed is another fault."""
    changed = game.changed.keys() - dealt.mines if game.dialect.hint else game.changed.keys()
    if not game.step.waits or changed or not game.is_over:
        return not game.step.waits or bool(changed)
    endings = [asked(loss.step) for loss in sayings(game.subject).losses if loss.step.waits]
    return any(asks(game.step, prompt) for prompt in endings)


def _has_a_meaning(game: Game, bad: str) -> bool:
    """Whether the program has announced this number as its way to quit or to get a hint."""
    lines = [line for line in messages_in(game.step.text_since()) if says(f"{QUIT}|{HINT}", line)]
    named = numbers_in(re.sub(r"\d+ ?(-|to) ?\d+", "", "\n".join(lines)))
    return bool(set(numbers_in(bad)) & set(named) & {"0", "-1", bad})


def _expect_no_late_crash(dealt: Deal, game: Game, bad: str) -> None:
    """Play on to the end of the game, and hold that against the same move with no refusal."""
    dialect, mine = game.dialect, dealt.position.mines()[0]
    is_back = game.before is dealt.start and asks(game.step, dialect.open[0].prompt)
    if dialect.is_fixed and is_back and not dealt.start.open(mine).is_broken:
        _expect_no_crash(dialect.make(dialect.open, game.step, mine), bad)


def _as_a_word(subject: Subject, record: Record, spot: Spot, index: int, bad: str) -> None:
    """In the flag game, a word that is not known may stand for the usual one."""
    dialect, move, must_ask_again = learn(subject), spot.move, subject.rules.must_ask_again
    line = move[index]
    is_the_guess = must_ask_again and dialect.flag and _changes(dialect.flag.move, line)
    for on_a_mine in (False, True) if is_the_guess else (False,):
        dealt, start = _place(subject, record, spot)
        position = dealt.position
        pair = dialect.numbering.pair((position.mines() if on_a_mine else position.safe())[0])
        if not dialect.is_fixed and way_into(move, start.step) not in range(index + 1):
            start = start.open(position.safe()[1])  # its hint has answered that line
        before = make(move[:index], start.step, pair)
        if not asks(before, line.prompt):
            return
        if dialect.hint and _changes(dialect.hint.move, line) and not is_the_guess:
            _expect_it_to_ask_again(record, before, bad, (move * 2)[index + 1 : index + 2])
            _expect_no_trace(dialect, before, before.type(bad), dialect.hint.move[-1:], pair)
            return
        game = _with_a_bad_line(start, before, move[index:], bad, pair)
        _expect_no_crash(game.step, bad)
        if is_the_guess:
            _expect_no_guess(record, dealt, game, line, bad)
            record.refusals.append((before.type(bad), game.step))
            _expect_no_trace(dialect, before, game.step, move[index:], pair)
        elif not game.step.waits and not yes_and_no_in(before.text):
            raise game.failure(f"{visible(bad)} is refused", "it exits")


def _changes(move: Move, line: Answer) -> bool:
    """Whether the move gives another answer to this line's prompt."""
    return any(other.prompt == line.prompt and other.word != line.word for other in move)


def _expect_no_guess(record: Record, dealt: Deal, game: Game, line: Answer, bad: str) -> None:
    expected, mine = (
        f"after {visible(bad)}, the mine question is asked again",
        dealt.position.mines()[0],
    )
    if _is_taken(dealt, game) or game.changed.keys() == {mine}:
        raise game.failure(expected, "it is taken as an answer")
    if game.is_over or asks(game.step, line.prompt):
        return
    if not unusual(game):
        raise game.failure(expected, "it begins a new turn without a word")
    if record.is_news(Rule.NO_EARLY_WIN):
        others = [each for each in flag_the_mines(dealt.position) if each.square != mine]
        end = Match(from_there(dealt, game), record.habits).play(others).turns[-1]
        if end.outcome is Outcome.WON:
            raise end.game.failure(expected, "it counts as finding that mine")


def _at_the_end(subject: Subject, record: Record, bad: str) -> None:
    lost = lost_game(subject, record.habits)
    if not lost or not (before := lost.turns[-1].game.step).waits:
        return
    dialect = learn(subject)
    if subject.rules.must_ask_again and yes_and_no_in(before.text):
        _expect_it_to_ask_again(record, before, bad, dialect.first)
        for word in yes_and_no_in(before.text) or ():
            _expect_no_trace(dialect, before, before.type(bad), (Answer(None, word=word),), (0, 0))
    _expect_no_crash(before.type(bad), bad)
