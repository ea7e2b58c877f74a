"""The game in play, the one before it, the clock, and what each adds to the records."""

import time

from minekit.formats.choice import Choice
from minekit.play.fair import check_fair
from minekit.play.session import Session
from minekit.screen.records import Records, key_of


class Games:
    def __init__(self, session: Session, records: Records) -> None:
        self.current, self.records = session, records
        self._shelved: Session | None = None  # until the first move of the current one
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

    def save_ranked_clock(self) -> None:
        if self._clock_read is not None and self.current.round.ranked:
            self.read_clock()
            self.current.save()

    # ---- One game ----

    def guess(self, row: int, column: int, is_mine: bool) -> None:
        self.read_clock()
        self.current.guess(row, column, is_mine)
        self._shelved = None
        self.read_clock()

    def unrank(self, reason: str) -> None:
        # What is learnt on a retry is learnt of the game on the shelf too.
        for game in (self.current, self._shelved):
            if game and game.round.ranked and game.round.mined == self.current.round.mined:
                game.round.unrank(reason)
                game.save()

    def finish(self) -> bool:
        """Count the game that has ended, and say whether it set a best time."""
        game, current = self.current, self.current.round
        if current.counted or not (key := _key(game)):
            return False
        seconds = round(current.seconds, 2) if current.ranked else None
        is_best = self.records.add(key, game.is_won(), seconds)
        current.counted = True
        game.save()
        return is_best

    # ---- From one game to another ----

    @property
    def can_bring_back(self) -> bool:
        return self._shelved is not None

    @property
    def has_one_waiting(self) -> bool:
        return self._shelved is not None and self._shelved.is_under_way()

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
        """A game that is left unfinished keeps the save until the new one's first move."""
        self.read_clock()
        if self.current.round.moves or not self._shelved:
            self._shelved = self.current
            self._abandon(self.current)
        self.current, self._clock_read = game, None
        (self._shelved if self.has_one_waiting else game).save()

    def bring_back(self) -> None:
        assert self._shelved
        self.current, self._shelved = self._shelved, None
        if key := _key_if_unfinished(self.current):
            self.records.take_back(key)
        self.current.save()

    def leave(self) -> None:
        """A saved game is not abandoned, since it can go on."""
        self.set_in_sight(False)
        if self.current.settings.save is None:
            self._abandon(self.current)
        elif self.has_one_waiting:
            self.bring_back()
        else:
            self.current.save()

    def _abandon(self, game: Session) -> None:
        if key := _key_if_unfinished(game):
            self.records.add(key, False, None)


def _key(game: Session) -> str | None:
    level = game.level()
    return level and key_of(game.settings.rules, level, game.settings.no_guess)


def _key_if_unfinished(game: Session) -> str | None:
    return _key(game) if game.is_under_way() and not game.round.counted else None
