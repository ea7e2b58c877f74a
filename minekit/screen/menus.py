"""The help page and the level menu."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from minekit.formats.records import Record
from minekit.limits import LEVELS
from minekit.screen import looks

AIMS = {
    "flag": """Open every safe square. A number counts the mines around it.

Space, Enter, left click   open; on a number whose mines are
                           flagged, open the rest around it
f, right click             set or remove a flag""",
    "guess": """Find every mine, with no wrong guess. A number counts those around it.

Space, Enter, left click   guess "no mine"
f, right click             guess "mine\"""",
}
KEYS = """
Arrows, h j k l            move; Home, End, PgUp, PgDn leap
i                          hint: <{COVERED_SIGN}> the square, (1) its proof
p                          odds: {SAFE_SIGN} safe, {BARS} risk, {SURE_SIGN} mine
u                          undo, even the losing move
n    v    q                new game, levels and best times, quit

{FLAG_SIGN} flag   {MINE_SIGN} mine   {HIT_SIGN} the mine you hit   {WRONG_SIGN} no mine after all

A hint, odds, undo, chosen seed or given board sets no best time.""".format(**vars(looks))


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,question_mark,space,enter", "dismiss")
    ]

    def __init__(self, rules: str) -> None:
        super().__init__()
        self.rules = rules

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="panel") as panel:
            panel.border_title, panel.border_subtitle = "How to play", "Esc closes"
            yield Static(AIMS[self.rules] + KEYS, markup=False)


class LevelMenu(ModalScreen[str | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,v", "dismiss"),
        Binding("j", "step(1)"),
        Binding("k", "step(-1)"),
        *(Binding(str(key), f"dismiss('{level}')") for key, level in enumerate(LEVELS, 1)),
    ]

    def __init__(self, records: dict[str, Record]) -> None:
        super().__init__()
        self.records = records

    def compose(self) -> ComposeResult:
        with Vertical(classes="panel") as panel:
            panel.border_title, panel.border_subtitle = "Level", "Enter starts, Esc closes"
            yield Static(f"{'':17}{'size':>7}{'mines':>8}{'best time':>12}{'wins':>8}{'games':>8}")
            yield OptionList(*(self._option(key, level) for key, level in enumerate(LEVELS, 1)))

    def _option(self, key: int, level: str) -> Option:
        (rows, columns, mines), record = LEVELS[level], self.records[level]
        best = "-" if record.best is None else f"{record.best:.1f} s"
        size = f"{columns}x{rows}"
        text = (
            f"{key}  {level.title():14}{size:>7}{mines:8}{best:>12}{record.wins:8}{record.games:8}"
        )
        return Option(text, id=level)

    def action_step(self, step: int) -> None:
        options = self.query_one(OptionList)
        options.highlighted = ((options.highlighted or 0) + step) % len(LEVELS)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option.id)
