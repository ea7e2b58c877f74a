"""Turning most edits down on a few games, before any check is played on them."""

from collections import Counter
from collections.abc import Callable
from enum import Enum
from functools import lru_cache

from minekit.classroom.mends import games
from minekit.classroom.observations import Broke
from minekit.classroom.reading.text import is_message, words_in
from minekit.classroom.running.hosts import Program, Reply, State
from minekit.classroom.running.steps import Step

Symptom = Callable[[Broke, list[Reply]], object]  # the part of its game that a mend must change

RIGHT_GAMES = 16  # that are played with an edit


class Outlook(Enum):
    """How much an edit looks like a mend. Each value is how many such edits go on to the checks."""

    GOOD = 30  # it changes the symptom, and every right game goes as before
    WIDE = 12  # it also changes right games, but only where they looked as the fault does
    UPSETTING = 3  # it changes them elsewhere
    ELSEWHERE = 2  # it changes the failing game, but not in its symptom


class Sieve:
    def __init__(
        self, program: Program, fault: Broke, symptom: Symptom, right_games: list[Step]
    ) -> None:
        self._program, self._fault, self._symptom = program, fault, symptom
        self._right_games = right_games[:: -1 - len(right_games) // RIGHT_GAMES][::-1]
        self._let_through = Counter[Outlook]()
        self.lessons: list[Broke] = []  # for which earlier edits were turned down

    def lets_through(self, is_known: bool) -> bool:
        """Judge the copy on the bench. A known mistake need only change the symptom."""
        assert self._fault.step
        heard = games.replies(self._program, self._fault.step)
        difference = games.difference_in(self._fault.step, heard)
        if not difference or games.is_broken(difference):
            return False
        if self._still_has(self._fault, heard):
            return self._has_room(Outlook.ELSEWHERE)
        if is_known:
            return True
        if any(map(self._still_has, self.lessons)):
            return False
        return self._has_room(self._by_the_right_games())

    def _still_has(self, fault: Broke, heard: list[Reply] | None = None) -> bool:
        assert fault.step
        now = self._symptom(fault, heard or games.replies(self._program, fault.step))
        return now == self._symptom(fault, games.as_heard(fault.step))

    def _has_room(self, outlook: Outlook) -> bool:
        self._let_through[outlook] += 1
        return self._let_through[outlook] <= outlook.value

    def _by_the_right_games(self) -> Outlook:
        """What the squares show may change, since a right game of one check can have wrong ones."""
        assert self._fault.step
        outlook, at_the_fault = Outlook.GOOD, _look(self._fault.step.text, self._fault.step.state)
        for game in self._right_games:
            now = looks_of(games.replies(self._program, game))
            before = looks_of(games.as_heard(game))
            changed = [old for old, new in zip(before, now, strict=False) if old != new]
            if changed and changed[0] != at_the_fault:
                return Outlook.UPSETTING
            if changed:
                outlook = Outlook.WIDE
        return outlook


def looks_of(heard: list[Reply]) -> list[object]:
    return [_look(reply.text, reply.state) for reply in heard]


@lru_cache(maxsize=4096)
def _look(text: str, state: State) -> object:
    """Give what it then does, what it says, and how many lines it draws."""
    drawn = [line for line in text.split("\n") if line.strip() and not is_message(line)]
    return state, words_in(text), len(drawn)
