"""The reports in a folder. A list of checksums tells ours from those that the teacher changed."""

import hashlib
import json
import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from minekit.classroom.results.folder import WRITTEN, Folder
from minekit.formats.storage import PRIVATE, write_whole

WRITING = ".minekit-writing.json"  # the list that will hold once the files are written


class Written:
    """Use it while the folder is held for editing."""

    def __init__(self, folder: Folder) -> None:
        self.folder, self.path = folder, folder.path
        self.checksums = self._read_list(WRITTEN)
        if half_done := self._read_list(WRITING):  # a kill came in the middle
            self.checksums |= {n: each for n, each in half_done.items() if self._found(n) == each}
            self._write_list(WRITTEN, self.checksums)

    def foreign(self, names: Iterable[str]) -> list[str]:
        """Those of the files that are there, and are not as we wrote them."""
        return [name for name in names if self._found(name) not in (None, self.checksums.get(name))]

    def remove_all_but(self, names: Collection[str]) -> None:
        self.remove([name for name in self.checksums if name not in names])

    def remove(self, names: Iterable[str]) -> None:
        """Only those that are as we wrote them."""
        for name in names:
            if name in self.checksums and self._found(name) == self.checksums[name]:
                (self.path / name).unlink()

    def update(self, files: Mapping[str, bytes]) -> None:
        """Afterwards these are all our reports. Only those that differ are written."""
        new = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
        self._write_list(WRITING, new)
        self.remove_all_but(files)
        for name, data in files.items():
            if new[name] != self.checksums.get(name) or not (self.path / name).exists():
                if self.foreign([name]):
                    self.folder.set_aside(self.path / name)
                self._write(name, data)
        os.replace(self.path / WRITING, self.path / WRITTEN)
        self.checksums = new

    def _found(self, name: str) -> str | None:
        file = self.path / name
        if not file.exists():
            return None
        return hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else ""

    def _write(self, name: str, data: bytes) -> None:
        (self.path / name).parent.mkdir(0o700, exist_ok=True)
        write_whole(str(self.path / name), data, PRIVATE, is_lasting=False)

    def _write_list(self, name: str, checksums: dict[str, str]) -> None:
        self._write(name, json.dumps(checksums, indent=1).encode())

    def _read_list(self, name: str) -> dict[str, str]:
        try:
            checksums = dict(json.loads((self.path / name).read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}
        return {n: each for n, each in checksums.items() if _is_inside(n)}


def _is_inside(name: object) -> bool:
    return isinstance(name, str) and not Path(name).anchor and ".." not in Path(name).parts
