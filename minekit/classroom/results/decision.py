"""What the teacher said, and the file that keeps it. Marking never writes it."""

import json
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from minekit.classroom.results.result import Told
from minekit.classroom.results.verdicts import FAIL, PASS
from minekit.formats import storage
from minekit.formats.storage import Damaged, require

KIND, VERSION = "minekit decisions", 1
REPLACE, LEAVE = "replace", "leave"
MOST_POINTS = 1000


@dataclass(frozen=True)
class Decision:
    marks: dict[str, str | float] = field(default_factory=dict)  # pass, fail or points, by item
    adjust: float = 0
    comment: str = ""
    same_as: str = ""  # the key of a partner
    row: str = ""  # REPLACE a mark that the gradebook has, or LEAVE the row as it is
    told: Told = field(default_factory=Told)
    name: str = ""  # for whoever reads the file
    work: str = ""  # the checksum of the work that it was made about

    def __bool__(self) -> bool:
        return self != Decision(name=self.name, work=self.work)


def write_decisions(path: Path, decisions: dict[str, Decision]) -> None:
    students = {key: as_fields(decision) for key, decision in decisions.items() if decision}
    document = {"format": KIND, "version": VERSION, "students": students}
    text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
    storage.write_whole(str(path), text.encode(errors="backslashreplace"), storage.PRIVATE)


def as_fields(decision: Decision) -> dict[str, Any]:
    told = {name: text for name, text in decision.told._asdict().items() if text is not None}
    fields = {"name": decision.name, **vars(decision), "told": told}
    return {name: value for name, value in fields.items() if value}


def read_decisions(path: Path) -> dict[str, Decision]:
    """A person may have edited it, so every field is checked. Raises Damaged or OSError."""
    if not path.exists():
        return {}
    students = storage.field(storage.read_json(str(path), KIND, VERSION), "students", dict)
    return {key: from_fields(storage.field(students, key, dict)) for key in students}


def from_fields(given: dict[str, Any]) -> Decision:
    fields: dict[str, Any] = {**vars(Decision()), "told": {}}
    for name in given.keys() - fields.keys():
        raise Damaged(f"'{name}' is none of {', '.join(fields)}")
    fields |= given
    for name in ("comment", "same_as", "name", "work"):
        storage.field(fields, name, str)
    require(fields["row"] in ("", REPLACE, LEAVE), "row")
    require(is_points(fields["adjust"]), "adjust")
    for name, mark in storage.field(fields, "marks", dict).items():
        require(mark in (PASS, FAIL) or (is_points(mark) and mark >= 0), name)
    for name, text in storage.field(fields, "told", dict).items():
        require(name in Told._fields and isinstance(text, str), name)
    fields["told"] = Told(**fields["told"])
    return Decision(**fields)


def is_points(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= MOST_POINTS and math.isfinite(value)
