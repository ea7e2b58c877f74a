"""The ledger as a file: a line that names its format, and then a line of JSON for each entry."""

import json
from pathlib import Path
from typing import Any

from minekit.classroom.results.decision import Decision, Kind
from minekit.classroom.results.files import checksum, contents
from minekit.classroom.results.ledger import Entry, Ledger
from minekit.formats.text_file import FileError

KIND, VERSION = "minekit ledger", 2
MOST_NAMED = 5  # entries, in a message


def with_entries(path: Path, entries: list[Entry]) -> bytes:
    """Give the file as it will be. Its old entries stay, byte for byte."""
    old = path.read_bytes().rstrip().splitlines()[1:] if path.exists() else []
    new = [_line(_fields_of(entry)) for entry in entries]
    return b"\n".join([_line({"format": KIND, "version": VERSION}), *old, *new]) + b"\n"


def read_ledger(path: Path, copy: Path) -> Ledger:
    """Raises FileError, since no grade can be trusted without every decision.

    `copy` is the ledger as we last wrote it. It shows if the ledger has since lost entries.
    """
    ours, theirs = contents(copy), contents(path)
    entries = _entries(path, theirs, f"put {copy}, or your own copy of it, in its place")
    if ours != theirs:
        expected = _entries(copy, ours, "delete it")
        if missing := [each for each in expected if entries[each.number - 1 :][:1] != [each]]:
            raise FileError(str(path), _what_is_missing(missing, copy))
    return Ledger(entries)


def _what_is_missing(missing: list[Entry], copy: Path) -> str:
    names = [f"entry {entry.number} about {entry.about}" for entry in missing[:MOST_NAMED]]
    if len(missing) > MOST_NAMED:
        names.append(f"and {len(missing) - MOST_NAMED} more")
    return (
        f"it lacks decisions that you made: {'; '.join(names)}. To get them back, copy {copy} to "
        "that name. To go on without them, delete that copy"
    )


def _entries(path: Path, data: bytes | None, remedy: str) -> list[Entry]:
    entries: list[Entry] = []
    for number, line in enumerate([] if data is None else data.rstrip().split(b"\n")):
        try:
            fields = json.loads(line)
            if number:
                entries.append(_entry(fields, number))
            elif fields["format"] != KIND or fields["version"] > VERSION:
                raise FileError(str(path), "it is not a ledger that this release can read")
        except (ValueError, LookupError, TypeError, AttributeError):
            cause = f"it is damaged, or has been edited; {remedy}"
            raise FileError(str(path), cause, number + 1) from None
    return entries


def _line(fields: dict[str, Any]) -> bytes:
    return json.dumps(fields, ensure_ascii=False).encode(errors="backslashreplace")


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
