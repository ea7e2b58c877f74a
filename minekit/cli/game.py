"""`python minesweeper.py` with options."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from minekit.cli.console import console, notify
from minekit.cli.options import allow, read_options
from minekit.flag_game import count
from minekit.play.session import Session, session_for
from minekit.play.settings import Settings
from minekit.screen import last_choice, require_screen, run_screen

if TYPE_CHECKING:
    from minekit.formats.saves import SavedGame


def play(arguments: list[str]) -> None:
    with console("minesweeper"):
        notices: list[str] = []  # the screen takes them from here, and shows them itself
        settings, saved = read_options(arguments, notices.append, last_choice)
        warn = partial(notify, "minesweeper")
        if settings.screen:
            require_screen()
            session = open_session(settings, saved, notices.append)
            code = run_screen(session, notices, partial(allow, arguments))
            _tell(notices)
            if code:
                sys.exit(code)
            return
        session = open_session(settings, saved, warn)
        if settings.rules == "flag" and settings.hints:  # its prompts do not say so
            notices.append("type hint in place of a move to get one")
        _tell(notices)
        session.run()


def _tell(notices: list[str]) -> None:
    for notice in notices:
        notify("minesweeper", notice)


def open_session(
    settings: Settings, saved: "SavedGame | None", warn: Callable[[str], None]
) -> Session:
    if settings.save is None:
        session = session_for(settings)
    else:
        from minekit.play import saving  # which a game with no save need not pay for

        session = session_for(settings, saving.Keeper(settings.save, saved, warn))
        if saved:
            saving.resume(session, saved)
            warn(f"{settings.save}: resumed after {count(len(saved.moves), 'move')}.")
            return session
    session.begin()
    return session
