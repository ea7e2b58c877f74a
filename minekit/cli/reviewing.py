"""`minekit review`."""

from argparse import Namespace

from minekit.classroom.results.folder import Folder
from minekit.classroom.running.workspace import scratch_folder
from minekit.cli.browser import announce
from minekit.cli.console import tell
from minekit.cli.programs import admit, sandbox_for, stop_as_on_ctrl_c
from minekit.libraries import require


def run(options: Namespace) -> int:
    folder = Folder(options.folder, tell)
    folder.roster()  # which refuses any other folder
    require("review", "flask", "pygments", "mammoth", "anyascii", extra="review")
    from minekit.classroom.review.server import serving  # only now can it be imported

    stop_as_on_ctrl_c()
    with scratch_folder() as scratch:
        sandbox = sandbox_for(options, scratch)
        admit([], sandbox, is_a_class=True)
        with serving(folder, scratch, sandbox, options.port) as (address, serve):
            announce(address, options)
            serve()
    return 0
