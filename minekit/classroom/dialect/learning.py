"""One dialect for a program: as it is told, as the assignment has it, or found by experiment."""

from dataclasses import replace
from functools import partial

from minekit.classroom.dialect import assigned
from minekit.classroom.dialect.dialect import Dialect
from minekit.classroom.dialect.flags import (
    Targets,
    answers_in,
    find_flags,
    find_undo,
    targets_among,
)
from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.hints import find_hint, hinted, mines_shown
from minekit.classroom.dialect.moves import Move, words_in
from minekit.classroom.dialect.obstacles import not_understood, obstacle
from minekit.classroom.dialect.opening import learn_again, learn_opening
from minekit.classroom.dialect.setting_up import likeliest_way, tells_a_move
from minekit.classroom.dialect.subject import Subject, fact
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import FLAGS
from minekit.classroom.results.result import Told
from minekit.classroom.results.verdicts import Failed, Undetermined, Unrepeatable, WrongGame
from minekit.classroom.rules.game import Traits
from minekit.model import Square

Found = tuple[Dialect, list[Game]]  # with some moves that were made in it


@fact
def learn(subject: Subject) -> Dialect:
    try:
        return subject.dialect or _completed(subject, *_opening(subject))
    except Unrepeatable as cause:
        raise Undetermined(str(cause)) from None  # so that it is kept


def _opening(subject: Subject) -> Found:
    is_thorough = not subject.runner.is_always_new  # where each try takes a process, it is not
    if subject.told._replace(program=None, flag=None) != Told():
        if tells_a_move(subject):
            text = "the start that it was told goes on into a move"
            raise not_understood(subject, likeliest_way(subject), text)
        turn, found = None, learn_opening(subject, is_thorough)
    elif (turn := assigned.first_turn(subject)) and (first := assigned.cued_move(subject, turn)):
        found = _for_its_prompts(subject, first.open, assigned.as_assigned(subject, turn, first))
    else:
        turn, found = None, learn_opening(subject, is_thorough)
    if not found:
        raise obstacle(subject, turn)
    return found


def _for_its_prompts(subject: Subject, cued: Move, believed: Found | None) -> Found | None:
    """An experiment may read its board or its turns better, but may not change its words."""
    if believed and assigned.is_beyond_doubt(subject, *believed):
        return believed
    if assigned.has_a_form(subject) and subject.assignment.messages["move"]:
        return learn_opening(subject, is_thorough=True)  # the teacher's prompt may ask for another
    found = learn_opening(subject, is_thorough=False)
    if not found:
        return believed
    due, own = words_in(believed[0].open if believed else cued), words_in(found[0].open)
    return found if own[: len(due)] == due else believed


def _completed(subject: Subject, dialect: Dialect, moves: list[Game]) -> Dialect:
    """Add its hint, and the moves that set and lift a flag."""
    if subject.rules.has_a_hint:
        dialect = replace(dialect, hint=find_hint(subject, dialect))
    moves = [replace(game, before=_in(dialect, game.before)) for game in moves]
    targets, flag = _targets(subject, dialect, moves), dialect.flag
    if targets and (not flag or subject.told.flag):
        flag = next(find_flags(subject, dialect, targets), None)
    if targets and flag and not (flag.can_lose or subject.rules.flags_are_guesses):
        flag = flag._replace(undo=find_undo(subject, targets, flag))
    dialect = replace(dialect, flag=flag)
    if not dialect.is_assigned and (other := subject.rules.other_game(_traits(subject, dialect))):
        raise WrongGame(other)
    return dialect


@fact
def confirm_the_reading(subject: Subject) -> None:
    """Raises Undetermined unless other seeds give the same board and the same numbering."""
    try:
        dialect = learn(subject)
    except (Failed, Undetermined):  # then the break was seen before any board was read
        return
    if dialect.is_assigned:
        return
    dice = subject.dice("again")
    tries = (learn_again(replace(subject, seed=dice.getrandbits(40)), dialect) for _ in range(3))
    other = next(filter(None, tries), None)  # on a dense board, a try may lose every game
    reading = dialect.drawing.size, dialect.numbering
    if not other or (other.drawing.size, other.numbering) != reading:
        raise Undetermined("a fault was seen, but on other seeds the program was read differently")


def _in(dialect: Dialect, game: Game | None) -> Game | None:
    return game and replace(game, dialect=dialect)


def _targets(subject: Subject, dialect: Dialect, moves: list[Game]) -> Targets | None:
    if dialect.flag and dialect.flag.can_lose and not subject.told.flag:
        return None  # nothing is left to learn
    can_lose = any(game.is_over and not game.is_broken for game in moves)
    if dialect.hint and dialect.hint.symbol and not (dialect.is_fixed and can_lose):
        return partial(_targets_by_hint, subject, dialect)
    return targets_among(moves) if dialect.is_fixed else None


def _targets_by_hint(subject: Subject, dialect: Dialect) -> tuple[Game, Square, Square]:
    game = hinted(subject, dialect, 0)
    if not game or not (mines := mines_shown(game)):
        raise Unrepeatable
    covered = [square for square in game.drawing.squares if square not in game.view]
    inner_first = sorted(covered, key=lambda square: -len(game.drawing.around(square)))
    safe = [square for square in inner_first if square not in mines]
    return game, next(square for square in inner_first if square in mines), safe[0]


def _traits(subject: Subject, dialect: Dialect) -> Traits:
    can_lose, hint = dialect.flag is not None and dialect.flag.can_lose, dialect.hint
    if can_lose and not subject.rules.has_a_hint:
        hint = found if (found := find_hint(subject, dialect)) and found.symbol else None
    is_told = subject.told.flag is not None  # by a teacher who knows which game it is
    has_flags = dialect.flag is not None or speaks_of_flags(subject)
    asks = is_told or bool(answers_in(dialect.open))
    return Traits(hint is not None, can_lose, has_flags and not is_told, asks)


def speaks_of_flags(subject: Subject) -> bool:
    return says(FLAGS, likeliest_way(subject).text_since())


def summary(subject: Subject) -> str:
    """Say in a line how the program was understood."""
    dialect = learn(subject)
    board = "{} rows of {}".format(*dialect.drawing.size)
    if dialect.set_up:
        board += ", set up with " + ", ".join(line.word or "Enter" for line in dialect.set_up)
    letters = [any(line.is_letter(axis) for line in dialect.open) for axis in (0, 1)]
    parts = [board, dialect.numbering.describe(letters)]
    parts.append(f"to open a square, the marker types {_example(dialect.open)}")
    if dialect.flag:
        parts.append(f"{subject.rules.flag_name}, {_example(dialect.flag.move)}")
    if dialect.hint:
        parts.append(f"to get the hint, {_example(dialect.hint.move)}")
    return "; ".join(parts)


def _example(move: Move) -> str:
    typed = [line.fill((2, 3)) for line in move]
    return ", ".join(f"`{text}`" if text else "Enter" for text in typed)
