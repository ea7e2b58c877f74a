"""Scratch folders, and those in which a program runs."""

import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

from minekit.classroom.running import janitor
from minekit.classroom.running.sandbox import ANOTHER_USER, Sandbox

MOST_BYTES, MOST_FILES, DEEPEST = 200_000_000, 10_000, 100  # that a program may write
USERS = range(10_000, 60_000)  # ids that no account has, and that any container allows


@contextmanager
def scratch_folder(inside: Path | None = None) -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp("", "minekit-", inside)).resolve()
    with ExitStack() as stack:
        if inside is None:
            own = stack.enter_context(_start_a_janitor(folder))
            stack.callback(own.kill)
        stack.callback(janitor.clear_away, folder)
        yield folder


def _start_a_janitor(folder: Path) -> Popen[bytes]:
    """It clears the folder away if we are killed."""
    command = [sys.executable, "-I", "-S", janitor.__file__, str(folder)]
    return Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)


class Workspace:
    """A folder of copies, a home and a temporary folder. Each run finds them as the first did."""

    def __init__(self, folder: Path, files: Mapping[Path, Path], sandbox: Sandbox) -> None:
        """`files` maps a place in the folder to the original."""
        self.folder, self.files, self.sandbox = folder, dict(files), sandbox
        self.edition = 0  # it grows when the program is edited, so that its host reads it again
        self.home, self.temporary = Path(f"{folder}-home"), Path(f"{folder}-tmp")
        self.writable = [folder, self.home, self.temporary]
        # Each student's code has a user of its own, who alone may enter their scratch folder.
        self.user = secrets.choice(USERS) if sandbox.kind == ANOTHER_USER else None
        if self.user:
            shutil.chown(folder.parent, group=self.user)
            folder.parent.chmod(0o710)
            folder.parents[1].chmod(0o711)
        for each in self.writable:
            each.mkdir()
            self._share(each)
        self._fill()

    def own_home(self) -> dict[str, str]:
        """Give the variables that name it, on any system."""
        names = ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"]
        names += [f"XDG_{kind}_HOME" for kind in ("CONFIG", "DATA", "STATE", "CACHE")]
        return dict.fromkeys(names, str(self.home))

    def restore(self) -> None:
        if self._state() != self._as_filled:
            self._fill()

    def change(self, place: Path, data: bytes) -> None:
        """Let later runs find this in the place of a file. The original stays as it is."""
        if data != self.files[place].read_bytes():
            self.files[place] = Path(f"{self.folder}-edited-{list(self.files).index(place)}")
            self.files[place].write_bytes(data)
            self._as_filled = set[tuple[str, int]]()

    def is_overfull(self, size: int) -> bool:
        """`size` is what it has written elsewhere."""
        for count, entry in enumerate(self._entries(with_caches=True)):
            size += entry.stat(follow_symlinks=False).st_size
            if count > MOST_FILES or entry.path.count(os.sep) > DEEPEST:
                return True
        return size > MOST_BYTES

    def _fill(self) -> None:
        """Files are only moved in and out, so no link that a program leaves is ever followed.

        The folders themselves stay, since a host is in them.
        """
        name = tempfile.mkdtemp(dir=self.folder.parent)
        with ExitStack() as stack:
            stack.callback(janitor.remove, Path(name))
            for number, old in enumerate([p for each in self.writable for p in each.iterdir()]):
                old.rename(Path(name, str(number)))
            for place, original in self.files.items():
                copy = Path(name, "new", place)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(original, copy)
                os.utime(copy, (10**9, 10**9))  # so that even an instant change shows
            for new in Path(name, "new").rglob("*"):
                self._share(new)
            for new in list(Path(name, "new").glob("*")):
                new.rename(self.folder / new.name)
        self._as_filled = self._state()

    def _share(self, path: Path) -> None:
        if self.user:
            shutil.chown(path, self.user)

    def _state(self) -> set[tuple[str, int]]:
        state = set()
        for entry in self._entries(with_caches=False):
            is_a_folder = entry.is_dir(follow_symlinks=False)
            changed = 0 if is_a_folder else entry.stat(follow_symlinks=False).st_mtime_ns
            state.add((entry.path, changed))
        return state

    def _entries(self, with_caches: bool) -> Iterator[os.DirEntry[str]]:
        folders = list(map(str, self.writable))
        for folder in folders:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if with_caches or entry.name != "__pycache__":
                        yield entry
                        if entry.is_dir(follow_symlinks=False):
                            folders.append(entry.path)
