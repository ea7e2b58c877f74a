"""Hypothesis strategies that make boards."""

from hypothesis import strategies as st

from minekit.model import Layout, Square
from minekit.testing.trial import Size


@st.composite
def layouts(draw: st.DrawFn, longest: int = 9, size: Size | None = None) -> Layout:
    """Give a layout with at least one mine and one safe square, and no side over `longest`.

    With a `size`, such as (8, 8, 10), it has exactly those rows, columns and mines.
    """
    rows, columns, most = size or draw(sizes(longest))
    squares = st.sampled_from(Layout(rows, columns, frozenset()).squares)
    mines = st.frozensets(squares, min_size=most if size else 1, max_size=most)
    return Layout(rows, columns, draw(mines))


@st.composite
def sizes(draw: st.DrawFn, longest: int = 9) -> Size:
    """Give rows, columns and mines, down to one row or one column and up to one safe square."""
    rows = draw(st.integers(1, longest))
    columns = draw(st.integers(2 if rows == 1 else 1, longest))
    return rows, columns, draw(st.integers(1, rows * columns - 1))


@st.composite
def positions(
    draw: st.DrawFn, longest: int = 9, size: Size | None = None
) -> tuple[Layout, set[Square]]:
    """Give a layout and the squares guessed on it so far, with a mine still to find."""
    layout = draw(layouts(longest, size))
    kept = draw(st.sampled_from(sorted(layout.mines)))
    return layout, draw(st.sets(st.sampled_from([s for s in layout.squares if s != kept])))
