"""The help page and the pause. Both hide the board, since the clock stands still."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from minekit.screen import looks
from minekit.screen.keys import bind

AIMS = {
    "flag": """Open every safe square. A number counts the mines around it.

Space, Enter, left click   open; on a number whose mines are
                           flagged, open the rest around it
middle click, both buttons only open around a number
f, right click             set or remove a flag""",
    "guess": """Find every mine, with no wrong guess. A number counts those around it.

Space, Enter, left click   guess "no mine"
f, right click             guess "mine\"""",
}
KEYS = """
Arrows, h j k l            move; Home, End, PgUp, PgDn leap
i                          hint: {SAFE_SIGN} safe, {SURE_SIGN} mine, {GUESS_SIGN} a guess,
                           (1) its proof, ~ what two numbers share
p                          odds of a mine, in percent
u                          undo a move, or a new game
n    r                     new game, retry this board
v    s    q                levels and best times, pause, quit

{FLAG_SIGN} flag   {MINE_SIGN} mine   {HIT_SIGN} the mine you hit   {WRONG_SIGN} no mine after all

A hint, odds, undo, retry or chosen seed sets no best time.""".format(**vars(looks))


class Help(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [bind("escape,q,question_mark,space,enter", "dismiss")]

    def __init__(self, rules: str) -> None:
        super().__init__()
        self.rules = rules

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="panel") as panel:
            panel.border_title, panel.border_subtitle = "How to play", "Esc closes"
            yield Static(AIMS[self.rules] + KEYS, markup=False)


class Pause(Screen[None]):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("escape,s,space,enter", "dismiss"),
        bind("q", "app.quit"),
    ]

    def __init__(self, until_focus: bool = False) -> None:
        super().__init__()
        self.until_focus = until_focus

    def compose(self) -> ComposeResult:
        yield Static("Paused. Press s or click to go on.", classes="panel")

    def on_click(self) -> None:
        if self.is_active:
            self.dismiss()
