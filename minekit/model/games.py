"""Both games, written with sets and for plainness alone."""

from minekit.model.layout import Layout, Square

CHANCES = 3


class GuessModel:
    """The guess game on a layout, with the methods of Boardgame that play and look."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.opened: set[Square] = set()
        self.lost = False

    def guess(self, row: int, column: int, is_mine: bool) -> None:
        if self.is_over():
            raise ValueError("the game is over")
        if (row, column) not in self.layout.squares:
            raise ValueError("that square is off the board")
        self._move((row, column), is_mine)

    def view(self, show_mines: bool = False) -> list[str]:
        return self.layout.view(self.opened | self.layout.mines if show_mines else self.opened)

    def is_won(self) -> bool:
        return self.layout.mines <= self.opened

    def is_lost(self) -> bool:
        return self.lost

    def is_over(self) -> bool:
        return self.is_won() or self.is_lost()

    def _move(self, square: Square, is_mine: bool) -> None:
        if square in self.opened:
            raise ValueError("that square was guessed already")
        if is_mine == (square in self.layout.mines):
            self.opened.add(square)
        else:
            self.lost = True


class FlagModel(GuessModel):
    """The flag game: `is_mine` sets or removes a flag."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self.flags: list[Square] = []  # the player's newest comes last
        self.chances = CHANCES

    def view(self, show_mines: bool = False) -> list[str]:
        shown = {square: str(self.layout.count(square) or ".") for square in self.opened}
        shown |= dict.fromkeys(self.flags, "F")
        shown |= dict.fromkeys(self.layout.mines if show_mines else [], "B")
        return self.layout.draw(lambda square: shown.get(square, "?"))

    def is_won(self) -> bool:
        return self.opened == set(self.layout.safe)

    def _move(self, square: Square, is_mine: bool) -> None:
        if is_mine:
            self._toggle_flag(square)
        elif square in self.flags:
            raise ValueError("that square has a flag")
        elif square in self.opened:
            self._open(self._chord(square))
        elif square in self.layout.mines and not self.opened:
            self.chances -= 1
            self.flags = [square, *self.flags][: len(self.layout.mines)]
            self.lost = self.chances == 0
        else:
            self._open({square})

    def _toggle_flag(self, square: Square) -> None:
        if square in self.flags:
            self.flags.remove(square)
        elif square in self.opened:
            raise ValueError("an open square takes no flag")
        elif len(self.flags) == len(self.layout.mines):
            raise ValueError("every flag is in use")
        else:
            self.flags.append(square)

    def _chord(self, square: Square) -> set[Square]:
        around = set(self.layout.around(square))
        if len(around.intersection(self.flags)) != self.layout.count(square):
            raise ValueError("the flags around that square do not match its number")
        if not around.difference(self.flags, self.opened):
            raise ValueError("nothing is left to open around that square")
        return around.difference(self.flags, self.opened)

    def _open(self, picks: set[Square]) -> None:
        self.lost = bool(picks & self.layout.mines)
        ring = picks - self.layout.mines
        while ring:
            self.opened |= ring
            zeros = [square for square in ring if self.layout.count(square) == 0]
            ring = {s for zero in zeros for s in self.layout.around(zero)}
            ring = ring.difference(self.opened, self.flags)
