"""Pages to read. Each hides the board, since the clock stands still, and a click closes it."""

from typing import ClassVar, TypeVar

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from minekit.formats.records import Record
from minekit.screen import looks
from minekit.screen.keys import bind

T = TypeVar("T")
AIMS = {
    "flag": "The flag game: open every safe square. A number counts the mines around it.",
    "guess": "The guess game: find every mine, with no wrong guess. "
    "A number counts the mines around it.",
}
MOVES = {
    "flag": [
        ("Space, Enter, click", "open; on a number whose mines are flagged, open the rest"),
        ("middle click", "only open around a number"),
        ("f, right click", "set or remove a flag"),
    ],
    "guess": [("Space, Enter, click", 'guess "no mine"'), ("f, right click", 'guess "mine"')],
}
KEYS = [
    ("Arrows, h j k l", "move; Home, End, PgUp and PgDn leap"),
    (
        "i",
        f"hint: {looks.SAFE_SIGN} safe, {looks.SURE_SIGN} mine, {looks.GUESS_SIGN} a guess, "
        "(1) its proof, ~ what two numbers share",
    ),
    ("p", "odds of a mine, in percent"),
    ("u  y", "undo a move or a new game, redo"),
    ("n  r", "new game, retry this board"),
    ("v  t", "levels, best times"),
    ("s  q", "pause, quit (your game is kept)"),
]
SIGNS = (
    f"{looks.FLAG_SIGN} flag   {looks.MINE_SIGN} mine   {looks.HIT_SIGN} the mine you hit   "
    f"{looks.WRONG_SIGN} no mine after all"
)
RANKING = "A hint, odds, undo, retry or chosen seed sets no best time."


class Dialog(Screen[T]):
    """A screen over the game, which closes with a result."""

    def action_close(self, result: T | None = None) -> None:
        if self.is_active:  # a second press may come before it has closed
            self.dismiss(result)


class Page(Dialog[None]):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [bind("escape,q,t,?,space,enter", "close")]

    def __init__(self, title: str, content: RenderableType) -> None:
        super().__init__()
        self._title, self._content = title, content

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="panel") as panel:
            panel.border_title, panel.border_subtitle = self._title, "Esc or a click closes"
            yield Static(self._content)

    def on_click(self) -> None:
        self.action_close()


def help_page(rules: str) -> Page:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    for keys, meaning in MOVES[rules] + KEYS:
        table.add_row(Text(keys), Text(meaning))
    return Page("How to play", Group(Text(AIMS[rules]), "", table, "", Text(SIGNS), Text(RANKING)))


def times_page(title: str, records: dict[str, Record]) -> Page:
    """`records` has each level's, by its name."""
    columns = []
    for level, record in records.items():
        lines = [level.title()]
        for place, (seconds, date) in enumerate(record.times, 1):
            lines.append(f"{place:2} {seconds:5.1f} s {date or ''}")
        columns.append(Text("\n".join(lines if record.times else [*lines, "none yet"])))
    return Page(title, Columns(columns, padding=(0, 2), equal=True))


class Pause(Dialog[bool]):
    """It gives True if the player goes on."""

    ALLOW_SELECT = False
    WORDS = "Paused. Press s or click to go on."
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("escape,s,space,enter", "close(True)"),
        bind("q", "app.quit"),
    ]

    def __init__(self, until_focus: bool = False) -> None:
        super().__init__()
        self.until_focus = until_focus

    def compose(self) -> ComposeResult:
        yield Static(self.WORDS, classes="panel")

    def on_click(self) -> None:
        self.action_close(True)


class Offer(Pause):
    WORDS = (
        "You left a game unfinished.\nPress Enter or click to go on with it,\nor n for a new game."
    )
    BINDINGS: ClassVar[list[BindingType]] = [bind("n,escape", "close(False)")]
