"""The folder of --output: where the roster, results, ledger and students' work are kept."""

import errno
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from minekit.classroom.results import files
from minekit.classroom.results.changes import DRAFT, Changes, finish_changes
from minekit.classroom.results.copies import EDITS, Copies
from minekit.classroom.results.files import Marks, Roster
from minekit.classroom.results.ledger import Entry, Ledger
from minekit.classroom.results.ledger_file import read_ledger, with_entries
from minekit.classroom.results.result import HandIn, Result
from minekit.formats.locks import locked
from minekit.formats.storage import PRIVATE, Damaged, Newer, clear_drafts, write_whole
from minekit.formats.text_file import FileError
from minekit.messages import UsageError

ROSTER, EXPORT, LEDGER = ".minekit-class.json", ".minekit-export.csv", "ledger.jsonl"
WRITTEN = ".minekit-written.json"  # the checksums of the reports
MARKS = ".minekit-marks.json"  # what gradebook.csv has given
OURS = ".minekit-folder"  # the sign of a folder that we made
VERSIONS, PENDING, LEDGER_COPY = "versions", ".pending", "ledger-copy.jsonl"  # in results/
SHEET, PAGE, GRADEBOOK = "marks.csv", "report.html", "gradebook.csv"
FEEDBACK, FEEDBACK_ZIP = "feedback", "feedback.zip"
# What earlier releases wrote, and where it goes once it has been taken over
DECISIONS, OLD_GRADEBOOK, EARLIER = "decisions.json", "gradebook-OUT-OF-DATE.csv", "earlier-release"
OWN_NAMES = {SHEET, PAGE, GRADEBOOK, FEEDBACK, FEEDBACK_ZIP, EDITS, LEDGER}
OWN_NAMES |= {DECISIONS, OLD_GRADEBOOK, EARLIER}


class Folder:
    def __init__(self, path: str | Path, notify: Callable[[str], None]) -> None:
        self.path, self.notify = Path(path), notify
        self.results, self.submissions = self._own("results"), self._own("submissions")
        self.copies = Copies(self.submissions, self.results / VERSIONS)
        self._is_held = False

    def _create(self) -> None:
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
        """Shut them out of all that is ours, and of the folder unless it holds other things."""
        entries = list(self.path.iterdir())
        ours = [each for each in entries if self._is_ours(each)]
        for place in [*ours, self.path] if ours == entries else ours:
            with suppress(OSError):  # some drives have no permissions
                place.chmod(place.stat().st_mode & 0o700)

    def _is_ours(self, place: Path) -> bool:
        is_named_so = place.name in OWN_NAMES or place.name.startswith(".minekit-")
        return is_named_so or place in (self.results, self.submissions)

    # ---- Taking turns ----

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Hold the folder for a moment, to read and write the ledger, the roster or reports."""
        if self._is_held:
            yield
            return
        with self._turn_at(self.path / LEDGER, patience=5):
            finish_changes(self.path)  # in case the last command was killed
            self._shut_others_out()
            self._is_held = True
            try:
                yield
            finally:
                self._is_held = False

    @contextmanager
    def changing(self) -> Iterator[Changes]:
        """The changes are made at the end, and only if nothing was raised."""
        with self.editing():
            changes = Changes(self.path)
            try:
                yield changes
                changes.make()
            except OSError as error:
                raise FileError(*changes.what_went_wrong(error)) from None
            finally:
                changes.discard()
        for note in changes.notes:
            self.notify(note)

    @contextmanager
    def marking(self) -> Iterator[None]:
        """Hold the folder for a whole run. A second run waits, and then finds the results ready."""
        new = [place for place in (self.results, self.submissions, self.path) if not place.exists()]
        self._create()
        with self._turn_at(self.results / OURS, patience=0):
            try:
                yield
            except UsageError:
                if not (self.results / PENDING).exists():  # it holds nothing yet
                    _take_back(new)
                raise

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

    def keep_roster(self, changes: Changes, roster: Roster) -> None:
        changes.write(self.path / ROSTER, files.roster_bytes(roster))

    def export(self) -> bytes | None:
        """Give the gradebook as the teacher gave it."""
        return files.contents(self.path / EXPORT)

    def keep_export(self, changes: Changes, data: bytes) -> None:
        changes.write(self.path / EXPORT, data)

    def marks(self) -> Marks:
        """If the file is lost, every mark in the gradebook is taken for the teacher's own."""
        try:
            return files.read_marks(self.path / MARKS)
        except (FileNotFoundError, Damaged):
            return {}

    def keep_marks(self, changes: Changes, marks: Marks) -> None:
        changes.write(self.path / MARKS, files.marks_bytes(marks), is_lasting=False)

    def ledger(self) -> Ledger:
        return read_ledger(self.path / LEDGER, self.results / LEDGER_COPY)

    def keep_ledger(self, changes: Changes, new: list[Entry]) -> None:
        """Add these entries, and bring our copy of the ledger up to date."""
        ledger, copy = self.path / LEDGER, self.results / LEDGER_COPY
        if new:
            data = with_entries(ledger, new)
            changes.write(ledger, data)
            changes.write(copy, data)
        elif (whole := files.contents(ledger)) and whole != files.contents(copy):
            changes.write(copy, whole)

    # ---- One student's result ----

    def result_file(self, hand_in: HandIn) -> Path:
        return self.results / f"{hand_in.stem}.json"

    def pending_file(self, hand_in: HandIn) -> Path:
        """A result waits there until the whole run has ended well."""
        return self.results / PENDING / f"{hand_in.stem}.json"

    def result(self, hand_in: HandIn) -> Result:
        """It is empty, unless the one that is kept came from the same inputs."""
        return self._result_in(self.result_file(hand_in), hand_in) or Result()

    def pending_result(self, hand_in: HandIn) -> Result | None:
        return self._result_in(self.pending_file(hand_in), hand_in)

    def keep_pending(self, hand_in: HandIn, result: Result) -> None:
        file = self.pending_file(hand_in)
        file.parent.mkdir(0o700, exist_ok=True)
        clear_drafts(str(file))
        write_whole(str(file), files.result_bytes(hand_in.name, result), PRIVATE)

    def _result_in(self, file: Path, hand_in: HandIn) -> Result | None:
        try:
            result = files.read_result(file)
        except FileNotFoundError:
            return None
        except Damaged as cause:
            self.notify(f"{file}: {cause}, so that student is to be marked again")
            return None
        return result if result.inputs == hand_in.inputs else None


def _take_back(folders: list[Path]) -> None:
    """Remove the folders that a refused command made, if nothing else has come into them."""
    for folder in folders:
        if [entry.name for entry in folder.iterdir()] in ([], [OURS]):
            shutil.rmtree(folder, ignore_errors=True)


def _identity(path: Path) -> object:
    if not path.exists():
        return None
    found = path.stat()
    return found.st_ino, found.st_size, found.st_mtime_ns
