"""A board that loops for ever becomes a fault, not a hung test.

The board runs in the caller's thread, as `sqlite3` and `signal` need, while another watches the
clock. Unlike an alarm signal, that works on Windows, and on a loop that swallows exceptions.
"""

import ctypes
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from minekit.testing.faults import foreign, place

SECONDS = 3.0  # for one call of the board
Answer = TypeVar("Answer")
_watchdogs: dict[int, "Watchdog"] = {}  # by the thread that each one watches


class Stopped(BaseException):
    """Raised inside a call of the board that has taken too long."""


class Timer(NamedTuple):
    started: float
    story: Callable[[str], str]  # the whole message, given its cause


class Watchdog(threading.Thread):
    def __init__(self, seconds: float) -> None:
        super().__init__(daemon=True)
        self.seconds, self.caller = seconds, threading.get_ident()
        self.is_done = threading.Event()
        self.timer: Timer | None = None
        self.story = ""  # of the call that took too long

    def run(self) -> None:
        while not self.is_done.wait(0.002 if self.story else 0.05):
            timer = self.timer
            if timer and time.monotonic() - timer.started > self.seconds:
                self._interrupt(timer)

    def _interrupt(self, timer: Timer) -> None:
        """Do it again and again, since a bare `except:` swallows most tries."""
        frame = sys._current_frames()[self.caller]
        if not self.story:
            where = place(foreign(traceback.extract_stack(frame)))
            cause = f"It is still running after {self.seconds:g} seconds.\n{where}"
            self.story = timer.story(cause.strip())
        if not any(each.f_code is timed.__code__ for each, _ in traceback.walk_stack(frame)):
            return
        is_asleep = time.monotonic() - timer.started > self.seconds + 1  # only a signal wakes it
        if is_asleep and sys.platform != "win32" and self.caller == threading.main_thread().ident:
            self._raise(None)
            signal.pthread_kill(self.caller, signal.SIGINT)
            self.timer = timer._replace(started=timer.started + 1)
            self.is_done.wait(0.1)
        else:
            self._raise(ctypes.py_object(Stopped))

    def _raise(self, exception: object) -> None:
        """Raise it in the caller's thread. None takes back one that is still waiting."""
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.caller), exception)


def watch(work: Callable[[], None], seconds: float = SECONDS) -> None:
    """Do the work, and raise AssertionError if a `timed` part of it takes longer than this."""
    __tracebackhide__ = True
    dog = _watchdogs[threading.get_ident()] = Watchdog(seconds)
    dog.start()
    try:
        work()
    except (Stopped, KeyboardInterrupt):
        if not dog.story:
            raise
        raise AssertionError(dog.story) from None
    except AssertionError as fault:  # its message says all, and our frames say nothing
        raise fault.with_traceback(None) from fault.__cause__
    finally:
        dog.is_done.set()
        dog.join()
        del _watchdogs[dog.caller]


def timed(call: Callable[[], Answer], story: Callable[[str], str]) -> Answer:
    """Make one call of the board, inside the work that `watch` was given."""
    dog = _watchdogs[threading.get_ident()]
    dog.timer = Timer(time.monotonic(), story)
    try:
        return call()
    finally:
        dog.timer = None
        if dog.story:  # the board has swallowed it
            raise Stopped
