"""`minekit check` beside release 1.0.0 in the same run, and as a class grows.

Run it with `python -m tests.benchmarks.classroom`, in a clone that has the history.
"""

import os
import shutil
import subprocess
import tempfile
from itertools import cycle, islice
from pathlib import Path

from tests.benchmarks.line_mode import timed
from tests.minekit.classroom.downloads import canvas_class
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
    (time_30, memory_30), (time_300, memory_300) = map(mark_a_download, (30, 300))
    print(f"300 students: {time_300:.0f} s, {time_300 / time_30:.1f} times as long as 30;", end=" ")
    print(f"{memory_300} MB, {memory_300 / memory_30:.1f} times as much")


def mark_a_download(size):
    """Its seconds, and the megabytes of its largest process (on Linux)."""
    with tempfile.TemporaryDirectory() as folder:
        download = Path(folder, "download.zip")
        download.write_bytes(canvas_class([SUBMISSIONS / name for name in LABELS], size))
        command = [*MINEKIT, "check", download, "--assignment", "guess", "--output", folder]
        quiet = subprocess.DEVNULL
        checker = subprocess.Popen(command, cwd=ROOT, stdout=quiet, stderr=quiet)
        seconds, (_, _, usage) = timed(os.wait4, checker.pid, 0)
        assert len(os.listdir(Path(folder, "feedback"))) == size
    return seconds, usage.ru_maxrss // 1024


if __name__ == "__main__":
    main()
