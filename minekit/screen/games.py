"""The game in play, the one before it, the clock, and what each adds to the records."""

import time
from collections.abc import Callable

from minekit.formats.choice import Choice
from minekit.play.fair import check_fair
from minekit.play.round import Move
from minekit.play.session import Session
from minekit.screen.records import Records, key_of
from minekit.screen.unfinished import Unfinished


class Games:
    def __init__(self, session: Session, records: Records, warn: Callable[[str], None]) -> None:
        self.current, self.records = session, records
        self._shelved: Session | None = None  # the game before
        self._undone: list[Move] = []  # for redoing, the next one last
        self.unfinished = None
        if session.settings.save is None:
            self.unfinished = Unfinished(records.path.with_name("unfinished.json"), warn)
        self._is_in_sight = True
        self._clock_read: float | None = None  # None while the clock stands still

    # ---- The clock ----

    def read_clock(self) -> None:
        """Add the time since the last reading, and start or stop as the game now requires."""
        now = time.monotonic()
        if self._clock_read is not None:
            self.current.round.seconds += now - self._clock_read
        self._clock_read = now if self._is_in_sight and self.current.is_under_way() else None

    def set_in_sight(self, is_in_sight: bool) -> None:
        self._is_in_sight = is_in_sight
        self.read_clock()

    def save_the_clock(self) -> None:
        """It is saved each second, since a kill gives no warning."""
        if self._clock_read is not None and (self.current.round.ranked or self.unfinished):
            self.read_clock()
            self._save()

    def _save(self) -> None:
        """A game that is left unfinished keeps the save until the new one has begun."""
        game = self.waiting or self.current
        if self.unfinished:
            self.unfinished.keep(game)
        else:
            game.save()

    # ---- One game ----

    def guess(self, row: int, column: int, is_mine: bool) -> None:
        self.read_clock()
        self.current.guess(row, column, is_mine)
        self._undone = []
        if self._shelved and self.current.has_begun():
            self._unrank(self._shelved, "retry")
        if self.waiting or self.current.is_over():
            self._save()
        self.read_clock()

    def undo(self) -> Move:
        self.read_clock()
        self._undone.append(self.current.round.moves[-1])
        self.current.undo()
        self._save()
        return self._undone[-1]

    def redo(self) -> Move | None:
        if not self._undone:
            return None
        *rest, move = self._undone
        self.guess(*move)
        self._undone = rest
        return move

    def unrank(self, reason: str) -> None:
        changed = [self._unrank(game, reason) for game in (self.current, self._shelved) if game]
        if any(changed):
            self._save()

    def _unrank(self, game: Session, reason: str) -> bool:
        """What is learnt on a retry is learnt of the game on the shelf too."""
        if not game.round.ranked or game.round.mined != self.current.round.mined:
            return False
        game.round.unrank(reason)
        return True

    def finish(self) -> int | None:
        """Count the game that has ended. If it is among the best times, give its place."""
        game, current = self.current, self.current.round
        current.seconds = round(current.seconds, 2)  # so that it is shown as it is recorded
        if not (key := _key(game)):
            return None
        place = self.records.add(key, game.is_won(), current.seconds if current.ranked else None)
        current.counted = True
        self._save()
        return place

    # ---- From one game to another ----

    @property
    def can_bring_back(self) -> bool:
        return self._shelved is not None

    @property
    def waiting(self) -> Session | None:
        """Give the game before, if it is unfinished and the new one has not begun."""
        if self._shelved and self._shelved.is_under_way() and not self.current.has_begun():
            return self._shelved
        return None

    def shelve_the_unfinished(self) -> None:
        """Shelve the game that was left when the screen was last used."""
        if self.unfinished and (game := self.unfinished.load()):
            self._shelve(game)

    def deal(self, choice: Choice) -> Session:
        """Raises UsageError if there can be no such board."""
        old = self.current.settings
        safe_start = choice.rules == "flag" or (old.rules == choice.rules and old.safe_start)
        if safe_start or choice.no_guess:
            check_fair(*choice.size, choice.no_guess)
        settings = old._replace(**choice._asdict(), safe_start=safe_start, layout=None)
        game = self.current.next_game(settings)
        self.records.remember(choice)
        return game

    def start(self, game: Session) -> None:
        self.read_clock()
        if self.current.has_begun() or not self._shelved:
            self._shelve(self.current)
        self.current, self._clock_read, self._undone = game, None, []
        self._save()

    def bring_back(self) -> None:
        assert self._shelved
        self.current, self._shelved, self._undone = self._shelved, None, []
        if key := _key_if_unfinished(self.current):
            self.records.take_back(key)
        self._save()

    def leave(self) -> None:
        """The game is kept, so it does not count as abandoned."""
        self.set_in_sight(False)
        if self.waiting:
            self.bring_back()
        elif self.current.has_begun() or not self.unfinished:  # another window may have kept one
            self._save()

    def _shelve(self, game: Session) -> None:
        """It counts as abandoned, unless it is brought back."""
        self._shelved = game
        if key := _key_if_unfinished(game):
            self.records.add(key, False, None)


def _key(game: Session) -> str | None:
    """Give the record in which the game is still to be counted, if any."""
    level = game.level()
    if not level or game.round.counted:
        return None
    return key_of(game.settings.rules, level, game.settings.no_guess)


def _key_if_unfinished(game: Session) -> str | None:
    return _key(game) if game.is_under_way() else None
