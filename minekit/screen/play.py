"""The screen of play: keys and clicks in, moves through Boardgame.guess, and the news out."""

import time
from collections.abc import Callable
from functools import partial
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer, Static

from minekit.flag_game import count
from minekit.formats.records import Record
from minekit.limits import LEVELS, LONGEST_SIDE
from minekit.messages import UsageError, printable
from minekit.play.session import FIRST_PICK, Session
from minekit.screen.board import Board
from minekit.screen.menus import Help, LevelMenu
from minekit.screen.records import Records
from minekit.screen.thinking import Chances, Review, Thinker, chances_or_none, review
from minekit.solver.advice import Advice, advise
from minekit.solver.english import explain, percent

T = TypeVar("T")
WELCOMES = {
    "flag": "Arrows move, Space opens, f flags. The mouse works too.",
    "guess": 'Arrows move, Space says "no mine", f says "mine". The mouse works too.',
}
STEPS = {
    "up,k": (-1, 0), "down,j": (1, 0), "left,h": (0, -1), "right,l": (0, 1),
    "pageup": (-15, 0), "pagedown": (15, 0), "home": (0, -LONGEST_SIDE), "end": (0, LONGEST_SIDE),
}  # fmt: skip


class Play(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(keys, f"step{step}", show=False) for keys, step in STEPS.items()),
        Binding("space,enter", "guess(False)", show=False),
        Binding("f,F", "guess(True)", show=False),
        Binding("n", "new_game", "New game"),
        Binding("v", "levels", "Level"),
        Binding("i", "hint", "Hint"),
        Binding("p", "odds", "Odds"),
        Binding("u", "undo", "Undo"),
        Binding("question_mark", "help", "Help"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, session: Session, records: Records, notices: list[str]) -> None:
        super().__init__()
        self.game, self.records, self._notices = session, records, notices
        self.board = Board(session)
        self.status, self.news = Static(id="status"), Static(id="news")
        self.thinker, self.shows_odds = Thinker(), False
        self._position = 0  # counts changes, so that a late answer about an old one is dropped
        self._clock_read: float | None = None  # None while the clock stands still

    def compose(self) -> ComposeResult:
        yield from (self.status, self.board, self.news, Footer())

    def on_mount(self) -> None:
        self.records.load()
        self._begin()
        self.set_interval(0.2, self._show_status)

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.height < 12, "-short")

    # ---- What the player does ----

    def action_step(self, down: int, right: int) -> None:
        self.board.move_cursor(self.board.cursor[0] + down, self.board.cursor[1] + right)
        self._show_status()

    def on_mouse_scroll_down(self) -> None:
        self.action_step(3, 0)

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-3, 0)

    def on_board_clicked(self, click: Board.Clicked) -> None:
        self.board.cursor = click.square  # with no scrolling, which would move it from the pointer
        self.board.refresh()
        self.action_guess(click.is_mine)

    def action_guess(self, is_mine: bool) -> None:
        if self.game.is_over():
            return
        self.read_clock()
        try:
            self.game.guess(*self.board.cursor, is_mine)
        except (ValueError, UsageError) as cause:
            self._say(f"{str(cause)[0].upper()}{str(cause)[1:]}.")
        else:
            self._changed()

    def action_undo(self) -> None:
        if not self.game.round.moves:
            self._say("There is no move to undo.")
            return
        self.read_clock()
        self.board.move_cursor(*self.game.round.moves[-1][:2])
        self.game.undo()
        self._changed("Move undone.")

    def action_new_game(self) -> None:
        try:
            self.game.new_game()
        except UsageError as cause:
            self._say(f"Sorry, {cause}.")
        else:
            self._begin()

    def action_levels(self) -> None:
        self.records.load()
        records = {level: self.records.levels.get(self._key(level), Record()) for level in LEVELS}
        self.app.push_screen(LevelMenu(records), self._change_level)

    def action_help(self) -> None:
        self.app.push_screen(Help(self.game.settings.rules))

    def action_hint(self) -> None:
        if self.game.is_over():
            return
        if self.game.awaits_first_pick():
            self._say(FIRST_PICK)
            return
        self._give_up_ranking()
        if self.game.settings.hints == "mines":
            self.board.shows_mines = not self.board.shows_mines
            self.board.refresh()
            return
        self._say("Thinking...")
        job = partial(advise, self.game.knowledge(), self.game.mines, self.game.may_call_mines)
        self._think("hint", job, self._show_advice)

    def action_odds(self) -> None:
        self.shows_odds, self.board.chances = not self.shows_odds, None
        self._say("The taller the bar, the likelier a mine." if self.shows_odds else "")
        self._refresh_odds()
        self.board.refresh()

    # ---- What follows from it ----

    def read_clock(self) -> None:
        if self._clock_read is not None:
            now = time.monotonic()
            self.game.round.seconds += now - self._clock_read
            self._clock_read = now

    def _begin(self) -> None:
        current, middle = self.game.round, (self.game.rows // 2, self.game.columns // 2)
        self.shows_odds, self._clock_read = False, None
        self.board.move_cursor(
            *(current.moves[-1][:2] if current.moves else current.opening or middle)
        )
        self._changed(WELCOMES[self.game.settings.rules])

    def _change_level(self, level: str | None) -> None:
        if level:
            self.game.resize(LEVELS[level])
            self.action_new_game()

    def _changed(self, news: str = "") -> None:
        game, moves = self.game, self.game.round.moves
        self._position += 1
        running = moves and not game.is_over()
        self._clock_read = (self._clock_read or time.monotonic()) if running else None
        self.board.clear_marks()
        news = self._finish() if game.is_over() else game.news() or news
        self._refresh_odds()
        self._say(news)
        self.board.refresh()

    def _finish(self) -> str:
        game, current = self.game, self.game.round
        is_best = False
        if not current.counted and (level := self._level()):
            seconds = round(current.seconds, 2) if current.ranked else None
            is_best = self.records.add(self._key(level), game.is_won(), seconds)
            current.counted = True
            self.game.save()
        if game.is_won():
            best = " A new best time!" if is_best else ""
            return f"You won in {current.seconds:.1f} seconds.{best} Press n for a new game."
        job = partial(review, current, list(current.moves), (game.rows, game.columns), game)
        self._think("review", job, self._show_review)
        return "You lost."

    def _level(self) -> str | None:
        return next((level for level in LEVELS if LEVELS[level] == self.game.size), None)

    def _key(self, level: str) -> str:
        settings = self.game.settings
        return f"{settings.rules} {level}" + (" no-guess" if settings.no_guess else "")

    def _give_up_ranking(self) -> None:
        if self.game.round.ranked:
            self.game.round.ranked = False
            self.game.save()

    # ---- The solver ----

    def _think(self, kind: str, job: Callable[[], T], show: Callable[[T], None]) -> None:
        position = self._position

        def show_if_current(result: T) -> None:
            if position == self._position:
                show(result)
                self.board.refresh()

        self.thinker.submit(kind, lambda: self.call_later(show_if_current, job()))

    def _refresh_odds(self) -> None:
        if self.shows_odds and not (self.game.is_over() or self.game.awaits_first_pick()):
            self._give_up_ranking()
            job = partial(chances_or_none, self.game.knowledge(), self.game.mines)
            self._think("odds", job, self._show_odds)

    def _show_odds(self, chances: Chances | None) -> None:
        self.board.chances = chances if self.shows_odds else None
        if chances is None:
            self._say("This position is too hard to count the odds.")
        self._show_status()

    def _show_advice(self, advice: Advice | None) -> None:
        if advice:
            self.board.target, self.board.proof = (
                advice.square,
                {clue.square for clue in advice.clues},
            )
            self.board.move_cursor(*advice.square)
            self._say(explain(advice, self.game.settings.rules))

    def _show_review(self, found: Review) -> None:
        self.board.target = found.square
        self._say(f"You lost. {found.text} Press u to undo.")

    # ---- The lines above and below the board ----

    def _say(self, news: str) -> None:
        notices = filter(None, [*self._notices, self.records.notice, news])
        self.news.update(Text(printable(" ".join(notices))), layout=False)
        self._notices.clear()
        self.records.notice = ""
        self._show_status()

    def _show_status(self) -> None:
        self.read_clock()
        game = self.game
        minutes, seconds = divmod(int(game.round.seconds), 60)
        left = count(game.mines_left(), "mine")
        parts = [f"{left} left", f"{minutes}:{seconds:02}", self._title(), self._source()]
        row, column = self.board.cursor
        if self.board.chances and (chance := self.board.chances[row][column]) is not None:
            parts[2] = f"{percent(chance)} mine here"
        if (text := "   ".join(parts)) != str(self.status.content):
            self.status.update(Text(text), layout=False)

    def _title(self) -> str:
        if self.game.is_over():
            return "WON" if self.game.is_won() else "LOST"
        name = (self._level() or f"{self.game.columns}x{self.game.rows}").capitalize()
        return name + (", no guess" if self.game.settings.no_guess else "")

    def _source(self) -> str:
        game = self.game
        if game.settings.layout:
            return "Given board"
        return f"Seed {game.random.seed}" + (f" #{game.boards}" if game.boards > 1 else "")
