"""`minekit check` beside release f6b8d39 in the same run, and with and without its sandbox.

Run it with `python -m tests.benchmarks.classroom`, in a clone that has the history.
"""

import shutil
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from tests.benchmarks.line_mode import timed
from tests.minekit.classroom.checking import LABELS, SUBMISSIONS
from tests.minekit.classroom.test_flag import DIALECTS
from tests.programs import MINEKIT, ROOT, run

RELEASE = "f6b8d39"
PAIRS = 5
CLASS = [SUBMISSIONS / name for name in islice(cycle(LABELS), 30)]
NINE_MINES = f'"{sys.executable}" -S "{ROOT / "minesweeper.py"}" --mines 9'
RUNS = {
    "30 guess games": CLASS,
    "6 flag games": [*sorted(filter(Path.is_dir, DIALECTS.iterdir())), "--rules", "flag"],
    "nine mines, through --command": ["--command", NINE_MINES],
}


def mark(tree, *arguments):
    seconds, result = timed(run, [*MINEKIT, "check", *arguments, "--format", "csv"], b"", tree)
    assert result.out, result.err
    return seconds


def beside_the_release():
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        run(["git", "archive", "--output", archive, RELEASE])
        shutil.unpack_archive(archive, folder)
        for name, arguments in RUNS.items():
            then, now = mark(folder, *arguments), mark(ROOT, *arguments)
            print(f"{name}: {now:.1f} s, {now / then:.2f} of the release")


def beside_no_sandbox():
    """Several pairs, since the sandbox costs less than one run differs from the next."""
    ratios = [mark(ROOT, *CLASS) / mark(ROOT, *CLASS, "--no-sandbox") for _ in range(PAIRS)]
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    print(f"30 guess games: {median(ratios):.2f} of their time without the sandbox ({spread})")


if __name__ == "__main__":
    beside_the_release()
    beside_no_sandbox()
