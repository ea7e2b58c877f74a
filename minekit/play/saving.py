"""A session into a saved game, and back."""

from collections.abc import Callable

from minekit.formats.layouts import layout_of, mined_squares
from minekit.formats.saves import OPTIONS, SavedGame, write_save
from minekit.formats.text_file import FileError
from minekit.play.round import Round
from minekit.play.session import Session


def save(path: str, warn: Callable[[str], None], session: Session) -> None:
    """A failure is reported, and play goes on."""
    current, random = session.round, session.random
    saved = SavedGame(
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
    try:
        write_save(path, saved)
    except OSError as error:
        warn(f"{path}: the game was not saved: {error.strerror}")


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
