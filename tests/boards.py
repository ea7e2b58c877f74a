"""Strategies that make boards, and plain answers to hold the game against.

Nothing here uses the game's code, so a fault cannot hide on both sides of a test.
"""

from typing import NamedTuple

from hypothesis import strategies as st


class Layout(NamedTuple):
    rows: int
    columns: int
    mines: frozenset

    @property
    def squares(self):
        return [(row, column) for row in range(self.rows) for column in range(self.columns)]

    @property
    def safe(self):
        return [square for square in self.squares if square not in self.mines]

    def around(self, square):
        return [other for other in self.squares if touches(square, other)]

    def count(self, square):
        return sum(touches(square, mine) for mine in self.mines)

    def draw(self, character):
        """Rows of text, with `character(square)` for each square."""
        return [
            "".join(character((row, column)) for column in range(self.columns))
            for row in range(self.rows)
        ]

    def view(self, shown):
        """What the guess game shows once these squares are guessed."""
        truth = {s: "B" if s in self.mines else str(self.count(s)) for s in shown}
        return self.draw(lambda square: truth.get(square, "-"))

    def laid_on(self, game_class):
        game = game_class(self.rows, self.columns, 1)
        game.lay_mines(self.mines)
        return game


def touches(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


def find(rows, characters):
    """The squares of these rows of text that hold one of these characters."""
    return frozenset(
        (r, c) for r, row in enumerate(rows) for c, found in enumerate(row) if found in characters
    )


def layout_of(*rows):
    """A layout from a picture in which * is a mine."""
    return Layout(len(rows), len(rows[0]), find(rows, "*"))


def mines_of(game):
    return {
        (r, c)
        for r, row in enumerate(game.board)
        for c, square in enumerate(row)
        if square.has_mine
    }


SEED_42 = layout_of(
    "........", "........", "...*.*.*", "...*..*.", "........", "*......*", ".......*", ".*.*...."
)

seeds = st.integers(-(2**63), 2**63 - 1)


@st.composite
def sizes(draw, longest=9):
    """Rows, columns and mines, down to one row or one column and up to one safe square."""
    rows = draw(st.integers(1, longest))
    columns = draw(st.integers(2 if rows == 1 else 1, longest))
    return rows, columns, draw(st.integers(1, rows * columns - 1))


@st.composite
def layouts(draw, longest=9):
    rows, columns, most = draw(sizes(longest))
    squares = st.tuples(st.integers(0, rows - 1), st.integers(0, columns - 1))
    return Layout(rows, columns, draw(st.frozensets(squares, min_size=1, max_size=most)))


@st.composite
def positions(draw, longest=9):
    """A layout and the squares guessed on it so far, with a mine still to find."""
    layout = draw(layouts(longest))
    kept = draw(st.sampled_from(sorted(layout.mines)))
    return layout, draw(st.sets(st.sampled_from([s for s in layout.squares if s != kept])))
