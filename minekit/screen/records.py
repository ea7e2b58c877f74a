"""Best times, games and wins for each level. Trouble with the file never stops play."""

from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from minekit.storage import Damaged, Newer, field, read_json, seconds, whole, write_json

KIND, VERSION = "classroom-minesweeper records", 1


@dataclass
class Record:
    games: int = 0
    wins: int = 0
    best: float | None = None  # seconds


class Records:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.levels: dict[str, Record] = {}
        self.notice = ""  # for the player, if something went wrong

    @classmethod
    def of_this_user(cls) -> "Records":
        return cls(user_data_path("classroom-minesweeper", appauthor=False) / "records.json")

    def load(self) -> bool:
        """Read the file, and say whether it may be written."""
        try:
            try:
                levels = field(read_json(str(self.path), KIND, VERSION), "levels", dict)
                self.levels = {name: _record(fields) for name, fields in levels.items()}
            except Newer as cause:
                self.notice = f"Records are not kept, and {self.path} is left alone: {cause}."
                return False
            except Damaged as cause:
                self.notice = f"The records were set aside as {self._set_aside()}: {cause}."
        except FileNotFoundError:
            pass
        except OSError as error:
            self.notice = f"Records are not kept: {self.path}: {error.strerror}."
            return False
        return True

    def add(self, level: str, won: bool, time: float | None) -> bool:
        """Count a game, and say whether its time is a new best."""
        writable = self.load()  # afresh, since another window may have added to it
        record = self.levels.setdefault(level, Record())
        record.games += 1
        record.wins += won
        is_best = won and time is not None and (record.best is None or time < record.best)
        if is_best:
            record.best = time
        if writable:
            self._write()
        return is_best

    def _write(self) -> None:
        levels = {name: asdict(record) for name, record in self.levels.items()}
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_json(str(self.path), KIND, VERSION, {"levels": levels})
        except OSError as error:
            self.notice = f"The records were not saved: {self.path}: {error.strerror}."

    def _set_aside(self) -> Path:
        names = (self.path.with_name(f"records-damaged-{number}.json") for number in count(1))
        return self.path.rename(next(name for name in names if not name.exists()))


def _record(fields: object) -> Record:
    games = whole(fields, "games", 0, 10**12)
    best = None if field(fields, "best", int, float, None) is None else seconds(fields, "best")
    return Record(games, whole(fields, "wins", 0, games), best)
