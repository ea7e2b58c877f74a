"""The menu's last choice. design/full-screen.md describes the format."""

from typing import NamedTuple

from minekit.formats.storage import field, read_json, require, whole, write_json
from minekit.limits import LONGEST_SIDE, RULES, Size

KIND, VERSION = "classroom-minesweeper choice", 1


class Choice(NamedTuple):
    rules: str
    rows: int
    columns: int
    mines: int
    no_guess: bool

    @property
    def size(self) -> Size:
        return self.rows, self.columns, self.mines


def read_choice(path: str) -> Choice:
    """Raises Damaged or OSError."""
    fields = read_json(path, KIND, VERSION)
    require(field(fields, "rules", str) in RULES, "rules")
    rows, columns = (whole(fields, side, 1, LONGEST_SIDE) for side in ("rows", "columns"))
    mines = whole(fields, "mines", 1, rows * columns - 1)
    return Choice(fields["rules"], rows, columns, mines, field(fields, "no_guess", bool))


def write_choice(path: str, choice: Choice) -> None:
    write_json(path, KIND, VERSION, choice._asdict())
