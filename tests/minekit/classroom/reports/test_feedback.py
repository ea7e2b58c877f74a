"""What a student reads, and a copy that the teacher has mended."""

import json
import shlex
import sys
from unittest.mock import patch

import pytest

from tests.minekit.classroom.downloads import FAULTY, SOUND
from tests.minekit.classroom.school import School
from tests.programs import ROOT, minekit, run

BROKEN = f"{SOUND}\nprint('done'\n"


def test_feedback_on_two_faults_is_a_page_that_opens_with_the_score(school):
    school.decide("bo", "--comment", "See the corners.")
    lines = school.read("feedback/ekbo-2.txt").splitlines()
    opening = "\n".join(lines[:15])
    assert lines[0] == "Score: 12 of 14."
    assert all(words in opening for words in ("mine-count", "digits", "See the corners."))
    assert len(lines) <= 80
    assert max(map(len, lines)) <= 200
    assert sum(line.startswith("Passed: ") for line in lines) == 1


def test_its_commands_work_in_the_students_own_folder(school, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "mines.py").write_text(FAULTY)
    feedback = school.read("feedback/ekbo-2.txt")
    commands = [shlex.split(line) for line in feedback.splitlines() if "-m minekit" in line]
    assert (len(commands), str(school.folder) in feedback) == (2, False)
    for _, *words in commands:
        with patch.dict("os.environ", PYTHONPATH=str(ROOT)):
            result = run([sys.executable, *words], cwd=tmp_path / "home")
        assert (result.code, "Minesweeper Game!" in result.out) == (0, True), result


def test_part_marks_are_no_fail_and_an_overruled_verdict_keeps_no_evidence(school):
    school.decide("bo", "--pass", "digits", "--points", "mine-count=0.5")
    feedback = school.read("feedback/ekbo-2.txt")
    assert "mine-count: 0.5 of 1" in feedback
    assert ("fail" in feedback, feedback.count("expected:")) == (False, 1)


def test_gradescope_gets_the_same_words(school):
    out = minekit("check", school.out / "submissions/ekbo-2", "--format", "gradescope").out
    digits = next(test for test in json.loads(out)["tests"] if test["name"] == "digits")
    assert digits["output"] in school.read("feedback/ekbo-2.txt")


@pytest.fixture
def broken(tmp_path):
    school = School(tmp_path).fill({"ekbo_2_52_game.py": BROKEN, "ekbo_2_53_design.md": "A plan"})
    school.check()
    return school


def test_a_mended_copy_is_marked_until_new_work_comes(broken, tmp_path):
    assert "not used" not in broken.read("feedback/ekbo-2.txt")
    (tmp_path / "game.py").write_text(BROKEN.replace("'done'", "'done')"))
    broken.decide("bo", "--mended", tmp_path / "game.py", "--fail", "starts")
    assert broken.grades()[1] == ""
    assert (broken.check()[0], broken.grades()[1]) == (["2"], "13")
    assert "  - print('done'\n  + print('done')" in broken.read("feedback/ekbo-2.txt")
    assert broken.read("submissions/ekbo-2/game.py") == BROKEN
    (tmp_path / "download" / "ekbo_2_52_game.py").write_text(FAULTY)
    assert (broken.check()[0], broken.grades()[1]) == (["2"], "12")
    assert "the copy that you mended was set aside" in broken.decide()


@pytest.mark.slow
def test_a_command_for_a_fault_in_the_mended_copy_asks_for_the_teachers_changes(broken, tmp_path):
    (tmp_path / "game.py").write_text(FAULTY)
    assert "mended is marked" not in broken.decide("bo", "--mended", tmp_path / "game.py")
    broken.check()
    assert "once you have made your teacher's changes:" in broken.read("feedback/ekbo-2.txt")


def test_one_who_handed_in_nothing_is_told_so(school):
    school.decide("di", "--fail", "unknown")
    (feedback,) = school.out.glob("feedback/*-4.txt")
    assert feedback.read_text().splitlines()[:2] == ["Score: 0 of 14.", "Nothing was handed in."]


@pytest.mark.slow
def test_an_edit_of_the_kept_copy_is_noticed_and_can_be_marked(broken):
    copy = broken.out / "submissions" / "ekbo-2"
    (copy / "game.py").write_text(SOUND)
    assert "--mended" in broken.check()[1]
    broken.decide("bo", "--mended", copy)
    broken.check()
    assert (broken.grades()[1], (copy / "game.py").read_text()) == ("14", BROKEN)
