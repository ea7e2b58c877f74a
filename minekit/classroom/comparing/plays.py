"""The games that are played on both programs. A play is a list of acts."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from minekit.classroom.comparing import acts
from minekit.classroom.comparing.acts import (
    AGAIN,
    DECLINE,
    EARLY_MINE,
    FIRST_MOVE,
    START,
    WIN,
    Act,
    Odd,
    playing,
)
from minekit.classroom.dialect.dialect import Dialect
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


def _with_number(number: int, good: str, place: str = r"\d+") -> str:
    return re.sub(place, str(number), good, count=1)


BAD = Rule.INVALID_INPUT
ODDITIES = [
    Odd("letters", lambda good: NONSENSE, BAD),
    Odd("an empty line", lambda good: "", BAD),
    Odd("a number that is too large", partial(_with_number, 99), BAD),
    Odd("a number that is too small", partial(_with_number, -1), BAD),
    Odd("a digit for a word", lambda good: "9" if good.isalpha() else good, BAD),
    Odd("the other case", str.swapcase),
    Odd("a whole word", lambda good: IN_FULL.get(good.lower(), good)),
    Odd("a space beside the answer", lambda good: f"{good} "),
    Odd("a space beside the answer", lambda good: f" {good}"),
    Odd("a space after a comma", lambda good: good.replace(",", ", ")),
    # A loop that asks again often reads in a line of its own.
    Odd("the other case", lambda good: f"{NONSENSE}\n{good.swapcase()}"),
    Odd("a space beside the answer", lambda good: f"{NONSENSE}\n {good} "),
    Odd("two answers on a line", lambda good: f"{good} {good}"),
    Odd("a number with a sign", lambda good: re.sub(r"^\d", r"+\g<0>", good)),
    Odd("a number with a point", lambda good: re.sub(r"^\d+", r"\g<0>.0", good)),
    Odd("the end of input", lambda good: None),
]


def _one(
    title: str, rule: Rule | None, verb: Verb, pick: Callable[[Position], list[Square]]
) -> Act:
    """Row and column differ if they can, so that a message which swaps them is seen."""

    def script(position: Position) -> list[Action]:
        squares = sorted(pick(position), key=lambda square: square[0] == square[1])
        return [Action(verb, squares[0])] if squares else []

    return playing(title, rule, script)


def _open_numbers(position: Position) -> list[Square]:
    return sorted(square for square in position.opened if position.layout.count(square))


def _flags(position: Position) -> list[Square]:
    return sorted(position.flags)


HINT = _one("a hint", Rule.HINT, Verb.HINT, Position.numbers)
NUMBER = _one("a safe square", Rule.DIGITS, Verb.OPEN, Position.numbers)
ZERO = _one("a square with no mine beside it", None, Verb.OPEN, Position.zeros)
MINE = _one("a mine that is taken for safe", Rule.LOSE, Verb.OPEN, Position.mines)
MARK = _one("a mine that is marked", Rule.MARKS_MINE, Verb.FLAG, Position.mines)
WRONG_MARK = _one("a safe square that is marked", Rule.LOSE, Verb.FLAG, Position.numbers)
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
        yield from _with_an_oddity(learn(subject), odd)
    for number in range(RANDOM_GAMES):
        dice = subject.dice(f"compare {number}")
        usual = [HINT, NUMBER, NUMBER, ZERO, MARK, MARK, UNMARK, *TWICE]
        moves = dice.choices(usual, k=RANDOM_ACTS)
        yield [*BEGIN, *moves, dice.choice([MINE, WRONG_MARK, WIN]), AGAIN, FIRST_MOVE, *moves[:3]]


def _with_an_oddity(dialect: Dialect, odd: Odd) -> Iterator[Play]:
    for index in range(len(dialect.set_up)):
        yield [acts.odd_set_up(index, odd)]
    for verb in (Verb.OPEN, Verb.FLAG, Verb.HINT):
        for index, line in enumerate(dialect.move_for(verb)):
            if verb is Verb.OPEN or line not in dialect.open:
                yield [*BEGIN, acts.odd_move(verb, index, odd)]
    yield [*BEGIN, MINE, acts.odd_ending(0, odd)]
    yield [*BEGIN, MINE, acts.odd_ending(1, odd)]


def limits_for(subject: Subject) -> Iterator[Play]:
    """Give the numbers at each end of a range, and just past it."""
    dialect, ends = learn(subject), set()
    for low, high in subject.assignment.spans.values():
        ends |= {low - 1, low, low + 1, high - 1, high, high + 1}
    for index, number in product(range(len(dialect.set_up)), sorted(ends)):
        odd = Odd("a number at a limit", partial(_with_number, number), BAD)
        yield [acts.odd_set_up(index, odd)]
    for index, line in enumerate(dialect.open):
        for axis, place in zip(sorted(line.axes), (r"\d+", r"\d+(?=\D*$)"), strict=False):
            for number in dialect.numbering.off_the_board(axis, dialect.drawing.size):
                change = partial(_with_number, number, place=place)
                odd = Odd("a square just off the board", change, BAD)
                yield [*BEGIN, acts.odd_move(Verb.OPEN, index, odd)]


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
