"""What the marker's benchmarks share: a release to hold it against, and marking with either."""

import json
import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.line_mode import timed
from tests.programs import MINEKIT, run

RELEASE = "2737fe7"  # the commit that the changelog's last step upgrades from


@contextmanager
def the_release():
    """Its files, in a folder. That needs a clone with the history."""
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        run(["git", "archive", "--output", archive, RELEASE])
        shutil.unpack_archive(archive, folder)
        run([sys.executable, "-m", "compileall", folder])
        yield Path(folder)


def marked(tree, *arguments):
    """The seconds that it took, and each submission's statuses by check."""
    command = [*MINEKIT, "check", *arguments, "--format", "json"]
    seconds, result = timed(run, command, b"", tree, None)
    assert result.out, result.err
    submissions = json.loads(result.out)["submissions"]
    return seconds, [{c["id"]: c["status"] for c in each["checks"]} for each in submissions]


def copies(programs, folder):
    """A class in which each student has a folder of their own."""
    return [shutil.copytree(each, Path(folder, str(n))) for n, each in enumerate(programs)]
