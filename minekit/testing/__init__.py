"""Property tests for anyone's board, on Hypothesis. design/testing.md shows how to use them.

Nothing here imports the game, so a fault cannot hide on both sides of a test, and a student's own
boardgame.py may stand in the present folder.
"""

from importlib.util import find_spec

if not find_spec("hypothesis"):
    raise ModuleNotFoundError(
        'minekit.testing needs Hypothesis: in the project\'s folder, run pip install ".[testing]"',
        name="hypothesis",
    )

from minekit.model import FlagModel, GuessModel, Layout, layout_of
from minekit.testing.any_board import board_invariants, board_tests, check_board
from minekit.testing.classes import check_flag_game, check_guess_game
from minekit.testing.strategies import layouts, positions, sizes

__all__ = [
    "FlagModel",
    "GuessModel",
    "Layout",
    "board_invariants",
    "board_tests",
    "check_board",
    "check_flag_game",
    "check_guess_game",
    "layout_of",
    "layouts",
    "positions",
    "sizes",
]
