"""Best times, games, wins and the menu's last choice. Trouble with a file never stops play."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from minekit.formats.choice import Choice, read_choice, write_choice
from minekit.formats.locks import locked
from minekit.formats.records import MOST_TIMES, Record, Time, read_records, write_records
from minekit.formats.storage import Damaged, Newer, clear_drafts
from minekit.limits import LEVELS


def key_of(rules: str, level: str, no_guess: bool) -> str:
    return f"{rules} {level}" + (" no-guess" if no_guess else "")


class Records:
    def __init__(self, path: Path) -> None:
        self.path, self._choice_path = path, str(path.with_name("choice.json"))
        self.levels: dict[str, Record] = {}
        self.notice = ""  # for the player, if something went wrong

    @classmethod
    def of_this_user(cls) -> "Records":
        return cls(user_data_path("classroom-minesweeper", appauthor=False) / "records.json")

    def load(self) -> bool:
        """Read the file, and say whether it may be written."""
        try:
            try:
                self.levels = read_records(str(self.path))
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

    def of_each_level(self, rules: str, no_guess: bool) -> dict[str, Record]:
        return {name: self.levels.get(key_of(rules, name, no_guess), Record()) for name in LEVELS}

    def add(self, level: str, won: bool, seconds: float | None) -> int | None:
        """Count a game. If its time is among the best, give its place, from 1."""
        with self._editing():
            games, wins, times = self.levels.get(level, Record())
            place = None
            if won and seconds is not None:
                faster = sum(time.seconds <= seconds for time in times)
                times = (*times[:faster], Time(seconds, date.today().isoformat()), *times[faster:])
                place = faster + 1 if faster < MOST_TIMES else None
            self.levels[level] = Record(games + 1, wins + won, times[:MOST_TIMES])
        return place

    def take_back(self, level: str) -> None:
        """Forget a game that was counted as abandoned."""
        with self._editing():
            record = self.levels.get(level, Record())
            self.levels[level] = record._replace(games=max(record.wins, record.games - 1))

    def last_choice(self) -> Choice | None:
        with suppress(Damaged, OSError):
            return read_choice(self._choice_path)
        return None

    def remember(self, choice: Choice) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_choice(self._choice_path, choice)
        except OSError as error:
            self.notice = f"The choice was not saved: {self._choice_path}: {error.strerror}."

    @contextmanager
    def _editing(self) -> Iterator[None]:
        """Read afresh and write in one turn, since other windows add to the file too."""
        with ExitStack() as turn:
            is_writable = False
            with self._reporting():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                turn.enter_context(locked(str(self.path)))
                is_writable = self.load()
            yield
            if is_writable:
                with self._reporting():
                    clear_drafts(str(self.path))
                    write_records(str(self.path), self.levels)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.notice = f"The records were not saved: {self.path}: {error.strerror}."

    def _set_aside(self) -> Path:
        names = (self.path.with_name(f"records-damaged-{number}.json") for number in count(1))
        return self.path.rename(next(name for name in names if not name.exists()))
