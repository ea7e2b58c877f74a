"""Boards for the project's own tests. The strategies and plain answers are minekit.testing's."""

from hypothesis import strategies as st

from minekit.model import find
from minekit.testing import Layout, layout_of, layouts, positions, sizes

__all__ = ["Layout", "find", "layout_of", "layouts", "positions", "sizes", "touches"]

SEED_42 = layout_of(
    "........", "........", "...*.*.*", "...*..*.", "........", "*......*", ".......*", ".*.*...."
)

seeds = st.integers(-(2**63), 2**63 - 1)


def touches(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


def mines_of(game):
    return {
        (r, c)
        for r, row in enumerate(game.board)
        for c, square in enumerate(row)
        if square.has_mine
    }
