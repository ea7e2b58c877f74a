"""The share of beginners' slips that `check` tells of, and that `compare` sees.

Run `python -m tests.benchmarks.slips check` or `... compare`. A number after that takes only every
n-th slip, and another says where to begin: `check 5 0` to `check 5 4` cover them all.
"""

import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.benchmarks.marking import marked
from tests.programs import ROOT, minekit
from tests.slips import changed_slips, faulty_slips
from tests.slips.rules import PROGRAMS

HANG = ["--timeout", 2]  # so that the many slips that hang cost less


def failed(statuses):
    return {name for name, status in statuses.items() if status == "fail"}


def show(slip, result):
    print(f"  {result}: {slip.id}\n    - {slip.old.strip()}\n    + {slip.new.strip()}", flush=True)


def check(slips, folder):
    """A slip is told if it fails a check that its sound program passes."""
    options = [*HANG, *(["--assignment", "flag"] if folder.name.startswith("flag") else [])]
    with tempfile.TemporaryDirectory() as scratch:
        paths = [slip.write(Path(scratch, f"{n:04}")) for n, slip in enumerate(slips)]
        sound, *faulty = marked(ROOT, folder, *paths, *options)[1]
    fails = [failed(each) - failed(sound) for each in faulty]
    for slip, own in zip(slips, fails, strict=True):
        if len(own - {"end-of-input"}) > 1 or not own:
            show(slip, ", ".join(sorted(own)) or "MISSED")
    return sum(map(bool, fails))


def compare(slips, folder):
    def is_seen(slip):
        with tempfile.TemporaryDirectory() as scratch:
            result = minekit("compare", folder, slip.write(scratch), *HANG)
        if result.code != 1:
            show(slip, f"MISSED {result.err.strip()}")
        return result.code == 1

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return sum(pool.map(is_seen, slips))


def main(tool, step="1", first="0"):
    trial, slips = {"check": (check, faulty_slips), "compare": (compare, changed_slips)}[tool]
    chosen = slips()[int(first) :: int(step)]
    for folder in PROGRAMS:
        own = [slip for slip in chosen if slip.folder == folder]
        print(f"{folder.name}: {trial(own, folder)} of {len(own)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
