"""The full-screen mode. Only this file is imported unless it is asked for."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from minekit.messages import UsageError
from minekit.play.session import Session
from minekit.play.settings import Settings

if TYPE_CHECKING:
    from minekit.formats.choice import Choice


def require_screen() -> None:
    try:
        import platformdirs  # noqa: F401
        import textual  # noqa: F401
    except ImportError:
        remedy = 'in the project\'s folder, run python -m pip install ".[screen]"'
        raise UsageError(f"--screen needs an extra: {remedy}") from None
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("--screen needs a terminal: run it in one, or leave out --screen")


def last_choice() -> "Choice | None":
    require_screen()
    from minekit.screen.records import Records

    return Records.of_this_user().last_choice()


def run_screen(session: Session, notices: list[str], fits: Callable[[Settings], bool]) -> int:
    """Play until the player quits, and return the exit status."""
    from minekit.screen.app import MinesweeperApp
    from minekit.screen.records import Records

    app = MinesweeperApp(session, Records.of_this_user(), notices, fits)
    app.run()
    games = app.play.games
    games.leave()
    if games.unfinished and games.unfinished.is_kept:
        notices.append("your game is kept, and --screen will offer it next time")
    return app.return_code or 0
