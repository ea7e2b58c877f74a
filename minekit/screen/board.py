"""The board on the screen. Only the squares in sight are drawn, so its size costs nothing."""

import time
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from boardgame import Square
from minekit.flag_game import count
from minekit.play.session import Session
from minekit.screen.drawing import cells_of, segments_of
from minekit.screen.geometry import NARROW, fitted, follow, within
from minekit.screen.looks import COVERED_TONES, Look
from minekit.screen.mouse import CHORD, FLAG, Gesture
from minekit.screen.overlay import Overlay

LABEL, BOLD = Style(dim=True), Style(bold=True)
FOCUS_CLICK = 0.2  # seconds in which a click is the one that brought the window forward


class Board(Widget):
    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, square: Square, is_mine: bool) -> None:
            super().__init__()
            self.square, self.is_mine = square, is_mine

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.game, self.overlay, self.gesture = session, Overlay(session), Gesture()
        self.cursor: Square = (0, 0)
        self.top = self.left = 0  # the first row and column in sight
        self.room = (0, 0)
        self.geometry = fitted(session.rows, session.columns, *self.room)
        self._lines: list[list[Segment]] = []
        self._deaf_until = 0.0

    def show(self, game: Session) -> None:
        """Draw a new position, with nothing over it."""
        self.game, self.overlay = game, Overlay(game)
        self.redraw()

    def fit(self, across: int, down: int) -> None:
        self.room = across, down
        self.geometry = shape = fitted(self.game.rows, self.game.columns, across, down)
        self.styles.height = shape.lines
        self.top, self.left = self.cursor[0] - shape.rows // 2, self.cursor[1] - shape.columns // 2
        self.move_cursor(*self.cursor)

    def begin(self, game: Session, cursor: Square) -> None:
        self.game, self.overlay, self.cursor = game, Overlay(game), cursor
        self.gesture.cancel()
        self.fit(*self.room)

    def move_cursor(self, row: int, column: int) -> None:
        rows, columns = self.game.rows, self.game.columns
        self.cursor = row, column = within(row, 0, rows - 1), within(column, 0, columns - 1)
        self.top = follow(self.top, row, self.geometry.rows, rows)
        self.left = follow(self.left, column, self.geometry.columns, columns)
        self.redraw()

    # ---- The mouse ----

    def ignore_focus_click(self) -> None:
        self._deaf_until = time.monotonic() + FOCUS_CLICK

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if time.monotonic() < self._deaf_until:
            return
        self.capture_mouse()  # so that a release off the board is heard
        if square := self._square_at(event):
            self.cursor = square  # with no scrolling, which would move it from the pointer
        self.gesture.press(event, square)
        self._show_press(square)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not event.button:  # in case a release was lost
            self.gesture.cancel()
        if self.gesture.square or self.overlay.pressed:
            self._show_press(self._square_at(event))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        square = self.gesture.release(event.button, self._square_at(event))
        self._show_press(None)
        if square and self._reach(square):
            self.post_message(self.Clicked(square, self.gesture.intent == FLAG))

    def _reach(self, square: Square) -> list[Square]:
        """Give the squares on which the gesture acts there. A chord reaches around a number."""
        is_number = self.game.board[square[0]][square[1]].display.isdigit()
        if is_number and not self.game.may_call_mines:
            return self.game.neighbours(*square)
        return [] if self.gesture.intent == CHORD else [square]

    def _show_press(self, under_pointer: Square | None) -> None:
        square, self.overlay.pressed = self.gesture.square, []
        is_opening = self.gesture.intent != FLAG and not self.game.is_over()
        if square and square == under_pointer and is_opening:
            self.overlay.pressed = self._reach(square)
        self.redraw()

    def _square_at(self, event: events.MouseEvent) -> Square | None:
        shape = self.geometry
        down, line = divmod(event.y - shape.label_lines, shape.height)
        if not 0 <= down < shape.rows:
            return None
        cells = cells_of(self._looks(self.top + down), shape.width, line == self._sign_line)
        if not 0 <= event.x - shape.x < len(cells):
            return None
        return self.top + down, self.left + cells[event.x - shape.x].owner

    # ---- Drawing ----

    def redraw(self) -> None:
        """Only the lines that differ go to the terminal."""
        shape, old = self.geometry, self._lines
        self._lines = [self._labels(line) for line in range(-shape.label_lines, 0)]
        for row in range(self.top, self.top + shape.rows):
            self._lines += self._row(row)
        if shape.has_scroll_line:
            self._lines.append([self._scroll_line()])
        for y, (before, after) in enumerate(zip_longest(old, self._lines)):
            if before != after:
                self.refresh(Region(0, y, self.room[0], 1))

    def render_line(self, y: int) -> Strip:
        strip = Strip(self._lines[y] if y < len(self._lines) else [])
        return strip.extend_cell_length(self.size.width).apply_style(self.rich_style)

    @property
    def _columns(self) -> range:
        return range(self.left, self.left + self.geometry.columns)

    @property
    def _sign_line(self) -> int:
        return (self.geometry.height - 1) // 2

    def _looks(self, row: int) -> tuple[Look, ...]:
        look, width = self.overlay.look, self.geometry.width
        looks = tuple(look((row, c), width, (row, c) == self.cursor) for c in self._columns)
        if self.geometry.height > 1 and self.app.no_color:
            return tuple(each._replace(is_shaded=each.paper in COVERED_TONES) for each in looks)
        return looks

    def _labels(self, line: int) -> list[Segment]:
        width, segments = self.geometry.width, [Segment(" " * self.geometry.x)]
        for column in self._columns:
            number = str(column + 1)
            text = " " + number.rjust(3)[line] if width == NARROW else f"{number:^{width}}"
            segments.append(Segment(text, BOLD if column == self.cursor[1] else LABEL))
        return segments

    def _row(self, row: int) -> list[list[Segment]]:
        shape, looks = self.geometry, self._looks(row)
        label = f"{row + 1}{'◀' if self.left else ' '}" if shape.label_lines else ""
        lines = [[Segment(" " * shape.x), *segments_of(looks, shape.width, False)]] * shape.height
        lines[self._sign_line] = [
            Segment(label.rjust(shape.x), BOLD if row == self.cursor[0] else LABEL),
            *segments_of(looks, shape.width, True),
            Segment("▶" if self._columns.stop < self.game.columns else "", LABEL),
        ]
        return lines

    def _scroll_line(self) -> Segment:
        hidden = {
            "◀": (self.left, "column"),
            "▲": (self.top, "row"),
            "▼": (self.game.rows - self.top - self.geometry.rows, "row"),
            "▶": (self.game.columns - self._columns.stop, "column"),
        }
        parts = [f"{arrow} {count(*amount)}" for arrow, amount in hidden.items() if amount[0]]
        return Segment("   ".join(parts).center(self.room[0]), BOLD)
