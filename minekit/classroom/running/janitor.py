"""Clearing a scratch folder away, with the programs that run in it.

Run as a script, it waits until its input closes, which it does even if the marker is killed. So it
imports nothing of ours.
"""

import os
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path

TAG = "MINEKIT_SCRATCH"  # in the environment of every program that we start, and of its children


def clear_away(folder: Path) -> None:
    _kill_strays(folder)
    remove(folder)


def _kill_strays(folder: Path) -> None:
    """End what a program started in this folder, and may have detached from its group."""
    if sys.platform != "linux":
        return
    tag = os.fsencode(f"{TAG}={folder}{os.sep}")
    for environment in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            if any(entry.startswith(tag) for entry in environment.read_bytes().split(b"\0")):
                os.kill(int(environment.parent.name), signal.SIGKILL)


def remove(folder: Path) -> None:
    """A program may leave folders that are locked, or nested deeper than rmtree can go."""
    with suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():
        _flatten(folder)
        shutil.rmtree(folder, ignore_errors=True)


def _flatten(top: Path) -> None:
    folders = [top]
    for folder in folders:
        with suppress(OSError):
            for path in [each for each in folder.iterdir() if not each.is_symlink()]:
                path.chmod(0o700)
                if path.is_dir():
                    folders.append(path.rename(top / f".flat-{len(folders)}"))


if __name__ == "__main__":
    sys.stdin.buffer.read()
    clear_away(Path(sys.argv[1]))
