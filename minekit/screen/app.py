"""The Textual application."""

from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from minekit.play.session import Session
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

    def get_default_screen(self) -> Play:
        return self.play

    def action_interrupt(self) -> None:
        self.exit(return_code=130)
