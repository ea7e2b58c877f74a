"""`minekit check` beside javac and one run, beside no sandbox, and on a busy machine.

Run `python -m tests.benchmarks.classroom`. For one part, add `javac`, `mends`, `only`, `sandbox`
or `busy`.
"""

import os
import random
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from tests.benchmarks.line_mode import timed
from tests.benchmarks.marking import copies, marked
from tests.minekit.classroom.checking import LABELS, SUBMISSIONS
from tests.programs import ROOT, TWIN, run
from tests.slips import faulty_slips

PAIRS, LOOPS_PER_CORE = 5, 4
BEGINNERS = ROOT / "tests" / "data" / "beginners"
SOUND_JAVA = [BEGINNERS / "guess-java-classes", BEGINNERS / "guess-java-lines", TWIN]


def with_slips(folder, count):
    slips = random.Random(1).sample(faulty_slips(), count)
    slips = [slip for slip in slips if slip.program.startswith("guess")]
    return [slip.write(Path(folder, f"slip{n}")) for n, slip in enumerate(slips)]


def by_hand(program, folder):
    """The least that a student does to try their game: compile it, and play one move."""
    assert run(["javac", "-d", folder, *program.glob("*.java")]).code == 0
    assert "row" in run(["java", "-cp", folder, "Minesweeper"], ["y", "n", 1, 1, "n"]).out


def beside_javac(folder):
    marked(SOUND_JAVA[0])  # the first run of all compiles our launchers
    once = median(timed(by_hand, SOUND_JAVA[0], folder)[0] for _ in range(PAIRS))
    one = median(marked(SOUND_JAVA[0], mends=True)[0] for _ in range(PAIRS))
    thirty = marked(*copies(islice(cycle(SOUND_JAVA), 30), folder), mends=True)[0]
    print(f"javac and one run: {once:.1f} s")
    print(f"one sound Java game: {one:.1f} s, {one / once:.1f} times that")
    print(f"30 of them: {thirty:.0f} s, {thirty / 30 / once:.1f} times that for each")


def with_mends(folder):
    """One student at a time, each with one slip."""
    pairs = [(marked(path)[0], marked(path, mends=True)[0]) for path in with_slips(folder, 16)]
    seconds, ratio = median(pair[1] for pair in pairs), median(b / a for a, b in pairs)
    print(f"{len(pairs)} slips: {seconds:.1f} s at the median, {ratio:.1f} times --no-mends")


def one_check(folder):
    paths = copies(islice(cycle(SOUND_JAVA), 12), folder)
    ratio = marked(*paths, "--only", "mine-count")[0] / marked(*paths)[0]
    print(f"--only mine-count: {ratio:.2f} of the time of all checks")


def beside_no_sandbox(folder):
    """Several pairs, since the sandbox costs less than one run differs from the next."""
    paths = [SUBMISSIONS / name for name in LABELS]
    ratios = [marked(*paths)[0] / marked(*paths, "--no-sandbox")[0] for _ in range(PAIRS)]
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    print(
        f"{len(paths)} guess games: {median(ratios):.2f} of their time with no sandbox ({spread})"
    )


def on_a_busy_machine(folder):
    paths = [SUBMISSIONS / name for name in LABELS] + with_slips(folder, 12)
    seconds, alone = marked(*paths)
    spin = [sys.executable, "-c", "while True: pass"]
    loops = [subprocess.Popen(spin) for _ in range(LOOPS_PER_CORE * os.cpu_count())]
    try:
        busy_seconds, busy = marked(*paths)
    finally:
        for loop in loops:
            loop.kill()
    pairs = [(one[c], other[c]) for one, other in zip(alone, busy, strict=True) for c in one]
    changed = [pair for pair in pairs if pair[0] != pair[1]]
    print(f"busy machine: {busy_seconds / seconds:.1f} times as long", end="; ")
    print(f"{len(changed)} of {len(pairs)} verdicts differ", *changed)


BENCHMARKS = {
    "javac": beside_javac,
    "mends": with_mends,
    "only": one_check,
    "sandbox": beside_no_sandbox,
    "busy": on_a_busy_machine,
}

if __name__ == "__main__":
    for chosen in sys.argv[1:] or BENCHMARKS:
        with tempfile.TemporaryDirectory() as scratch:
            BENCHMARKS[chosen](scratch)
