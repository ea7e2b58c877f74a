"""A game with settings, a random stream and a history."""

from collections.abc import Callable
from random import getrandbits

from boardgame import Boardgame, Square
from minekit.flag_game import LOWEST, FlagBoardgame
from minekit.formats.layouts import mined_squares
from minekit.java_random import INT_MAX, JavaRandom
from minekit.limits import LEVELS, Size
from minekit.play.fair import check_fair, fair_mines
from minekit.play.round import Move, Round, knowledge
from minekit.play.settings import Settings

FIRST_PICK = "Any square is safe: the mines are laid after your first pick."


class Session(Boardgame):
    """The guess game. Make one with `session_for`, and then begin() or resume it."""

    bare_game: type[Boardgame] = Boardgame  # the same rules, with no history
    may_call_mines = True  # calling a mine is a move that can win or lose
    zero_sign = "0"

    def __init__(self, settings: Settings, keep: Callable[["Session"], None] | None = None) -> None:
        self.settings, self._keep = settings, keep
        self.random = JavaRandom(getrandbits(48) if settings.seed is None else settings.seed)
        self.boards = 0  # dealt since the stream was seeded
        self.round = Round([])
        self._is_live = False  # not while it is being built, or is playing old moves again
        super().__init__()
        self._is_live, self.next_int = True, self.random.next_int

    def begin(self) -> None:
        rows, columns, mines = self.settings.rows, self.settings.columns, self.settings.mines
        self.rows, self.columns, self.mines = rows or LOWEST, columns or LOWEST, mines or 1
        if rows and mines:
            self.new_game()

    @property
    def size(self) -> Size:
        return self.rows, self.columns, self.mines

    # ---- What Boardgame leaves to a subclass ----

    def deal(self) -> None:
        if not self._is_live:  # a stand-in, which uses up none of the seed's numbers
            self.lay_mines([(0, 0)])
            return
        settings = self.settings
        if settings.seed is None and (settings.screen or settings.save):
            # A seed for each board, so that the one on the screen always brings it back.
            self.random.set_seed(self.random.next_int(INT_MAX))
            self.boards = 0
        self.round = self._new_round()
        self.round.unranked_by = self.unranked_by()
        self.boards += 1
        self.rewind([])
        self.save()

    def after_move(self, row: int, column: int, is_mine: bool) -> None:
        if self._is_live:
            self.round.moves.append((row, column, is_mine))
            self.save()

    def hint(self) -> str:
        if self.awaits_first_pick():
            return FIRST_PICK
        if self.settings.hints != "explain":
            return super().hint()
        from minekit.solver.advice import advise
        from minekit.solver.english import steps

        advice = advise(self.knowledge(), self.mines, self.may_call_mines)
        return "\n".join(steps(advice, self.settings.rules)) if advice else ""

    def play_game(self) -> None:
        super().play_game()
        if self.is_lost() and self.settings.hints == "explain":
            from minekit.play.review import review

            print(*review(self.round, self.spare(), self.settings.rules).steps, sep="\n")

    # ---- History ----

    def rewind(self, moves: list[Move]) -> None:
        """Play the round again up to the end of these moves."""
        self._is_live = False
        try:
            self.round.play_on(self, moves)
        finally:
            self._is_live = True
        self.round.moves = moves

    def undo(self) -> None:
        if self._is_risky(self.round.moves[-1]):  # a flag can be taken back anyway
            self.round.unrank("undo")
        self.rewind(self.round.moves[:-1])
        self.save()

    def save(self) -> None:
        if self._keep:
            self._keep(self)

    def next_game(self, settings: Settings) -> "Session":
        """Give the stream's next board. This game stays as it is, and so does the save."""
        game = self._sibling(settings)
        game.begin()
        game._keep = self._keep
        return game

    def same_board(self) -> "Session":
        game = self._sibling(self.settings)
        game.rows, game.columns, game.mines = self.size
        game.round, game._keep = self.round.again(), self._keep
        game.round.unranked_by = "retry"
        game.rewind([])
        return game

    def _sibling(self, settings: Settings) -> "Session":
        game = session_for(settings)
        game.random.seed, game.random.state = self.random.seed, self.random.state
        game.boards = self.boards
        return game

    def spare(self) -> Boardgame:
        return self.bare_game(self.rows, self.columns, 1)

    # ---- What a front end asks ----

    def knowledge(self) -> list[str]:
        return knowledge(self, self.round.moves)

    def awaits_first_pick(self) -> bool:
        return self.round.board_seed is not None and all(move[2] for move in self.round.moves)

    def has_begun(self) -> bool:
        """A flag alone does not start a game."""
        return any(self._is_risky(move) for move in self.round.moves)

    def _is_risky(self, move: Move) -> bool:
        _, _, is_mine = move
        return self.may_call_mines or not is_mine

    def is_under_way(self) -> bool:
        return self.has_begun() and not self.is_over()

    def level(self) -> str | None:
        return next((level for level in LEVELS if LEVELS[level] == self.size), None)

    def unranked_by(self) -> str:
        """Give what in the settings rules out a best time, if anything."""
        reasons = {
            "line mode": not self.settings.screen,
            "given board": self.settings.layout,
            "chosen seed": self.settings.seed is not None,
            "custom size": not self.level(),
        }
        return next((reason for reason, holds in reasons.items() if holds), "")

    def mines_left(self) -> int:
        return self.mines - self.mines_found

    def news(self) -> str:
        """Give what the last move did, if the board does not show it."""
        return ""

    # ---- Choosing a board ----

    def _new_round(self) -> Round:
        settings = self.settings
        if settings.layout:
            return Round(mined_squares(settings.layout))
        if not settings.is_fair:
            self.place_mines()
            return Round(self.mined_squares())
        board_seed = self.random.next_int(INT_MAX)
        if settings.no_guess or not (settings.rows and settings.mines):  # as it was prompted
            check_fair(*self.size, settings.no_guess)
        return self._fair_round(board_seed)

    def _fair_round(self, board_seed: int) -> Round:
        start = divmod(board_seed % (self.rows * self.columns), self.columns)
        return Round(self._fair_mines(start, board_seed), opening=start)

    def _fair_mines(self, start: Square, board_seed: int) -> list[Square]:
        return fair_mines(self.size, start, board_seed, self.settings.no_guess)


class FlagSession(Session, FlagBoardgame):
    """The flag game, in which a fair board waits for the first pick."""

    bare_game = FlagBoardgame
    may_call_mines = False
    zero_sign = " "

    def __init__(self, settings: Settings, keep: Callable[[Session], None] | None = None) -> None:
        super().__init__(settings, keep)
        self.asks_size, self.asks_mines = settings.rows is None, settings.mines is None
        self.offers_hints, self.dealt = settings.hints is not None, False

    def first_pick(self, row: int, column: int) -> None:
        """Move the mines clear of the pick, leaving any flags where they are."""
        if self._is_live and self.round.board_seed is not None:
            mined = self._fair_mines((row, column), self.round.board_seed)
            for squares, has_mine in ((self.round.mined, False), (mined, True)):
                for r, c in squares:
                    self.board[r][c].has_mine = has_mine
            self.round.mined = mined
        super().first_pick(row, column)

    def mines_left(self) -> int:
        return 0 if self.is_won() else self.mines - len(self.flags)

    def news(self) -> str:
        moves = self.round.moves
        cost_a_chance = moves and not moves[-1][2] and not self.opened
        return f"That was a mine. {self.chances_left()}" if cost_a_chance else ""

    def _fair_round(self, board_seed: int) -> Round:
        return Round([divmod(index, self.columns) for index in range(self.mines)], board_seed)


def session_for(settings: Settings, keep: Callable[[Session], None] | None = None) -> Session:
    """`keep` is called whenever there is something new to save."""
    return {"guess": Session, "flag": FlagSession}[settings.rules](settings, keep)
