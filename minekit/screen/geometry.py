"""How large the squares are, how many are in sight, and where."""

from typing import NamedTuple

GUTTER = 4  # for the row numbers
# A character is about twice as tall as it is wide. An odd width centres the sign.
SHAPES = ((11, 5), (10, 5), (9, 4), (8, 4), (7, 3), (6, 3), (5, 2), (4, 2), (3, 1))
NARROW = 2
NEWS_LINES = 5  # below the board, with the line of keys
SMALL = 20  # lines of a terminal


class Geometry(NamedTuple):
    width: int  # of a square, in characters
    height: int
    rows: int  # in sight
    columns: int
    x: int  # of the first square
    label_lines: int  # above the board
    has_scroll_line: bool  # below it

    @property
    def lines(self) -> int:
        return self.label_lines + self.rows * self.height + self.has_scroll_line


def fitted(rows: int, columns: int, room_across: int, room_down: int) -> Geometry:
    """Give the largest squares at which the board fits, or else the part of it that does."""
    width, height = next(
        (
            (width, height)
            for width, height in SHAPES
            if width * columns + GUTTER < room_across and (height == 1 or height * rows < room_down)
        ),
        (NARROW, 1),
    )
    if room_down < 6 or room_across < 20:  # a tiny window has no labels
        label_lines = gutter = 0
    else:  # narrow squares stack the digits of their column numbers
        label_lines, gutter = len(str(columns)) if width == NARROW else 1, GUTTER
    margin = 2 if width == NARROW else 1  # for the last bracket, and an arrow
    across = within((room_across - gutter - margin) // width, 1, columns)
    scrolls = bool(gutter) and (across < columns or label_lines + rows > room_down)
    down = within(room_down - label_lines - scrolls, 1, rows)
    x = max(gutter, (room_across - across * width - 1) // 2)
    return Geometry(width, height, down, across, x, label_lines, scrolls)


def room_for(rows: int, columns: int, width: int, height: int, news: int) -> int:
    """Give the lines that a board gets. It borrows from the news, but a message is always shown."""
    needed, room = fitted(rows, columns, width, rows + 4).lines, height - 1 - NEWS_LINES
    if needed <= height - 3 or height < SMALL:
        room = max(room, min(needed, height - 3))
    return max(min(room, height - 1 - news), min(3, height - 2), 1)


def within(value: int, lowest: int, highest: int) -> int:
    return max(lowest, min(value, highest))


def follow(first: int, cursor: int, in_sight: int, total: int) -> int:
    """Scroll as little as keeps the cursor, and if possible its neighbours, in sight."""
    if not first - 1 <= cursor <= first + in_sight:  # after a leap, centre it
        first = cursor - in_sight // 2
    margin = min(1, (in_sight - 1) // 2)
    first = within(first, cursor + margin + 1 - in_sight, cursor - margin)
    return within(first, 0, total - in_sight)
