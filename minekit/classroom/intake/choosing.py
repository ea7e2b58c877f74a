"""Choosing the program among a student's files, and noting what is left unused."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

from minekit.classroom.intake.documents import documents_in
from minekit.classroom.intake.repositories import find_minesweeper
from minekit.classroom.languages import sources
from minekit.classroom.languages.submission import Submission
from minekit.classroom.results.result import Told
from minekit.classroom.results.verdicts import Undetermined

MOST_NAMED = 40  # unused files; the rest are counted


def with_its_program(submission: Submission, told: Told) -> Submission:
    root, submission = submission.root, replace(submission, told=told)
    if root is None or root.is_file():
        return submission
    try:
        found, has_others = find_minesweeper(root, told.program)
    except (Undetermined, OSError) as doubt:
        return replace(submission, obstacle=str(doubt))
    notes = list(submission.notes)
    for link in islice(sources.walk(root, Path.is_symlink), MOST_NAMED):
        notes.append(f"{link.relative_to(root).as_posix()} was skipped: it is a link")
        submission = replace(submission, doubt=submission.doubt or notes[-1])
    if found:
        folder = found.folder
        if folder.name == "src" and folder != root and found.main.suffix == ".java":
            folder = folder.parent
        submission = replace(submission, path=folder, files=found.files)
        if has_others:
            notes.append(f"the program that was marked is {found.place(root)}")
    return replace(submission, notes=(*notes, *_unused(root, submission)))


def _unused(root: Path, submission: Submission) -> list[str]:
    """In the teacher's own folder, only sources are worth a note."""
    assert submission.path
    files = submission.sources
    used = {*files, *sources.data_files(submission.path, files)}
    names = []
    for file in sources.walk(root):
        is_worth_a_note = submission.is_unpacked or file.suffix in (".java", ".py")
        if is_worth_a_note and file not in used and not documents_in([file], are_asked_for=False):
            names.append(file.relative_to(root).as_posix())
    if len(names) > MOST_NAMED:
        names[MOST_NAMED:] = [f"and {len(names) - MOST_NAMED} more"]
    return [f"not used: {', '.join(names)}"] if names else []
