"""`minekit check` beside the last release, beside no sandbox, and on a busy machine.

Run `python -m tests.benchmarks.classroom`, with `release`, `only`, `sandbox` or `busy` for one.
"""

import os
import random
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from tests.benchmarks.marking import copies, marked, the_release
from tests.minekit.classroom.checking import LABELS, SUBMISSIONS
from tests.programs import ROOT, TWIN
from tests.slips import faulty_slips

PAIRS, LOOPS_PER_CORE = 5, 4
BEGINNERS = ROOT / "tests" / "data" / "beginners"
SOUND_JAVA = [BEGINNERS / "guess-java-classes", BEGINNERS / "guess-java-lines", TWIN]
NINE_MINES = f'"{sys.executable}" -S "{ROOT / "minesweeper.py"}" --mines 9'


def with_slips(folder, count):
    slips = random.Random(1).sample(faulty_slips(), count)
    slips = [slip for slip in slips if slip.program.startswith("guess")]
    return [slip.write(Path(folder, f"slip{n}")) for n, slip in enumerate(slips)]


def beside_the_release(folder):
    runs = {
        "one Java student": [SOUND_JAVA[0]],
        "30 sound Java guess games": copies(islice(cycle(SOUND_JAVA), 30), folder),
        "guess games with a slip": with_slips(folder, 30),
        "nine mines, through --command": ["--command", NINE_MINES],
    }
    with the_release() as release:
        marked(ROOT, SOUND_JAVA[0])  # the first run of all compiles our launchers
        for name, arguments in runs.items():
            then, now = marked(release, *arguments)[0], marked(ROOT, *arguments)[0]
            print(f"{name}: {now:.1f} s, {now / then:.2f} of the release", flush=True)


def one_check(folder):
    paths = copies(islice(cycle(SOUND_JAVA), 12), folder)
    ratio = marked(ROOT, *paths, "--only", "mine-count")[0] / marked(ROOT, *paths)[0]
    print(f"--only mine-count: {ratio:.2f} of the time of all checks")


def beside_no_sandbox(folder):
    """Several pairs, since the sandbox costs less than one run differs from the next."""
    paths = [SUBMISSIONS / name for name in LABELS]
    ratios = [
        marked(ROOT, *paths)[0] / marked(ROOT, *paths, "--no-sandbox")[0] for _ in range(PAIRS)
    ]
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    print(
        f"{len(paths)} guess games: {median(ratios):.2f} of their time with no sandbox ({spread})"
    )


def on_a_busy_machine(folder):
    paths = [SUBMISSIONS / name for name in LABELS] + with_slips(folder, 12)
    seconds, alone = marked(ROOT, *paths)
    spin = [sys.executable, "-c", "while True: pass"]
    loops = [subprocess.Popen(spin) for _ in range(LOOPS_PER_CORE * os.cpu_count())]
    try:
        busy_seconds, busy = marked(ROOT, *paths)
    finally:
        for loop in loops:
            loop.kill()
    pairs = [(one[c], other[c]) for one, other in zip(alone, busy, strict=True) for c in one]
    changed = [pair for pair in pairs if pair[0] != pair[1]]
    print(f"busy machine: {busy_seconds / seconds:.1f} times as long", end="; ")
    print(f"{len(changed)} of {len(pairs)} verdicts differ", *changed)


BENCHMARKS = {
    "release": beside_the_release,
    "only": one_check,
    "sandbox": beside_no_sandbox,
    "busy": on_a_busy_machine,
}

if __name__ == "__main__":
    for chosen in sys.argv[1:] or BENCHMARKS:
        with tempfile.TemporaryDirectory() as scratch:
            BENCHMARKS[chosen](scratch)
