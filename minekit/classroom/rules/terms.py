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


class Rule(Enum):
    """What a program can break. The check that stands for a rule has its name."""

    STARTS = "starts"
    BOARD_SIZE = "board-size"
    MINE_COUNT = "mine-count"
    RANDOM_PLACEMENT = "random-placement"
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
    MINES_PROMPT = "mines-prompt"
    WORDING = "wording"
    END_OF_INPUT = "end-of-input"
    THREE_CHANCES = "three-chances"
    COUNTER = "counter"
    CLASSES = "classes"
    GRID_OF_MINES = "grid-of-mines"
    DISPLAY_CHAR = "display-char"
    NAMED_CONSTANT = "named-constant"
    USES_RANDOM = "uses-random"


class Situation(Enum):
    """What a program can be seen to get right."""

    INNER_SQUARE = "an inner square"
    EDGE_SQUARE = "a square on the edge"
    CORNER_SQUARE = "a corner"
    NUMBER = "a number, which opens only itself"
    FLOOD = "a zero that floods"
    FLOOD_ROUND_A_CORNER = "a flood that reaches a square by its corner alone"
    LONE_ZERO = "a zero that opens only itself"
    MINE_GUESSED = "a guessed mine"
    FLAG_ON_A_MINE = "a flag on a mine"
    FLAG_ON_A_SAFE_SQUARE = "a flag on a safe square"
    FLAG_ON_AN_OPEN_SQUARE = "a flag on an open square"
    UNFLAG = "a flag that is taken back"
    WIN = "a game that is won"
    WIN_BY_A_FLOOD = "a last move that floods"
    ALL_BUT_ONE = "all but the last move of a win"
    SAFE_GUESSES = "safe guesses alone"
    REPEATED_SQUARE = "one square opened over and over"
    REPEATED_FLAG = "one mine marked over and over"
    WRONG_FLAGS = "flags that are not all on mines"
    PASSING_FLAGS = "flags that come and go"
    MINE_OPENED = "a mine that is taken for safe"
    SAFE_SQUARE_GUESSED = "a safe square that is taken for a mine"
    LATE_MINE = "a mine with one safe square left"
    HINT = "a hint that agrees with play"
    AFTER_A_HINT = "a game after a hint"
    BAD_SET_UP = "letters or an empty line before the first board"
    BAD_SQUARE = "letters, an empty line or a number off the board for a square"
    BAD_FLAG = "those when a mine is marked"
    BAD_ANSWER = "letters or an empty line for a question"
    GAME_AFTER_A_LOSS = "a new game after a loss"
    GAME_AFTER_A_WIN = "a new game after a win"
    NO_AT_THE_START = "no before the first game"
    NO_AT_THE_END = "no after a game"
