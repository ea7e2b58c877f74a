"""The games that are played on both programs. A play is a list of acts."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from minekit.classroom.comparing import acts
from minekit.classroom.comparing.acts import (
    AGAIN,
    DECLINE,
    EARLY_MINE,
    FIRST_MOVE,
    START,
    WIN,
    Act,
    Oddity,
    playing,
)
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.reading.words import NONSENSE
from minekit.classroom.rules import flag
from minekit.classroom.rules.position import Position, Script, all_but_one
from minekit.classroom.rules.terms import Action, Rule, Verb
from minekit.classroom.rules.ways import WAYS
from minekit.model import Square

Play = list[Act]
BEGIN = [START, FIRST_MOVE]
RANDOM_GAMES, RANDOM_ACTS = 8, 12
IN_FULL = {"y": "yes", "n": "no"}


def _with_number(number: int) -> Oddity:
    return lambda good: re.sub(r"\d+", str(number), good, count=1)


# Each with the rule that says what it must bring, if one does
ODDITIES: list[tuple[str, Oddity, Rule | None]] = [
    ("letters", lambda good: NONSENSE, Rule.INVALID_INPUT),
    ("an empty line", lambda good: "", Rule.INVALID_INPUT),
    ("a number that is too large", _with_number(99), Rule.INVALID_INPUT),
    ("a number that is too small", _with_number(-1), Rule.INVALID_INPUT),
    ("a digit for a word", lambda good: "9" if good.isalpha() else good, Rule.INVALID_INPUT),
    ("the other case", str.swapcase, None),
    ("a whole word", lambda good: IN_FULL.get(good.lower(), good), None),
    ("a space beside the answer", lambda good: f"{good} ", None),
    ("a space beside the answer", lambda good: f" {good}", None),
    ("a space after a comma", lambda good: good.replace(",", ", "), None),
    # A loop that asks again often reads in a line of its own.
    ("the other case", lambda good: f"{NONSENSE}\n{good.swapcase()}", None),
    ("a space beside the answer", lambda good: f"{NONSENSE}\n {good} ", None),
    ("two answers on a line", lambda good: f"{good} {good}", None),
    ("a number with a sign", lambda good: re.sub(r"^\d", r"+\g<0>", good), None),
    ("a number with a point", lambda good: re.sub(r"^\d+", r"\g<0>.0", good), None),
    ("the end of input", lambda good: None, None),
]


def _one(
    title: str, rule: Rule | None, verb: Verb, pick: Callable[[Position], list[Square]]
) -> Act:
    """Row and column differ if they can, so that a message which swaps them is seen."""

    def script(position: Position) -> list[Action]:
        squares = sorted(pick(position), key=lambda square: square[0] == square[1])
        return [Action(verb, square) for square in squares[:1]]

    return playing(title, rule, script)


def _numbers(position: Position) -> list[Square]:
    return [s for s in position.safe() if position.layout.count(s) and s not in position.flags]


def _zeros(position: Position) -> list[Square]:
    return [s for s in position.safe() if not position.layout.count(s) and s not in position.flags]


def _open_numbers(position: Position) -> list[Square]:
    return sorted(square for square in position.opened if position.layout.count(square))


def _flags(position: Position) -> list[Square]:
    return sorted(position.flags)


HINT = _one("a hint", Rule.HINT, Verb.HINT, _numbers)
NUMBER = _one("a safe square", Rule.DIGITS, Verb.OPEN, _numbers)
ZERO = _one("a square with no mine beside it", None, Verb.OPEN, _zeros)
MINE = _one("a mine that is taken for safe", Rule.LOSE, Verb.OPEN, Position.mines)
MARK = _one("a mine that is marked", Rule.MARKS_MINE, Verb.FLAG, Position.mines)
WRONG_MARK = _one("a safe square that is marked", Rule.LOSE, Verb.FLAG, _numbers)
UNMARK = _one("a flag that is taken back", Rule.FLAG, Verb.UNFLAG, _flags)
TWICE = [
    _one("choosing the same square again", None, Verb.REPEAT, _open_numbers),
    _one("marking that open square", None, Verb.FLAG, _open_numbers),
    _one("marking the same mine again", None, Verb.FLAG, _flags),
    _one("taking that marked mine for safe", None, Verb.OPEN, _flags),
]
WON = [*BEGIN, HINT, NUMBER, MARK, UNMARK, WIN, DECLINE]
LOST = [*BEGIN, NUMBER, MINE, DECLINE]


def plays_for(subject: Subject) -> Iterator[Play]:
    """Any two programs with one dialect can be given these, whatever their boards."""
    yield from (LOST, [*BEGIN, ZERO], WON, [DECLINE], [START, EARLY_MINE, EARLY_MINE, EARLY_MINE])
    yield [*BEGIN, MARK, ZERO, NUMBER, HINT, NUMBER, HINT, MARK, MINE]
    for ending in (MINE, WRONG_MARK, WIN):
        yield [*BEGIN, MARK, NUMBER, ending, AGAIN, FIRST_MOVE, HINT, NUMBER, WIN, DECLINE]
        yield [*BEGIN, ending, AGAIN, FIRST_MOVE, MARK, MINE, AGAIN, FIRST_MOVE, MINE, DECLINE]
    for act in TWICE:
        yield [*BEGIN, NUMBER, MARK, act, NUMBER, WIN]
    for odd in ODDITIES:
        yield from _with_an_oddity(subject, *odd)
    for number in range(RANDOM_GAMES):
        dice = subject.dice(f"compare {number}")
        usual = [HINT, NUMBER, NUMBER, ZERO, MARK, MARK, UNMARK, *TWICE]
        moves = dice.choices(usual, k=RANDOM_ACTS)
        yield [*BEGIN, *moves, dice.choice([MINE, WRONG_MARK, WIN]), AGAIN, FIRST_MOVE, *moves[:3]]


def _with_an_oddity(subject: Subject, sort: str, odd: Oddity, rule: Rule | None) -> Iterator[Play]:
    for index in range(len(learn(subject).set_up)):
        yield [acts.odd_set_up(index, sort, odd, rule)]
    for verb in (Verb.OPEN, Verb.FLAG, Verb.HINT):
        move = acts.move_for(subject, verb)
        for index, line in enumerate(move):
            if verb is Verb.OPEN or line not in learn(subject).open:
                yield [*BEGIN, acts.odd_move(verb, index, sort, odd, rule)]
    for choice in (0, 1):
        yield [*BEGIN, MINE, acts.odd_ending(choice, sort, odd, rule)]


def limits_for(subject: Subject) -> Iterator[Play]:
    """Give the numbers at each end of a range, and just past it."""
    dialect, rule = learn(subject), Rule.INVALID_INPUT
    ends = {
        end + more
        for span in subject.assignment.spans.values()
        for end in span
        for more in (-1, 0, 1)
    }
    for index in range(len(dialect.set_up)):
        for number in sorted(ends):
            yield [acts.odd_set_up(index, "a number at a limit", _with_number(number), rule)]
    for index, line in enumerate(dialect.open):
        for axis in sorted(line.axes):
            for number in dialect.numbering.off_the_board(axis, dialect.drawing.size):
                odd = partial(_with_coordinate, len(line.axes) == 2 and axis == 1, number)
                yield [
                    *BEGIN,
                    acts.odd_move(Verb.OPEN, index, "a square just off the board", odd, rule),
                ]


def _with_coordinate(is_second: bool, number: int, good: str) -> str:
    return re.sub(r"\d+(?=\D*$)" if is_second else r"\d+", str(number), good, count=1)


def scripts_for(subject: Subject, position: Position) -> Iterator[Play]:
    """Give the marker's own games. They take the same course only on the same board."""
    rules = subject.rules
    marks: list[Script] = [rules.right_game]
    marks += [] if rules.flags_are_guesses else [flag.passing_flags, flag.on_open_squares]
    for script in marks:
        yield [*BEGIN, playing("marking squares", Rule.FLAG, script)]
    for way in WAYS[subject.assignment.win]:
        for _, script in list(rules.won_games(way.script))[1:]:
            yield [*BEGIN, playing("a game that is played to its end", Rule.WIN, script)]
    for _, script in rules.useless_games():
        yield [*BEGIN, playing("a game that must not be won", Rule.NO_EARLY_WIN, script)]
    for _, script in rules.lost_games(position):
        yield [*BEGIN, playing("a wrong move", Rule.LOSE, script)]


EVERY_SQUARE = [*BEGIN, playing("a safe square", Rule.DIGITS, all_but_one), MINE]
