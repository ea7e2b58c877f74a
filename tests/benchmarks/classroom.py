"""`minekit check` on one sound Java program and on a class, beside compiling and starting it.

Run it with `python -m tests.benchmarks.classroom`.
"""

import tempfile
from itertools import cycle, islice
from statistics import median

from tests.benchmarks.line_mode import timed
from tests.minekit.classroom.test_check import LABELS, SUBMISSIONS
from tests.programs import compile_twin, minekit, run


def compile_and_start():
    with tempfile.TemporaryDirectory() as folder:
        run(compile_twin(folder))


def main():
    floor = median(timed(compile_and_start)[0] for _ in range(3))
    print(f"compiling the twin and starting it once: {floor:.1f} s")
    for path in ("design/java", SUBMISSIONS / "three-classes"):
        runs = [timed(minekit, "check", path) for _ in range(5)]
        assert all(result.code == 0 for _, result in runs)
        seconds = median(seconds for seconds, _ in runs)
        print(
            f"checking {str(path).rpartition('/')[2]}: {seconds:.1f} s, ratio {seconds / floor:.1f}"
        )
    paths = [SUBMISSIONS / name for name in islice(cycle(LABELS), 30)]
    marks = set()
    for jobs in (2, 16):
        seconds, result = timed(minekit, "check", *paths, "--jobs", jobs, "--format", "csv")
        marks.add(result.out)
        print(f"a class of 30 with --jobs {jobs}: {seconds:.0f} s")
    print("the same verdicts under load" if len(marks) == 1 else "THE VERDICTS DIFFER")


if __name__ == "__main__":
    main()
