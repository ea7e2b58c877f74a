"""`python minesweeper.py` with options."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from minekit.cli.console import console, notify
from minekit.cli.options import read_options
from minekit.play.session import Session, session_for
from minekit.play.settings import Settings
from minekit.screen import last_choice, require_screen, run_screen

if TYPE_CHECKING:
    from minekit.formats.saves import SavedGame


def play(arguments: list[str]) -> None:
    with console("minesweeper"):
        settings, saved = read_options(arguments, last_choice)
        warn = partial(notify, "minesweeper")
        if not settings.screen:
            session = open_session(settings, saved, warn)
            if settings.rules == "flag" and settings.hints:  # its prompts do not say so
                warn("type hint in place of a move to get one")
            session.run()
            return
        require_screen()
        notices: list[str] = []  # the screen takes them from here, and shows them itself
        code = run_screen(open_session(settings, saved, notices.append), notices)
        for notice in notices:
            warn(notice)
        if code:
            sys.exit(code)


def open_session(
    settings: Settings, saved: "SavedGame | None", warn: Callable[[str], None]
) -> Session:
    if settings.save is None:
        session = session_for(settings)
    else:
        from minekit.play import saving  # which a game with no save need not pay for

        session = session_for(settings, partial(saving.save, settings.save, warn))
        if saved:
            saving.resume(session, saved)
            return session
    session.begin()
    return session
