"""How Canvas and Moodle name what they hand over, and how to undo that."""

import re
from typing import NamedTuple

MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.S)
AN_ENTRY = r"(?:(?P<order>\d+)_(?P<file>.+)|(?:\d+_)?(?P<page>(?:text|link)\.html))"
CANVAS = [
    re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_{AN_ENTRY}", re.S),
    re.compile(rf"(?P<name>\w*?)_(?P<late>LATE_)?(?P<id>\d+)_{AN_ENTRY}", re.S),
]


class Entry(NamedTuple):
    student: str
    id: str
    late: bool | None  # Moodle's names do not tell
    file: str  # its own name; none for a student's folder
    order: int = 0  # a later upload has a higher one


def moodle_entry(name: str) -> Entry | None:
    found = MOODLE.fullmatch(name)
    return Entry(found["name"], found["id"], None, found["file"] or "") if found else None


def canvas_entry(name: str) -> Entry | None:
    for found in filter(None, (form.fullmatch(name) for form in CANVAS)):
        file, order = found["file"] or found["page"], int(found["order"] or 0)
        return Entry(found["name"], found["id"], bool(found["late"]), file, order)
    return None


def as_written(name: str, by_canvas: bool = False) -> str:
    """Without a browser's " (1)" or Canvas's "-1", and with a small suffix."""
    stem, dot, suffix = name.rpartition(".")
    if suffix.lower() not in ("java", "py", "jar", "zip") or not stem:
        return name
    added = r"(?: ?\(\d+\)|-\d+)+$" if by_canvas else r"(?: ?\(\d+\))+$"
    return (re.sub(added, "", stem) or stem) + dot + suffix.lower()
