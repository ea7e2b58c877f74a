"""One board's layout, moves and clock."""

from itertools import product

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
        self.unranked_by = "line mode"  # why it may set no best time; empty if it may
        self.counted = False  # whether it is in the records already

    @property
    def ranked(self) -> bool:
        return not self.unranked_by

    def unrank(self, reason: str) -> None:
        self.unranked_by = self.unranked_by or reason

    def again(self) -> "Round":
        """Start again on the same mines. A first pick that laid them is opened for the player."""
        picks = [move[:2] for move in self.moves if not move[2]]
        if self.board_seed is not None and picks:
            return Round(self.mined, opening=picks[0])
        return Round(self.mined, self.board_seed, self.opening)

    def play_on(self, game: Boardgame, moves: list[Move]) -> None:
        game.lay_mines(self.mined)
        if self.opening:
            game.guess(*self.opening, False)
        for move in moves:
            game.guess(*move)


def knowledge(game: Boardgame, moves: list[Move]) -> list[str]:
    """Give the view, with B for a mine that cost a chance: the player knows that one for sure."""
    view = game.view()
    for row, column, is_mine in moves:
        if not is_mine and game.board[row][column].has_mine:
            view[row] = view[row][:column] + "B" + view[row][column + 1 :]
    return view


def blunders(game: Boardgame, losing: Move) -> list[Square]:
    """Give the square that loses the game or, for a chord, the mines that it sets off."""
    row, column, _ = losing
    board = game.board
    if not board[row][column].display.isdigit():
        return [(row, column)]
    around = game.neighbours(row, column)
    return [(r, c) for r, c in around if board[r][c].has_mine and board[r][c].is_covered()]


def three_bv(game: Boardgame) -> int:
    """Give the fewest clicks that open the board: one for each flood and each other number."""
    mined = set(game.mined_squares())
    numbers = {near for mine in mined for near in game.neighbours(*mine)} - mined
    zeros = set(product(range(game.rows), range(game.columns))) - mined - numbers
    areas = 0
    while zeros:
        areas, waiting = areas + 1, [zeros.pop()]
        while waiting:
            around = set(game.neighbours(*waiting.pop()))
            waiting += around & zeros
            zeros -= around
            numbers -= around
    return areas + len(numbers)
