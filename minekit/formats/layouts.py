"""A layout as every file of ours has it: rows of * for a mine and . for a safe square."""

from boardgame import Square


def mined_squares(layout: list[str]) -> list[Square]:
    return [(r, c) for r, row in enumerate(layout) for c, cell in enumerate(row) if cell == "*"]


def layout_of(rows: int, columns: int, mined: list[Square]) -> list[str]:
    lines = [bytearray(b"." * columns) for _ in range(rows)]
    for row, column in mined:
        lines[row][column] = ord("*")
    return [line.decode() for line in lines]


def size_of(layout: list[str]) -> dict[str, int]:
    return {"rows": len(layout), "columns": len(layout[0]), "mines": "".join(layout).count("*")}
