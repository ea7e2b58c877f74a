"""How long a program has taken by its own doing, so that a busy machine changes no verdict."""

import math
import time

from minekit.classroom.running.process import Process
from minekit.classroom.running.procfs import Usage

TICK = 0.1  # seconds between looks, so that a quick answer costs none
LONGEST_TICK = 0.3  # a longer one means that we were kept waiting ourselves


class Stopwatch:
    """It counts CPU time while the program works, and the clock's while it sleeps."""

    def __init__(self, process: Process) -> None:
        self._process, self._looked = process, time.monotonic()
        self._used = math.inf  # CPU time at the last look, so the first look counts none
        self.seconds = 0.0
        self.idle = 0.0  # since it last worked

    def look(self) -> None:
        passed = time.monotonic() - self._looked
        if passed < TICK:
            return
        usage = self._process.usage() or Usage(0, is_busy=False)
        if usage.is_busy:
            self.seconds += max(0, usage.seconds - self._used)
            self.idle = 0
        else:
            self.seconds += min(passed, LONGEST_TICK)
            self.idle += min(passed, LONGEST_TICK)
        self._looked, self._used = time.monotonic(), usage.seconds
