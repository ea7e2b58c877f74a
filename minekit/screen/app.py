"""The Textual application."""

import asyncio
import os
import signal
import sys
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from minekit.play.session import Session
from minekit.screen.mouse import ignore_side_buttons
from minekit.screen.pages import Pause
from minekit.screen.play import Play
from minekit.screen.records import Records


class MinesweeperApp(App[None]):
    TITLE = "Minesweeper"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", show=False, priority=True)
    ]

    def __init__(self, session: Session, records: Records, notices: list[str]) -> None:
        super().__init__(ansi_color=True)  # the terminal's own background and text colour
        self.theme = "ansi-dark"
        self.play = Play(session, records, notices)
        ignore_side_buttons()

    def get_default_screen(self) -> Play:
        return self.play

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
