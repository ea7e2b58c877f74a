"""The inside of --container. The options come as the first line of the input."""

import json
import os
import signal
import sys
import threading
from argparse import Namespace
from pathlib import Path
from shutil import chown

from minekit.cli.console import console
from minekit.cli.tools import run_tool


def main() -> None:
    options = Namespace(**json.loads(input()))
    options.container, options.no_browser, options.is_contained = False, True, True
    threading.Thread(target=_stop_with_the_input, daemon=True).start()
    with console("minekit"):
        try:
            code = run_tool(options)
        finally:
            _hand_back(options.folder if options.tool == "review" else options.output)
    sys.exit(code)


def _stop_with_the_input() -> None:
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


def _hand_back(folder: str | None) -> None:
    """With Docker on Linux, what we wrote would be root's."""
    if folder:
        owner = os.stat(folder)
        for path in Path(folder).rglob("*"):
            if path.lstat().st_uid == 0 != owner.st_uid and not path.is_symlink():
                chown(path, owner.st_uid, owner.st_gid)
