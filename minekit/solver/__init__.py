"""An exact Minesweeper solver that sees only what the player sees. design/solver.md explains it.

`mines` is always a count. `mined` is a mask of squares that hold one, and a `layout` has them all.
"""

from minekit.solver.errors import ImpossiblePosition, TooHard
from minekit.solver.odds import probabilities

__all__ = ["ImpossiblePosition", "TooHard", "probabilities"]
