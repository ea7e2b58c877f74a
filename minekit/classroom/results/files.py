"""Results and the roster as JSON. Only marking writes them, so a checksum stands for validation."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from minekit.classroom.results.result import HandIn, Inputs, Result, Student, Told
from minekit.classroom.results.scheme import Item, Scheme
from minekit.classroom.results.verdicts import Evidence, Exchange, Pointer, Verdict
from minekit.formats.storage import Damaged, json_bytes, read_json

RESULT, ROSTER, MARKS = "minekit result", "minekit class", "minekit marks"
VERSIONS = {RESULT: 3, ROSTER: 3, MARKS: 1}

Marks = dict[str, list[float]]  # all that gradebook.csv has ever given each student, by their key


@dataclass(frozen=True)
class Roster:
    """A class, and all that is needed to write its reports or to mark one of it again."""

    hand_ins: list[HandIn]
    scheme: Scheme
    rules: dict[str, Any]  # the assignment without its points
    timeout: float
    notes: list[str] = field(default_factory=list)
    column: str | None = None  # of the gradebook
    overwrite: bool = False  # marks that it has already
    seed: int = 1
    arguments: tuple[str, ...] = ()  # for a student who is new
    exports: tuple[str, ...] = ()  # checksums of the gradebooks that were given; today's is last
    version: int = VERSIONS[ROSTER]  # of the file that it was read from


def checksum(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


def checksum_of(work: Mapping[Path, Path]) -> str:
    """Give one checksum for all these files and their places."""
    sums = {p.as_posix(): hashlib.sha256(file.read_bytes()).hexdigest() for p, file in work.items()}
    return checksum(sums)


def contents(file: Path) -> bytes | None:
    """Give None if the file is not there."""
    return file.read_bytes() if file.exists() else None


def result_bytes(name: str, result: Result) -> bytes:
    verdicts = [_fields_of(verdict) for verdict in result.verdicts.values()]
    fields = asdict(replace(result, verdicts={}))
    return _bytes(RESULT, {"name": name, **fields, "verdicts": verdicts})


def read_result(path: Path) -> Result:
    """Raises Damaged or OSError."""
    fields, verdicts = _read(path, RESULT), {}
    for each in fields["verdicts"]:
        evidence = _evidence(each["evidence"], fields["version"])
        verdicts[each["id"]] = Verdict(each["id"], each["status"], evidence)
    found = verdicts, fields["played_as"], tuple(fields["notes"])
    how = _inputs(fields["inputs"]), fields["timeout"], fields.get("sandbox", "")
    return Result(*found, *how, fields["checksum"])


def roster_bytes(roster: Roster) -> bytes:
    return _bytes(ROSTER, asdict(roster))


def read_roster(path: Path) -> Roster:
    """Raises Damaged or OSError."""
    fields = _read(path, ROSTER)
    del fields["checksum"]
    items = tuple(Item(*item) for item in fields["scheme"]["items"])
    scheme = Scheme(**fields.pop("scheme") | {"items": items})
    hand_ins = [_hand_in(each) for each in fields.pop("hand_ins")]
    notes = fields.pop("notes")
    return Roster(hand_ins, scheme, notes=notes, **_with_tuples(fields))


def marks_bytes(marks: Marks) -> bytes:
    return _bytes(MARKS, {"marks": marks})


def read_marks(path: Path) -> Marks:
    """Raises Damaged or OSError."""
    marks: Marks = _read(path, MARKS)["marks"]
    return marks


def _bytes(kind: str, fields: dict[str, Any]) -> bytes:
    fields = {name: each for name, each in fields.items() if name not in ("version", "checksum")}
    return json_bytes(kind, VERSIONS[kind], {**fields, "checksum": checksum(fields)})


def _read(path: Path, kind: str) -> dict[str, Any]:
    fields = read_json(str(path), kind, VERSIONS[kind])
    del fields["format"]
    outside = {"version": fields.pop("version"), "checksum": fields.pop("checksum", None)}
    if outside["checksum"] != checksum(fields):
        raise Damaged("it is damaged, or has been edited")
    return fields | outside


def _fields_of(verdict: Verdict) -> dict[str, Any]:
    evidence, empty = verdict.evidence, vars(Evidence())
    filled = {name: value for name, value in vars(evidence).items() if value != empty[name]}
    fields = {"id": verdict.id, "status": verdict.status, "evidence": filled}
    return fields | {"cause_at": evidence.mend.place} if evidence.mend else fields


def _evidence(fields: dict[str, Any], version: int) -> Evidence:
    if "last_words" in fields:  # version 1 kept only the messages of what was printed
        fields["printed"] = fields.pop("last_words")
    if version < 3:
        fields.pop("blocked_by", "")  # it was a guess then, so it may cost no points
    if "dialogue" in fields:
        fields["dialogue"] = tuple(Exchange(*each) for each in fields["dialogue"])
    if "line" in fields:
        fields["line"] = Pointer(*_as_tuple(fields["line"]))
    return Evidence(**_with_tuples(fields))


def _inputs(fields: dict[str, Any]) -> Inputs:
    return Inputs(**_with_tuples(fields | {"told": Told(*fields["told"])}))


def _hand_in(fields: dict[str, Any]) -> HandIn:
    fields["student"] = Student(*fields["student"]) if fields["student"] else None
    fields["inputs"] = _inputs(fields["inputs"])
    return HandIn(**_with_tuples(fields))


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    """JSON has a list wherever a field had a tuple."""
    return {name: _as_tuple(value) for name, value in fields.items()}


def _as_tuple(value: Any) -> Any:
    return tuple(_as_tuple(each) for each in value) if isinstance(value, list) else value
