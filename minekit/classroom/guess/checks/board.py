"""Checks of the board: that there is one, its size and its mines."""

from boardgame import SIZE
from minekit.classroom.guess.checks.endings import finished_game
from minekit.classroom.guess.evidence import failure, last_words
from minekit.classroom.guess.examiner import Examiner
from minekit.classroom.guess.game import BROKEN, Outcome
from minekit.classroom.guess.trials import Trials
from minekit.classroom.reading.boards import size_of
from minekit.classroom.reading.prompts import says
from minekit.classroom.running.process import State
from minekit.classroom.verdicts import Undetermined

# Faults of the machine or of running without a terminal, not of the program
NEEDS_MORE = (
    r"HeadlessException|System\.console|java\.io\.Console|No module named|TclError|termios|curses"
    r"|UnsupportedClassVersion|Could not (create the Java|reserve)|FileNotFound|NoSuchFile"
    r"|Could not find or load main|can't open file"
)


def starts(trials: Trials) -> str:
    game = trials.examiner.start()
    outcome = game.advance()
    if not game.first_board and outcome is Outcome.GOES_ON:  # it may draw only on request
        game = trials.examiner.start()
        outcome = game.advance(hint=True)
    text = game.text_since(0)
    if outcome in BROKEN and says(NEEDS_MORE, text):
        words = "\n".join(last_words(game, 3))
        raise Undetermined(
            f"it needs a terminal, window, file or library that it lacks here:\n{words}"
        )
    if game.first_board and outcome is not Outcome.FLOODED:
        return "it reaches a board"
    if outcome in BROKEN or (game.state is State.EXITED and text.count("\n") < SIZE):
        raise failure(game, "a board", outcome if outcome in BROKEN else game.state.value)
    raise Undetermined("no board could be read in its output")


def board_size(trials: Trials) -> str:
    game = next(game for game in trials.examiner.games if game.first_board)
    assert game.first_board
    rows, columns = size_of(game.first_board)
    if (rows, columns) == (SIZE, SIZE):
        return "8 rows of 8"
    if len({cell for row in game.first_board for cell in row}) > 1:
        raise Undetermined("its board could not be told from its labels and frame")
    raise failure(game, "8 rows of 8", f"{rows} rows of {columns}")


def mine_count(trials: Trials) -> str:
    if odd := trials.odd_board():
        raise odd
    return f"ten mines on each of {len(trials.examiner.layouts)} boards"


def random_placement(trials: Trials) -> str:
    examiner = trials.examiner
    while len(examiner.layouts) < 6:
        examiner.peek()
    if len(set(examiner.layouts)) == 1:
        raise failure(
            examiner.peek(), "other mines on each run", f"the same on {len(examiner.layouts)} runs"
        )
    if not trials.replays:
        raise Undetermined("boards differ between runs, but no clean replay showed its mines")
    if not any(trials.replays):
        game = finished_game(trials)
        game.replay()
        raise failure(game, "other mines on a replay", "the same as in the game before")
    return "boards differ between runs and between replays" + _remark_on_gaps(examiner)


def _remark_on_gaps(examiner: Examiner) -> str:
    """The slip of nextInt(7) still gives boards that differ, so it is told but not failed."""
    mined = frozenset().union(*examiner.layouts)
    used = min(len({square[axis] for square in mined}) for axis in (0, 1))
    gap = len(set(examiner.layouts)) >= 14 and used < SIZE
    return "; but some row or column never has a mine" if gap else ""
