"""A session into a saved game, and back."""

import errno
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from minekit.formats.layouts import layout_of, mined_squares
from minekit.formats.locks import locked
from minekit.formats.saves import OPTIONS, SavedGame, read_save, write_save
from minekit.formats.storage import clear_drafts
from minekit.formats.text_file import FileError
from minekit.play.round import Round
from minekit.play.session import Session


class Keeper:
    """Saves a game, unless another has written the file since. Play goes on after a failure."""

    def __init__(self, path: str, resumed: SavedGame | None, warn: Callable[[str], None]) -> None:
        self._path, self._warn = path, warn
        self._ours: bytes | None = None  # what the file held when it was last this game's
        with suppress(OSError), locked(path):
            clear_drafts(path)
            if resumed and read_save(path) == resumed:
                self._ours = Path(path).read_bytes()

    def __call__(self, session: Session) -> None:
        file = Path(self._path)
        try:
            with locked(self._path):
                if file.is_file() and file.read_bytes() != self._ours:
                    raise OSError(errno.EBUSY, "another game has saved there since, and is kept")
                write_save(self._path, saved_game(session))
                self._ours = file.read_bytes()
        except OSError as error:
            self._warn(f"{self._path}: the game was not saved: {error.strerror}")


def saved_game(session: Session) -> SavedGame:
    current, random = session.round, session.random
    return SavedGame(
        options={name: getattr(session.settings, name) for name in OPTIONS},
        random={"seed": random.seed, "state": random.state, "boards": session.boards},
        layout=layout_of(session.rows, session.columns, current.mined),
        board_seed=current.board_seed,
        opening=current.opening,
        moves=current.moves,
        seconds=round(current.seconds, 2),
        ranked=current.ranked,
        counted=current.counted,
    )


def resume(session: Session, saved: SavedGame) -> None:
    """Play the saved moves through the rules, which also shows them to be legal."""
    session.rows, session.columns = len(saved.layout), len(saved.layout[0])
    session.random.seed, session.random.state = saved.random["seed"], saved.random["state"]
    session.boards = saved.random["boards"]
    current = session.round = Round(mined_squares(saved.layout), saved.board_seed, saved.opening)
    current.seconds, current.counted = saved.seconds, saved.counted
    session.mines = len(current.mined)
    # Line mode has no clock, so a game that passes through it cannot set a time.
    current.unranked_by = session.unranked_by() or ("" if saved.ranked else "earlier help")
    try:
        session.rewind(saved.moves)
    except ValueError as cause:
        damage = f"it is damaged: it has an illegal move ({cause})"
        raise FileError(str(session.settings.save), damage) from None
