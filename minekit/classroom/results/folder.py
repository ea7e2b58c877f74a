"""The folder of --output: where the roster, results, ledger and students' work are kept."""

import errno
import filecmp
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

from minekit.classroom.results import files
from minekit.classroom.results.files import Roster
from minekit.classroom.results.ledger import Entry, Ledger
from minekit.classroom.results.ledger_file import add_entries, read_ledger
from minekit.classroom.results.result import HandIn, Result
from minekit.formats.locks import locked
from minekit.formats.storage import PRIVATE, Damaged, Newer, clear_drafts, write_whole
from minekit.formats.text_file import FileError

ROSTER, EXPORT, LEDGER = ".minekit-class.json", ".minekit-export.csv", "ledger.jsonl"
WRITTEN = ".minekit-written.json"  # the checksums of the reports
OURS = ".minekit-folder"  # the sign of a folder that we made
DRAFT, EDITS = ".minekit-draft", "your-edits"
VERSIONS, SOURCES = "versions", (".java", ".py")  # of students' sources, in results/
SHEET, PAGE, GRADEBOOK = "marks.csv", "report.html", "gradebook.csv"
FEEDBACK, FEEDBACK_ZIP = "feedback", "feedback.zip"
OLD_GRADEBOOK = "gradebook-OUT-OF-DATE.csv"
# What earlier releases wrote, and where it goes once it has been taken over
DECISIONS, EARLIER = "decisions.json", "earlier-release"
OWN_NAMES = {SHEET, PAGE, GRADEBOOK, OLD_GRADEBOOK, FEEDBACK, FEEDBACK_ZIP, EDITS, LEDGER}
OWN_NAMES |= {DECISIONS, EARLIER}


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
        """Held for a moment, while the ledger, the roster or reports are read and written."""
        with self._turn_at(self.path / LEDGER, patience=5):
            for name in (LEDGER, ROSTER, EXPORT, WRITTEN):
                clear_drafts(str(self.path / name))
            self._shut_others_out()
            yield

    def marking(self) -> AbstractContextManager[None]:
        """Held for a whole run. A second run waits, and then finds the results ready."""
        return self._turn_at(self.results / OURS, patience=0)

    @contextmanager
    def _turn_at(self, file: Path, patience: float) -> Iterator[None]:
        """It waits as long as it takes, and says so after that many seconds."""
        with ExitStack() as stack:
            try:
                stack.enter_context(locked(str(file), patience))
            except OSError as error:
                if error.errno != errno.EBUSY:
                    raise
                self.notify(f"waiting for another command that is writing into {self.path}")
                stack.enter_context(locked(str(file), float("inf")))
            yield

    def stamp(self) -> object:
        """It changes if a grade may have, since each file is written by replacing it."""
        places = (self.path / LEDGER, self.path / ROSTER, self.path / EXPORT, self.results)
        return [_identity(place) for place in places]

    # ---- The class ----

    def roster(self) -> Roster:
        """Raises FileError."""
        if roster := self.earlier_roster():
            return roster
        raise FileError(str(self.path), "it has no results: run check --output on it first")

    def earlier_roster(self) -> Roster | None:
        """Raises FileError, since it alone remembers the assignment."""
        try:
            return files.read_roster(self.path / ROSTER)
        except Newer as cause:
            raise FileError(str(self.path), str(cause)) from None
        except Damaged as cause:
            remedy = "delete it, and mark the whole class again with all your options"
            raise FileError(str(self.path / ROSTER), f"{cause}; {remedy}") from None
        except (FileNotFoundError, NotADirectoryError):
            return None

    def keep_roster(self, roster: Roster) -> None:
        files.write_roster(self.path / ROSTER, roster)

    def export(self) -> bytes | None:
        """The gradebook as the teacher gave it."""
        return (self.path / EXPORT).read_bytes() if (self.path / EXPORT).exists() else None

    def keep_export(self, data: bytes) -> None:
        write_whole(str(self.path / EXPORT), data, PRIVATE)

    def ledger(self) -> Ledger:
        return read_ledger(self.path / LEDGER)

    def add_to_ledger(self, *entries: Entry) -> None:
        add_entries(self.path / LEDGER, list(entries))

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
        return _has(self.work(hand_in), hand_in.inputs.work)

    def is_edited(self, hand_in: HandIn) -> bool:
        return self.work(hand_in).exists() and not self.is_as_handed_in(hand_in)

    def keep_work(self, hand_in: HandIn, work: Mapping[Path, Path]) -> None:
        """`work` maps a place in the copy to the original. What is kept already stays."""
        self._copy(work, self.work(hand_in))
        own = {place: file for place, file in work.items() if place.suffix in SOURCES}
        self._copy(own, self._version(hand_in, hand_in.inputs.work))

    def own_sources(self, hand_in: HandIn) -> dict[Path, Path] | None:
        """They are kept twice, since a teacher may mend our copy where it lies."""
        if self.is_as_handed_in(hand_in):
            self.keep_work(hand_in, files_in(self.work(hand_in)))
        place = self._version(hand_in, hand_in.inputs.work)
        return files_in(place) if place.exists() else None

    def mended(self, hand_in: HandIn, checksum: str) -> Path:
        return self._version(hand_in, f"mended-{checksum}")

    def keep_mended(self, hand_in: HandIn, checksum: str, work: Mapping[Path, Path]) -> None:
        self._copy(work, self.mended(hand_in, checksum))

    def played_copy(self, hand_in: HandIn) -> Path | None:
        """The student's or the mended one, unless that is gone or has been changed."""
        inputs = hand_in.inputs
        copy = self.mended(hand_in, inputs.mended) if inputs.mended else self.work(hand_in)
        return copy if _has(copy, inputs.mended or inputs.work) else None

    def put_back_sources(self, hand_in: HandIn, checksum: str) -> None:
        """In our copy, where the mended one with this checksum has the teacher's version."""
        copy, saved = self.work(hand_in), files_in(self.mended(hand_in, checksum))
        own = self.own_sources(hand_in) or {}
        for place, file in files_in(copy).items():
            if (
                place.suffix in SOURCES
                and place in saved
                and filecmp.cmp(file, saved[place], False)
            ):
                file.unlink()
        for place in own.keys() - files_in(copy).keys():
            _copy_file(own[place], copy / place)

    def drop_versions(self, hand_in: HandIn) -> None:
        shutil.rmtree(self._version(hand_in, ""), ignore_errors=True)

    def _version(self, hand_in: HandIn, name: str) -> Path:
        return self.results / VERSIONS / hand_in.stem / name

    def _copy(self, work: Mapping[Path, Path], copy: Path) -> None:
        """It appears whole or not at all."""
        if copy.exists():
            return
        _make_private(copy.parent)
        draft = self._empty_draft(copy.parent)
        draft.mkdir(0o700)
        for place, original in work.items():
            _copy_file(original, draft / place)
        draft.rename(copy)

    def drop_work(self, hand_in: HandIn) -> None:
        """Only a copy that is as we wrote it is deleted."""
        if self.is_as_handed_in(hand_in):
            shutil.rmtree(self.work(hand_in).rename(self._empty_draft(self.submissions)))
        elif self.work(hand_in).exists():
            self.set_aside(self.work(hand_in))

    def _empty_draft(self, folder: Path) -> Path:
        shutil.rmtree(folder / DRAFT, ignore_errors=True)
        return folder / DRAFT


def files_in(copy: Path) -> dict[Path, Path]:
    return {file.relative_to(copy): file for file in sorted(copy.rglob("*")) if file.is_file()}


def _has(copy: Path, checksum: str) -> bool:
    return copy.is_dir() and files.checksum_of(files_in(copy)) == checksum


def _make_private(folder: Path) -> None:
    """With those above it, to which mkdir(parents=True) would not give the mode."""
    for each in reversed([folder, *folder.parents]):
        if not each.exists():
            each.mkdir(0o700)


def _copy_file(original: Path, copy: Path) -> None:
    _make_private(copy.parent)
    shutil.copyfile(original, copy)
    copy.chmod(PRIVATE)


def _identity(path: Path) -> object:
    if not path.exists():
        return None
    found = path.stat()
    return found.st_ino, found.st_size, found.st_mtime_ns
