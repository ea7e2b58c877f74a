"""The folder of --output is the teacher's alone, and nothing of theirs is deleted."""

import os

from tests.minekit.classroom.checking import posix_only
from tests.minekit.classroom.downloads import unzipped
from tests.minekit.classroom.school import STUCK, School
from tests.programs import minekit


def test_only_what_we_wrote_is_deleted(tmp_path):
    school = School(tmp_path).fill({"ekbo_2_52_game.py": STUCK})
    for name in ("results", "submissions"):
        (school.out / name).mkdir(parents=True)
    school.check()
    theirs = ["results/a.json", "submissions/ann/a.py", "minekit-results/b.json", "feedback/b.txt"]
    theirs += ["minekit-submissions/bo/b.py", "minekit-submissions/ekbo-2/notes.txt"]
    unzipped({name: name for name in theirs}, school.out)
    school.fill({"ekbo_2_52_game.py": STUCK + "\n"}).check()
    assert {name.encode() for name in theirs} <= set(school.files().values())
    assert (school.out / "your-edits/ekbo-2/notes.txt").exists()


@posix_only
def test_the_folder_is_the_teachers_alone(school):
    assert [
        path for path in [school.out, *school.out.rglob("*")] if path.stat().st_mode & 0o77
    ] == []
    for path in [school.out, *school.out.rglob("*")]:  # as an earlier release left it
        path.chmod(path.stat().st_mode | 0o55)
    school.decide(2, "--adjust=1")
    assert [
        path for path in [school.out, *school.out.iterdir()] if path.stat().st_mode & 0o77
    ] == []


@posix_only
def test_a_folder_that_holds_other_things_keeps_its_own_permissions(tmp_path):
    unzipped({"ann/game.py": STUCK}, tmp_path).chmod(0o755)
    minekit("check", tmp_path / "ann", "--output", tmp_path)
    assert [os.stat(tmp_path / name).st_mode & 0o77 for name in ("", "marks.csv")] == [0o55, 0]
