"""Typing what a program cannot use, at each of its prompts, and seeing what comes of it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from minekit.classroom.dialect.dialect import Dialect
from minekit.classroom.dialect.failures import breakdown
from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.moves import ANY, Answer, Move, asked, asks, asks_for, make, way_into
from minekit.classroom.dialect.setting_up import begin, likeliest_way, set_up_of
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.playing.after_a_game import lost_game
from minekit.classroom.playing.endings import sayings, unusual
from minekit.classroom.playing.player import Player
from minekit.classroom.reading.numbering import Pair
from minekit.classroom.reading.offers import numbers_in, yes_and_no_in
from minekit.classroom.reading.text import messages_in, says
from minekit.classroom.reading.words import HINT, NONSENSE, NOT_NEEDED, QUIT
from minekit.classroom.results.verdicts import Failed, Undetermined
from minekit.classroom.rules.terms import Verb
from minekit.classroom.running.steps import Step

BOARD = 500  # past those that games are played on
BAD_SQUARE = "letters, an empty line and a number off the board are refused for a square"
TAKEN, GOES_ON, EXITS = "it is taken as a move", "it goes on", "it exits"


class Try(NamedTuple):
    """One bad line, and what came of it."""

    bad: str
    before: Step  # at the prompt
    step: Step  # the last that belongs to it
    wrong: str = ""  # what it did in the place of refusing the line
    is_free: bool = False  # to take the line, so that it need not complain
    good: tuple[Move, ...] = ()  # each way to answer that prompt rightly, and go on
    pair: Pair = (0, 0)  # the square in those lines


class Spot(NamedTuple):
    """A prompt, and the bad lines to type there. A try is None if the prompt never came."""

    situation: str
    prompt: str
    tries: Iterator[Try | None]  # each is made only when it is asked for


def spots(player: Player) -> Iterator[Spot]:
    """Give every prompt, in the order of a game."""
    for index, line in enumerate(known_set_up(player.subject)):
        attempt = partial(_in_the_set_up, player.subject, index)
        yield _spot(player, "before the game", line.prompt, attempt)
    yield from _in_moves(player)
    if (lost := lost_game(player)) and lost.game.step.waits:
        yield _spot(player, "after a game", asked(lost.game.step), partial(_after_a_game, player))


def _spot(player: Player, when: str, prompt: str, attempt: Callable[[str], Try | None]) -> Spot:
    words = [NONSENSE, "", "9"] if _is_a_question(player.subject, prompt) else [NONSENSE, ""]
    return Spot(f"a bad answer {when} does no harm", prompt, map(attempt, words))


def known_set_up(subject: Subject) -> Move:
    """Where the program was not understood, the lines that lead to its board are still known."""
    with suppress(Failed, Undetermined):
        return learn(subject).set_up
    last = likeliest_way(subject)
    return set_up_of(last) if last.waits else ()


# ---- Questions outside a move ----


def _is_a_question(subject: Subject, text: str) -> bool:
    """Tell whether it asks for a yes or a no, in a game that may take nothing else for those."""
    return subject.rules.must_ask_again and bool(yes_and_no_in(text))


def _in_the_set_up(subject: Subject, index: int, bad: str) -> Try | None:
    """A name may be anything, and a menu may have a default. A crash may come a prompt late."""
    set_up = known_set_up(subject)
    if breakdown(begin(subject, set_up, BOARD)):
        return None
    before, prompt = begin(subject, set_up[:index], BOARD, anew=True), set_up[index].prompt
    if _is_a_question(subject, prompt) and not says(NOT_NEEDED, prompt):
        return _at_a_question(before, bad, (*set_up[index + 1 :], *learn(subject).first))
    step = before.type(bad)
    for line in set_up[index:]:
        step = step.type(line.word) if asks(step, line.prompt) else step
    if breakdown(step):
        return Try(bad, before, step, breakdown(step))
    return Try(bad, before, before.type(bad), is_free=True, good=(set_up[index:],))


def _after_a_game(player: Player, bad: str) -> Try | None:
    if not (lost := lost_game(player)):
        return None
    before = lost.game.step
    if _is_a_question(player.subject, before.text):
        return _at_a_question(before, bad, player.dialect.first)
    return Try(bad, before, before.type(bad), breakdown(before.type(bad)), is_free=True)


def _at_a_question(before: Step, bad: str, following: Move) -> Try:
    """It may complain in any words, but may not go on to the lines that follow a good answer."""
    step = before
    for _ in range(2):  # a second time too, which an if in the place of a while lets through
        step = step.type(bad)
        if not step.waits or (asks_for(step, following) and not asks(step, asked(before))):
            wrong = breakdown(step) or (GOES_ON if step.waits else EXITS)
            return Try(bad, before, step, wrong)
    answers = tuple((Answer(ANY, word=word),) for word in yes_and_no_in(before.text))
    return Try(bad, before, step, good=answers)


# ---- The lines of a move ----


class _Place(NamedTuple):
    move: Move
    line: int
    is_first: bool = False  # a game often reads its first move in code of its own
    is_on_a_mine: bool = False


class _Reached(NamedTuple):
    """A game that waits at one line of its next move."""

    start: Game  # before the move
    before: Step  # at that line's prompt
    lines: Move  # that line, and the rest of the move
    pair: Pair  # the square of the move


def _in_moves(player: Player) -> Iterator[Spot]:
    dialect, deal = player.dialect, player.deal()
    moves = [(dialect.open, False)]
    if deal.turn is not deal.start:
        moves.append((dialect.first, True))
    moves.append((dialect.move_for(Verb.FLAG), False))
    for move, is_first in dict.fromkeys(moves):
        for index, line in enumerate(move):
            place, is_usual = _Place(move, index, is_first), move is dialect.open
            if line.axes and (is_usual or is_first or line not in dialect.open):
                kinds = range(len(_bad_squares(dialect, line, (2, 2))))
                tries = map(partial(_as_a_square, player, place), kinds)
                yield Spot(BAD_SQUARE, line.prompt, tries)
            elif line.word and (is_usual or _is_the_guess(player, line)):
                attempt = partial(_as_a_word, player, place._replace(is_on_a_mine=not is_usual))
                yield _spot(player, "in a move", line.prompt, attempt)


def _bad_squares(dialect: Dialect, line: Answer, pair: Pair) -> list[tuple[str, bool]]:
    """Give each line with whether it surely names no square."""
    found = [(NONSENSE, True), ("", True)]
    runs_together = re.search(r"{n}|{[abABxy][^}]*}{[ab]", line.form)
    has_a_letter = any(map(line.is_letter, (0, 1)))
    for axis in sorted(line.axes):
        above, below = dialect.numbering.off_the_board(axis, dialect.drawing.size)
        values: list[int | str] = [above, below, -1]
        if line.is_letter(axis):
            values = [above, "0"]
        elif len(line.axes) == 2:
            values.append(NONSENSE)
        for value in dict.fromkeys(values):
            bad = line.fill((value, pair[1]) if axis == 0 else (pair[0], value))
            is_plain = len(bad) == len(line.fill((2, 2))) or (has_a_letter and value != -1)
            found.append((bad, value != "0" and (is_plain or not runs_together)))
    if dialect.is_assigned and len(line.axes) == 2:
        found += [(str(pair[0]), True), (line._replace(word="").fill(pair).strip(), False)]
        found += [(line._replace(word="Z").fill(pair), True)] if line.word else []
    return found


def _reach(player: Player, place: _Place) -> _Reached | None:
    deal, dialect = player.deal(), player.dialect
    start, position = deal.turn if place.is_first else deal.start, deal.position
    pair = dialect.numbering.pair((position.mines() if place.is_on_a_mine else position.safe())[0])
    if way_into(place.move, start.step) not in range(place.line + 1) and not dialect.is_fixed:
        start = start.open(position.safe()[1])  # its hint has answered that line
    is_there = way_into(place.move, start.step) == place.line
    before = start.step if is_there else make(place.move[: place.line], start.step, pair)
    lines = place.move[place.line :]
    return _Reached(start, before, lines, pair) if asks(before, lines[0].prompt) else None


def _as_a_square(player: Player, place: _Place, kind: int) -> Try | None:
    if not (at := _reach(player, place)):
        return None
    bad, is_sure = _bad_squares(player.dialect, at.lines[0], at.pair)[kind]
    if _has_a_meaning(at.start, bad):
        return Try(bad, at.before, at.before, is_free=True)
    found = _in_a_move(at, bad)
    if _is_asked_about(at, found) and _is_unnoticed(at, found):
        found = found._replace(wrong=GOES_ON)
    return found if is_sure or breakdown(found.step) else _let_pass(found)


def _as_a_word(player: Player, place: _Place, bad: str) -> Try | None:
    """In the flag game, a word that is not known may stand for the usual one."""
    if not (at := _reach(player, place)):
        return None
    if _is_the_guess(player, at.lines[0]):
        return _as_a_guess(at, bad)
    if _differs(player.dialect.move_for(Verb.HINT), at.lines[0]):
        return _at_a_question(at.before, bad, (at.lines + place.move)[1:2])
    found = _in_a_move(at, bad)
    if found.wrong == TAKEN or (found.wrong == EXITS and yes_and_no_in(at.before.text)):
        return _let_pass(found)
    return found


def _as_a_guess(at: _Reached, bad: str) -> Try:
    found = _in_a_move(at, bad)
    if not asks(found.step, at.lines[0].prompt) and _is_unnoticed(at, found):
        return found._replace(wrong="it begins a new turn without a word")
    return found


def _in_a_move(at: _Reached, bad: str) -> Try:
    dialect, step, rest = at.start.dialect, at.before.type(bad), at.lines[1:]
    if dialect.is_assigned and asks(step, at.lines[0].prompt) and bad == NONSENSE:
        step = step.type(bad)
    if asks_for(step, rest[:1]) and (step.text.strip() or bad):
        step = make(rest, step, at.pair)  # it may ask for the whole move before it objects
    step = dialect.past_asides(step)
    if wrong := breakdown(step) or _how_it_is_taken(at, step):
        return Try(bad, at.before, step, wrong)
    return Try(bad, at.before, step, good=(at.lines,), pair=at.pair)


def _how_it_is_taken(at: _Reached, step: Step) -> str:
    """A line is taken if a square has changed or the game is lost."""
    start, dialect = at.start, at.start.dialect
    view = dialect.view_in(step.since(at.before))
    if not step.waits:
        return EXITS if view is None else TAKEN
    changed = dict((view or {}).items() - start.view.items())
    square = dialect.numbering.square(at.pair)
    is_a_hint = dialect.hint and len(changed) > 1 and square not in changed
    has_moved = any(map(dialect.is_a_count, changed.values())) if is_a_hint else bool(changed)
    goes_on = asks_for(step, dialect.first + dialect.open + at.lines)
    is_lost = sayings(start.subject).is_after_a_loss(step) and not goes_on
    return TAKEN if has_moved or is_lost else ""


def _let_pass(found: Try) -> Try:
    return found._replace(wrong="", is_free=bool(found.wrong))


def _is_unnoticed(at: _Reached, found: Try) -> bool:
    """Tell whether the bad line brought neither a move nor a complaint."""
    return not found.wrong and not unusual(at.start.after(found.step))


def _is_asked_about(at: _Reached, found: Try) -> bool:
    """Tell whether the assignment's question about the square came."""
    last = at.lines[-1]
    is_a_question = at.start.dialect.is_assigned and not last.axes
    return is_a_question and any(asks(step, last.prompt) for step in found.step.since(at.before))


def _is_the_guess(player: Player, line: Answer) -> bool:
    """Tell whether this line answers the guess game's question about the mine."""
    flag = player.dialect.flag
    if not (player.rules.must_ask_again and flag):
        return False
    return _differs(flag.move + player.dialect.open, line)


def _differs(move: Move, line: Answer) -> bool:
    """Tell whether the move gives another answer to this line's prompt."""
    return any(other.prompt == line.prompt and other.word != line.word for other in move)


def _has_a_meaning(game: Game, bad: str) -> bool:
    """Tell whether the program has announced this number as its way to quit or to get a hint."""
    lines = [line for line in messages_in(game.step.text_since()) if says(f"{QUIT}|{HINT}", line)]
    named = numbers_in(re.sub(r"\d+ ?(-|to) ?\d+", "", "\n".join(lines)))
    return bool(set(numbers_in(bad)) & set(named) & {"0", "-1", bad})
