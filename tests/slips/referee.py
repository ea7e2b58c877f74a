"""What the referees of both games share. A square is (row, column), from 1."""

from .running import Broken


def require(condition, complaint):
    if not condition:
        raise Broken(complaint)


def squeezed(text):
    return "".join(text.split())


def squares(size):
    return [(row, column) for row in range(1, size + 1) for column in range(1, size + 1)]


def around(square, size):
    row, column = square
    rows = range(max(row - 1, 1), min(row + 1, size) + 1)
    columns = range(max(column - 1, 1), min(column + 1, size) + 1)
    return {(r, c) for r in rows for c in columns} - {square}


def where(board, symbol):
    return {square for square, shown in board.items() if shown == symbol}


def boards_of(rows, size):
    require(len(rows) % size == 0, f"a board does not have {size} rows")
    require(all(len(row) == size for row in rows), f"a board does not have {size} columns")
    cells = ["".join(rows[top : top + size]) for top in range(0, len(rows), size)]
    return [dict(zip(squares(size), board, strict=True)) for board in cells]


def require_random(layouts, size):
    """Over many games, mines reach every row, every column and most squares."""
    seen = set().union(*layouts)
    require(len({frozenset(mines) for mines in layouts}) > 1, "the mines never move")
    require(len({row for row, _ in seen}) == size, "a row never has a mine")
    require(len({column for _, column in seen}) == size, "a column never has a mine")
    require(len(seen) > size * size * 3 / 4, "many squares never have a mine")


def typist(lines):
    """Types the lines and ends the input. Only a crash or a hang is a fault."""
    screen = yield
    for line in [*lines, None]:
        if screen.state == "read":
            screen = yield line
