"""The ledger as a file: a line that names its format, and then a line of JSON for each entry."""

import json
from pathlib import Path
from typing import Any

from minekit.classroom.results.decision import Decision, Kind
from minekit.classroom.results.files import checksum
from minekit.classroom.results.ledger import Entry, Ledger
from minekit.formats.storage import PRIVATE, write_whole
from minekit.formats.text_file import FileError

KIND, VERSION = "minekit ledger", 1


def add_entries(path: Path, entries: list[Entry]) -> None:
    """The old lines stay byte for byte, and a kill leaves all of the new ones or none."""
    old = path.read_bytes().rstrip() + b"\n" if path.exists() else None
    old = old or _line({"format": KIND, "version": VERSION})
    write_whole(str(path), old + b"".join(_line(_fields_of(each)) for each in entries), PRIVATE)


def read_ledger(path: Path) -> Ledger:
    """Raises FileError, since no grade can be trusted without every decision."""
    if not path.exists():
        return Ledger()
    entries: list[Entry] = []
    for number, line in enumerate(path.read_bytes().rstrip().split(b"\n")):
        try:
            fields = json.loads(line)
            if number:
                entries.append(_entry(fields, number))
            elif fields["format"] != KIND or fields["version"] > VERSION:
                raise FileError(str(path), "it is not a ledger that this release can read")
        except (ValueError, LookupError, TypeError, AttributeError):
            cause = "it is damaged, or has been edited; put back your copy of it"
            raise FileError(str(path), cause, number + 1) from None
    return Ledger(entries)


def _line(fields: dict[str, Any]) -> bytes:
    return json.dumps(fields, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"


def _fields_of(entry: Entry) -> dict[str, Any]:
    decisions = [each._asdict() | {"kind": each.kind.value} for each in entry.decisions]
    fields = entry._asdict() | {"decisions": decisions}
    fields = {name: value for name, value in fields.items() if value is not None}
    return fields | {"checksum": checksum(fields)}


def _entry(fields: dict[str, Any], number: int) -> Entry:
    """Only we write it, so its checksum stands for validation."""
    if fields.pop("checksum") != checksum(fields) or fields["number"] != number:
        raise ValueError
    decisions = [
        Decision(**each | {"kind": Kind(each["kind"]), "items": tuple(each["items"])})
        for each in fields["decisions"]
    ]
    fields["decisions"] = tuple(decisions)
    return Entry(**fields)
