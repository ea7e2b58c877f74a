"""`minekit review`."""

import threading
import webbrowser
from argparse import Namespace
from contextlib import ExitStack
from functools import partial
from importlib.util import find_spec

from minekit.classroom.results.folder import Folder
from minekit.classroom.running.workspace import scratch_folder
from minekit.cli.console import notify
from minekit.cli.programs import sandbox_for, stop_as_on_ctrl_c, warn_of
from minekit.messages import UsageError

tell = partial(notify, "minekit")


def run(options: Namespace) -> int:
    folder = Folder(options.folder, tell)
    folder.roster()  # which refuses any other folder
    if not (find_spec("flask") and find_spec("pygments")):
        raise UsageError('review needs an extra; in the project\'s folder: pip install ".[review]"')
    from minekit.classroom.review.server import serving  # only now can it be imported

    stop_as_on_ctrl_c()
    with ExitStack() as stack:
        scratch = stack.enter_context(scratch_folder())
        sandbox = sandbox_for(options, scratch)
        warn_of(sandbox, [])
        address, serve = stack.enter_context(serving(folder, scratch, sandbox))
        print(address, flush=True)
        tell("that address is for you alone. Decisions are saved at once; Ctrl-C stops the page")
        if not options.no_browser:  # a browser in the terminal would not return
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        serve()
    return 0
