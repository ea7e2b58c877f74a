"""The screen of play: keys and clicks in, moves through Boardgame.guess, and the news out."""

from collections.abc import Callable
from copy import copy
from functools import partial
from textwrap import wrap
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.widgets import Static

from minekit.formats.choice import Choice
from minekit.limits import LONGEST_SIDE
from minekit.messages import UsageError, printable
from minekit.play.review import Review, review
from minekit.play.session import FIRST_PICK, Session
from minekit.play.settings import Settings
from minekit.screen import captions
from minekit.screen.board import Board
from minekit.screen.games import Games
from minekit.screen.geometry import room_for
from minekit.screen.keys import LISTED, bind, key_line
from minekit.screen.menus import LevelMenu
from minekit.screen.pages import Offer, Pause, help_page, times_page
from minekit.screen.records import Records
from minekit.screen.thinking import Chances, Thinker, chances_or_none
from minekit.solver.advice import Advice, advise
from minekit.solver.english import sentence

T = TypeVar("T")
STEPS = {
    "up,k": (-1, 0), "down,j": (1, 0), "left,h": (0, -1), "right,l": (0, 1),
    "pageup": (-15, 0), "pagedown": (15, 0), "home": (0, -LONGEST_SIDE), "end": (0, LONGEST_SIDE),
}  # fmt: skip
NEWS_WIDTH = 100
Fits = Callable[[Settings], bool]  # whether the command line allows a game with these settings


class Play(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind(keys, f"step{step}") for keys, step in STEPS.items()),
        bind("space,enter", "guess(False)"),
        bind("f", "guess(True)"),
        *(bind(key, action) for key, action, _ in LISTED),
        bind("t", "times"),
    ]

    def __init__(self, session: Session, records: Records, notices: list[str], fits: Fits) -> None:
        super().__init__()
        self.games = Games(session, records, notices.append)
        self.records, self._notices, self._fits = records, notices, fits
        self.board, self.footer = Board(session), Static(id="keys")
        self.status, self.news = Static(id="status"), Static(id="news")
        self.thinker, self.shows_odds = Thinker(), False
        self._position = 0  # counts changes, so that a late answer about an old one is dropped
        self._news = ""

    @property
    def game(self) -> Session:
        return self.games.current

    def compose(self) -> ComposeResult:
        yield from (self.status, self.board, self.news, self.footer)

    def on_mount(self) -> None:
        self.records.load()
        self.games.shelve_the_unfinished()
        self._begin()
        if self.games.waiting and self._fits(self.games.waiting.settings):
            self.app.push_screen(Offer(), self._after_the_offer)
        self.set_interval(0.2, self._tick)
        self.set_interval(1, self.games.save_the_clock)

    def on_resize(self, event: events.Resize) -> None:
        self.footer.update(key_line(event.size.width))
        self._show_news()
        self._show_status()

    def on_screen_suspend(self) -> None:
        self.games.set_in_sight(False)
        self.board.gesture.cancel()

    def on_screen_resume(self) -> None:
        self.games.set_in_sight(True)

    # ---- What the player does ----

    def action_step(self, down: int, right: int) -> None:
        self.board.move_cursor(self.board.cursor[0] + down, self.board.cursor[1] + right)
        self._show_status()

    def on_mouse_scroll_down(self) -> None:
        self.action_step(3, 0)

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-3, 0)

    def on_board_clicked(self, click: Board.Clicked) -> None:
        self.board.cursor = click.square
        self.action_guess(click.is_mine)

    def action_guess(self, is_mine: bool) -> None:
        if self.game.is_over():
            return
        try:
            self.games.guess(*self.board.cursor, is_mine)
        except (ValueError, UsageError) as cause:
            self._say(sentence(str(cause)))
        else:
            self._changed()

    def action_undo(self) -> None:
        if self.game.round.moves:
            self.board.move_cursor(*self.games.undo()[:2])
            self._changed("Move undone. Press y to redo it.")
        elif self.games.can_bring_back:
            self.games.bring_back()
            self._begin("The last game is back.")
        else:
            self._say("There is no move to undo.")

    def action_redo(self) -> None:
        if move := self.games.redo():
            self.board.move_cursor(*move[:2])
            self._changed("Move redone.")
        elif not self.game.is_over():
            self._say("There is no move to redo.")

    def action_new_game(self) -> None:
        rows, columns, mines = self.game.size  # which a save from line mode may have been asked
        settings = self.game.settings._replace(rows=rows, columns=columns, mines=mines)
        try:
            self._start(self.game.next_game(settings))
        except UsageError as cause:
            self._say(f"Sorry, {cause}.")

    def action_retry(self) -> None:
        self._start(self.game.same_board())

    def action_levels(self) -> None:
        self.records.load()
        choice = Choice(self.game.settings.rules, *self.game.size, self.game.settings.no_guess)
        self.app.push_screen(LevelMenu(choice, self.records, self.games.deal), self._start)

    def action_help(self) -> None:
        self.app.push_screen(help_page(self.game.settings.rules))

    def action_times(self) -> None:
        self.records.load()
        rules, no_guess = self.game.settings.rules, self.game.settings.no_guess
        found = self.records.of_each_level(rules, no_guess)
        kind = f"{rules} game, no guess" if no_guess else f"{rules} game"
        self.app.push_screen(times_page(f"Best times: {kind}", found))

    def action_quit(self) -> None:
        self.app.exit()

    def action_pause(self) -> None:
        self.app.push_screen(Pause())

    def action_hint(self) -> None:
        if self.game.is_over():
            return
        if self.game.awaits_first_pick():
            self._say(FIRST_PICK)
            return
        self.games.unrank("hint")
        if self.game.settings.hints == "mines":
            self.board.overlay.shows_mines = not self.board.overlay.shows_mines
            self.board.redraw()
            return
        self._say("Thinking...")
        job = partial(advise, self.game.knowledge(), self.game.mines, self.game.may_call_mines)
        self._think("hint", job, self._show_advice)

    def action_odds(self) -> None:
        if self.game.is_over():
            return
        self.shows_odds, self.board.overlay.chances = not self.shows_odds, None
        self._refresh_odds()
        if not self.shows_odds:
            self._say("")
        elif self.game.awaits_first_pick():
            self._say(f"{FIRST_PICK} The odds come after it.")
        else:
            self._say(captions.odds(None))
        self.board.redraw()

    # ---- What follows from it ----

    def _start(self, game: Session | None) -> None:
        if game:
            self.games.start(game)
            self._begin()

    def _after_the_offer(self, goes_on: bool | None) -> None:
        if goes_on:
            self.action_undo()
        else:
            self._say(captions.WAY_BACK)

    def _begin(self, news: str = captions.WELCOME) -> None:
        current, middle = self.game.round, (self.game.rows // 2, self.game.columns // 2)
        self.shows_odds = False
        cursor = current.moves[-1][:2] if current.moves else current.opening or middle
        self.board.begin(self.game, cursor)
        self._changed(captions.WAY_BACK if self.games.waiting else news)

    def _changed(self, news: str = "") -> None:
        self._position += 1
        self.games.read_clock()
        self.board.show(self.game)
        news = self._finish() if self.game.is_over() else self.game.news() or news
        self._refresh_odds()
        self._say(news)

    def _finish(self) -> str:
        game, place = self.game, self.games.finish()
        if game.is_won():
            return captions.win(game, place)
        lost, rules = copy(game.round), game.settings.rules
        self._think("review", lambda: review(lost, game.spare(), rules, True), self._show_review)
        return "You lost."

    # ---- The solver ----

    def _think(self, kind: str, job: Callable[[], T], show: Callable[[T], None]) -> None:
        position = self._position

        def show_if_current(result: T) -> None:
            if position == self._position:
                show(result)
                self.board.redraw()

        self.thinker.submit(kind, lambda: self.call_later(show_if_current, job()))

    def _refresh_odds(self) -> None:
        if self.shows_odds and not (self.game.is_over() or self.game.awaits_first_pick()):
            self.games.unrank("odds")
            job = partial(chances_or_none, self.game.knowledge(), self.game.mines)
            self._think("odds", job, self._show_odds)

    def _show_odds(self, chances: Chances | None) -> None:
        if not self.shows_odds:  # they were turned off in the meantime
            return
        self.board.overlay.chances = chances
        if chances is None:
            self._say("This position is too hard to count the odds.")
        elif not self._news or self._news.startswith(captions.ODDS):
            self._say(captions.odds(self.board.overlay.chance_elsewhere()))
        self._show_status()

    def _show_advice(self, advice: Advice | None) -> None:
        if advice:
            self.board.overlay.show_advice(advice)
            self.board.move_cursor(*advice.square)
            self._say(captions.hint(advice, self.game.settings.rules))

    def _show_review(self, found: Review) -> None:
        if found.proof:
            self.board.overlay.show_advice(found.proof)
        if found.better:
            self.board.overlay.show_move(*found.better, found.is_better_certain)
        self._say(" ".join(["You lost.", *found.steps, "Press u to undo."]))

    # ---- The lines above and below the board ----

    def _tick(self) -> None:
        if self._notices:
            self._say(self._news)
        self._show_status()

    def _say(self, news: str) -> None:
        notices = [f"{notice.rstrip('.')}." for notice in self._notices if notice not in news]
        parts = [*notices, self.records.notice, captions.explained(news)]
        self._news = " ".join(filter(None, parts))
        self._notices.clear()
        self.records.notice = ""
        self._show_news()
        self._show_status()

    def _show_news(self) -> None:
        """If there is room below it, the game's two moves are named there, and then the keys."""
        width, height = self.size
        lines = wrap(printable(self._news), max(1, min(width - 2, NEWS_WIDTH)))
        room = room_for(self.game.rows, self.game.columns, width, height, len(lines))
        self.news.styles.height = below = max(0, height - 1 - room)
        if self.board.room != (width, room):
            self.board.fit(width, room)
        self.footer.visible = len(lines) < below
        if len(lines) < below - 1 and not self.game.is_over():
            lines += [""] * (below - 2 - len(lines)) + [captions.MOVES[self.game.settings.rules]]
        self.news.update(Text("\n".join(lines)), layout=False)

    def _show_status(self) -> None:
        self.games.read_clock()
        (row, column), chances = self.board.cursor, self.board.overlay.chances
        chance_here = chances[row][column] if chances else None
        text = captions.status(self.game, chance_here, self.size.width)
        if text != str(self.status.content):
            self.status.update(Text(text), layout=False)
