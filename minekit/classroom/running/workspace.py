"""Scratch folders, and the one in which a program runs."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from minekit.classroom.running import procfs


@contextmanager
def scratch_folder(inside: Path | None = None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory("", "minekit-", inside, ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        try:
            yield folder
        finally:
            procfs.kill_strays(folder)


class Workspace:
    """A folder of copies, which every run finds as the first did."""

    def __init__(self, folder: Path, files: Mapping[Path, Path]) -> None:
        """`files` maps a place in the folder to the original."""
        self.folder, self._files = folder, files
        folder.mkdir()
        self._fill()

    def restore(self) -> None:
        if sorted(_contents(str(self.folder))) != self._as_filled:
            for path in self.folder.iterdir():  # the folder itself stays, since a host is in it
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path)
                else:
                    path.unlink()
            self._fill()

    def _fill(self) -> None:
        for place, original in self._files.items():
            copy = self.folder / place
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
            os.utime(copy, (10**9, 10**9))  # so that even an instant change shows
        self._as_filled = sorted(_contents(str(self.folder)))


def _contents(folder: str) -> Iterator[tuple[str, int]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                yield entry.path, entry.stat(follow_symlinks=False).st_mtime_ns
            elif entry.name != "__pycache__":
                yield entry.path, 0
                yield from _contents(entry.path)
