"""The reports in a folder. A list of checksums tells ours from those that the teacher changed."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from minekit.classroom.results.folder import GRADEBOOK, OLD_GRADEBOOK, WRITTEN, Folder
from minekit.formats.storage import PRIVATE, clear_drafts, write_json, write_whole

KIND, VERSION = "minekit reports", 2


class Report(NamedTuple):
    data: bytes | None  # None if the one that is there comes from the same source
    source: str = ""  # a checksum of all that it is made from, if it is slow to make


class Written:
    """Use it while the folder is held for editing."""

    def __init__(self, folder: Folder) -> None:
        self.folder, self.path = folder, folder.path
        self._listed = self._read_list()  # a checksum and a source for each name

    def names(self) -> list[str]:
        return list(self._listed)

    def is_current(self, name: str, source: str) -> bool:
        return self._listed.get(name, [""])[-1] == source and (self.path / name).exists()

    def ours(self, name: str) -> bytes | None:
        """The file, if it is there and as we wrote it."""
        with suppress(OSError):
            data = (self.path / name).read_bytes()
            if _checksum(data) == self._listed.get(name, [""])[0]:
                return data
        return None

    def withdraw(self, names: Iterable[str]) -> None:
        """Take away reports that are about to be out of date. What the teacher wrote is kept."""
        for name in names:
            if not (self.path / name).exists():
                continue
            if self.ours(name) is None:
                self.folder.set_aside(self.path / name)
            elif name == GRADEBOOK:
                (self.path / name).replace(self.path / OLD_GRADEBOOK)
            else:
                (self.path / name).unlink()

    def update(self, reports: Mapping[str, Report], commit: Callable[[], None]) -> None:
        """Afterwards these are all our reports. Only those that differ are written.

        The old ones go before `commit` makes them wrong, so a kill never leaves a wrong one.
        """
        listed, changed = {}, {}
        for name, (data, source) in reports.items():
            listed[name] = self._listed[name] if data is None else [_checksum(data), source]
            is_the_same = self._listed.get(name, [""])[0] == listed[name][0]
            if data is not None and not (is_the_same and (self.path / name).exists()):
                changed[name] = data
        self.withdraw([*changed, *(self._listed.keys() - reports.keys())])
        commit()
        if listed != self._listed:
            write_json(str(self.path / WRITTEN), KIND, VERSION, {"files": listed}, PRIVATE)
        self._listed = listed
        for name, data in changed.items():
            self._write(name, data)
        (self.path / OLD_GRADEBOOK).unlink(missing_ok=True)

    def _write(self, name: str, data: bytes) -> None:
        file = self.path / name
        file.parent.mkdir(0o700, exist_ok=True)
        clear_drafts(str(file))
        write_whole(str(file), data, PRIVATE, is_lasting=False)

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
