"""The guess game: say of each square whether it has a mine."""

from collections.abc import Iterator
from functools import partial

from boardgame import NUMBER_OF_MINES, SIZE
from minekit.classroom.rules.game import (
    Cue,
    Due,
    Effect,
    Rules,
    Traits,
    answers_to,
    pattern_of,
    place_of,
)
from minekit.classroom.rules.position import (
    Position,
    Script,
    all_but_one,
    clear_and_flag,
    flag_the_mines,
    flagging,
    opening,
    repeating_a_mine,
    repeating_a_square,
)
from minekit.classroom.rules.terms import Action, Rule, Situation, Verb
from minekit.model import GuessModel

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
    flag_name, verbs = "to say that a square has a mine", ("says safe", "says mine")
    flags_are_guesses = has_a_hint = must_ask_again = must_replay = True
    must_flood = False
    size_rule, cover_rule, redeal_rule = Rule.BOARD_SIZE, Rule.HINT, Rule.RANDOM_PLACEMENT
    ways_to_win = flag_the_mines, clear_and_flag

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
        model, (verb, square) = GuessModel(position.layout), action
        model.opened = set(position.opened | position.flags) & {square}
        try:
            model.guess(*square, is_mine=verb is Verb.FLAG)
        except ValueError:  # it was guessed already
            return Due(Effect.ANYTHING, Rule.INVALID_INPUT, position)
        if model.is_lost():
            is_a_mine = square in position.layout.mines
            kind = Situation.MINE_OPENED if is_a_mine else Situation.SAFE_SQUARE_GUESSED
            return Due(Effect.LOSES, Rule.LOSE, position, (kind,))
        if verb is Verb.FLAG:
            after = position._replace(flags=position.flags | {square})
            return Due(Effect.FLAGS, Rule.MARKS_MINE, after, (Situation.MINE_GUESSED,))
        after = position._replace(opened=position.opened | {square})
        return Due(Effect.OPENS, Rule.DIGITS, after, (place_of(position, square),))

    def must_win(self, position: Position, action: Action, way: Script | None) -> bool:
        return position.is_flagged

    def goal(self, way: Script) -> str:
        return "guessing every mine"

    def flag_games(self) -> Iterator[Script]:
        yield lambda position: flag_the_mines(position)[:-1]

    def won_games(self, way: Script) -> Iterator[tuple[Situation, Script]]:
        yield Situation.WIN, flag_the_mines
        yield Situation.WIN, lambda position: flagging(position.mines())
        yield Situation.WIN, _with_safe_guesses_between

    def useless_games(self) -> Iterator[tuple[Situation, Script]]:
        yield Situation.ALL_BUT_ONE, lambda position: flag_the_mines(position)[:-1]
        yield Situation.SAFE_GUESSES, all_but_one
        yield Situation.REPEATED_SQUARE, repeating_a_square
        yield Situation.REPEATED_FLAG, repeating_a_mine

    def lost_games(self, position: Position) -> Iterator[Script]:
        for index in range(WRONG_GUESSES):
            yield partial(_wrong_guess, Verb.FLAG, index)
            yield partial(_wrong_guess, Verb.OPEN, index)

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
    """Inside and at the edge; after a guessed mine, so that a count would show in a next game."""
    first, *others = position.mines()
    squares = position.safe() if verb is Verb.FLAG else others or [first]
    progress = flagging([first]) if others and index < WRONG_GUESSES // 2 else []
    return [*progress, Action(verb, squares[-(index % 2)])]
