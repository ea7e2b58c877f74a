"""A small class in a folder, for the tests of all that follows marking."""

import csv
import re
import shutil

from tests.minekit.classroom.downloads import FAULTY, SOUND, unzipped
from tests.minekit.classroom.quick import quickly
from tests.programs import minekit

STUCK = "import no_such_library"
WORK = {
    "obrienpat_1_51_game.py": SOUND,
    "ekbo_LATE_2_52_mines.py": FAULTY,
    "ngcy_3_53_game.py": STUCK,
}
EXPORT = """Student,ID,Section,Mines (8)
    Points Possible,,,
"O'Brien, Pat",1,A,
"Ek, Bo",2,A,
"Ng, Cy",3,A,
"Ng, Di",4,A,
"""


class School:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"

    def fill(self, work=WORK, export=EXPORT):
        unzipped(work, self.folder / "download")
        (self.folder / "g.csv").write_text(export, "utf-8")
        return self

    def command(self, *more):
        places = [self.folder / "download", "--gradebook", self.folder / "g.csv"]
        return ["check", *places, "--output", self.out, "--no-mends", *more]

    def check(self, *more):
        """The ids of those who were played, and all that went to standard error."""
        before = self._results()
        result = minekit(*self.command(*more))
        assert result.code in (0, 1), result
        assert "Traceback" not in result.err
        stems = [stem for stem, _ in self._results() - before]
        return sorted(re.sub(r".*-", "", stem) for stem in stems), result.err

    def _results(self):
        return {(f.stem, f.stat().st_mtime_ns) for f in self.out.glob("results/*.json")}

    def assignment(self, text):
        (self.folder / "a.toml").write_text(f'game = "guess"\n{text}\n')
        return "--assignment", self.folder / "a.toml"

    def decide(self, *words):
        result = minekit("decide", self.out, *words)
        assert result.code == 0, result
        return result.out

    def read(self, name):
        return (self.out / name).read_text("utf-8-sig")

    def grades(self):
        """Of the four students, with a blank for one who has no row."""
        rows = csv.DictReader(self.read("gradebook.csv").splitlines())
        found = {row["ID"]: row["Mines (8)"] for row in rows}
        return [found.get(number, "") for number in "1234"]

    def sheet(self):
        return {row["id"]: row for row in csv.DictReader(self.read("marks.csv").splitlines())}

    def files(self):
        return {f.relative_to(self.out): f.read_bytes() for f in self.out.rglob("*") if f.is_file()}


class QuickSchool(School):
    def mark(self, work, *options):
        shutil.rmtree(self.folder / "download", ignore_errors=True)
        return quickly(
            "check", unzipped(work, self.folder / "download"), "--output", self.out, *options
        )

    def decide(self, *words):
        result = quickly("decide", self.out, *words)
        assert result.code == 0, result
        return result.out

    def gradebook(self, export):
        return "--gradebook", unzipped({"g.csv": export}, self.folder) / "g.csv"
