"""The share of beginners' slips that `check` tells of, and that `compare` sees.

Run `python -m tests.benchmarks.slips check`, or with `mends`, `pairs` or `compare`. A number
after that takes every n-th slip, and another says where to begin: `check 5 0` to `check 5 4` cover
them all.
"""

import os
import random
import re
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path

from minekit.classroom.rules.assignment import GAMES
from tests.benchmarks.marking import marked
from tests.minekit.classroom.downloads import unzipped
from tests.programs import minekit
from tests.slips import changed_slips, faulty_slips
from tests.slips.oracle import verdicts
from tests.slips.rules import PROGRAMS

HANG = ["--timeout", 2]  # so that the many slips that hang cost less
METHOD = re.compile(r"\s*def |(    |\t)\w[^=;]*\) *\{?$")  # its first line, in Python or Java


def having(status, statuses):
    return {name for name, own in statuses.items() if own == status}


def show(slip, result):
    print(f"  {result}: {slip.id}\n    - {slip.old.strip()}\n    + {slip.new.strip()}", flush=True)


def fails_of(programs, folder, mends=False):
    """For each program, given as its files: its checks that fail, and those that it blocks."""
    options = [*HANG, *(["--assignment", "flag"] if folder.name.startswith("flag") else [])]
    with tempfile.TemporaryDirectory() as scratch:
        paths = [unzipped(files, Path(scratch, f"{n:04}")) for n, files in enumerate(programs)]
        sound, *faulty = marked(folder, *paths, *options, mends=mends)[1]
    return [
        (having("fail", each) - having("fail", sound), having("unknown", each)) for each in faulty
    ]


def check(slips, folder):
    """A slip is told if it fails a check that its sound program passes."""
    counts = Counter()
    found = fails_of([slip.sources() for slip in slips], folder)
    for (slip, oracle), (fails, _) in zip(verdicts(slips), found, strict=True):
        is_named, has_several = bool(fails & oracle.checks), len(fails - {"end-of-input"}) > 1
        counts.update(slips=1, told=bool(fails), named=is_named, several=has_several)
        if has_several or not is_named:
            show(slip, f"{', '.join(sorted(fails)) or 'MISSED'}; the oracle: {oracle.why[:80]}")
    return counts


def mends(slips, folder):
    """Count the slips that still cost several checks once their mends have been looked for."""
    advice = {"end-of-input", *(GAMES["flag"].advice if folder.name.startswith("flag") else ())}
    advice |= {"unflag", "counter", "three-chances"}
    found = fails_of([slip.sources() for slip in slips], folder, mends=True)
    several = [len((fails | blocked) - advice) > 1 for fails, blocked in found]
    return Counter(slips=len(slips), several=sum(several))


def pairs(slips, folder):
    """Two slips in other methods, which alone fail other checks and leave each other's decided."""
    found = fails_of([slip.sources() for slip in slips], folder)
    alone = [(slip, *own) for slip, own in zip(slips, found, strict=True) if own[0]]
    unrelated = [
        (one, other)
        for one, other in combinations(alone, 2)
        if method_of(one[0]) != method_of(other[0])
        and one[1].isdisjoint(other[1] | other[2])
        and other[1].isdisjoint(one[2])
    ]
    chosen = random.Random(1).sample(unrelated, min(len(unrelated), len(slips) // 2))
    both = [one[0].sources(other[0]) for one, other in chosen]
    counts = Counter()
    for pair, (fails, _) in zip(chosen, fails_of(both, folder), strict=True):
        missed = [slip for slip, own, _ in pair if own.isdisjoint(fails)]
        counts.update(pairs=1, both_told=not missed)
        for slip in missed:
            show(slip, f"MISSED in {' and '.join(each[0].id for each in pair)}")
    return counts


def method_of(slip):
    above = slip.sources()[slip.file].split("\n")[: slip.line]
    return slip.file, sum(bool(METHOD.match(line)) for line in above)


def compare(slips, folder):
    def is_seen(slip):
        with tempfile.TemporaryDirectory() as scratch:
            result = minekit("compare", folder, slip.write(scratch), *HANG, "--no-mends")
        if result.code != 1:
            show(slip, f"MISSED {result.err.strip()}")
        return result.code == 1

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return Counter(slips=len(slips), seen=sum(pool.map(is_seen, slips)))


def main(tool, step="1", first="0"):
    trial = {"check": check, "mends": mends, "pairs": pairs, "compare": compare}[tool]
    chosen = (changed_slips() if trial is compare else faulty_slips())[int(first) :: int(step)]
    for folder in PROGRAMS:
        own = [slip for slip in chosen if slip.folder == folder]
        print(f"{folder.name}: {dict(trial(own, folder))}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
