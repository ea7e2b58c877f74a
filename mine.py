"""One square of the board. Its Java twin is design/java/Mine.java."""

COVERED = "-"
MINE = "B"


class Mine:
    """A square: whether it hides a mine, and the character that the player sees."""

    def __init__(self) -> None:
        self.has_mine = False
        self.display = COVERED  # "-" until guessed, then a digit or "B"

    def __repr__(self) -> str:
        return f"<Mine has_mine={self.has_mine} display={self.display!r}>"

    def is_covered(self) -> bool:
        return self.display == COVERED

    def uncover(self, adjacent_mines: int) -> None:
        if self.has_mine:
            self.display = MINE
        else:
            self.display = str(adjacent_mines)
