"""The solver's work for the screen, done off the thread that draws."""

import threading
from collections.abc import Callable

from minekit.solver import TooHard, probabilities

Chances = list[list[float | None]]


class Thinker:
    """Runs jobs one at a time. A newer job of a kind replaces an older one that is waiting.

    Its thread is a daemon, so that quitting never waits for the solver.
    """

    def __init__(self) -> None:
        self._waiting: dict[str, Callable[[], object]] = {}
        self._lock = threading.Lock()
        self.busy = False

    def submit(self, kind: str, job: Callable[[], object]) -> None:
        with self._lock:
            self._waiting[kind] = job
            if not self.busy:
                self.busy = True
                threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        while job := self._next():
            job()

    def _next(self) -> Callable[[], object] | None:
        with self._lock:
            self.busy = bool(self._waiting)
            return self._waiting.pop(next(iter(self._waiting))) if self.busy else None


def chances_or_none(view: list[str], mines: int) -> Chances | None:
    try:
        return probabilities(view, mines)
    except TooHard:
        return None
