"""The Textual application."""

import asyncio
import codecs
import os
import signal
import sys
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType

from minekit.play.session import Session
from minekit.screen.echo import Echoes
from minekit.screen.mouse import ignore_side_buttons
from minekit.screen.pages import Pause
from minekit.screen.play import Fits, Play
from minekit.screen.records import Records


def _bear_any_byte() -> None:
    """Textual reads the keys as strict UTF-8, and has no setting for that."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        lenient = partial(codecs.getincrementaldecoder("utf-8"), "ignore")
        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: lenient


class MinesweeperApp(App[None]):
    TITLE = "Minesweeper"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", show=False, priority=True)
    ]

    def __init__(self, session: Session, records: Records, notices: list[str], fits: Fits) -> None:
        super().__init__(ansi_color=True)  # the terminal's own background and text colour
        self.HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (70, "-wide")]
        self.VERTICAL_BREAKPOINTS = [(0, "-short"), (22, "-tall")]
        self.theme = "ansi-dark"
        self.play = Play(session, records, notices, fits)
        self._echoes, self._ignores_a_release = Echoes(), False
        ignore_side_buttons()
        _bear_any_byte()

    def get_default_screen(self) -> Play:
        return self.play

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.MouseDown) and not event.is_forwarded:
            self._ignores_a_release = self._echoes.is_one("click", self.screen)
        is_a_button = isinstance(event, events.MouseDown | events.MouseUp)
        if not (is_a_button and self._ignores_a_release):
            await super().on_event(event)

    def on_key(self, event: events.Key) -> None:
        """It comes here just before the binding that it stands for is looked up."""
        if self._echoes.is_one(event.key, self.screen):
            event.prevent_default()

    def action_interrupt(self) -> None:
        self.exit(return_code=130)

    def on_mount(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGHUP, self._hang_up, 128 + signal.SIGHUP)
            loop.add_signal_handler(signal.SIGTERM, self.exit, None, 128 + signal.SIGTERM)

    def _hang_up(self, status: int) -> None:
        self.play.games.leave()
        os._exit(status)  # there is no terminal left to restore

    def on_app_blur(self) -> None:
        if self.screen is self.play and self.play.game.is_under_way():
            self.push_screen(Pause(until_focus=True))

    def on_app_focus(self) -> None:
        self.play.board.ignore_focus_click()
        if isinstance(self.screen, Pause) and self.screen.until_focus:
            self.pop_screen()
