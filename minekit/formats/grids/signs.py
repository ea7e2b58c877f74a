"""Looking at the signs of a grid."""

from collections.abc import Iterable, Sequence

Cells = Sequence[Sequence[str]]  # rows of signs
BLANK = " "  # the sign of a cell that was left blank


def signs_in(rows: Iterable[Iterable[str]]) -> set[str]:
    return set[str]().union(*rows)


def column_of(cells: Cells, column: int) -> str:
    return "".join(row[column] for row in cells)


def is_open(signs: Iterable[str]) -> bool:
    """Tell whether a blank zero could lie beside all of these."""
    return set(signs) <= set(" 12345678")


def around(cells: Cells, row: int, column: int) -> list[str]:
    """Give the block of up to nine cells that has this one in its middle."""
    block: list[str] = []
    for line in cells[max(0, row - 1) : row + 2]:
        block += line[max(0, column - 1) : column + 2]
    return block
