"""The words in which both games are judged."""

from enum import Enum
from typing import NamedTuple

from minekit.model import Square


class Verb(Enum):
    OPEN = "open"  # in the guess game: say that the square has no mine
    REPEAT = "open again"
    FLAG = "flag"  # in the guess game: say that it has one
    UNFLAG = "unflag"
    HINT = "hint"


class Action(NamedTuple):
    verb: Verb
    square: Square


class Outcome(Enum):
    GOES_ON = "the game goes on"
    WON = "the game is won"
    LOST = "the game is lost"
    BOTH = "it says both won and lost"
    SILENT = "the game ends without a word"
    UNCLEAR = "the game ends, but not clearly in a win or a loss"
    BROKEN = "it crashes or hangs"


class Rule(str, Enum):
    """The ids of the checks whose faults can stop a game, and so stand in another check's way."""

    STARTS = "starts"
    BOARD_SIZE = "board-size"
    MINE_COUNT = "mine-count"
    HINT = "hint"
    DIGITS = "digits"
    FLOOD = "flood"
    FLAG = "flag"
    MARKS_MINE = "marks-mine"
    WIN = "win"
    NO_EARLY_WIN = "no-early-win"
    LOSE = "lose"
    INVALID_INPUT = "invalid-input"
    REPLAY = "replay"
    QUIT = "quit"
    SIZE_PROMPT = "size-prompt"

    def __str__(self) -> str:
        return self.value
