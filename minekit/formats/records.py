"""The records file. design/full-screen.md describes the format."""

from typing import NamedTuple

from minekit.formats.storage import field, read_json, seconds, whole, write_json

KIND, VERSION = "classroom-minesweeper records", 1


class Record(NamedTuple):
    games: int = 0
    wins: int = 0
    best: float | None = None  # seconds


def read_records(path: str) -> dict[str, Record]:
    """Each level's record. Raises Damaged or OSError."""
    levels = field(read_json(path, KIND, VERSION), "levels", dict)
    return {name: _record(fields) for name, fields in levels.items()}


def write_records(path: str, levels: dict[str, Record]) -> None:
    write_json(path, KIND, VERSION, {"levels": {name: r._asdict() for name, r in levels.items()}})


def _record(fields: object) -> Record:
    games = whole(fields, "games", 0, 10**12)
    best = None if field(fields, "best", int, float, None) is None else seconds(fields, "best")
    return Record(games, whole(fields, "wins", 0, games), best)
