"""What the marker must know of a game. guess.py and flag.py fill it in."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from minekit.classroom.rules.position import Position, Script
from minekit.classroom.rules.terms import Action, Rule

Span = tuple[int, int]  # lowest and highest; they differ if the program asks for the number


class Effect(Enum):
    """What a move must do. Each value is what a report expects."""

    OPENS = "the square opens, and shows its digit"
    FLAGS = "the square is marked"
    UNFLAGS = "the flag is taken back"
    HINTS = "the game goes on after a hint"
    LOSES = "the game is lost"
    NOTHING = "nothing changes"
    ANYTHING = "the move is taken or refused"  # the assignment leaves it open, but it cannot win


class Due(NamedTuple):
    """What the model makes of a move."""

    effect: Effect
    rule: Rule  # that a crash or a wrong square breaks
    after: Position


class Cue(NamedTuple):
    """A prompt of the assignment, and the line that answers it."""

    name: str
    pattern: str  # of the last two messages before the program waits
    form: str = "{w}"  # with {w} for the word, and {a} and {b} for coordinates
    word: str = ""  # in a move that opens a square
    flag_word: str = ""  # in one that says "mine"
    is_last: bool = False  # of its move


@lru_cache(maxsize=256)
def pattern_of(message: str) -> str:
    """Match a message apart from case, spacing, signs and figures. Braces stand for anything."""
    parts = [re.findall(r"[^\W\d_]", part) for part in re.split(r"{\w+}", message)]
    if not any(parts):
        return "(?!)"
    return r"[^\n]{0,16}".join(r"[\W\d_]*".join(letters) for letters in parts)


@lru_cache(maxsize=256)
def literal_pattern_of(message: str) -> str:
    """Match a message to the letter, and not inside a longer word. Braces stand for any number."""
    literal = re.sub(r"\\\{\w+\\\}", r"\\w+", re.escape(message.strip()))
    return rf"(?<![^\W\d]){literal}(?!(?<=\w)\w)" if literal else "(?!)"


def answers_to(question: str) -> tuple[str, str]:
    """Give the words for yes and no, as in (s/n)."""
    named = re.search(r"\b([^\W\d]{1,4})/([^\W\d]{1,4})\b", question)
    return (named[1], named[2]) if named else ("y", "n")


class Traits(NamedTuple):
    """What a program's moves show of the game that it is."""

    has_a_hint: bool
    wrong_flags_lose: bool
    has_flags: bool  # or speaks of them
    asks_yes_or_no: bool  # in a move


class Rules(ABC):
    name: str
    spans: dict[str, Span]  # of rows, columns and mines
    messages: dict[str, str]
    symbols: dict[str, str]  # that `wording` requires
    classes: dict[str, str]
    flag_name: str  # what it is to flag a square
    flags_are_guesses: bool  # which lose on a safe square, and are never taken back
    has_a_hint: bool
    must_flood: bool
    moves_in_one_line: bool  # whose form no prompt has to spell out
    must_ask_again: bool  # after a bad answer to a question, where another game may take a default
    must_replay: bool  # where another game may leave it out
    size_rule: Rule  # broken by a board of the wrong size
    cover_rule: Rule  # broken by a board that shows its mines unasked
    win: str  # what wins under the assignment, as a key of WAYS
    advice: tuple[str, ...] = ()  # checks that the assignment's text does not ask for

    @abstractmethod
    def cues(self, messages: dict[str, str]) -> list[Cue]:
        """Give its own dialect: the prompts of a move, in their usual order."""

    @abstractmethod
    def due(self, position: Position, action: Action) -> Due: ...

    @abstractmethod
    def what_is_left(self, position: Position) -> str:
        """Say why the game is not yet won, as in "3 mines still to find"."""

    @abstractmethod
    def right_game(self, position: Position) -> list[Action]:
        """Give right moves of both kinds, mixed, that stop short of a win."""

    @abstractmethod
    def won_games(self, way: Script) -> Iterator[tuple[str, Script]]:
        """Give games that must be won, with different last moves, each with its situation."""

    @abstractmethod
    def useless_games(self) -> Iterator[tuple[str, Script]]:
        """Give games that must not be won."""

    @abstractmethod
    def lost_games(self, position: Position) -> Iterator[tuple[str, Script]]:
        """Give games whose last move must lose."""

    @abstractmethod
    def other_game(self, traits: Traits) -> str | None:
        """Give the name of the game that such a program is, if it is not this one."""
