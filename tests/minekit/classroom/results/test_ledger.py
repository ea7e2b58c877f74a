"""One folder through a term: what is set aside, what is asked, and what the history says."""

import csv
import re
import shutil
import zipfile

import pytest

from tests.minekit.classroom.downloads import unzipped
from tests.minekit.classroom.quick import program, quickly
from tests.minekit.classroom.school import EXPORT, QuickSchool
from tests.programs import assert_refused

STUCK = program("starts", "win digits")
NAMES = "pat_1_5_a.py", "bo_2_6_a.py", "cy_3_7_a.py"


@pytest.fixture
def school(tmp_path):
    made = QuickSchool(tmp_path)
    made.mark(
        dict(zip(NAMES, [program(), program("win"), STUCK], strict=True)), *made.gradebook(EXPORT)
    )
    return made


def all_new():
    return dict.fromkeys(NAMES, program(version=2))


def test_new_work_sets_verdicts_aside_and_lists_the_student_until_you_have_seen_it(school):
    school.decide("cy", "--fail", "unknown", "--adjust=-1", "--comment", "Mend it.")
    assert "set aside: fail for digits, win" in school.mark({NAMES[2]: program()}).err
    assert (school.grades()[2], "Mend it." in school.read("feedback/cy-3.txt")) == ("13", True)
    assert "Ng, Cy (3)\n  their work is new" in school.decide()
    assert "has your earlier adjustment of -1, and your earlier comment" in school.decide()
    school.decide("cy", "--seen")
    assert (
        "Cy" in school.decide(),
        "which has been replaced" in school.decide("cy", "--history"),
    ) == (False, True)


def test_the_teacher_is_told_when_a_resubmission_brings_the_late_penalty(school):
    school.mark({NAMES[1]: program("win")}, *school.assignment("late_penalty = 2"))
    school.decide("bo", "--pass", "win")
    assert "2 off for being late" in school.mark({"bo_LATE_2_9_a.py": program()}).err


def test_the_ledger_only_grows_and_the_history_tells_what_was_taken_back(school):
    ledgers = []
    for words in (["bo", "--pass", "win"], ["pat", "--adjust=-1"], ["bo", "--undo"], ["--undo", 3]):
        school.decide(*words)
        ledgers.append((school.read("ledger.jsonl"), school.grades()[1]))
    assert [grade for _, grade in ledgers] == ["14", "14", "13", "14"]
    assert all(ledgers[-1][0].startswith(text) for text, _ in ledgers)
    first, third, fourth = school.decide("bo", "--history").splitlines()
    assert re.match(r"1\. \d{4}-\d\d-\d\d \d\d:\d\d, ", first)
    assert "Ek, Bo (2): pass for win (on work " in first
    assert ("takes back entry 1" in third, "taken back by entry 4" in third, fourth[:2]) == (
        True,
        True,
        "4.",
    )


def test_one_entry_decides_for_the_class_and_one_takes_it_back(school):
    said = school.decide("--all", "--fail", "unknown")
    assert (said.count("\n"), "2 students, of whom 1 handed in nothing" in said) == (2, True)
    school.decide("--all", "--pass", "win")
    assert school.grades() == ["14", "14", "12", "0"]
    school.decide("--all", "--undo")
    assert school.grades() == ["14", "13", "11", "0"]


def test_work_that_comes_after_a_decision_for_the_class_is_listed(school):
    school.decide("--all", "--pass", "win")
    assert (
        "came after you gave the class pass for win"
        in school.mark({"di_4_8_a.py": program("win")}).err
    )


@pytest.mark.parametrize("is_the_column_assumed", [False, True])
def test_where_no_gradebook_tells_a_whole_new_class_is_asked_about(school, is_the_column_assumed):
    school.decide("bo", "--comment", "For the first assignment.")
    wider = EXPORT.replace("(8)", "(8),Flags (9)").replace(",A,", ",A,,")
    options, before = school.gradebook(wider) if is_the_column_assumed else [], school.files()
    assert_refused(school.mark(all_new(), *options), "--same-assignment", "another --output")
    assert school.files() == before
    assert school.mark(all_new(), *options, "--same-assignment").code == 0


def test_another_game_or_column_is_refused_but_a_renamed_column_is_the_same(school):
    assert_refused(school.mark(all_new(), "--rules", "flag"), "guess game", "another --output")
    assert_refused(
        school.mark(all_new(), *school.gradebook(EXPORT.replace("(8)", "(9)"))), "Mines (8)"
    )
    assert school.mark(all_new(), *school.gradebook(EXPORT.replace("Mines", "Week 3"))).code == 0


def test_a_column_is_not_ignored_without_a_gradebook(school, tmp_path):
    assert_refused(school.mark(all_new(), "--column", "Quiz"), "--column 'Quiz' is not")
    assert_refused(
        QuickSchool(tmp_path / "other").mark(all_new(), "--column", "Quiz"), "needs --gradebook"
    )


def test_under_other_rules_those_who_are_left_out_are_played_from_our_copies(school):
    said = school.mark({NAMES[0]: program()}, *school.assignment("rows = 9")).err
    assert (school.grades()[:2], "Ek, Bo (2): 13 of 14 is now 18 of 19" in said) == (
        ["19", "18"],
        True,
    )


def test_leave_to_replace_a_mark_is_for_that_mark_alone(school):
    school.mark({NAMES[0]: program()}, *school.gradebook(EXPORT.replace(",2,A,", ",2,A,5")))
    school.decide("bo", "--overwrite")
    assert school.grades()[1] == "13"
    school.mark({NAMES[0]: program()}, *school.gradebook(EXPORT.replace(",2,A,", ",2,A,9")))
    assert school.grades()[1] == ""


def test_a_killed_decision_leaves_no_old_gradebook_and_the_next_command_finishes_it(school):
    seen = set()
    for kill in range(40):
        before = school.grades()[1]
        quickly("decide", school.out, "bo", "--adjust=-0.25", killed_at=kill)
        left = school.grades()[1] if (school.out / "gradebook.csv").exists() else "none"
        school.decide()
        assert left in (before, "none", school.grades()[1])
        seen.add((left == "none", school.grades()[1] != before))
    assert seen == {(False, False), (True, True), (False, True)}


def test_reports_that_follow_decisions_are_those_that_would_be_written_afresh(school):
    for words in (
        ["di", "--same-as", "bo"],
        ["bo", "--pass", "win"],
        ["cy", "--comment", "<!--end-->"],
    ):
        school.decide(*words)
    followed = school.files()
    shutil.rmtree(school.out / "feedback")
    (school.out / "report.html").unlink()
    school.decide()
    assert school.files() == followed


@pytest.mark.parametrize("name", ["Ann\xa0Lee", "山田\u3000太郎", "نیک\u200cبخت"])
def test_names_and_comments_keep_their_own_spaces(school, name):
    school.mark({NAMES[0]: program()}, *school.gradebook(EXPORT.replace("Ek, Bo", name)))
    assert name in school.decide(name, "--comment", f"Dear {name}")
    assert f"Dear {name}" in school.read("feedback/bo-2.txt")


@pytest.mark.parametrize("layout", ["{}/a.py", "{}/hw1/a.py", "{}.py"])
def test_students_who_are_named_by_a_path_are_known_one_by_one_and_after_a_move(tmp_path, layout):
    def mark(folder, name, text):
        path = unzipped({layout.format(name): text}, tmp_path / folder) / layout.format(name)
        quickly("check", path if layout == "{}.py" else path.parent, "--output", tmp_path / "out")

    for name in ("ann_lee", "bo", "cy"):
        mark("term", name, program("win", version=name))
    school = QuickSchool(tmp_path)
    school.decide("bo", "--adjust=-5")
    school.decide("ann", "--adjust=-1")
    mark("late", "bo", program())
    assert [row["score"] for row in csv.DictReader(school.read("marks.csv").splitlines())] == [
        "12",
        "9",
        "13",
    ]


WORKSHEET = """Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 1,Ann Lee,Submitted - 2 days late,,20,-,"{}"
Participant 2,Bo Ek,No submission,,20,-,
"""


def test_moodle_gets_todays_score_the_penalty_and_a_file_for_a_partner(tmp_path):
    school, work = QuickSchool(tmp_path), {"Ann Lee_1_assignsubmission_file/a.py": program("win")}
    school.mark(
        work, *school.gradebook(WORKSHEET.format("")), *school.assignment("late_penalty = 2")
    )
    school.decide("ann", "--comment", "First")
    school.decide("bo", "--same-as", "ann")
    ours = "<p>Score: 16 of 19. Late: 2 off. Not passed: win.</p><p>First</p>"
    assert ours in school.read("gradebook.csv")
    school.mark(work, *school.gradebook(WORKSHEET.format(f"{ours}<p>Typed in Moodle</p>")))
    school.decide("ann", "--pass", "win", "--comment", "Second")
    assert (
        ",<p>Score: 17 of 19. Late: 2 off.</p><p>Typed in Moodle</p><p>Second</p>\n"
        in school.read("gradebook.csv")
    )
    with zipfile.ZipFile(school.out / "feedback.zip") as archive:
        assert "Bo Ek_2_assignsubmission_file/feedback.txt" in archive.namelist()
