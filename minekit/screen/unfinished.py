"""The game that is kept without being asked, when --save names no file."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from minekit.formats.locks import locked
from minekit.formats.saves import read_save, write_save
from minekit.formats.storage import clear_drafts
from minekit.messages import UsageError
from minekit.play.saving import resume, saved_game
from minekit.play.session import Session, session_for
from minekit.play.settings import Settings


class Unfinished:
    """Of several windows, the one that plays last has the file."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._path, self._warn = path, warn
        self._is_usable = True
        self.is_kept = False

    def load(self) -> Session | None:
        try:
            if self._path.exists() and (saved := read_save(str(self._path))):
                game = session_for(Settings(**saved.options, screen=True))
                resume(game, saved)
                return game if game.is_under_way() else None
        except UsageError:
            self._give_up("it cannot be read, and is left alone")
        return None

    def keep(self, game: Session) -> None:
        """Write the file or, if this game is not under way, delete it."""
        if not self._is_usable:
            return
        self.is_kept = game.is_under_way()
        if not self.is_kept:
            with suppress(OSError):
                self._path.unlink()
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with locked(str(self._path)):
                clear_drafts(str(self._path))
                write_save(str(self._path), saved_game(game))
        except OSError as error:
            self._give_up(str(error.strerror))

    def _give_up(self, cause: str) -> None:
        self._is_usable = self.is_kept = False
        self._warn(f"An unfinished game will not be kept: {self._path}: {cause}")
