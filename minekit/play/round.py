"""One board's layout, moves and clock."""

from boardgame import Boardgame, Square

Move = tuple[int, int, bool]  # the arguments of Boardgame.guess


class Round:
    """All that is needed to play a board again move by move."""

    def __init__(
        self, mined: list[Square], board_seed: int | None = None, opening: Square | None = None
    ) -> None:
        self.mined = mined
        self.board_seed = board_seed  # if set, the first pick lays the mines afresh from it
        self.opening = opening  # a square that is opened for the player
        self.moves: list[Move] = []
        self.seconds = 0.0
        self.ranked = False  # whether it may set a best time
        self.counted = False  # whether it is in the records already

    def play_on(self, game: Boardgame, moves: list[Move]) -> None:
        game.lay_mines(self.mined)
        for move in [(*self.opening, False), *moves] if self.opening else moves:
            game.guess(*move)


def knowledge(game: Boardgame, moves: list[Move]) -> list[str]:
    """The view, with B for a mine that cost a chance: the player knows that one for sure."""
    view = game.view()
    for row, column, is_mine in moves:
        if not is_mine and game.board[row][column].has_mine:
            view[row] = view[row][:column] + "B" + view[row][column + 1 :]
    return view
