"""Handing the review page's address to the teacher."""

import threading
import webbrowser
from argparse import Namespace

from minekit.cli.console import tell


def announce(address: str, options: Namespace) -> None:
    print(address, flush=True)
    if options.is_contained:
        return  # the teacher gets another, from outside the container
    tell("that address is for you alone. Decisions are saved at once; Ctrl-C stops it")
    if not options.no_browser:  # a browser in the terminal would not return
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
