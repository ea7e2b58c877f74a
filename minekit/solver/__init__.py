"""An exact Minesweeper solver that sees only what the player sees. design/solver.md explains it."""

from minekit.solver.errors import ImpossiblePosition, TooHard
from minekit.solver.odds import probabilities

__all__ = ["ImpossiblePosition", "TooHard", "probabilities"]
