"""Where the mines are, and plain answers about that."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeVar

Square = tuple[int, int]  # (row, column)
Game = TypeVar("Game")


class Layout(NamedTuple):
    rows: int
    columns: int
    mines: frozenset[Square]

    @property
    def squares(self) -> list[Square]:
        return list(product(range(self.rows), range(self.columns)))

    @property
    def safe(self) -> list[Square]:
        return [square for square in self.squares if square not in self.mines]

    def around(self, square: Square) -> list[Square]:
        return list(_around(square, self.rows, self.columns))

    def count(self, square: Square) -> int:
        return len(self.mines.intersection(_around(square, self.rows, self.columns)))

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


@lru_cache(maxsize=4096)
def _around(square: Square, rows: int, columns: int) -> tuple[Square, ...]:
    row, column = square
    down = range(max(row - 1, 0), min(row + 2, rows))
    across = range(max(column - 1, 0), min(column + 2, columns))
    return tuple(other for other in product(down, across) if other != (row, column))


def find(rows: Iterable[Iterable[str]], characters: str) -> frozenset[Square]:
    """Give the squares of these rows of text that hold one of these characters."""
    return frozenset(
        (r, c) for r, row in enumerate(rows) for c, found in enumerate(row) if found in characters
    )


def layout_of(*rows: str) -> Layout:
    """Give a layout from a picture in which * is a mine."""
    return Layout(len(rows), len(rows[0]), find(rows, "*"))
