"""What a student handed in, and what marking found in it."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from minekit.classroom.results.verdicts import Verdict

SEPARATOR = "|"  # between lines to type, on a command line
DEFAULT_GROUP = "0"  # the id that we give to Moodle's group without one
DEVICES = re.compile(r"(?i)con|prn|aux|nul|com\d|lpt\d")  # which Windows keeps for itself


class Student(NamedTuple):
    name: str
    id: str
    late: bool | None  # if the download tells
    upload: int = 0  # Canvas's number for their last file, which grows with time


class Told(NamedTuple):
    """What the teacher has told the marker about a submission. None is left to the marker."""

    program: str | None = None  # which of several
    start: str | None = None  # the lines before the first move, with | between them
    open: str | None = None  # the lines of a move, with {row} and {column} in them
    flag: str | None = None
    first: str | None = None  # a first move that differs

    def given(self) -> dict[str, str]:
        return {name: text for name, text in self._asdict().items() if text is not None}

    def over(self, other: "Told") -> "Told":
        return other._replace(**self.given())


@dataclass(frozen=True)
class Inputs:
    """All that a result depends on. Work and rules are given by their checksums."""

    work: str = ""
    rules: str = ""
    seed: int = 0
    version: str = ""
    arguments: tuple[str, ...] = ()
    told: Told = field(default_factory=Told)
    mended: str = ""  # the copy that the teacher gave, if that is what is played


@dataclass(frozen=True)
class HandIn:
    """What is known of a submission without playing it."""

    key: str  # by which a decision names it
    name: str
    student: Student | None = None
    inputs: Inputs = field(default_factory=Inputs)  # under which it is to be marked
    address: tuple[str, ...] = ()  # what names it on a command line of ours
    notes: tuple[str, ...] = ()
    documents: dict[str, list[str]] = field(default_factory=dict)  # files, by their kind
    stem: str = ""  # of its files in the folder of --output
    start: str = ""  # the file that was named, if it was not a whole folder
    origin: str = ""  # where it lay, if it was named by its path
    tail: str = ""  # the end of that path which told it from its classmates
    doubt: str = ""  # why it may not be the student's fault if it does not start
    came_after: tuple[str, ...] = ()  # checksums of the gradebooks that are older than this work

    @property
    def upload(self) -> int:
        return self.student.upload if self.student else 0

    @property
    def is_from_moodle(self) -> bool:
        """Of the two downloads, only Moodle's does not tell who was late."""
        return bool(self.address) and self.student is not None and self.student.late is None


@dataclass(frozen=True)
class Result:
    """Marking alone writes it. After --only, it has some of the verdicts."""

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    played_as: str = ""
    notes: tuple[str, ...] = ()
    inputs: Inputs = field(default_factory=Inputs)
    timeout: float = 0
    sandbox: str = ""  # "bubblewrap", "container", "another user" or "none"
    checksum: str = field(default="", compare=False)  # of its file


def free_stem(name: str, taken: set[str]) -> str:
    """Give a file name that is safe on any system, and new even where case is ignored."""
    base = re.sub(r"\W+", "-", name).strip("-")[-60:].strip("-") or "student"
    if DEVICES.fullmatch(base):
        base += "-"
    stem, number = base, 1
    while stem.casefold() in taken:
        number += 1
        stem = f"{base}-{number}"
    taken.add(stem.casefold())
    return stem
