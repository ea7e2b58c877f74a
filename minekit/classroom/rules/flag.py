"""The flag game: open every safe square, and flag the mines if you like."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from minekit.classroom.rules.game import Cue, Due, Effect, Rules, Traits, pattern_of, place_of
from minekit.classroom.rules.position import (
    Position,
    Script,
    all_but_one,
    clear,
    clear_and_flag,
    flag_and_clear,
    flag_the_mines,
    flagging,
    opening,
    repeating_a_mine,
    repeating_a_square,
)
from minekit.classroom.rules.terms import Action, Rule, Situation, Verb
from minekit.flag_game import HIGHEST, LOWEST
from minekit.model import FlagModel, Square

MESSAGES = {
    "start": "",  # the assignment has its prompts only in a garbled example
    "move": "",
    "won": "Congratulations! You win! Do you want to replay (Y/N)?",
    "lost": "Sorry, you lose! Do you want to replay (Y/N)?",
}
SPANS = dict.fromkeys(("rows", "columns", "mines"), (LOWEST, HIGHEST))
SYMBOLS = {"covered": "", "zero": "", "flag": ""}
NAMES_A_START = r"\bx ?, ?y\b.*\bstart\b.*$"
NAMES_A_MOVE = r"\bx ?, ?y\b(?=[\s\S]*\bF\b)(?=[\s\S]*\bC\b)[\s\S]*\b[FC]\b.*$"
CLASSES = {"main": "", "game": "", "square": ""}
LATE_MINES = 3  # safe squares of a board, that are each left as the last


class FlagRules(Rules):
    name, spans, messages, symbols, classes = "flag", SPANS, MESSAGES, SYMBOLS, CLASSES
    flag_name, verbs = "to set a flag", ("opens", "flags")
    flags_are_guesses = has_a_hint = must_ask_again = must_replay = False
    must_flood = True
    size_rule, cover_rule, redeal_rule = Rule.SIZE_PROMPT, Rule.FLOOD, Rule.REPLAY
    ways_to_win = clear, clear_and_flag, flag_and_clear

    def cues(self, messages: dict[str, str]) -> list[Cue]:
        """Where they are not worded, they are known by the form of move that they name."""
        start, move = (rf"{pattern_of(messages[name])}[\W\d_]*$" for name in ("start", "move"))
        return [
            Cue("move", f"{move}|{NAMES_A_MOVE}", "{a},{b} {w}", "C", "F", is_last=True),
            Cue("start", f"{start}|{NAMES_A_START}", "{a},{b}", is_last=True),
        ]

    def due(self, position: Position, action: Action) -> Due:
        verb, square = action
        if verb is Verb.FLAG:
            return _flag(position, square)
        if verb is Verb.UNFLAG:
            after = position._replace(flags=position.flags - {square})
            return Due(Effect.UNFLAGS, Rule.FLAG, after, (Situation.UNFLAG,))
        if square in position.opened or square in position.flags:
            return Due(Effect.ANYTHING, Rule.INVALID_INPUT, _chord(position, square))
        if square in position.layout.mines:
            late = (Situation.LATE_MINE,) if position.safe_left == 1 else ()
            return Due(Effect.LOSES, Rule.LOSE, position, (Situation.MINE_OPENED, *late))
        rule = Rule.DIGITS if position.layout.count(square) else Rule.FLOOD
        after = position._replace(opened=position.opened | {square})
        return Due(Effect.OPENS, rule, after, (place_of(position, square),))

    def must_win(self, position: Position, action: Action, way: Script | None) -> bool:
        if position.safe_left or way is None:
            return False
        is_a_flag = action.verb is Verb.FLAG
        return way is clear or (position.is_flagged and is_a_flag == (way is clear_and_flag))

    def goal(self, way: Script) -> str:
        return "clearing the board" if way is clear else "clearing it and flagging the mines"

    def flag_games(self) -> Iterator[Script]:
        yield lambda position: _passing(position.mines()[:1] + position.mines()[-1:])
        yield lambda position: _passing(position.safe()[:1] + position.safe()[-1:])
        yield lambda position: flagging(sorted(position.opened)[:1])
        yield _flag_on_a_number
        yield _flagging_and_opening

    def won_games(self, way: Script) -> Iterator[tuple[Situation, Script]]:
        yield Situation.WIN, way
        yield Situation.WIN, way
        yield Situation.WIN_BY_A_FLOOD, partial(_flood_last, way)

    def useless_games(self) -> Iterator[tuple[Situation, Script]]:
        yield Situation.ALL_BUT_ONE, all_but_one
        yield Situation.REPEATED_SQUARE, repeating_a_square
        yield Situation.REPEATED_FLAG, repeating_a_mine
        yield Situation.ALL_BUT_ONE, lambda at: all_but_one(at) + flag_the_mines(at)
        yield (
            Situation.WRONG_FLAGS,
            lambda at: _over_and_over(at, flagging(at.safe_order()[-1:]) * 2),
        )
        for number in range(6):
            yield Situation.WRONG_FLAGS, partial(_wrong_flags, number)
        yield Situation.PASSING_FLAGS, lambda at: _over_and_over(at, _passing(at.mines()[:1]))
        yield Situation.PASSING_FLAGS, lambda at: _over_and_over(at, _passing(at.safe_order()[-1:]))

    def lost_games(self, position: Position) -> Iterator[Script]:
        for index in range(len(position.mines())):
            yield partial(_a_mine, index)
        for index in range(LATE_MINES):
            yield partial(_a_late_mine, index)

    def other_game(self, traits: Traits) -> str | None:
        return "guess" if traits.wrong_flags_lose and traits.has_a_hint else None


def _flag(position: Position, square: Square) -> Due:
    """A second flag may lift the first or not, and there may be no more flags than mines."""
    if square in position.opened:
        return Due(Effect.NOTHING, Rule.FLAG, position, (Situation.FLAG_ON_AN_OPEN_SQUARE,))
    after = position._replace(flags=position.flags | {square})
    if square in position.flags or len(position.flags) >= len(position.layout.mines):
        return Due(Effect.ANYTHING, Rule.FLAG, after)
    is_a_mine = square in position.layout.mines
    kind = Situation.FLAG_ON_A_MINE if is_a_mine else Situation.FLAG_ON_A_SAFE_SQUARE
    return Due(Effect.FLAGS, Rule.FLAG, after, (kind,))


def _chord(position: Position, square: Square) -> Position:
    """A number with as many flags around it may open its other neighbours."""
    model = FlagModel(position.layout)
    model.opened, model.flags = set(position.opened), list(position.flags - {square})
    with suppress(ValueError):
        model.guess(*square, is_mine=False)
    return position._replace(opened=frozenset(model.opened))


def _passing(squares: list[Square]) -> list[Action]:
    return [Action(verb, square) for square in squares for verb in (Verb.FLAG, Verb.UNFLAG)]


def _over_and_over(position: Position, actions: list[Action]) -> list[Action]:
    """Often enough to fill a count of the mines, and then a count of the safe squares."""
    return actions * (len(position.layout.mines) + 1) + all_but_one(position) + actions


def _flag_on_a_number(position: Position) -> list[Action]:
    """Beside a flood, a square that a flag has covered may be opened again at once."""
    last = position.safe_order()[-1:]
    return opening(last) + flagging(last)


def _flagging_and_opening(position: Position) -> list[Action]:
    """A square whose flag is taken back is like any other."""
    return _passing(position.safe()[:1]) + opening(position.safe()[:1])


def _flood_last(way: Script, position: Position) -> list[Action]:
    """One flood, and all that it would open, is kept for the last square that is opened."""
    zeros = [square for square in position.safe() if not position.layout.count(square)]
    if not zeros:
        return []
    kept, actions = position.flood(zeros[0]), way(position)
    last = max(index for index, action in enumerate(actions) if action.verb is Verb.OPEN)
    before = [action for action in actions[: last + 1] if action.square not in kept]
    return before + opening(zeros[:1]) + actions[last + 1 :]


def _wrong_flags(number: int, position: Position) -> list[Action]:
    *others, wrong = position.safe_order()  # which is beyond floods, if any square is
    mines = position.mines()
    flags, opened = [
        (others[: len(mines)], []),
        ([wrong, *mines[1:]], []),
        ([wrong, *mines], []),
        ([*others, wrong, *mines], []),
        ([wrong], others),
        ([wrong, *mines[1:]], others),
    ][number]
    return flagging(flags) + opening(opened)


def _a_mine(index: int, position: Position) -> list[Action]:
    """The first comes after a flag, so that one which is kept would show in a next game."""
    mines = position.mines()
    return flagging(mines[1:2] if index == 0 else []) + opening(mines[index : index + 1])


def _a_late_mine(index: int, position: Position) -> list[Action]:
    """A mine that counts as opened wins here, and so does one that opens the square beside it."""
    order = position.safe_order()
    last = order.pop(-1 - index % len(order))
    beside = [square for square in position.layout.around(last) if square in position.layout.mines]
    return opening(order + beside[:1])
