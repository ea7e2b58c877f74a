"""Games that several checks draw on. Each is played once, when first needed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import TypeVar, cast

from boardgame import NUMBER_OF_MINES, Square
from minekit.classroom.guess.evidence import failure, name_of, visible
from minekit.classroom.guess.examiner import Examiner
from minekit.classroom.guess.game import BROKEN, Game, Outcome
from minekit.classroom.reading.prompts import Kind, declares_a_win
from minekit.classroom.verdicts import Failed, Undetermined

T = TypeVar("T")
SWEEPS = 4  # boards' worth of safe squares


@dataclass
class Story:
    """How a game went when one safe square and then every mine was guessed."""

    game: Game
    outcome: Outcome
    found: int  # the mines guessed when it stopped
    square: Square  # the last guess
    unmarked: Failed | None = None
    marked: int = 0

    @property
    def is_sound(self) -> bool:
        return self.outcome is Outcome.WON and self.found == len(self.game.mines)


@dataclass
class Sweeps:
    """What guessing every safe square of several boards showed."""

    squares: int = 0
    wrong_digit: Failed | None = None
    early_win: Failed | None = None
    hidden_mine: Failed | None = None
    stopped_by: Outcome | None = None
    doubt: str = ""


def once(trial: Callable[["Trials"], T]) -> Callable[["Trials"], T]:
    """Keep a trial's result, or the exception that it ended with."""

    @wraps(trial)
    def kept(self: "Trials") -> T:
        if trial.__name__ not in self.results:
            try:
                self.results[trial.__name__] = trial(self)
            except (Failed, Undetermined) as stop:
                self.results[trial.__name__] = stop
        result = self.results[trial.__name__]
        if isinstance(result, Exception):
            raise result
        return cast(T, result)

    return kept


class Trials:
    def __init__(self, examiner: Examiner) -> None:
        self.examiner = examiner
        self.results: dict[str, object] = {}
        self.swept = Sweeps()
        self.hint_spoils = False  # and could not be avoided
        self.replays: list[bool] = []  # for each clean replay, whether its mines were new
        self.occasions: dict[str, str] = {}  # what was printed on a win, a loss...
        self.symbols: set[tuple[str, str]] = set()  # the assignment's, and the program's for it

    @once
    def ready(self) -> None:
        """What every check that makes moves needs: known mines and a known numbering."""
        self.examiner.learn_axes()

    def deal(self) -> Game:
        self.ready()
        return self.examiner.deal()

    def note(self, occasion: str, game: Game, start: int) -> None:
        self.occasions.setdefault(occasion, game.text_since(start))

    @once
    def story(self) -> Story:
        return self.find_every_mine(self.deal())

    def find_every_mine(self, game: Game, warm_up: bool = True) -> Story:
        story = Story(game, Outcome.GOES_ON, 0, game.safe_squares()[0] if warm_up else (0, 0))
        if warm_up:
            story.outcome = game.move(story.square, False)
        for mine in sorted(game.mines):
            if story.outcome is not Outcome.GOES_ON:
                break
            start, was_shown = len(game.exchanges), mine in game.shown()
            story.outcome, story.square, story.found = game.move(mine, True), mine, story.found + 1
            if story.outcome is Outcome.GOES_ON and game.drew_since(start) and not was_shown:
                story.marked += 1
                if not story.unmarked and (mine not in game.shown() or game.view[mine].isdigit()):
                    story.unmarked = failure(
                        game, "a mark such as B", visible(game.view[mine]), mine
                    )
                elif not story.unmarked:
                    self.symbols.add(("B", game.view[mine]))
            if story.outcome is Outcome.GOES_ON and declares_a_win(game.text_since(start)):
                story.outcome = Outcome.WON  # it says so, though it asks for more
            if story.outcome is Outcome.WON:
                self.note("win", game, start)
        return story

    @once
    def sweeps(self) -> Sweeps:
        self.ready()
        for turn in range(3 * SWEEPS):
            game = self.deal() if turn else self.examiner.deal_any()
            self.sweep(game, turn)
            swept = self.swept
            if swept.wrong_digit or swept.hidden_mine or swept.squares >= 50 * SWEEPS:
                break
        return self.swept

    def sweep(self, game: Game, turn: int = 0) -> None:
        """Guess every safe square, the edge first, since a faulty game may end early."""
        order = game.safe_squares()[::-1]
        shift = 9 * turn % 27
        for square in order[shift:] + order[:shift]:
            if square in game.shown():
                self._judge_digit(game, square)  # a zero has opened it
                continue
            start = len(game.exchanges)
            outcome = game.move(square, False)
            if outcome is not Outcome.GOES_ON:
                self._judge_stop(game, square, outcome)
                return
            if not game.drew_since(start):
                self.swept.doubt = f"no board could be read after the guess at {name_of(square)}"
                return
            self._judge_digit(game, square)
        if "win" not in self.occasions:  # a program that wants every square shows its win here
            self.find_every_mine(game, warm_up=False)

    def _judge_digit(self, game: Game, square: Square) -> None:
        count, cell = game.count(square), game.view[square]
        empty = count == 0 and cell in " ._-oO\u00b7\u25a1" and cell != game.covered
        self.swept.squares += 1
        if empty:
            self.symbols.add(("0", cell))
        if cell != str(count) and not empty and not self.swept.wrong_digit:
            if cell.isascii() or cell.isdecimal() or cell == game.covered:
                self.swept.wrong_digit = failure(game, visible(str(count)), visible(cell), square)
            else:
                self.swept.doubt = f"its symbol {visible(cell)} is no digit that can be read"

    def _judge_stop(self, game: Game, square: Square, outcome: Outcome) -> None:
        swept = self.swept
        if outcome is Outcome.WON:
            moves = sum(
                exchange.asked is not None and exchange.asked.kind is Kind.MINE
                for exchange in game.exchanges
            )
            earlier = [exchange.boards[-1] for exchange in game.exchanges[:-1] if exchange.boards][
                -1:
            ]
            covered = sum(row.count(game.covered) for board in earlier for row in board)
            # Opening the last safe square wins in most Minesweepers, so that is let pass.
            if game.safe_squares() or (covered > len(game.mines) + 1 and game.count(square)):
                expected = f"the game goes on after {moves} safe guesses and no mine"
                swept.early_win = swept.early_win or failure(game, expected, outcome, square)
        elif outcome in (*BROKEN, Outcome.REFUSED):
            swept.stopped_by = outcome
            digit = visible(str(game.count(square)))
            swept.wrong_digit = swept.wrong_digit or failure(game, digit, outcome, square)
        elif game.view.get(square) == game.mine_symbol:
            swept.hidden_mine = failure(
                game, "the hint shows every mine", "it hid this one", square
            )
        else:
            swept.doubt = f"after a right guess at {name_of(square)}, {outcome.value}"

    @once
    def odd_board(self) -> Failed | None:
        """A board without ten mines. It is played out, in case only its hint is at fault."""
        examiner = self.examiner
        for attempt in range(20):
            if len(examiner.layouts) >= 14 and {len(m) for m in examiner.layouts} == {
                NUMBER_OF_MINES
            }:
                return None
            game = examiner.peek()
            if len(game.mines) != NUMBER_OF_MINES:
                odd = failure(game, f"{NUMBER_OF_MINES} mines", f"its hint shows {len(game.mines)}")
                self.ready()
                game.axes = examiner.axes
                if game.process is examiner.games[-1].process:
                    self.sweep(game, attempt)
                return odd
        return Failed("expected: 10 mines\nactual:   another number on a few of its boards")
