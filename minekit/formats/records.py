"""The records file. design/full-screen.md describes the format."""

import re
from typing import NamedTuple

from minekit.formats.storage import field, read_json, require, seconds, whole, write_json

KIND, VERSION = "classroom-minesweeper records", 2
MOST_TIMES = 10


class Time(NamedTuple):
    seconds: float
    date: str | None  # such as 2026-12-26; version 1 kept none


class Record(NamedTuple):
    games: int = 0
    wins: int = 0
    times: tuple[Time, ...] = ()  # the best first

    @property
    def best(self) -> float | None:
        return self.times[0].seconds if self.times else None


def read_records(path: str) -> dict[str, Record]:
    """Each level's record. Raises Damaged or OSError."""
    document = read_json(path, KIND, VERSION)
    levels = field(document, "levels", dict)
    return {name: _record(fields, document["version"]) for name, fields in levels.items()}


def write_records(path: str, levels: dict[str, Record]) -> None:
    fields = {
        name: record._asdict() | {"times": [time._asdict() for time in record.times]}
        for name, record in levels.items()
    }
    write_json(path, KIND, VERSION, {"levels": fields})


def _record(fields: object, version: int) -> Record:
    games = whole(fields, "games", 0, 10**12)
    if version > 1:
        times = [_time(each) for each in field(fields, "times", list)]
    elif field(fields, "best", int, float, None) is None:
        times = []
    else:
        times = [Time(seconds(fields, "best"), None)]
    times.sort(key=lambda time: time.seconds)
    return Record(games, whole(fields, "wins", 0, games), tuple(times))


def _time(fields: object) -> Time:
    date = field(fields, "date", str, None)
    require(date is None or re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", date), "date")
    return Time(seconds(fields, "seconds"), date)
