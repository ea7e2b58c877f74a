"""The menu of games and levels, and the form for a custom size."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Input, OptionList, Static

from minekit.formats.choice import Choice
from minekit.formats.records import Record
from minekit.limits import LEVELS, LONGEST_SIDE, Size
from minekit.messages import UsageError
from minekit.play.session import Session
from minekit.screen.keys import bind
from minekit.screen.pages import Dialog
from minekit.screen.records import Records
from minekit.solver.english import sentence

SIZES = list(LEVELS.values())
CUSTOM, GAME, NO_GUESS, CLOSE = range(len(SIZES), len(SIZES) + 4)  # the lines after the levels
KEYS = "1234gxq"
GAMES = {"flag": "flag (open every safe square)", "guess": "guess (find every mine)"}


class LevelMenu(Screen[Session | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("escape,v", f"pick({CLOSE})"),
        bind("j", "step(1)"),
        bind("k", "step(-1)"),
        *(bind(key, f"pick({line})") for line, key in enumerate(KEYS)),
    ]

    def __init__(self, choice: Choice, records: Records, deal: Callable[[Choice], Session]) -> None:
        super().__init__()
        self._choice, self._records, self._deal = choice, records, deal
        self._at_first = choice
        self._options, self._refusal = OptionList(), Static(markup=False)

    def compose(self) -> ComposeResult:
        with Vertical(classes="panel") as panel:
            panel.border_title, panel.border_subtitle = "Level", "Enter chooses, Esc closes"
            yield Static(f"{'':16}{'size':>7}{'mines':>7}{'best time':>11}{'wins':>6}{'games':>7}")
            yield from (self._options, self._refusal)

    def on_mount(self) -> None:
        size = self._choice.size
        self._show(self._choice)
        self._options.highlighted = SIZES.index(size) if size in SIZES else CUSTOM

    def _show(self, choice: Choice) -> None:
        self._choice, highlighted = choice, self._options.highlighted
        records = self._records.of_each_level(choice.rules, choice.no_guess)
        lines = [
            *(_level_line(level, record) for level, record in records.items()),
            f"{'Custom...':13}" + ("" if choice.size in SIZES else _size_columns(choice.size)),
            f"Game: {GAMES[choice.rules]}",
            f"No guess: {'on' if choice.no_guess else 'off'}",
            "Close" if choice == self._at_first else "Close, and start a game with these changes",
        ]
        self._options.set_options(f"{key}  {line}" for key, line in zip(KEYS, lines, strict=True))
        self._options.highlighted = highlighted

    def action_step(self, step: int) -> None:
        self._options.highlighted = ((self._options.highlighted or 0) + step) % len(KEYS)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_pick(event.option_index)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:  # beside the panel
            self.action_pick(CLOSE)

    def action_pick(self, line: int) -> None:
        choice = self._choice
        if not self.is_active:  # a second press came before it had closed
            return
        if line == CUSTOM:
            self.app.push_screen(SizeForm(choice.size, self._deal_size), self._close_with)
        elif line == GAME:
            self._show(choice._replace(rules="guess" if choice.rules == "flag" else "flag"))
        elif line == NO_GUESS:
            self._show(choice._replace(no_guess=not choice.no_guess))
        elif line != CLOSE:
            self._start(SIZES[line])
        elif choice != self._at_first:
            self._start(choice.size)
        else:
            self.dismiss()

    def _start(self, size: Size) -> None:
        try:
            self.dismiss(self._deal_size(size))
        except UsageError as cause:
            self._refusal.update(sentence(str(cause)))

    def _deal_size(self, size: Size) -> Session:
        return self._deal(Choice(self._choice.rules, *size, self._choice.no_guess))

    def _close_with(self, game: Session | None) -> None:
        if game:
            self.dismiss(game)


class SizeForm(Dialog[Session | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("escape", "dismiss"),
        bind("down", "app.focus_next"),
        bind("up", "app.focus_previous"),
    ]

    def __init__(self, size: Size, deal: Callable[[Size], Session]) -> None:
        super().__init__()
        self._deal, self._refusal = deal, Static(markup=False)
        self._fields = {
            name: Input(str(value), restrict="[0-9]{0,6}", compact=True)
            for name, value in zip(("Rows", "Columns", "Mines"), size, strict=True)
        }
        self._labels = {name: Static(f"  {name}") for name in self._fields}

    def compose(self) -> ComposeResult:
        with Vertical(classes="panel") as panel:
            panel.border_title = "Custom size"
            panel.border_subtitle = "Tab moves, Enter starts, Esc closes"
            for name, field in self._fields.items():
                yield Horizontal(self._labels[name], field)
            yield self._refusal

    def on_descendant_focus(self) -> None:
        """Show the focus by a sign, since without colour nothing else would."""
        for name, field in self._fields.items():
            self._labels[name].update(f"> {name}" if field is self.focused else f"  {name}")

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:  # beside the panel
            self.action_close()

    def on_input_submitted(self) -> None:
        if not self.is_active:
            return
        rows, columns, mines = (int(field.value or 0) for field in self._fields.values())
        try:
            if min(rows, columns) < 1 or max(rows, columns) > LONGEST_SIDE:
                raise UsageError(f"each side must be from 1 to {LONGEST_SIDE}")
            if not 0 < mines < rows * columns:
                raise UsageError("a board needs at least one mine and one safe square")
            self.dismiss(self._deal((rows, columns, mines)))
        except UsageError as cause:
            self._refusal.update(sentence(str(cause)))


def _level_line(level: str, record: Record) -> str:
    time = "-" if record.best is None else f"{record.best:.1f} s"
    counts = f"{record.wins:6}{record.games:7}"
    return f"{level.title():13}{_size_columns(LEVELS[level])}{time:>11}{counts}"


def _size_columns(size: Size) -> str:
    rows, columns, mines = size
    return f"{columns}x{rows}".rjust(7) + f"{mines:7}"
