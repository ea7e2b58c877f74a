"""A submission as it is listed in a class, with checksums of all that its result depends on."""

import os
from functools import cache
from pathlib import Path

import minekit
from minekit.classroom.intake.documents import documents_in
from minekit.classroom.languages.submission import Submission
from minekit.classroom.results.files import checksum, checksum_of
from minekit.classroom.results.result import HandIn, Inputs
from minekit.classroom.rules.assignment import Assignment


def keys_of(submissions: list[Submission], output: str | None) -> list[str]:
    """A student's id, or else the way from the output folder to the work, however it was spelt."""
    keys: dict[str, None] = {}
    for submission in submissions:
        base = submission.student.id if submission.student else _way_to(submission, output)
        key, number = base, 1
        while key in keys:
            number += 1
            key = f"{base}#{number}"
        keys[key] = None
    return list(keys)


def _way_to(submission: Submission, output: str | None) -> str:
    if submission.path is None or output is None:
        return submission.name
    work = Path(submission.name).resolve()
    try:
        return Path(os.path.relpath(work, Path(output).resolve())).as_posix()
    except ValueError:  # on Windows, from another drive
        return work.as_posix()


def hand_in_of(submission: Submission, key: str, assignment: Assignment, seed: int) -> HandIn:
    work = submission.work
    inputs = Inputs(
        checksum_of(work),
        checksum(assignment.rules),
        seed,
        marker_version(),
        submission.arguments,
        submission.told,
    )
    documents = documents_in(list(work), assignment.game == "flag" and assignment.is_set)
    root = submission.root
    return HandIn(
        key,
        submission.name,
        submission.student,
        inputs,
        submission.address,
        submission.notes,
        documents,
        start=root.name if root and root.is_file() else "",
    )


@cache
def marker_version() -> str:
    """With a checksum of the source, so that a mended marker plays again whatever its number."""
    package = Path(minekit.__file__).parent
    folders = [package / "classroom", package / "model"]
    files = [f for folder in folders for f in folder.rglob("*") if f.suffix in (".py", ".java")]
    source = checksum_of({file.relative_to(package): file for file in files})
    return f"{minekit.__version__}+{source[:8]}"
