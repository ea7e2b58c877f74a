"""Hypothesis strategies that make boards."""

from hypothesis import strategies as st

from minekit.model import Layout, Square


@st.composite
def layouts(draw: st.DrawFn, longest: int = 9) -> Layout:
    """A layout with at least one mine and one safe square, and no side over `longest`."""
    rows, columns, most = draw(sizes(longest))
    squares = st.tuples(st.integers(0, rows - 1), st.integers(0, columns - 1))
    return Layout(rows, columns, draw(st.frozensets(squares, min_size=1, max_size=most)))


@st.composite
def sizes(draw: st.DrawFn, longest: int = 9) -> tuple[int, int, int]:
    """Rows, columns and mines, down to one row or one column and up to one safe square."""
    rows = draw(st.integers(1, longest))
    columns = draw(st.integers(2 if rows == 1 else 1, longest))
    return rows, columns, draw(st.integers(1, rows * columns - 1))


@st.composite
def positions(draw: st.DrawFn, longest: int = 9) -> tuple[Layout, set[Square]]:
    """A layout and the squares guessed on it so far, with a mine still to find."""
    layout = draw(layouts(longest))
    kept = draw(st.sampled_from(sorted(layout.mines)))
    return layout, draw(st.sets(st.sampled_from([s for s in layout.squares if s != kept])))
