"""The reports in a folder. A list of checksums tells ours from those that the teacher changed."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from minekit.classroom.results.changes import Changes
from minekit.classroom.results.copies import set_aside
from minekit.classroom.results.folder import OLD_GRADEBOOK, WRITTEN, Folder
from minekit.formats.storage import json_bytes

KIND, VERSION = "minekit reports", 2


class Report(NamedTuple):
    data: bytes | None  # None if the one that is there comes from the same source
    source: str = ""  # a checksum of all that it is made from, if it is slow to make


class Written:
    """Use it while the folder is held for editing."""

    def __init__(self, folder: Folder, changes: Changes) -> None:
        self.path, self._changes = folder.path, changes
        self._listed = self._read_list()  # a checksum and a source for each name

    def names(self) -> list[str]:
        return list(self._listed)

    def is_current(self, name: str, source: str) -> bool:
        return self._listed.get(name, [""])[-1] == source and self._stays(name)

    def ours(self, name: str) -> bytes | None:
        """Give the file, if it is there and as we wrote it."""
        with suppress(OSError):
            data = (self.path / name).read_bytes()
            if _checksum(data) == self._listed.get(name, [""])[0]:
                return data
        return None

    def set_aside_the_edited(self) -> None:
        for name in self._listed:
            if self.ours(name) is None:
                self._withdraw(name)

    def update(self, reports: Mapping[str, Report]) -> None:
        """Afterwards these are all our reports. Only those that differ are written."""
        listed = {}
        for name, (data, source) in reports.items():
            if data is None:
                listed[name] = self._listed[name]
                continue
            listed[name] = [_checksum(data), source]
            is_the_same = self._listed.get(name, [""])[0] == listed[name][0]
            if not (is_the_same and self._stays(name)):
                self._withdraw(name)
                self._changes.write(self.path / name, data, is_lasting=False)
        for name in self._listed.keys() - reports.keys():
            self._withdraw(name)
        self._changes.delete(self.path / OLD_GRADEBOOK)
        if listed != self._listed:
            self._changes.write(self.path / WRITTEN, json_bytes(KIND, VERSION, {"files": listed}))

    def _stays(self, name: str) -> bool:
        return not self._changes.is_free(self.path / name)

    def _withdraw(self, name: str) -> None:
        """Take away a report that is about to be out of date. What the teacher wrote is kept."""
        if self._stays(name) and self.ours(name) is None:
            set_aside(self._changes, self.path / name)
        else:
            self._changes.delete(self.path / name)

    def _read_list(self) -> dict[str, list[str]]:
        """Version 1 had only the checksums. With a damaged list, every file is the teacher's."""
        try:
            found = json.loads((self.path / WRITTEN).read_bytes())
            files = found["files"] if "format" in found else {n: [c, ""] for n, c in found.items()}
            return {name: [one, two] for name, (one, two) in files.items() if _is_inside(name)}
        except (OSError, ValueError, TypeError, LookupError, AttributeError):
            return {}


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _is_inside(name: str) -> bool:
    return not Path(name).anchor and ".." not in Path(name).parts
