"""The flag game: open every safe square, and flag the mines if you like."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from minekit.classroom.rules.game import Cue, Due, Effect, Rules, Traits, pattern_of
from minekit.classroom.rules.position import (
    Position,
    Script,
    all_but_one,
    flag_the_mines,
    flagging,
    opening,
    repeating_a_mine,
    repeating_a_square,
)
from minekit.classroom.rules.terms import Action, Rule, Verb
from minekit.flag_game import HIGHEST, LOWEST, count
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
BY_A_FLOOD = "a flood as the last move wins"
LATE_MINES = 3  # safe squares of a board, that are each left as the last


class FlagRules(Rules):
    name, spans, messages, symbols, classes = "flag", SPANS, MESSAGES, SYMBOLS, CLASSES
    flag_name = "to set a flag"
    flags_are_guesses = has_a_hint = must_ask_again = must_replay = False
    must_flood = moves_in_one_line = True
    size_rule, cover_rule, win = Rule.SIZE_PROMPT, Rule.FLOOD, "safe-squares"
    advice = (Rule.INVALID_INPUT,)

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
            return Due(Effect.UNFLAGS, Rule.FLAG, after)
        if square in position.opened or square in position.flags:
            return Due(Effect.ANYTHING, Rule.INVALID_INPUT, _chord(position, square))
        if square in position.layout.mines:
            return Due(Effect.LOSES, Rule.LOSE, position)
        rule = Rule.DIGITS if position.layout.count(square) else Rule.FLOOD
        after = position._replace(opened=position.opened | {square})
        return Due(Effect.OPENS, rule, after)

    def what_is_left(self, position: Position) -> str:
        return f"{count(position.safe_left, 'safe square')} still to open"

    def right_game(self, position: Position) -> list[Action]:
        """Every other mine gets a flag, among the squares that are opened."""
        actions, flags = [], flag_the_mines(position)[1::2]
        for index, action in enumerate(all_but_one(position)[::-1]):
            actions += [action, *flags[index : index + 1]]
        return actions

    def won_games(self, way: Script) -> Iterator[tuple[str, Script]]:
        yield "a game is won", way
        yield "a game with some flags set is won", lambda at: self.right_game(at) + _unmade(way, at)
        yield BY_A_FLOOD, partial(_flood_last, way)

    def useless_games(self) -> Iterator[tuple[str, Script]]:
        yield "all safe squares but one do not win", all_but_one
        yield "a repeated square does not win", repeating_a_square
        yield "a repeated flag does not win", repeating_a_mine
        yield "all safe squares but one do not win", lambda at: all_but_one(at) + flag_the_mines(at)
        wrong, passing = "wrong flags do not win", "flags that come and go do not win"
        yield wrong, lambda at: _over_and_over(at, flagging(at.safe_order()[-1:]) * 2)
        for number in range(6):
            yield wrong, partial(_wrong_flags, number)
        yield passing, lambda at: _over_and_over(at, _passing(at.mines()[:1]))
        yield passing, lambda at: _over_and_over(at, _passing(at.safe_order()[-1:]))

    def lost_games(self, position: Position) -> Iterator[tuple[str, Script]]:
        for index in range(len(position.mines())):
            yield "a mine loses", partial(_a_mine, index)
        for index in range(LATE_MINES):
            yield "a mine loses", partial(_a_late_mine, index)

    def other_game(self, traits: Traits) -> str | None:
        return "guess" if traits.wrong_flags_lose and traits.has_a_hint else None


def _flag(position: Position, square: Square) -> Due:
    """A second flag may lift the first or not, and there may be no more flags than mines."""
    if square in position.opened:
        return Due(Effect.NOTHING, Rule.FLAG, position)
    after = position._replace(flags=position.flags | {square})
    if square in position.flags or len(position.flags) >= len(position.layout.mines):
        return Due(Effect.ANYTHING, Rule.FLAG, after)
    return Due(Effect.FLAGS, Rule.FLAG, after)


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
    """Repeat it often enough to fill a count of the mines, and then one of the safe squares."""
    return actions * (len(position.layout.mines) + 1) + all_but_one(position) + actions


def _unmade(way: Script, position: Position) -> list[Action]:
    """Give the rest of a win after `right_game`. A second flag on a mine might lift the first."""
    flagged = flag_the_mines(position)[1::2]
    return [action for action in way(position) if action not in flagged]


def _ends(squares: list[Square]) -> list[Square]:
    return squares[:1] + squares[-1:]


def on_mines(position: Position) -> list[Action]:
    return flagging(_ends(position.mines()))


def on_safe_squares(position: Position) -> list[Action]:
    return flagging(_ends(position.safe()))


def on_open_squares(position: Position) -> list[Action]:
    """Beside a flood, a square that a flag has covered may be opened again at once."""
    last = position.safe_order()[-1:]
    return flagging(sorted(position.opened)[:1]) + opening(last) + flagging(last)


def passing_flags(position: Position) -> list[Action]:
    return _passing(_ends(position.mines()) + _ends(position.safe()))


def the_last_flag(position: Position) -> list[Action]:
    """It is taken back when there are as many flags as mines. One is wrong, so that none wins."""
    return flagging(position.mines()[1:]) + _passing(position.safe()[:1])


def open_after_flags(position: Position) -> list[Action]:
    """A square whose flag is taken back is like any other, to the end of the game."""
    first = position.safe()[:1]
    return _passing(first + position.mines()[:1]) + opening(first + position.safe_order())


def _flood_last(way: Script, position: Position) -> list[Action]:
    """One flood, and all that it would open, is kept for the last square that is opened."""
    zeros, actions = position.zeros(), way(position)
    opens = [index for index, action in enumerate(actions) if action.verb is Verb.OPEN]
    if not (zeros and opens):
        return []
    kept, last = position.flood(zeros[0]), opens[-1]
    before = [action for action in actions[: last + 1] if action.square not in kept]
    return before + opening([zeros[0], *sorted(kept)]) + actions[last + 1 :]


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
    beside = sorted(position.layout.mines.intersection(position.layout.around(last)))
    return opening(order + beside[:1])
