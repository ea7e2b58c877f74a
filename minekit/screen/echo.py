"""The second half of a double click, or a key that repeats, must not land on the next page."""

import time

SECONDS = 0.6  # longer than a double click, and than the wait before a held key repeats
RISKY = ("enter", "space", "q", "Q", "click")


class Echoes:
    def __init__(self) -> None:
        self._last: tuple[str, object] = ("", None)  # what was pressed, and on which page
        self._when = 0.0

    def is_one(self, pressed: str, page: object) -> bool:
        """Tell it of every key and click."""
        now, (before, its_page) = time.monotonic(), self._last
        is_again = pressed == before and pressed in RISKY and now - self._when < SECONDS
        self._when = now
        if is_again and page is not its_page:
            return True
        self._last = pressed, page
        return False
