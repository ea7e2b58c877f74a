"""A copy of a student's work that the teacher has mended, to be marked in its place."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from minekit.classroom.languages import sources
from minekit.classroom.results.changes import Changes
from minekit.classroom.results.copies import Work, files_in, sources_in
from minekit.classroom.results.decision import Mended
from minekit.classroom.results.files import checksum_of
from minekit.classroom.results.folder import Folder
from minekit.classroom.results.grade import Grade
from minekit.messages import UsageError

MOST_CHANGES = 200  # lines that are kept


def take_mended(folder: Folder, changes: Changes, grade: Grade, path: Path) -> Mended:
    """Keep a mended folder, or the work with one mended file. Raises UsageError."""
    hand_in, copies = grade.hand_in, folder.copies
    if grade.partner or not grade.work or "--command" in hand_in.address:
        raise UsageError(f"--mended: {grade.title} has no files of their own to mend")
    own = copies.own_sources(hand_in)
    if own is None:
        raise UsageError(
            "--mended: our copy of their own work is gone; mark their work again first"
        )
    copy, earlier = copies.work(hand_in), grade.standing.mended_checksum
    is_in_place = path.resolve().is_relative_to(copy.resolve())
    base = copies.mended(hand_in, earlier) if earlier and not is_in_place else copy
    mended = _work_at(path, files_in(base))
    lines = list(_changed_lines(own, sources_in(mended)))
    if not lines:
        raise UsageError("--mended: that is the same source as their own work")
    checksum = checksum_of(mended)
    if changes.is_free(copies.mended(hand_in, checksum)):
        changes.copy(copies.mended(hand_in, checksum), mended)
    if is_in_place:
        _put_back(changes, copy, own, mended)
    return Mended(checksum, lines[:MOST_CHANGES])


def _put_back(changes: Changes, copy: Path, own: Work, mended: Work) -> None:
    """Our copy gets the student's own sources again, where the mended one has the teacher's."""
    saved = {file.resolve() for file in mended.values()}
    for file in sources_in(files_in(copy)).values():
        if file.resolve() in saved:
            changes.delete(file)
    for place, file in own.items():
        if changes.is_free(copy / place):
            changes.write(copy / place, file.read_bytes())


def _work_at(path: Path, kept: Work) -> Work:
    if path.is_dir():
        return sources.handed_in(path)
    if not path.is_file():
        raise UsageError(f"--mended: there is no file or folder {path}")
    places = [place for place, file in kept.items() if file.resolve() == path.resolve()]
    places = places or [place for place in kept if place.name == path.name]
    if len(places) != 1:
        has = "several files" if places else "no file"
        raise UsageError(f"--mended: their work has {has} called {path.name}; give a whole folder")
    return kept | {places[0]: path}


def _changed_lines(own: Work, mended: Work) -> Iterator[str]:
    """Files are paired by name if that tells them apart, since the teacher may have moved them."""
    has_twins = any(len({place.name for place in work}) < len(work) for work in (own, mended))
    old, new = (
        {place.as_posix() if has_twins else place.name: file for place, file in work.items()}
        for work in (own, mended)
    )
    for name in sorted(old.keys() | new.keys()):
        if name not in new:
            yield f"{name} was left out"
            continue
        before = sources.text_of(old[name]).splitlines() if name in old else []
        after = sources.text_of(new[name]).splitlines()
        for tag, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
            if tag != "equal":
                yield f"{name}:{a + 1}"
                yield from (f"- {line}" for line in before[a:b])
                yield from (f"+ {line}" for line in after[c:d])


def edited_copy(folder: Folder, grade: Grade) -> str:
    copy = folder.copies.work(grade.hand_in)
    return (
        f"{grade.title}: {copy} has been edited, but what they handed in is marked; "
        f"`decide {folder.path} STUDENT --mended {copy}` marks your version"
    )
