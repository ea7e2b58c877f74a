"""A submission as it is listed in a class, with checksums of all that its result depends on."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import minekit
from minekit.classroom.intake.choosing import with_its_program
from minekit.classroom.intake.companions import companions
from minekit.classroom.intake.documents import documents_in
from minekit.classroom.languages.submission import Submission
from minekit.classroom.results.files import checksum, checksum_of
from minekit.classroom.results.folder import Folder
from minekit.classroom.results.result import HandIn, Inputs, Told
from minekit.classroom.rules.assignment import Assignment


def hand_in_of(submission: Submission, assignment: Assignment, seed: int) -> HandIn:
    """It has no key yet."""
    work = submission.work
    inputs = Inputs(
        checksum_of(work),
        checksum(assignment.terms),
        seed,
        marker_version(),
        submission.arguments,
        submission.told,
    )
    documents = documents_in(list(work), assignment.game == "flag" and assignment.is_set)
    root = submission.root
    is_a_path = root and not submission.student
    return HandIn(
        "",
        submission.name,
        submission.student,
        inputs,
        submission.address,
        submission.notes,
        documents,
        start=root.name if root and root.is_file() else "",
        origin=Path(submission.name).resolve().as_posix() if is_a_path else "",
        doubt=submission.doubt,
    )


def from_the_copy(folder: Folder, hand_in: HandIn, told: Told) -> Submission | None:
    """Give the work as the folder keeps it, unless that copy is gone or has been changed."""
    copy = folder.copies.played(hand_in)
    if not copy or "--command" in hand_in.address:
        return None
    root = copy.resolve() / hand_in.start if (copy / hand_in.start).exists() else copy.resolve()
    arguments = hand_in.inputs.arguments
    whole = Submission(hand_in.name, root, arguments=arguments, root=root, doubt=hand_in.doubt)
    return with_its_program(replace(whole, beside=companions(root)), told)


@cache
def marker_version() -> str:
    """Add a checksum of the source, so that a changed marker plays again whatever its number."""
    package = Path(minekit.__file__).parent
    folders = [package / "classroom", package / "model"]
    files = [f for folder in folders for f in folder.rglob("*") if f.suffix in (".py", ".java")]
    source = checksum_of({file.relative_to(package): file for file in files})
    return f"{minekit.__version__}+{source[:8]}"
