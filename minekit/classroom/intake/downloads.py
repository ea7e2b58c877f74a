"""A PATH as the submissions that it holds: a class's download, or one student's work."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from minekit.classroom.intake.archives import A_CLASS, Skipped, Unpacker, first_name_in, is_archive
from minekit.classroom.intake.companions import companions
from minekit.classroom.intake.gathering import Upload, gathered
from minekit.classroom.intake.names import Label, as_written, canvas_label, moodle_label, site_label
from minekit.classroom.languages import sources
from minekit.classroom.languages.submission import Submission
from minekit.classroom.results.result import Student
from minekit.messages import UsageError

NOT_WORK = {"__MACOSX", "Thumbs.db", "desktop.ini"}
WORK = (*sources.SUFFIXES, ".zip", "text.html", "link.html")

Reader = Callable[[str], Label | None]


def take_in(
    given: Submission,
    scratch: Path,
    notes: list[str],
    known: Mapping[str, str] | None = None,
    is_one_of_many: bool = False,
) -> list[Submission]:
    """What belongs to no student is added to the notes. Nothing of the teacher's is changed.

    `known` has the gradebook's names by their ids. Raises UsageError for a download that cannot be
    unpacked whole, since marking the part that is left would give false verdicts.
    """
    if given.path is None:
        return [given]
    place, unpacker = Path(tempfile.mkdtemp(dir=scratch)), Unpacker(A_CLASS)
    root = given.path
    if is_archive(root):
        unpacker.unpack(root, root := place / "download")
    download = _download_in(root, unpacker, place / "download") if root.is_dir() else None
    for loss in unpacker.skipped:
        if loss.is_damage and (download or not is_one_of_many or _starts_as_a_download(given.path)):
            where = given.name if loss.name == given.path.name else f"{given.name}: {loss.name}"
            raise UsageError(f"{where}: {loss.reason}, so nothing was marked")
    if download:
        folder, is_moodle = download
        read: Reader = moodle_label if is_moodle else partial(canvas_label, known=known)
        return _students(given, folder, read, unpacker.skipped, place, notes)
    if root is given.path and not _needs_mending(root):
        return [replace(given, root=root, beside=companions(root))]
    label = site_label(root.name) or Label("", "", None, root.name)
    return [gathered(given, [Upload(root, label)], place / "work", unpacker.skipped)]


def _starts_as_a_download(archive: Path) -> bool:
    parts = first_name_in(archive).split("/") if is_archive(archive) else []
    return any(site_label(part) for part in parts)


def _needs_mending(path: Path) -> bool:
    if path.is_file():
        return bool(site_label(path.name)) or as_written(path.name) != path.name
    files = islice(sources.walk(path), 5000)
    return any(is_archive(file) or as_written(file.name) != file.name for file in files)


def _names_in(folder: Path) -> list[str]:
    names = sorted(set(os.listdir(folder)) - NOT_WORK)
    return [name for name in names if name[0] != "." and not sources.is_ours(folder / name)]


def _download_in(
    root: Path, unpacker: Unpacker, unpacked: Path | None = None
) -> tuple[Path, bool] | None:
    """Give the folder whose names are a course site's, and whether that is Moodle."""
    names = _names_in(root)
    if any(map(moodle_label, names)):
        return root, True
    if _is_from_canvas(root, names):
        return root, False
    if len(names) != 1:
        return None
    only = root / names[0]
    if unpacked and _starts_as_a_download(only):
        unpacker.unpack(only, inner := unpacked.with_name("inner"))
        return _download_in(inner, unpacker)
    return _download_in(only, unpacker) if only.is_dir() and not only.is_symlink() else None


def _is_from_canvas(root: Path, names: list[str]) -> bool:
    """A photo's name can look like Canvas's. In a download, it is the programs that have them."""
    students, work, own_work = set(), 0, 0
    for name in names:
        path, label = root / name, canvas_label(name)
        if not label:
            if is_archive(path) or sources.of(path):
                own_work += 1
        elif not path.is_dir():
            students.add(label.student)
            if name.lower().endswith(WORK):
                work += 1
    if work:
        return work > own_work
    return len(students) > 1 and not own_work


def _students(
    given: Submission,
    root: Path,
    read: Reader,
    skipped: list[Skipped],
    place: Path,
    notes: list[str],
) -> list[Submission]:
    students: dict[str, Student] = {}
    uploads: dict[str, list[Upload]] = defaultdict(list)
    losses: dict[str, list[Skipped]] = defaultdict(list)
    for name in _names_in(root):
        if label := read(name):
            seen = students.get(label.id, Student(label.student, label.id, None))
            late, upload = seen.late or label.late, max(seen.upload, label.order)
            students[label.id] = Student(label.student, label.id, late, upload)
            uploads[label.id].append(Upload(root / name, label))
        else:
            notes.append(f"{given.name}: {name} was not used, since it is no student's")
    for loss in skipped:
        if label := next(filter(None, map(read, loss.name.split("/"))), None):
            students.setdefault(label.id, Student(label.student, label.id, label.late, label.order))
            losses[label.id].append(loss)
        else:
            notes.append(f"{given.name}: {loss}")
    found: list[Submission] = []
    for student in sorted(students.values(), key=lambda each: (each.name.casefold(), each.id)):
        submission = replace(
            given,
            name=f"{student.name} ({student.id})",
            address=(*given.address, f"--student={student.id}"),
            student=student,
        )
        folder = place / str(len(found))
        found.append(gathered(submission, uploads[student.id], folder, losses[student.id]))
    return found
