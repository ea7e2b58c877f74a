"""Results and the roster as JSON. Only marking writes them, so a checksum stands for validation."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from minekit.classroom.results.result import HandIn, Inputs, Result, Student, Told
from minekit.classroom.results.scheme import Item, Scheme
from minekit.classroom.results.verdicts import Evidence, Exchange, Verdict
from minekit.formats.storage import PRIVATE, Damaged, read_json, write_json

RESULT, ROSTER = "minekit result", "minekit class"
VERSIONS = {RESULT: 2, ROSTER: 2}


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
    version: int = VERSIONS[ROSTER]  # of the file that it was read from


def checksum(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


def checksum_of(work: Mapping[Path, Path]) -> str:
    """Of files, which are given by their places."""
    sums = {p.as_posix(): hashlib.sha256(file.read_bytes()).hexdigest() for p, file in work.items()}
    return checksum(sums)


def write_result(path: Path, name: str, result: Result) -> None:
    verdicts = [
        {"id": verdict.id, "status": verdict.status, "evidence": _fields_of(verdict.evidence)}
        for verdict in result.verdicts.values()
    ]
    _write(path, RESULT, {"name": name, **asdict(result), "verdicts": verdicts})


def read_result(path: Path) -> Result:
    """Raises Damaged or OSError."""
    fields = _read(path, RESULT)
    verdicts = {
        each["id"]: Verdict(each["id"], each["status"], _evidence(each["evidence"]))
        for each in fields["verdicts"]
    }
    found = verdicts, fields["played_as"], tuple(fields["notes"])
    how = _inputs(fields["inputs"]), fields["timeout"], fields.get("sandbox", "")
    return Result(*found, *how, fields["checksum"])


def write_roster(path: Path, roster: Roster) -> None:
    _write(path, ROSTER, asdict(roster))


def read_roster(path: Path) -> Roster:
    """Raises Damaged or OSError."""
    fields = _read(path, ROSTER)
    items = tuple(Item(*item) for item in fields["scheme"]["items"])
    fields["scheme"] = Scheme(**fields["scheme"] | {"items": items})
    fields["hand_ins"] = [_hand_in(each) for each in fields["hand_ins"]]
    del fields["checksum"]
    fields["arguments"] = tuple(fields.get("arguments", []))
    return Roster(**fields)


def _write(path: Path, kind: str, fields: dict[str, Any]) -> None:
    fields = {name: each for name, each in fields.items() if name not in ("version", "checksum")}
    write_json(str(path), kind, VERSIONS[kind], {**fields, "checksum": checksum(fields)}, PRIVATE)


def _read(path: Path, kind: str) -> dict[str, Any]:
    fields = read_json(str(path), kind, VERSIONS[kind])
    del fields["format"]
    outside = {"version": fields.pop("version"), "checksum": fields.pop("checksum", None)}
    if outside["checksum"] != checksum(fields):
        raise Damaged("it is damaged, or has been edited")
    return fields | outside


def _fields_of(evidence: Evidence) -> dict[str, Any]:
    empty = vars(Evidence())
    return {name: value for name, value in vars(evidence).items() if value != empty[name]}


def _evidence(fields: dict[str, Any]) -> Evidence:
    if "last_words" in fields:  # version 1 kept only the messages of what was printed
        fields["printed"] = fields.pop("last_words")
    if "also" in fields:
        fields["also"] = map(tuple, fields["also"])
    if "dialogue" in fields:
        fields["dialogue"] = map(Exchange._make, fields["dialogue"])
    for name in fields.keys() & {"also", "dialogue", "printed", "board_lines", "tell", "square"}:
        fields[name] = tuple(fields[name])
    return Evidence(**fields)


def _inputs(fields: dict[str, Any]) -> Inputs:
    fields |= {"arguments": tuple(fields["arguments"]), "told": Told(*fields["told"])}
    return Inputs(**fields)


def _hand_in(fields: dict[str, Any]) -> HandIn:
    fields["student"] = Student(*fields["student"]) if fields["student"] else None
    fields["inputs"] = _inputs(fields["inputs"])
    fields |= {"address": tuple(fields["address"]), "notes": tuple(fields["notes"])}
    return HandIn(**fields)
