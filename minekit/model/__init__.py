"""The plain model of both games: the one oracle for the property kit and the marker.

It imports nothing else of ours, so a fault in the port cannot hide on both sides of a test.
"""

from minekit.model.games import FlagModel, GuessModel
from minekit.model.layout import Layout, Square, find, layout_of

__all__ = ["FlagModel", "GuessModel", "Layout", "Square", "find", "layout_of"]
