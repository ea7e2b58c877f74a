"""What the options add to a game: given or fair boards, other hints, undo and saving.

It takes over a Boardgame's `deal`, `hint` and `after_move`, so the rules know of none of these.
"""

import sys
from argparse import Namespace
from collections.abc import Callable

from boardgame import Boardgame, Square
from minekit.console import printable
from minekit.fair import check_fair, fair_mines
from minekit.flag_game import FlagBoardgame
from minekit.java_random import INT_MAX, JavaRandom

FIRST_PICK = "Any square is safe: the mines are laid after your first pick."

Move = tuple[int, int, bool]  # the arguments of Boardgame.guess


class Round:
    """One board, and all that is needed to play it again move by move."""

    def __init__(self, mines: list[Square], board_seed: int | None = None) -> None:
        self.mines = mines
        self.board_seed = board_seed  # if set, the first pick lays the mines afresh from it
        self.opening: Square | None = None  # a square that is opened for the player
        self.moves: list[Move] = []
        self.seconds = 0.0
        self.ranked = False  # whether it may set a best time
        self.counted = False  # whether it is in the records already

    def play_on(self, game: Boardgame, moves: list[Move]) -> None:
        game.lay_mines(self.mines)
        for move in [(*self.opening, False), *moves] if self.opening else moves:
            game.guess(*move)


def knowledge(game: Boardgame, moves: list[Move]) -> list[str]:
    """The view, with B for a mine that cost a chance: the player knows that one for sure."""
    view = game.view()
    for row, column, is_mine in moves:
        if not is_mine and game.board[row][column].has_mine:
            view[row] = view[row][:column] + "B" + view[row][column + 1 :]
    return view


class Session:
    def __init__(self, game: Boardgame, random: JavaRandom, options: Namespace) -> None:
        self.game, self.random, self.options = game, random, options
        self.boards = 0  # dealt since the stream was seeded
        self.round = Round([])
        self.warn: Callable[[str], None] = _print_warning
        self._replaying = False
        fair = options.safe_start or options.no_guess
        if options.hints or options.layout or options.save or options.screen or fair:
            self._take_over()

    def _take_over(self) -> None:
        game = self.game
        game.deal, game.hint, game.after_move = self._deal, self._hint, self._record
        if isinstance(game, FlagBoardgame):
            game.offers_hints = self.options.hints is not None
            game.before_first_pick = self._lay_around
        self.random.set_seed(self.random.seed)  # take back the board that the game dealt itself
        if self.options.saved:
            from minekit.saves import resume

            resume(self)
        elif self.options.rows and self.options.mines:
            game.new_game()

    def rewind(self, moves: list[Move]) -> None:
        """Play the round again up to the end of these moves."""
        self._replaying = True
        try:
            self.round.play_on(self.game, moves)
        finally:
            self._replaying = False
        self.round.moves = moves

    def undo(self) -> None:
        self.round.ranked = False
        self.rewind(self.round.moves[:-1])
        self.save()

    def knowledge(self) -> list[str]:
        return knowledge(self.game, self.round.moves)

    def resize(self, rows: int, columns: int, mines: int) -> None:
        """Deal boards of this size from now on."""
        for holder in (self.game, self.options):
            holder.rows, holder.columns, holder.mines = rows, columns, mines
        self.options.layout = None
        self.options.safe_start |= self.options.rules == "flag"

    def awaits_first_pick(self) -> bool:
        return self.round.board_seed is not None and all(move[2] for move in self.round.moves)

    def save(self) -> None:
        if self.options.save:
            from minekit.saves import write_save

            try:
                write_save(self)
            except OSError as error:
                self.warn(f"{self.options.save}: the game was not saved: {error.strerror}")

    def _deal(self) -> None:
        options = self.options
        if options.seed is None and (options.screen or options.save):
            # A seed for each board, so that the one on the screen always brings it back.
            self.random.set_seed(self.random.next_int(INT_MAX))
            self.boards = 0
        self.round = self._new_round()
        self.round.ranked = options.screen and options.seed is None and not options.layout
        self.boards += 1
        self.rewind([])
        self.save()

    def _new_round(self) -> Round:
        game, options = self.game, self.options
        if options.layout:
            from minekit.board_file import mined_squares

            return Round(mined_squares(options.layout))
        if not (options.safe_start or options.no_guess):
            game.place_mines()
            return Round(_mines_of(game))
        size, board_seed = (game.rows, game.columns, game.mines), self.random.next_int(INT_MAX)
        if options.no_guess or not (options.rows and options.mines):  # as the prompts were answered
            check_fair(*size, options.no_guess)
        if isinstance(game, FlagBoardgame):
            stand_ins = [divmod(index, game.columns) for index in range(game.mines)]
            return Round(stand_ins, board_seed)
        start = divmod(board_seed % (game.rows * game.columns), game.columns)
        opened = Round(fair_mines(size, start, board_seed, options.no_guess))
        opened.opening = start
        return opened

    def _lay_around(self, row: int, column: int) -> None:
        """Move the mines clear of the first pick, leaving any flags where they are."""
        game, current = self.game, self.round
        if current.board_seed is not None and not self._replaying:
            size = game.rows, game.columns, game.mines
            mines = fair_mines(size, (row, column), current.board_seed, self.options.no_guess)
            for squares, has_mine in ((current.mines, False), (mines, True)):
                for r, c in squares:
                    game.board[r][c].has_mine = has_mine
            current.mines = mines

    def _record(self, row: int, column: int, is_mine: bool) -> None:
        if not self._replaying:
            self.round.moves.append((row, column, is_mine))
            self.save()

    def _hint(self) -> str:
        if self.awaits_first_pick():
            return FIRST_PICK
        if self.options.hints != "explain":
            return self.game.draw_mines()
        from minekit.solver.advice import advise

        advice = advise(self.knowledge(), self.game.mines, self.options.rules == "flag")
        return advice.text if advice else ""


def _mines_of(game: Boardgame) -> list[Square]:
    return [
        (r, c)
        for r, row in enumerate(game.board)
        for c, square in enumerate(row)
        if square.has_mine
    ]


def _print_warning(text: str) -> None:
    print(f"minesweeper: {printable(text)}", file=sys.stderr)
