"""Handing the review page's address to the teacher."""

import atexit
import tempfile
import threading
import webbrowser
from argparse import Namespace
from pathlib import Path

from minekit.cli.console import tell


def announce(address: str, options: Namespace) -> None:
    print(address, flush=True)
    tell("that address is for you alone. Decisions are saved at once; Ctrl-C stops it")
    if not options.no_browser:
        door = _door_to(address, Path(options.folder).resolve())
        # A browser in the terminal would not return.
        threading.Thread(target=webbrowser.open, args=[door.as_uri()], daemon=True).start()


def _door_to(address: str, folder: Path) -> Path:
    """Give a private file that leads there. Any user of the machine can read a command line.

    It is not in /tmp, which a browser from a snap cannot see.
    """
    handle, name = tempfile.mkstemp(".html", "open-review-", folder)
    atexit.register(Path(name).unlink, missing_ok=True)
    with open(handle, "w", encoding="utf-8") as file:
        file.write(f'<meta http-equiv="refresh" content="0;url={address}">')
        file.write(f'<a href="{address}">Open the review page</a>')
    return Path(name)
