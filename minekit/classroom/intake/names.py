"""How Canvas and Moodle name what they hand over, and how to undo that."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from minekit.classroom.results.result import DEFAULT_GROUP

MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.S
)
AN_ENTRY = r"(?:(?P<order>\d+)_(?P<file>.+)|(?:\d+_)?(?P<page>(?:text|link)\.html))"
ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_{AN_ENTRY}", re.S)
AFTER_THE_NAME = re.compile(rf"_(?P<late>LATE_)?(?P<id>\d+)_{AN_ENTRY}", re.S)
A_NAME = re.compile(r"[\w\x80-\U0010ffff]*")  # Canvas keeps combining marks, which \w lacks
UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"


class Label(NamedTuple):
    student: str
    id: str
    late: bool | None  # Moodle's names do not tell
    file: str  # its own name; none for a student's folder
    order: int = 0  # a later upload has a higher one


def site_label(name: str) -> Label | None:
    return canvas_label(name) or moodle_label(name)


def moodle_label(name: str) -> Label | None:
    if not (found := MOODLE.fullmatch(name)):
        return None
    return Label(found["name"], found["id"] or DEFAULT_GROUP, None, found["file"] or "")


def canvas_label(name: str, known: Mapping[str, str] | None = None) -> Label | None:
    """`known` has the gradebook's names by id, which settle what team_7_123_456_Main.java is."""
    if found := ANONYMOUS.fullmatch(name):
        return _label(found["name"], found)
    readings = list(_readings(name))

    def likeliness(label: Label) -> tuple[int, ...]:
        listed = (known or {}).get(label.id)
        is_named_so = listed is not None and _letters(listed) == _letters(label.student)
        is_no_class = label.file.lower().endswith(".java") and label.file[0].isdigit()
        # A group's number is short beside the ids that follow it.
        is_short = len(label.id) <= 2 and len(label.id) < len(readings[-1].id)
        # An id that is listed under another name is a group's member's, and comes after its name.
        as_a_group = 0 if listed is None else 1 + readings.index(label)
        return bool(label.late), is_named_so, as_a_group, not is_no_class, not is_short

    return max(readings, key=likeliness, default=None)


def _readings(name: str) -> Iterator[Label]:
    for underscore in re.finditer("_", name):
        student = name[: underscore.start()]
        found = AFTER_THE_NAME.fullmatch(name, underscore.start())
        if found and A_NAME.fullmatch(student):
            yield _label(student, found)
            if found["late"]:
                return


def _label(student: str, found: re.Match[str]) -> Label:
    file, order = found["file"] or found["page"], int(found["order"] or 0)
    return Label(student, found["id"], bool(found["late"]), file, order)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def as_written(name: str, by_canvas: bool = False) -> str:
    """Take off a browser's " (1)" or Canvas's "-1" or "-{uuid}", and make the suffix small."""
    stem, dot, suffix = name.rpartition(".")
    if suffix.lower() not in ("java", "py", "jar", "zip") or not stem:
        return name
    added = rf"(?: ?\(\d+\)|-{UUID}|-\d+)+$" if by_canvas else r"(?: ?\(\d+\))+$"
    return (re.sub(added, "", stem) or stem) + dot + suffix.lower()
