"""What the marker's benchmarks share: marking, and making a class."""

import json
import shutil
from pathlib import Path

from tests.benchmarks.line_mode import timed
from tests.programs import MINEKIT, ROOT, run


def marked(*arguments, mends=False):
    """The seconds that it took, and each submission's statuses by check."""
    command = [
        *MINEKIT,
        "check",
        *arguments,
        "--format",
        "json",
        *([] if mends else ["--no-mends"]),
    ]
    seconds, result = timed(run, command, b"", ROOT, None)
    assert result.out, result.err
    submissions = json.loads(result.out)["submissions"]
    return seconds, [{c["id"]: c["status"] for c in each["checks"]} for each in submissions]


def copies(programs, folder):
    """A class in which each student has a folder of their own."""
    return [shutil.copytree(each, Path(folder, str(n))) for n, each in enumerate(programs)]
