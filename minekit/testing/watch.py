"""A board that loops for ever becomes a fault, not a hung test.

The test runs in a thread while the caller watches the clock. Unlike an alarm signal, that works on
Windows, and on a loop that swallows every exception.
"""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from minekit.testing.faults import foreign, place

SECONDS = 3.0  # for one call of the board


class Stopped(BaseException):
    """Raised inside a thread that nobody waits for any more."""


class Timer(NamedTuple):
    started: float
    story: Callable[[str], str]  # the whole message, given its cause


class Worker(threading.Thread):
    def __init__(self, work: Callable[[], None]) -> None:
        super().__init__(daemon=True)
        self.work = work
        self.timer: Timer | None = None
        self.error: BaseException | None = None
        self.is_abandoned = False

    def run(self) -> None:
        try:
            self.work()
        except BaseException as error:  # the caller raises it again
            self.error = error

    def whereabouts(self) -> str:
        frame = sys._current_frames().get(self.ident or 0)
        return place(foreign(traceback.extract_stack(frame))) if frame else ""

    def stop(self) -> None:
        """Interrupt it again and again, since a bare `except:` swallows most tries."""
        self.is_abandoned = True
        deadline = time.monotonic() + 1
        while self.is_alive() and time.monotonic() < deadline:
            thread = ctypes.c_ulong(self.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stopped))
            self.join(0.002)


def watch(work: Callable[[], None], seconds: float = SECONDS) -> None:
    """Do the work, and raise AssertionError if a `timed` part of it takes longer than this."""
    __tracebackhide__ = True
    worker = Worker(work)
    worker.start()
    try:
        while worker.is_alive():
            timer = worker.timer
            if timer and time.monotonic() - timer.started > seconds:
                cause = f"It is still running after {seconds:g} seconds.\n{worker.whereabouts()}"
                raise AssertionError(timer.story(cause.strip()))
            worker.join(0.05)
    finally:
        worker.stop()
    if type(worker.error) is AssertionError:  # its message says all, and our frames say nothing
        raise worker.error.with_traceback(None)
    if worker.error:
        raise worker.error


@contextmanager
def timed(story: Callable[[str], str]) -> Iterator[None]:
    """Mark a call of the board, inside the work that `watch` was given."""
    worker = threading.current_thread()
    assert isinstance(worker, Worker)
    if worker.is_abandoned:
        raise Stopped
    worker.timer = Timer(time.monotonic(), story)
    try:
        yield
    finally:
        worker.timer = None
