"""`minekit check` on a class of 30, beside release 1.0.0 in the same run.

Run it with `python -m tests.benchmarks.classroom`, in a clone that has the history.
"""

import shutil
import tempfile
from itertools import cycle, islice
from pathlib import Path

from tests.benchmarks.line_mode import timed
from tests.minekit.classroom.marks import LABELS, SUBMISSIONS
from tests.programs import MINEKIT, ROOT, run

RELEASE = "95c32f7"


def mark(tree, *arguments):
    seconds, result = timed(run, [*MINEKIT, "check", *arguments, "--format", "csv"], b"", tree)
    assert result.out, result.err
    return seconds, result.out


def main():
    paths = [SUBMISSIONS / name for name in islice(cycle(LABELS), 30)]
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        run(["git", "archive", "--output", archive, RELEASE])
        shutil.unpack_archive(archive, folder)
        for name, arguments in {"the twin": ["design/java"], "a class of 30": paths}.items():
            (then, _), (now, marks) = mark(folder, *arguments), mark(ROOT, *arguments)
            print(f"{name}: {now:.1f} s, the release {then:.1f} s, ratio {now / then:.2f}")
    is_steady = mark(ROOT, *paths, "--jobs", 16)[1] == marks
    print("the same verdicts with --jobs 16" if is_steady else "THE VERDICTS DIFFER WITH --jobs 16")


if __name__ == "__main__":
    main()
