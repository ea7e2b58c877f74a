"""Where the mines are, and plain answers about that."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple, TypeVar

Square = tuple[int, int]  # (row, column)
Game = TypeVar("Game")


class Layout(NamedTuple):
    rows: int
    columns: int
    mines: frozenset[Square]

    @property
    def squares(self) -> list[Square]:
        return [(row, column) for row in range(self.rows) for column in range(self.columns)]

    @property
    def safe(self) -> list[Square]:
        return [square for square in self.squares if square not in self.mines]

    def around(self, square: Square) -> list[Square]:
        row, column = square
        rows = range(max(row - 1, 0), min(row + 2, self.rows))
        columns = range(max(column - 1, 0), min(column + 2, self.columns))
        return [(r, c) for r in rows for c in columns if (r, c) != (row, column)]

    def count(self, square: Square) -> int:
        return sum(other in self.mines for other in self.around(square))

    def draw(self, character: Callable[[Square], str]) -> list[str]:
        """Give rows of text, with `character(square)` for each square."""
        return [
            "".join(character((row, column)) for column in range(self.columns))
            for row in range(self.rows)
        ]

    def view(self, shown: Collection[Square]) -> list[str]:
        """Give what the guess game shows once these squares are guessed."""
        truth = {s: "B" if s in self.mines else str(self.count(s)) for s in shown}
        return self.draw(lambda square: truth.get(square, "-"))

    def laid_on(self, game_class: Callable[[int, int, int], Game]) -> Game:
        game: Any = game_class(self.rows, self.columns, len(self.mines))
        game.lay_mines(sorted(self.mines))
        laid: Game = game
        return laid


def find(rows: Iterable[str], characters: str) -> frozenset[Square]:
    """Give the squares of these rows of text that hold one of these characters."""
    return frozenset(
        (r, c) for r, row in enumerate(rows) for c, found in enumerate(row) if found in characters
    )


def layout_of(*rows: str) -> Layout:
    """Give a layout from a picture in which * is a mine."""
    return Layout(len(rows), len(rows[0]), find(rows, "*"))
