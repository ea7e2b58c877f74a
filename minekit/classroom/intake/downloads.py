"""A PATH as the submissions that it holds: a class's download, or one student's work."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path

from minekit.classroom.intake.archives import A_CLASS, A_STUDENT, Skipped, Unpacker, is_archive
from minekit.classroom.intake.names import Entry, as_written, canvas_entry, moodle_entry
from minekit.classroom.intake.repositories import find_minesweeper
from minekit.classroom.running import sources
from minekit.classroom.running.submission import Submission
from minekit.classroom.verdicts import Student, Undetermined

NOT_WORK = {"__MACOSX", "Thumbs.db", "desktop.ini"}
MOST_NAMED = 40  # unused files; the rest are counted


def take_in(given: Submission, scratch: Path, notes: list[str]) -> list[Submission]:
    """What belongs to no student is added to the notes. Nothing of the teacher's is changed."""
    if given.path is None:
        return [given]
    place, unpacker = Path(tempfile.mkdtemp(dir=scratch)), Unpacker(A_CLASS)
    root = given.path
    if is_archive(root):
        unpacker.unpack(root, root := place / "download")
    if root.is_dir() and (download := _download_in(root, unpacker, place / "download")):
        return _students(given, *download, unpacker.skipped, place, notes)
    skipped = tuple(map(str, unpacker.skipped))
    if root is given.path and not _needs_mending(root):
        return [_with_its_program(given, names_unused=False)]
    handed_in = [(root, canvas_entry(root.name) or moodle_entry(root.name))]
    return [_gathered(replace(given, notes=skipped), handed_in, place / "work")]


def _needs_mending(path: Path) -> bool:
    if path.is_file():
        return (
            bool(canvas_entry(path.name) or moodle_entry(path.name))
            or as_written(path.name) != path.name
        )
    return any(
        is_archive(f) or as_written(f.name) != f.name for f in islice(sources.walk(path), 5000)
    )


def _names_in(folder: Path) -> list[str]:
    return sorted(name for name in os.listdir(folder) if name[0] != "." and name not in NOT_WORK)


def _download_in(
    root: Path, unpacker: Unpacker, unpacked: Path | None = None
) -> tuple[Path, Callable[[str], Entry | None]] | None:
    """The folder whose names are a course site's, which may be wrapped in others."""
    names = _names_in(root)
    if any(map(moodle_entry, names)):
        return root, moodle_entry
    files = [name for name in names if not (root / name).is_dir()]
    students = {entry.id for entry in map(canvas_entry, files) if entry}
    if len(students) > 1 or (
        students and 2 * sum(map(bool, map(canvas_entry, files))) > len(names)
    ):
        return root, canvas_entry
    if len(names) == 1 and is_archive(root / names[0]) and root == unpacked:
        unpacker.unpack(root / names[0], inner := root.with_name("inner"))
        return _download_in(inner, unpacker)
    if len(names) == 1 and (root / names[0]).is_dir() and not (root / names[0]).is_symlink():
        return _download_in(root / names[0], unpacker)
    return None


def _students(
    given: Submission,
    root: Path,
    read: Callable[[str], Entry | None],
    skipped: list[Skipped],
    place: Path,
    notes: list[str],
) -> list[Submission]:
    entries: dict[str, Entry] = {}
    handed_in: dict[str, list[tuple[Path, Entry | None]]] = defaultdict(list)
    own_notes: dict[str, list[str]] = defaultdict(list)
    for name in _names_in(root):
        if entry := read(name):
            entries[entry.id] = entry._replace(late=entry.late or entries.get(entry.id, entry).late)
            handed_in[entry.id].append((root / name, entry))
        else:
            notes.append(f"{given.name}: {name} was not used, since it is no student's")
    for loss in skipped:
        if entry := next(filter(None, map(read, loss.name.split("/"))), None):
            entries.setdefault(entry.id, entry)
            own_notes[entry.id].append(str(loss))
        else:
            notes.append(f"{given.name}: {loss}")
    ordered = sorted(entries.values(), key=lambda entry: (entry.student.casefold(), entry.id))
    return [
        _gathered(
            replace(
                given,
                name=f"{entry.student} ({entry.id})",
                address=(*given.address, f"--student={entry.id}"),
                student=Student(entry.student, entry.id, entry.late),
                notes=tuple(own_notes[entry.id]),
            ),
            handed_in[entry.id],
            place / str(number),
        )
        for number, entry in enumerate(ordered)
    ]


def _gathered(
    submission: Submission, handed_in: list[tuple[Path, Entry | None]], folder: Path
) -> Submission:
    """One student's files in a folder of their own, unpacked and under their own names."""
    unpacker = Unpacker(A_STUDENT)
    folder.mkdir()
    for path, entry in sorted(handed_in, key=lambda item: -item[1].order if item[1] else 0):
        own = entry.file if entry else path.name
        name = (
            ""
            if path.is_dir()
            else as_written(own, by_canvas=bool(entry and entry.late is not None)) or "file"
        )
        if name and (folder / name).exists():
            unpacker.skipped.append(Skipped(own, f"there is a later {name}"))
        else:
            unpacker.copy(path, folder / name)
    unpacker.unpack_inside(folder)
    for file in list(sources.walk(folder)):
        plain = file.with_name(as_written(file.name))
        if not plain.exists() or file.samefile(plain):  # as it is where case is ignored
            file.rename(plain)
    notes = (*submission.notes, *map(str, unpacker.skipped))
    return _with_its_program(replace(submission, path=folder, notes=notes), names_unused=True)


def _with_its_program(submission: Submission, names_unused: bool) -> Submission:
    root = submission.path
    if root is None or root.is_file():
        return submission
    try:
        found, has_others = find_minesweeper(root)
    except (Undetermined, OSError) as doubt:
        return replace(submission, obstacle=str(doubt))
    notes = list(submission.notes)
    if found:
        in_src = (
            found.folder.name == "src" and found.folder != root and found.main.suffix == ".java"
        )
        submission = replace(
            submission, path=found.folder.parent if in_src else found.folder, files=found.files
        )
        notes += [
            f"the program that was marked is {found.main.relative_to(root).as_posix()}"
        ] * has_others
    return replace(submission, notes=(*notes, *_unused(root, submission, names_unused)))


def _unused(root: Path, submission: Submission, every_kind: bool) -> list[str]:
    assert submission.path
    files = submission.sources
    used = {*files, *(sources.needed_to_run(submission.path, files).values() if files else ())}
    unused = [
        f
        for f in sources.walk(root)
        if f not in used and (every_kind or f.suffix in (".java", ".py"))
    ]
    names = [file.relative_to(root).as_posix() for file in unused]
    more = f", and {len(names) - MOST_NAMED} more" * (len(names) > MOST_NAMED)
    return [f"not used: {', '.join(names[:MOST_NAMED])}{more}"] * bool(names)
