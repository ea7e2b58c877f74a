"""One dialect for a program: as it is told, as the assignment has it, or found by experiment."""

from dataclasses import replace

from minekit.classroom.dialect import assigned
from minekit.classroom.dialect.dialect import Dialect
from minekit.classroom.dialect.flags import learn_flag
from minekit.classroom.dialect.game import Found, Game
from minekit.classroom.dialect.hints import find_hint
from minekit.classroom.dialect.moves import Move, action_words, answers_in
from minekit.classroom.dialect.obstacles import not_understood, obstacle
from minekit.classroom.dialect.opening import learn_again, learn_opening
from minekit.classroom.dialect.setting_up import likeliest_way, tells_a_move
from minekit.classroom.dialect.subject import Subject, fact
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import FLAGS
from minekit.classroom.results.verdicts import Failed, Undetermined, Unrepeatable, WrongGame
from minekit.classroom.rules.game import Traits


@fact
def learn(subject: Subject) -> Dialect:
    try:
        return subject.dialect or _completed(subject, *_opening(subject))
    except Unrepeatable as cause:
        raise Undetermined(str(cause)) from None  # so that it is kept


def _opening(subject: Subject) -> Found:
    if tells_a_move(subject):
        text = "the start that it was told goes on into a move"
        raise not_understood(subject, likeliest_way(subject), text)
    turn = None if subject.is_told_to_play else assigned.first_turn(subject)
    if turn and (first := assigned.cued_move(subject, turn)):
        found = _for_its_prompts(subject, first.open, assigned.as_assigned(subject, turn, first))
    else:  # where each try takes a process, the search is short
        turn, found = None, learn_opening(subject, is_thorough=not subject.runner.is_always_new)
    if not found:
        raise obstacle(subject, turn)
    return found


def _for_its_prompts(subject: Subject, cued: Move, believed: Found | None) -> Found | None:
    """An experiment may read its board or its turns better, but may not change its words."""
    if believed and assigned.is_beyond_doubt(subject, *believed):
        return believed
    if subject.rules.moves_in_one_line and subject.assignment.messages["move"]:
        return learn_opening(subject, is_thorough=True)  # the teacher's prompt may ask for another
    found = learn_opening(subject, is_thorough=False)
    if not found:
        return believed
    due, own = action_words(believed[0].open if believed else cued), action_words(found[0].open)
    return found if own[: len(due)] == due else believed


def _completed(subject: Subject, dialect: Dialect, moves: list[Game]) -> Dialect:
    """Add its hint, and the moves that set and lift a flag."""
    if subject.rules.has_a_hint:
        dialect = replace(dialect, hint=find_hint(subject, dialect))
    moves = [replace(game, before=replace(game.was, dialect=dialect)) for game in moves]
    dialect = replace(dialect, flag=learn_flag(subject, dialect, moves))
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
    if not other or (other[0].drawing.size, other[0].numbering) != reading:
        raise Undetermined("a fault was seen, but on other seeds the program was read differently")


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
    return ", ".join(f"`{line.fill((2, 3))}`" for line in move).replace("``", "Enter")
