"""What is laid over the board: a hint, the odds, a press and the cursor."""

from boardgame import Square
from minekit.play.round import blunders
from minekit.play.session import Session
from minekit.screen import looks
from minekit.screen.geometry import NARROW
from minekit.screen.looks import Look
from minekit.screen.thinking import Chances
from minekit.solver.advice import Advice


class Overlay:
    """It lasts until the next move."""

    def __init__(self, game: Session) -> None:
        self.game = game
        self.chances: Chances | None = None
        self.shows_mines = False
        self.pressed: list[Square] = []
        self._hinted: dict[Square, Look] = {}
        self._proof: set[Square] = set()
        moves = game.round.moves
        self._blunders = blunders(game, moves[-1]) if game.is_lost() and moves else []

    def show_advice(self, advice: Advice) -> None:
        self._proof = {clue.square for clue in advice.clues}
        self._hinted = dict.fromkeys(advice.shared, looks.IN_BOTH)
        self.show_move(advice.square, advice.is_mine, advice.is_certain)

    def show_move(self, square: Square, is_mine: bool, is_certain: bool) -> None:
        self._hinted[square] = looks.look_of_move(is_mine, is_certain)._replace(brackets="<>")

    def chance_elsewhere(self) -> float | None:
        """Give that of every covered square which touches no number."""
        for row, chances in enumerate(self.chances or []):
            for column, chance in enumerate(chances):
                is_covered = self.game.board[row][column].is_covered()
                if is_covered and not self._touches_a_number((row, column)):
                    return chance
        return None

    def _touches_a_number(self, place: Square) -> bool:
        return any(self.game.board[r][c].display.isdigit() for r, c in self.game.neighbours(*place))

    def look(self, place: Square, width: int, is_cursor: bool) -> Look:
        look = self._look(place, width)
        if place in self._proof:
            look = look._replace(paper=looks.PROOF, brackets="()")
        if is_cursor:
            paper = look.paper if look.keeps_colour else looks.CURSOR
            look = look._replace(paper=paper, brackets="[]", is_cursor=True)
        return look

    def _look(self, place: Square, width: int) -> Look:
        row, column = place
        game, square, tone = self.game, self.game.board[row][column], (row + column) % 2
        if place in self._blunders:
            return looks.look_of_blunder(square)
        if place in self.pressed and square.is_covered():
            return looks.PRESSED
        if place in self._hinted:
            return self._hinted[place]
        revealed = self.shows_mines or game.is_over()
        if revealed and (truth := looks.look_of_truth(square, tone, game.is_won())):
            return truth
        if self.chances and square.is_covered():
            chance = self.chances[row][column] or 0
            # Narrow figures crowd each other, so the caption gives the one that most would repeat.
            if width != NARROW or chance in (0, 1) or self._touches_a_number(place):
                return looks.look_of_chance(chance, tone, width)
        return looks.look_of(square, tone, game.zero_sign)
