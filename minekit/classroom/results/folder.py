"""The folder of --output: where the roster, results, decisions and students' work are kept."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from minekit.classroom.results import files
from minekit.classroom.results.decision import Decision, read_decisions, write_decisions
from minekit.classroom.results.files import Roster
from minekit.classroom.results.result import HandIn, Result
from minekit.formats.locks import locked
from minekit.formats.storage import PRIVATE, Damaged, Newer, clear_drafts, write_whole
from minekit.formats.text_file import FileError

ROSTER, EXPORT, DECISIONS = ".minekit-class.json", ".minekit-export.csv", "decisions.json"
WRITTEN = ".minekit-written.json"  # the checksums of the reports
OURS = ".minekit-folder"  # the sign of a folder that we made
DRAFT, EDITS = ".minekit-draft", "your-edits"
SHEET, PAGE, GRADEBOOK = "marks.csv", "report.html", "gradebook.csv"
FEEDBACK, FEEDBACK_ZIP = "feedback", "feedback.zip"
OWN_NAMES = {SHEET, PAGE, GRADEBOOK, FEEDBACK, FEEDBACK_ZIP, EDITS, DECISIONS}
DEVICES = re.compile(r"(?i)con|prn|aux|nul|com\d|lpt\d")  # which Windows keeps for itself


class Stamp(NamedTuple):
    """It differs if anything that the reports come from has changed."""

    decisions: object
    rest: object


class Folder:
    def __init__(self, path: str | Path, notify: Callable[[str], None]) -> None:
        self.path, self.notify = Path(path), notify
        self.results, self.submissions = self._own("results"), self._own("submissions")

    def create(self) -> None:
        self.path.mkdir(0o700, parents=True, exist_ok=True)
        for folder in (self.results, self.submissions):
            if not folder.exists():  # it appears with its sign, or it would be taken for theirs
                draft = Path(tempfile.mkdtemp(prefix=DRAFT, dir=self.path))
                (draft / OURS).touch(PRIVATE)
                with suppress(OSError):  # another run has just made it
                    draft.rename(folder)
                shutil.rmtree(draft, ignore_errors=True)

    def _own(self, name: str) -> Path:
        """The teacher may have a folder of that name, even an empty one."""
        place = self.path / name
        while not (place / OURS).exists():
            other = place.with_name(f"minekit-{place.name}")
            if not (os.path.lexists(place) or (other / OURS).exists()):
                break
            place = other
        return place

    def _shut_others_out(self) -> None:
        """From all that is ours, and from the folder itself unless it holds other things too."""
        entries = list(self.path.iterdir())
        ours = [each for each in entries if self._is_ours(each)]
        for place in [*ours, self.path] if ours == entries else ours:
            with suppress(OSError):  # some drives have no permissions
                place.chmod(place.stat().st_mode & 0o700)

    def _is_ours(self, place: Path) -> bool:
        is_named_so = place.name in OWN_NAMES or place.name.startswith(".minekit-")
        return is_named_so or place in (self.results, self.submissions)

    def set_aside(self, edited: Path) -> None:
        """Move what the teacher has changed out of our way."""
        place, number = self.path / EDITS / edited.name, 1
        while place.exists():
            number += 1
            place = place.with_name(f"{edited.stem}-{number}{edited.suffix}")
        place.parent.mkdir(0o700, exist_ok=True)
        edited.rename(place)
        name = edited.relative_to(self.path).as_posix()
        self.notify(f"you had changed {name}, so your version is now {place}")

    # ---- Taking turns ----

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Held for a moment, while decisions, the roster or reports are read and written."""
        with locked(str(self.path / DECISIONS)):
            for name in (DECISIONS, ROSTER, EXPORT):
                clear_drafts(str(self.path / name))
            self._shut_others_out()
            yield

    @contextmanager
    def marking(self) -> Iterator[None]:
        """Held for a whole run. A second run waits, and then finds the results ready."""
        with ExitStack() as stack:
            try:
                stack.enter_context(locked(str(self.results / OURS), patience=0))
            except OSError:
                self.notify(f"waiting for another run that is marking into {self.path}")
                stack.enter_context(locked(str(self.results / OURS), patience=float("inf")))
            yield

    def stamp(self) -> Stamp:
        """Each file is written by replacing it, so its identity changes whenever it does."""
        rest = (self.path / ROSTER, self.path / EXPORT, self.results)
        return Stamp(_identity(self.path / DECISIONS), tuple(map(_identity, rest)))

    # ---- The class ----

    def roster(self) -> Roster:
        """Raises FileError."""
        if not (self.path / ROSTER).exists():
            raise FileError(str(self.path), "it has no results: run check --output on it first")
        try:
            return files.read_roster(self.path / ROSTER)
        except Damaged as cause:
            raise FileError(str(self.path / ROSTER), f"{cause}; run check again") from None

    def earlier_roster(self) -> Roster | None:
        try:
            return files.read_roster(self.path / ROSTER)
        except Newer as cause:
            raise FileError(str(self.path), str(cause)) from None
        except Damaged as cause:
            self.notify(f"{self.path / ROSTER}: {cause}, so the class is listed afresh")
        except FileNotFoundError:
            pass
        return None

    def keep_roster(self, roster: Roster) -> None:
        files.write_roster(self.path / ROSTER, roster)

    def export(self) -> bytes | None:
        """The gradebook as the teacher gave it."""
        return (self.path / EXPORT).read_bytes() if (self.path / EXPORT).exists() else None

    def keep_export(self, data: bytes | None) -> None:
        if data is None:
            (self.path / EXPORT).unlink(missing_ok=True)
        else:
            write_whole(str(self.path / EXPORT), data, PRIVATE)

    def decisions(self) -> dict[str, Decision]:
        """Raises FileError, since writing over a damaged file would lose what it holds."""
        try:
            return read_decisions(self.path / DECISIONS)
        except Damaged as cause:
            raise FileError(str(self.path / DECISIONS), f"{cause}; nothing was changed") from None

    def keep_decisions(self, decisions: dict[str, Decision]) -> None:
        write_decisions(self.path / DECISIONS, decisions)

    # ---- One student ----

    def result_file(self, hand_in: HandIn) -> Path:
        return self.results / f"{hand_in.stem}.json"

    def result(self, hand_in: HandIn) -> Result:
        """An empty one, unless the one that is kept came from the same inputs."""
        file = self.result_file(hand_in)
        try:
            result = files.read_result(file)
        except FileNotFoundError:
            return Result()
        except Damaged as cause:
            self.notify(f"{file}: {cause}, so that student is to be marked again")
            return Result()
        return result if result.inputs == hand_in.inputs else Result()

    def keep_result(self, hand_in: HandIn, result: Result) -> None:
        files.write_result(self.result_file(hand_in), hand_in.name, result)

    def work(self, hand_in: HandIn) -> Path:
        return self.submissions / hand_in.stem

    def is_as_handed_in(self, hand_in: HandIn) -> bool:
        """Whether our copy of the work is there, with nothing changed, added or taken away."""
        copy = self.work(hand_in)
        found = {file.relative_to(copy): file for file in copy.rglob("*") if file.is_file()}
        return copy.is_dir() and files.checksum_of(found) == hand_in.inputs.work

    def keep_work(self, hand_in: HandIn, work: Mapping[Path, Path]) -> None:
        """`work` maps a place in the copy to the original. The copy appears whole or not at all."""
        draft = self._empty_draft()
        draft.mkdir(0o700)
        for place, original in work.items():
            (draft / place).parent.mkdir(0o700, parents=True, exist_ok=True)
            shutil.copyfile(original, draft / place)
            (draft / place).chmod(PRIVATE)
        draft.rename(self.work(hand_in))

    def drop_work(self, hand_in: HandIn) -> None:
        """Only a copy that is as we wrote it is deleted."""
        if self.is_as_handed_in(hand_in):
            shutil.rmtree(self.work(hand_in).rename(self._empty_draft()))
        elif self.work(hand_in).exists():
            self.set_aside(self.work(hand_in))

    def _empty_draft(self) -> Path:
        shutil.rmtree(self.submissions / DRAFT, ignore_errors=True)
        return self.submissions / DRAFT


def _identity(path: Path) -> object:
    if not path.exists():
        return None
    found = path.stat()
    return found.st_ino, found.st_size, found.st_mtime_ns


def free_stem(name: str, taken: set[str]) -> str:
    """A file name that is safe on any system, and new even where case is ignored."""
    base = re.sub(r"\W+", "-", name).strip("-")[-60:].strip("-") or "student"
    if DEVICES.fullmatch(base):
        base += "-"
    stem, number = base, 1
    while stem.casefold() in taken:
        number += 1
        stem = f"{base}-{number}"
    taken.add(stem.casefold())
    return stem
