"""Turns at a file that several windows share. The system frees the lock of a killed process."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE = 10  # seconds

if sys.platform == "win32":
    import msvcrt

    def _open(path: str) -> int:
        return os.open(f"{path}.lock", os.O_CREAT | os.O_RDWR)

    def _try(handle: int) -> bool:
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except OSError:
            return False
        return True

else:
    import fcntl

    def _open(path: str) -> int:
        return os.open(os.path.dirname(path), os.O_RDONLY)  # the file itself gets replaced

    def _try(handle: int) -> bool:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # a network drive may have no locks
            return not isinstance(error, BlockingIOError)
        return True


@contextmanager
def locked(path: str, patience: float = PATIENCE) -> Iterator[None]:
    """Raises OSError after waiting so many seconds."""
    handle, deadline = _open(os.path.realpath(path)), time.monotonic() + patience
    try:
        while not _try(handle):
            if time.monotonic() > deadline:
                raise OSError(errno.EBUSY, "another program has locked it")
            time.sleep(0.005)
        yield
    finally:
        os.close(handle)
