"""The copies of students' work that a marked folder keeps, and those that the teacher mended."""

from collections.abc import Mapping
from pathlib import Path

from minekit.classroom.results.changes import Changes
from minekit.classroom.results.files import checksum_of
from minekit.classroom.results.result import HandIn

EDITS = "your-edits"
SOURCES = (".java", ".py")
MENDED = "mended-"

Work = dict[Path, Path]  # each file, by its place in a copy


class Copies:
    """`submissions` has today's work, whole. `versions` has the sources of all that ever came."""

    def __init__(self, submissions: Path, versions: Path) -> None:
        self.submissions, self.versions = submissions, versions

    def work(self, hand_in: HandIn) -> Path:
        return self.submissions / hand_in.stem

    def mended(self, hand_in: HandIn, checksum: str) -> Path:
        return self.versions / hand_in.stem / f"{MENDED}{checksum}"

    def played(self, hand_in: HandIn) -> Path | None:
        """Give the student's copy or the mended one, unless that is gone or has been changed."""
        inputs = hand_in.inputs
        copy = self.mended(hand_in, inputs.mended) if inputs.mended else self.work(hand_in)
        return copy if _has(copy, inputs.mended or inputs.work) else None

    def is_as_handed_in(self, hand_in: HandIn) -> bool:
        return _has(self.work(hand_in), hand_in.inputs.work)

    def is_edited(self, hand_in: HandIn) -> bool:
        return self.work(hand_in).exists() and not self.is_as_handed_in(hand_in)

    def has_had(self, hand_in: HandIn) -> bool:
        """Tell whether this very work was ever marked for this student."""
        return self._version(hand_in).exists()

    def own_sources(self, hand_in: HandIn) -> Work | None:
        """They are kept twice, since a teacher may mend our copy where it lies."""
        if self.is_as_handed_in(hand_in):
            return sources_in(files_in(self.work(hand_in)))
        return files_in(self._version(hand_in)) if self.has_had(hand_in) else None

    def keep(self, changes: Changes, hand_in: HandIn, work: Work) -> None:
        """A copy that is there already stays."""
        if changes.is_free(self.work(hand_in)):
            changes.copy(self.work(hand_in), work)
        if not self.has_had(hand_in):
            changes.copy(self._version(hand_in), sources_in(work))

    def drop(self, changes: Changes, hand_in: HandIn) -> None:
        """Only a copy that is as we wrote it is deleted."""
        if self.is_edited(hand_in):
            set_aside(changes, self.work(hand_in))
        else:
            changes.delete(self.work(hand_in))

    def drop_versions(self, changes: Changes, hand_in: HandIn) -> None:
        """A mended copy is the teacher's work, and the ledger names it, so it stays."""
        folder = self.versions / hand_in.stem
        versions = list(folder.glob("*"))
        own = [version for version in versions if not version.name.startswith(MENDED)]
        for place in [folder] if own == versions else own:
            changes.delete(place)

    def _version(self, hand_in: HandIn) -> Path:
        return self.versions / hand_in.stem / hand_in.inputs.work


def set_aside(changes: Changes, edited: Path) -> None:
    """Move what the teacher has changed out of our way."""
    place, number = changes.top / EDITS / edited.name, 1
    while not changes.is_free(place):
        number += 1
        place = place.with_name(f"{edited.stem}-{number}{edited.suffix}")
    changes.move_out(edited, place)
    name = edited.relative_to(changes.top).as_posix()
    changes.notes.append(f"you had changed {name}, so your version is now {place}")


def files_in(copy: Path) -> Work:
    return {file.relative_to(copy): file for file in sorted(copy.rglob("*")) if file.is_file()}


def sources_in(work: Mapping[Path, Path]) -> Work:
    return {place: file for place, file in work.items() if place.suffix in SOURCES}


def _has(copy: Path, checksum: str) -> bool:
    return copy.is_dir() and checksum_of(files_in(copy)) == checksum
