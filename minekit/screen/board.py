"""The board on the screen. Only the squares in sight are drawn, so its size costs nothing."""

from functools import lru_cache
from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from boardgame import Square
from minekit.play.session import Session
from minekit.screen import looks
from minekit.screen.looks import Look

GUTTER = 4  # for the row numbers
LABEL, CURRENT_LABEL = Style(dim=True), Style(bold=True)


@lru_cache(maxsize=512)
def style_of(ink: str, paper: str, underline: bool = False) -> Style:
    return Style(color=ink, bgcolor=paper, bold=True, underline=underline)


class Board(Widget):
    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, square: Square, is_mine: bool) -> None:
            super().__init__()
            self.square, self.is_mine = square, is_mine

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.game = session
        self.cursor: Square = (0, 0)
        self.top = self.left = 0  # the first row and column in sight
        self._scrolled_for = Size(0, 0)
        self.chances: list[list[float | None]] | None = None
        self.target: Square | None = None
        self.proof: set[Square] = set()
        self.shows_mines = False

    def clear_marks(self) -> None:
        self.chances, self.target, self.proof, self.shows_mines = None, None, set(), False

    def move_cursor(self, row: int, column: int) -> None:
        self.cursor = _within(row, 0, self.game.rows - 1), _within(column, 0, self.game.columns - 1)
        self._scroll()
        self.refresh()

    def _scroll(self) -> None:
        if not self._scrolled_for:  # the first time that there is room to draw
            self.top = self.cursor[0] - self.rows_in_sight // 2
            self.left = self.cursor[1] - self.columns_in_sight // 2
        self._scrolled_for = self.size
        self.top = _follow(self.top, self.cursor[0], self.rows_in_sight, self.game.rows)
        self.left = _follow(self.left, self.cursor[1], self.columns_in_sight, self.game.columns)

    # ---- Where things are ----

    @property
    def square_width(self) -> int:
        return 3 if 3 * self.game.columns + GUTTER < self.size.width else 2

    @property
    def label_lines(self) -> int:
        """Narrow squares stack the digits of their column numbers. A tiny window has none."""
        if self.size.height < 6 or self.size.width < 20:
            return 0
        return 1 if self.square_width == 3 else len(str(self.game.columns))

    @property
    def label_width(self) -> int:
        return GUTTER if self.label_lines else 0

    @property
    def rows_in_sight(self) -> int:
        return _within(self.size.height - self.label_lines, 1, self.game.rows)

    @property
    def columns_in_sight(self) -> int:
        return _within(
            (self.size.width - self.label_width - 1) // self.square_width, 1, self.game.columns
        )

    @property
    def corner(self) -> tuple[int, int]:
        """The x and y at which the first square in sight is drawn, with the board centred."""
        width = self.columns_in_sight * self.square_width + 1
        spare = self.size.height - self.label_lines - self.rows_in_sight
        return max(self.label_width, (self.size.width - width) // 2), self.label_lines + spare // 2

    def on_mouse_down(self, event: events.MouseDown) -> None:
        x, y = self.corner
        row, column = event.y - y, (event.x - x) // self.square_width
        if 0 <= row < self.rows_in_sight and 0 <= column < self.columns_in_sight:
            is_mine = event.button == 3 or event.ctrl
            self.post_message(self.Clicked((self.top + row, self.left + column), is_mine))

    # ---- Drawing ----

    def render_line(self, y: int) -> Strip:
        if self.size != self._scrolled_for:
            self._scroll()
        x, top = self.corner
        columns = range(self.left, self.left + self.columns_in_sight)
        if top - self.label_lines <= y < top:
            segments = [Segment(" " * x), *(self._label(column, y - top) for column in columns)]
        elif top <= y < top + self.rows_in_sight:
            row = self.top + y - top
            label = f"{row + 1} " if self.label_width else ""
            style = CURRENT_LABEL if row == self.cursor[0] else LABEL
            segments = [Segment(label.rjust(x), style), *self._row(row, columns)]
        else:
            segments = []
        return Strip(segments).extend_cell_length(self.size.width).apply_style(self.rich_style)

    def _label(self, column: int, line: int) -> Segment:
        number = str(column + 1)
        text = f"{number:>2} " if self.square_width == 3 else " " + number.rjust(3)[line]
        return Segment(text, CURRENT_LABEL if column == self.cursor[1] else LABEL)

    def _row(self, row: int, columns: range) -> list[Segment]:
        width, blunders = self.square_width, self._blunders()
        cells: list[tuple[str, Style]] = []  # one for each column of the terminal
        brackets = []
        for column in columns:
            sign, ink, paper = self._look((row, column), blunders)
            if marker := self._marker((row, column)):
                paper = paper if (row, column) in blunders else marker[1]
                frame = style_of(ink if (row, column) in blunders else looks.INK, paper)
                brackets.append((marker[0] == "[]", len(cells), marker[0], frame))
            gap = (" ", style_of(ink, paper))
            cells += [gap, (sign, style_of(ink, paper, (row, column) in self.proof)), gap][:width]
        if width == 2:
            cells.append(cells[-2])
        # Narrow squares share the gap between them, so the cursor's brackets go on last.
        for _, place, pair, frame in sorted(brackets, key=lambda bracket: bracket[:2]):
            cells[place], cells[place + 2] = (pair[0], frame), (pair[1], frame)
        runs = groupby(cells, key=lambda cell: cell[1])
        return [Segment("".join(sign for sign, _ in run), style) for style, run in runs]

    def _marker(self, square: Square) -> tuple[str, str] | None:
        if square == self.cursor:
            return "[]", looks.TARGET if square == self.target else looks.CURSOR
        if square == self.target:
            return "<>", looks.TARGET
        return ("()", looks.PROOF) if square in self.proof else None

    def _look(self, place: Square, blunders: list[Square]) -> Look:
        row, column = place
        game, square, tone = self.game, self.game.board[row][column], (row + column) % 2
        if place in blunders:
            return looks.look_of_blunder(square)
        revealed = self.shows_mines or game.is_over()
        if revealed and (truth := looks.look_of_truth(square, tone, game.is_won())):
            return truth
        if self.chances and square.is_covered():
            return looks.look_of_chance(self.chances[row][column] or 0)
        return looks.look_of(square, tone, game.zero_sign)

    def _blunders(self) -> list[Square]:
        """The square that lost the game or, after a chord, the mines that it set off."""
        if not self.game.is_lost() or not self.game.round.moves:
            return []
        row, column, _ = self.game.round.moves[-1]
        board = self.game.board
        if not board[row][column].display.isdigit():
            return [(row, column)]
        around = self.game.neighbours(row, column)
        return [(r, c) for r, c in around if board[r][c].has_mine and board[r][c].is_covered()]


def _within(value: int, lowest: int, highest: int) -> int:
    return max(lowest, min(value, highest))


def _follow(first: int, cursor: int, in_sight: int, total: int) -> int:
    """Scroll as little as keeps the cursor, and if possible its neighbours, in sight."""
    if not first - 1 <= cursor <= first + in_sight:  # after a leap, centre it
        first = cursor - in_sight // 2
    margin = min(1, (in_sight - 1) // 2)
    first = _within(first, cursor + margin + 1 - in_sight, cursor - margin)
    return _within(first, 0, total - in_sight)
