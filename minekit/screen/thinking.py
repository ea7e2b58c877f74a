"""The solver's work for the screen, done off the thread that draws."""

import threading
from collections.abc import Callable
from typing import NamedTuple

from boardgame import Square
from minekit.play.round import Move, Round, knowledge
from minekit.play.session import Session
from minekit.solver import TooHard, probabilities
from minekit.solver.english import name_of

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


class Review(NamedTuple):
    text: str
    square: Square | None = None


def review(lost: Round, moves: list[Move], size: tuple[int, int], session: Session) -> Review:
    """Whether the player had a safe move instead of the last of these."""
    game = session.bare_game(*size, 1)
    lost.play_on(game, moves[:-1])
    view = knowledge(game, moves[:-1])
    chances = chances_or_none(view, game.mines)
    if chances is None:
        return Review("The position was too hard to tell whether a safe move existed.")
    safe = [
        (r, c)
        for r, row in enumerate(chances)
        for c, chance in enumerate(row)
        if view[r][c] != "B" and (chance == 0 or (chance == 1 and session.may_call_mines))
    ]
    if not safe:
        return Review("No safe move existed: you had to guess.")
    row, column, _ = moves[-1]
    r, c = min(safe, key=lambda s: (s == (row, column), abs(s[0] - row) + abs(s[1] - column)))
    truth = "a mine" if chances[r][c] else "safe"
    name = name_of((r, c), session.settings.rules)
    return Review(f"A safe move existed: {name} was surely {truth}.", (r, c))
