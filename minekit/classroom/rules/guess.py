"""The guess game: say of each square whether it has a mine."""

from collections.abc import Iterator
from functools import partial

from boardgame import NUMBER_OF_MINES, SIZE
from minekit.classroom.rules.game import Cue, Due, Effect, Rules, Traits, answers_to, pattern_of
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

MESSAGES = {
    "greeting": "Minesweeper Game!",
    "play": "Will you be playing today? (y/n) :",
    "hint": "Would you like a hint? (y/n):",
    "row": "Enter a row number:",
    "column": "Enter a column number:",
    "mine": "Does row {row} and column {column} have a mine? (y/n):",
    "invalid": "Please try again",
    "won": "You won",
    "lost": "You lost",
    "thanks": "Thanks for playing.",
    "again": "Would you like to play again? (y/n):",
    "goodbye": "Thank you!",
}
SPANS = {"rows": (SIZE, SIZE), "columns": (SIZE, SIZE), "mines": (NUMBER_OF_MINES,) * 2}
SYMBOLS = {"covered": "-", "zero": "0", "mine": "B"}
CLASSES = {"main": "Minesweeper", "game": "Boardgame", "square": "Mine", "method": "run"}
WRONG_GUESSES = 4  # of each kind, on one board


class GuessRules(Rules):
    name, spans, messages, symbols, classes = "guess", SPANS, MESSAGES, SYMBOLS, CLASSES
    flag_name = "to say that a square has a mine"
    flags_are_guesses = has_a_hint = must_ask_again = must_replay = True
    must_flood = moves_in_one_line = False
    size_rule, cover_rule, win = Rule.BOARD_SIZE, Rule.HINT, "mines"

    def cues(self, messages: dict[str, str]) -> list[Cue]:
        def cue(name: str, form: str, word: str = "", flag_word: str = "") -> Cue:
            return Cue(name, pattern_of(messages[name]) + r"[\W\d_]*$", form, word, flag_word)

        (yes, no), no_hint = answers_to(messages["mine"]), answers_to(messages["hint"])[1]
        question = cue("mine", "{w}", no, yes)._replace(is_last=True)
        return [
            cue("hint", "{w}", no_hint, no_hint),
            cue("row", "{a}"),
            cue("column", "{a}"),
            question,
        ]

    def due(self, position: Position, action: Action) -> Due:
        verb, square = action
        if square in position.opened or square in position.flags:
            return Due(Effect.ANYTHING, Rule.INVALID_INPUT, position)
        if (verb is Verb.FLAG) != (square in position.layout.mines):
            return Due(Effect.LOSES, Rule.LOSE, position)
        if verb is Verb.FLAG:
            after = position._replace(flags=position.flags | {square})
            return Due(Effect.FLAGS, Rule.MARKS_MINE, after)
        return Due(Effect.OPENS, Rule.DIGITS, position._replace(opened=position.opened | {square}))

    def what_is_left(self, position: Position) -> str:
        return f"{len(position.mines())} of {len(position.layout.mines)} mines still to find"

    def right_game(self, position: Position) -> list[Action]:
        """The squares beside the guessed mines come last, since their digits still count those."""
        mixed = _with_safe_guesses_between(position)[:-1]
        beside = [s for _, mine in mixed[1::2][:4] for s in position.layout.around(mine)]
        return mixed + opening([square for square in beside if square not in position.layout.mines])

    def won_games(self, way: Script) -> Iterator[tuple[str, Script]]:
        yield "a game is won", way
        if way is flag_the_mines:
            yield "the order of the mines does not matter", lambda at: flagging(at.mines())
            yield "safe guesses between them do not matter", _with_safe_guesses_between

    def useless_games(self) -> Iterator[tuple[str, Script]]:
        yield "all mines but one do not win", lambda position: flag_the_mines(position)[:-1]
        yield "safe guesses alone do not win", all_but_one
        yield "a repeated square does not win", repeating_a_square
        yield "a repeated mine does not win", repeating_a_mine

    def lost_games(self, position: Position) -> Iterator[tuple[str, Script]]:
        for index in range(WRONG_GUESSES):
            yield ("calling a safe square a mine loses", partial(_wrong_guess, Verb.FLAG, index))
            yield "calling a mine safe loses", partial(_wrong_guess, Verb.OPEN, index)

    def other_game(self, traits: Traits) -> str | None:
        if traits.wrong_flags_lose or traits.has_a_hint:
            return None
        return "flag" if traits.has_flags or not traits.asks_yes_or_no else None


def _with_safe_guesses_between(position: Position) -> list[Action]:
    actions, safe = [], opening(position.safe_order()[::-1])
    for index, flag in enumerate(flag_the_mines(position)):
        actions += [*safe[index : index + 1], flag]
    return actions


def _wrong_guess(verb: Verb, index: int, position: Position) -> list[Action]:
    """Guess wrongly after a right guess, so that a count would show in a next game."""
    first, *others = position.mines()
    squares = position.safe() if verb is Verb.FLAG else others or [first]
    progress = flagging([first]) if others and index < WRONG_GUESSES // 2 else []
    return [*progress, Action(verb, squares[-(index % 2)])]
