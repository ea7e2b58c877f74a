"""Checks of what a program does with input that it cannot use, and with none."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from minekit.classroom.checks import scripts
from minekit.classroom.checks.check import check, try_each
from minekit.classroom.checks.counting import full_deal
from minekit.classroom.player.deals import Deal
from minekit.classroom.player.dialect import Dialect
from minekit.classroom.player.endings import Outcome, sayings, unusual
from minekit.classroom.player.failures import breakdown, failure, visible
from minekit.classroom.player.game import Game
from minekit.classroom.player.learning import learn
from minekit.classroom.player.moves import Answer, Move, asked, asks, make, way_into
from minekit.classroom.player.setting_up import begin, likeliest_way, set_up_of
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.numbering import Pair
from minekit.classroom.reading.offers import numbers_in, yes_and_no_in
from minekit.classroom.reading.text import messages_in, says
from minekit.classroom.reading.words import HINT, NONSENSE, NOT_NEEDED, QUIT
from minekit.classroom.results.verdicts import Undetermined
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step

BOARD = 500  # past those that other checks use


@check(
    "invalid-input",
    guess="Letters, an empty line and numbers off the board are asked again at every prompt.",
    flag="Letters, an empty line and numbers just off the board are refused, at every prompt.",
    timeouts=4,
)
def invalid_input(subject: Subject) -> str:
    try_each(_trials(subject))
    if subject.is_a_guess_game:
        return "every prompt asks again"
    return "every prompt refuses them, or takes a default for a word that it does not know"


def _trials(subject: Subject) -> Iterator[Callable[[], None]]:
    set_up = _set_up(subject)
    for index in range(len(set_up)):
        for bad in _bad_answers(subject, set_up[index]):
            yield partial(_at_the_set_up, subject, set_up, index, bad)
    dialect = learn(subject)
    # A flag game often reads its first move in code of its own.
    for is_first in (False,) if subject.is_a_guess_game else (False, True):
        for index, line in enumerate(dialect.first if is_first else dialect.open):
            if line.axes:
                for kind in range(len(list(_bad_squares(dialect, line, (2, 2))))):
                    yield partial(_as_a_square, subject, is_first, index, kind)
            elif line.word:
                for bad in _bad_answers(subject, line):
                    yield partial(_as_a_word, subject, is_first, index, bad)
    for bad in _bad_answers(subject, Answer("(y/n)")):
        yield partial(_at_the_end, subject, bad)


def _set_up(subject: Subject) -> Move:
    """Where the program was not understood, the lines that lead to its board are still known."""
    with suppress(Undetermined):
        return learn(subject).set_up
    last = likeliest_way(subject)
    return set_up_of(last) if last.waits else ()


def _bad_answers(subject: Subject, line: Answer) -> list[str]:
    is_a_question = subject.is_a_guess_game and yes_and_no_in(line.prompt or "")
    return [NONSENSE, "", "9"] if is_a_question else [NONSENSE, ""]


def _expect_no_crash(step: Step, bad: str) -> None:
    if breakdown(step):
        raise failure(step, f"{visible(bad)} is refused")


def _expect_it_to_stay(step: Step, bad: str, following: Move) -> None:
    """It may complain in any words, but may not go on to the lines that follow a good answer."""
    if not step.waits or any(asks(step, line.prompt) for line in following):
        actual = "it goes on" if step.waits else "it exits"
        raise failure(step, f"after {visible(bad)}, the question is asked again", actual)


def _at_the_set_up(subject: Subject, set_up: Move, index: int, bad: str) -> None:
    """A name may be anything, and a menu may have a default. A crash may come a prompt late."""
    step = begin(subject, set_up[:index], BOARD, anew=True).type(bad)
    prompt = set_up[index].prompt or ""
    _expect_no_crash(step, bad)
    if subject.is_a_guess_game and yes_and_no_in(prompt) and not says(NOT_NEEDED, prompt):
        _expect_it_to_stay(step, bad, set_up[index + 1 :] + learn(subject).first)
    elif step.waits:
        for line in set_up[index:]:
            if asks(step, line.prompt):
                step = step.type(line.word)
                _expect_no_crash(step, bad)


def _bad_squares(dialect: Dialect, line: Answer, pair: Pair) -> Iterator[tuple[str, bool]]:
    """Each with whether it surely names no square."""
    yield from ((NONSENSE, True), ("", True))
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
            yield bad, is_plain or not runs_together
        if line.is_letter(axis):  # it may take a number for the letter, but may not crash
            yield line.fill(("0", pair[1]) if axis == 0 else (pair[0], "0")), False


def _place(subject: Subject, is_first: bool) -> tuple[Deal, Game, Move]:
    dealt, dialect = full_deal(subject), learn(subject)
    if is_first and dealt.start.before:
        return dealt, dealt.start.before, dialect.first
    return dealt, dealt.start, dialect.open


def _as_a_square(subject: Subject, is_first: bool, index: int, kind: int) -> None:
    dealt, start, move = _place(subject, is_first)
    pair = start.dialect.numbering.pair(dealt.safe()[0])
    bad, is_sure = list(_bad_squares(start.dialect, move[index], pair))[kind]
    if _has_a_meaning(start, bad):
        return
    game = _with_a_bad_line(start, move, index, bad, pair)
    _expect_no_crash(game.step, bad)
    if not _is_taken(subject, dealt, game):
        _expect_no_late_crash(dealt, game, bad)
    elif is_sure:
        actual = "it is taken as a move" if game.step.waits or game.drew else "it exits"
        raise game.failure(f"{visible(bad)} is refused", actual)


def _with_a_bad_line(start: Game, move: Move, index: int, bad: str, pair: Pair) -> Game:
    step = make(move[:index], start.step, pair)
    step = step.type(bad) if step.waits else step
    rest = move[index + 1 :]
    if rest and asks(step, rest[0].prompt) and (step.text.strip() or bad):
        step = make(rest, step, pair)  # it may ask for the whole move before it objects
    step = start.dialect.past_asides(step)
    view = start.dialect.view_in(step.since(start.step))
    is_a_turn = any(asks(step, line.prompt) for line in move)
    shown = start.view if view is None else view
    return Game(start.dialect, step, shown, not is_a_turn, view is not None, start)


def _is_taken(subject: Subject, dealt: Deal, game: Game) -> bool:
    """Whether a square has opened or the game is lost. A hint that stayed is another fault."""
    endings = [asked(loss.step) for loss in sayings(subject).losses if loss.step.waits]
    has_ended = game.is_over and any(asks(game.step, prompt) for prompt in endings)
    return not game.step.waits or has_ended or bool(game.changed.keys() - dealt.mines)


def _has_a_meaning(game: Game, bad: str) -> bool:
    """Whether the program has announced this number as its way to quit or to get a hint."""
    lines = [line for line in messages_in(game.step.text_since()) if says(f"{QUIT}|{HINT}", line)]
    named = numbers_in(re.sub(r"\d+ ?(-|to) ?\d+", "", "\n".join(lines)))
    return bool(set(numbers_in(bad)) & set(named) & {"0", "-1", bad})


def _expect_no_late_crash(dealt: Deal, game: Game, bad: str) -> None:
    """Play on to the end of the game, and hold that against the same move with no refusal."""
    dialect = game.dialect
    is_back = game.before is dealt.start and asks(game.step, dialect.open[0].prompt)
    if dialect.is_fixed and is_back and not dealt.start.open(dealt.mine()).is_broken:
        _expect_no_crash(dialect.make(dialect.open, game.step, dealt.mine()), bad)


def _as_a_word(subject: Subject, is_first: bool, index: int, bad: str) -> None:
    """In the flag game, a word that is not known may stand for the usual one."""
    dialect = learn(subject)
    line = (dialect.first if is_first else dialect.open)[index]
    is_the_guess = subject.is_a_guess_game and dialect.flag and _changes(dialect.flag.move, line)
    for on_a_mine in (False, True) if is_the_guess else (False,):
        dealt, start, move = _place(subject, is_first)
        pair = dialect.numbering.pair(dealt.mine() if on_a_mine else dealt.safe()[0])
        if not dialect.is_fixed and way_into(move, start.step) not in range(index + 1):
            start = start.open(dealt.safe()[1])  # its hint has answered that line
        before = make(move[:index], start.step, pair)
        if not asks(before, line.prompt):
            return
        _expect_no_crash(before.type(bad), bad)
        if dialect.hint and _changes(dialect.hint.move, line) and not is_the_guess:
            _expect_it_to_stay(before.type(bad), bad, (move * 2)[index + 1 : index + 2])
            return
        game = _with_a_bad_line(start, move, index, bad, pair)
        _expect_no_crash(game.step, bad)
        if is_the_guess:
            _expect_no_guess(subject, dealt, game, line, bad)
        elif not game.step.waits and not yes_and_no_in(before.text):
            raise game.failure(f"{visible(bad)} is refused", "it exits")


def _changes(move: Move, line: Answer) -> bool:
    """Whether the move gives another answer to this line's prompt."""
    return any(other.prompt == line.prompt and other.word != line.word for other in move)


def _expect_no_guess(subject: Subject, dealt: Deal, game: Game, line: Answer, bad: str) -> None:
    expected = f"after {visible(bad)}, the mine question is asked again"
    if _is_taken(subject, dealt, game) or game.changed.keys() == {dealt.mine()}:
        raise game.failure(expected, "it is taken as an answer")
    if game.is_over or asks(game.step, line.prompt):
        return
    if not unusual(subject, game):
        raise game.failure(expected, "it begins a new turn without a word")
    if all(not each.is_early for each in scripts.plays(subject)):
        actions = [each for each in scripts.flag_the_mines(dealt) if each.square != dealt.mine()]
        found = scripts.play(subject, replace(dealt, start=game), actions)
        if found.outcome is Outcome.WON:
            raise found.end.failure(expected, "it counts as finding that mine")


def _at_the_end(subject: Subject, bad: str) -> None:
    lost = scripts.lost_game(subject)
    if lost and (before := lost.end.step).waits:
        _expect_no_crash(before.type(bad), bad)
        if subject.is_a_guess_game and yes_and_no_in(before.text):
            _expect_it_to_stay(before.type(bad), bad, lost.end.dialect.first)


@check("end-of-input", "It stops without a trace or a loop when the input ends.", points=0)
def end_of_input(subject: Subject) -> str:
    tried = 0
    for reach in _prompts(subject):
        with suppress(Undetermined):
            if (step := reach()).waits:
                ended, tried = step.type(None), tried + 1
                if ended.state is not State.EXITED or breakdown(ended):
                    raise failure(ended, "it stops when the input ends")
    if not tried:
        raise Undetermined("it never waits for input")
    return f"it stops without a trace or a loop, at each of {tried} points tried"


def _prompts(subject: Subject) -> Iterator[Callable[[], Step]]:
    def in_a_move() -> Step:
        start = full_deal(subject).start
        return make(start.dialect.open[:-1], start.step, (2, 2))

    yield partial(subject.start, BOARD, anew=True)
    yield lambda: begin(subject, _set_up(subject), BOARD, anew=True)
    yield lambda: full_deal(subject).start.step
    yield in_a_move
    yield lambda: (scripts.lost_game(subject) or scripts.plays(subject)[0]).end.step
