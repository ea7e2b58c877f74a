"""`check --output`: results are kept, and only what has changed is played again."""

import json
import shutil
import subprocess

import pytest

from tests.minekit.classroom.downloads import FAULTY, SOUND, unzipped
from tests.minekit.classroom.school import School
from tests.programs import MINEKIT, ROOT, minekit, run


def test_the_folder_has_every_file_and_shows_the_gradebooks_names(school):
    assert school.grades() == ["14", "12", "", ""]
    assert (school.out / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    pat = school.sheet()["1"]
    assert (pat["student"], pat["score"], pat["full_name"]) == ("obrienpat", "14", "O'Brien, Pat")
    assert school.read("feedback/obrienpat-1.txt").startswith("Score: 14 of 14.")
    assert "minekit replay . --seed" in school.read("feedback/ekbo-2.txt")
    assert school.read("submissions/ekbo-2/mines.py") == FAULTY


def test_evidence_is_kept_as_fields(school):
    verdicts = json.loads(school.read("results/ekbo-2.json"))["verdicts"]
    evidence = next(each for each in verdicts if each["id"] == "digits")["evidence"]
    (row, column), mines = evidence["square"], evidence["boards"]["mines"]
    around = "".join(
        line[max(column - 1, 0) : column + 2] for line in mines[max(row - 1, 0) : row + 2]
    )
    assert evidence["expected"] == f'"{around.count("*")}"'
    shown = [line.split() for line in evidence["printed"] if len(line.split()) == len(mines)]
    assert evidence["actual"] == f'"{shown[-len(mines) :][row][column]}"' != evidence["expected"]
    assert (type(evidence["seed"]), evidence["dialogue"][-1][1]) == (int, "n")


def test_only_what_changed_is_played(school):
    assert school.check()[0] == []
    before = school.files()
    assert (school.check()[0], school.files()) == ([], before)
    school.fill({"ngcy_3_53_game.py": SOUND})
    played, err = school.check()
    assert (played, "[3/3] Ng, Cy (3): 14 of 14" in err) == (["3"], True)
    assert (school.grades()[2], school.read("submissions/ngcy-3/game.py")) == ("14", SOUND)


@pytest.mark.slow
@pytest.mark.parametrize("option", ["--fresh", "--seed=2", "--assignment=guess", "--arguments=x"])
def test_other_inputs_play_everyone(school, option):
    assert school.check(option, "--only", "starts")[0] == ["1", "2", "3"]


@pytest.mark.slow
def test_more_time_plays_only_those_whom_it_could_help(school):
    assert school.check("--timeout", 11)[0] == ["2", "3"]


def test_another_version_of_the_marker_plays_everyone(school, tmp_path):
    shutil.copytree(ROOT / "minekit", tmp_path / "other" / "minekit")
    for name in ("boardgame.py", "mine.py"):
        shutil.copy(ROOT / name, tmp_path / "other")
    command = [*MINEKIT, *school.command("--only", "starts")]
    assert "3 of 3 have not changed" in run(command, cwd=tmp_path / "other").err
    with (tmp_path / "other/minekit/classroom/checks/marker.py").open("a") as source:
        source.write("# mended\n")
    assert "[1/3]" in run(command, cwd=tmp_path / "other").err


@pytest.mark.slow
def test_a_change_of_points_plays_nothing(tmp_path):
    school = School(tmp_path).fill({"ekbo_LATE_2_52_mines.py": FAULTY})
    school.check(*school.assignment(""))
    before = float(school.grades()[1])
    played, _ = school.check(*school.assignment("late_penalty = 0.5\n[points]\nwin = 4"))
    assert (played, float(school.grades()[1])) == ([], before + 3 - 0.5)


@pytest.mark.slow
def test_one_student_is_marked_and_the_others_stay(school):
    school.fill({"ekbo_LATE_2_52_mines.py": SOUND, "ngcy_3_53_game.py": SOUND})
    assert school.check("--student", "Ek, Bo")[0] == ["2"]
    assert (school.grades(), list(school.sheet())) == (["14", "14", "", ""], ["2", "3", "1"])
    assert len(list((school.out / "feedback").iterdir())) == 3


@pytest.mark.slow
def test_only_never_gives_a_grade_from_some_checks(tmp_path):
    school = School(tmp_path).fill({"obrienpat_1_51_game.py": SOUND})
    assert "without --only" in school.check("--only", "starts,digits")[1]
    school.decide(1, "--pass", "unknown")
    assert (school.grades()[0], school.sheet()["1"]["score"]) == ("", "")
    assert school.read("feedback/obrienpat-1.txt").startswith("No score yet")
    school.check()
    assert school.check("--only", "digits", "--fresh")[0] == ["1"]
    assert school.grades()[0] == "14"


def test_leaving_somebody_out_removes_nothing_and_remove_does(school):
    (school.folder / "download" / "ekbo_LATE_2_52_mines.py").unlink()
    assert (school.check()[0], school.grades()) == ([], ["14", "12", "", ""])
    school.decide("bo", "--adjust=1")
    assert minekit("remove", school.out, "bo").code == 0
    assert school.grades() == ["14", "", "", ""]
    assert [file for file in school.files() if "ekbo" in str(file)] == []
    assert "removed from the class" in school.decide("--history")


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage", [lambda text: text[:90], lambda text: text.replace("fail", "pass")]
)
def test_a_damaged_result_is_marked_again(school, damage):
    (school.out / "results/ekbo-2.json").write_text(damage(school.read("results/ekbo-2.json")))
    school.decide()
    assert school.grades()[1] == ""
    played, err = school.check()
    assert (played, "damaged" in err, school.grades()[1]) == (["2"], True, "12")


def test_the_teachers_own_files_are_spared(school):
    (school.out / "feedback/ekbo-2.txt").write_text("Well tried.")
    school.decide(1, "--comment", "Good")
    assert school.read("feedback/ekbo-2.txt") == "Well tried."
    school.decide(2, "--comment", "Good")
    assert (school.read("your-edits/ekbo-2.txt"), "Good" in school.read("feedback/ekbo-2.txt")) == (
        "Well tried.",
        True,
    )


def test_a_download_called_submissions_is_not_taken_for_ours(tmp_path):
    download = unzipped({"a_1_5_game.py": "print()"}, tmp_path / "submissions")
    for _ in range(2):
        assert "the marks are in" in minekit("check", download, "--output", tmp_path).err
    assert [file.name for file in download.iterdir()] == ["a_1_5_game.py"]


def test_the_output_may_lie_inside_the_work(tmp_path):
    unzipped({"game.py": SOUND}, tmp_path)
    words = ["check", tmp_path, "--only", "starts", "--output", tmp_path / "marks"]
    assert minekit(*words).code == 0
    assert "1 of 1 have not changed" in minekit(*words).err


def start(school):
    command = [*MINEKIT, *map(str, school.command("--jobs", 2))]
    return subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )


@pytest.mark.slow
def test_a_killed_run_resumes(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    school = School(tmp_path).fill()
    with start(school) as checker:
        finished = id_in(checker.stderr.readline())
        checker.kill()
    played = [line for line in school.check()[1].splitlines() if line.startswith("[")]
    assert (len(played) < 3, f"({finished})" in "".join(played)) == (True, False)
    assert school.grades() == ["14", "12", "", ""]


def id_in(progress):
    assert progress.startswith("[1/3]")
    return progress.partition("(")[2].partition(")")[0]


@pytest.mark.slow
def test_two_runs_take_turns(tmp_path):
    school = School(tmp_path).fill()
    said = "".join(checker.communicate()[1] for checker in [start(school), start(school)])
    assert (said.count("/3] "), school.grades()) == (3, ["14", "12", "", ""])
