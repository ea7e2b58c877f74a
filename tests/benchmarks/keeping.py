"""What keeping results saves, and what a kill loses: `python -m tests.benchmarks.keeping`."""

import random
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.line_mode import timed
from tests.minekit.classroom.checking import LABELS, SUBMISSIONS
from tests.minekit.classroom.crowd import crowd
from tests.minekit.classroom.downloads import canvas_class
from tests.programs import MINEKIT, ROOT

KILLS = 20


def class_of(size, folder):
    """The words that mark a new download of this size into folder/marks."""
    folder.mkdir()
    (folder / "all.zip").write_bytes(canvas_class([SUBMISSIONS / name for name in LABELS], size))
    rows = "".join(f"Student {n + 1},{1000 + n},\n" for n in range(size))
    (folder / "g.csv").write_text(f"Student,ID,Mines (1)\n    Points Possible,,100\n{rows}")
    files = ["--gradebook", folder / "g.csv", "--output", folder / "marks"]
    return ["check", folder / "all.zip", "--assignment", "guess", *files]


def start(words):
    command = [*MINEKIT, *map(str, words)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)


def seconds(words):
    taken, (_, said) = timed(start(words).communicate)
    assert b"Traceback" not in said, said
    return taken


def deciding_time(size, folder):
    """In a class in which three of five fail, one of them every check, on boards of 30 by 30."""
    crowd(folder, size)
    return median(seconds(["decide", folder, 7, "--adjust", number]) for number in range(9))


def reports(marks):
    files = [marks / "marks.csv", marks / "gradebook.csv", *marks.glob("feedback/*")]
    return {file.name: file.read_bytes() for file in files}


def results_in(marks):
    """Each with when it was written. They wait in .pending until their run has ended."""
    files = [*marks.glob("results/*.json"), *marks.glob("results/.pending/*.json")]
    return {(file.name, file.stat().st_mtime_ns) for file in files}


def kill_at_random(words, marks, whole_run):
    """Each kill is followed by a run to the end, whose reports must be those of an unbroken one."""
    right, lost, wrong = reports(marks), 0, 0
    for _ in range(KILLS):
        shutil.rmtree(marks)
        checker = start(words)
        time.sleep(random.uniform(0, whole_run))
        checker.kill()
        reported = checker.communicate()[1].count(b"] Student")
        kept = results_in(marks)
        seconds(words)
        lost += max(0, reported - len(kept))
        lost += len(kept - results_in(marks))
        wrong += reports(marks) != right
    print(f"{KILLS} kills: {lost} finished results lost, {wrong} runs ended with other reports")


def main():
    with tempfile.TemporaryDirectory() as name:
        small, tiny = Path(name, "30"), Path(name, "4")
        words = class_of(30, small)
        first, again = seconds(words), median(seconds(words) for _ in range(5))
        print(f"30 students: {first:.1f} s, again {again:.2f} s, ratio {again / first:.3f}")
        times = [deciding_time(size, Path(name, f"crowd-{size}")) for size in (30, 300)]
        print(
            f"decide: {times[1]:.2f} s with 300 students, {times[1] / times[0]:.2f} of that with 30"
        )
        words = class_of(4, tiny)
        kill_at_random(words, tiny / "marks", seconds(words))


if __name__ == "__main__":
    main()
