"""The rules of a marked folder, each in the steps that a teacher takes. test_term.py mixes them."""

import errno
import json
import os
import shutil
from unittest.mock import patch

import pytest

from tests.minekit.classroom.downloads import unzipped
from tests.minekit.classroom.quick import BROKEN_JDK, program, quickly
from tests.minekit.classroom.school import EXPORT, QuickSchool
from tests.programs import assert_refused

WORK = {"pat_1_5_a.py": program(), "bo_2_6_a.py": program("win"), "cy_3_7_a.py": program("wording")}
ASSIGNMENT = "late_penalty = 2\n[by_hand]\ndesign = 5"
WORKSHEET = """Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 1,Ann Lee,{},Team,,,-,
Participant 52,Bo Ek,Submitted,Team,,,-,
"""


@pytest.fixture
def school(tmp_path):
    """Pat has 19, and Bo and Cy have 18, before their points for design."""
    made = QuickSchool(tmp_path)
    made.mark(WORK, *made.gradebook(EXPORT), *made.assignment(ASSIGNMENT))
    made.decide("--all", "--points", "design=0")
    return made


# ---- Newer work wins ----


def test_the_first_download_does_not_bring_old_work_back_until_you_go_back(school):
    late = {"bo_LATE_2_9_a.py": program()}
    school.mark(late)
    assert ("--go-back" in school.mark(WORK).err, school.grades()[1]) == (True, "17")
    assert "mark the download that has it" in school.decide("bo", "--go-back")
    assert school.grades()[1] == ""
    for download in (WORK, late):
        school.mark(download)
        assert school.grades()[1] == "18"


def test_the_same_files_that_are_handed_in_again_are_newer(school):
    for name, text in (("bo_2_8_a.py", program()), ("bo_LATE_2_9_a.py", WORK["bo_2_6_a.py"])):
        school.mark({name: text})
    school.mark(WORK)
    assert school.grades()[1] == "16"


def test_of_two_downloads_in_one_command_the_later_upload_counts(tmp_path):
    unzipped({"late/bo_2_9_a.py": program(), "all/bo_2_6_a.py": program("win")}, tmp_path)
    said = quickly("check", tmp_path / "late", tmp_path / "all", "--format=json").out
    assert [each["score"] for each in json.loads(said)["submissions"]] == [14]


def test_the_assignment_file_is_read_again_from_any_folder(school, monkeypatch):
    monkeypatch.chdir(school.folder)
    school.mark({"bo_LATE_2_9_a.py": program()}, "--assignment", "a.toml")
    monkeypatch.chdir(school.out)
    school.assignment(ASSIGNMENT.replace("2", "3"))
    assert "17 of 24 is now 16 of 24" in school.mark(WORK).err
    (school.folder / "a.toml").unlink()
    assert ("a.toml is gone" in school.mark(WORK).err, school.grades()[1]) == (True, "16")


@pytest.mark.parametrize("status", ["No submission", "Submitted"])
def test_a_worksheet_that_is_older_than_the_work_leaves_lateness_open(tmp_path, status):
    school, old = QuickSchool(tmp_path), WORKSHEET.format(status)
    bo = {"Bo Ek_52_assignsubmission_file/a.py": program()}
    school.mark(bo, *school.gradebook(old), *school.assignment("late_penalty = 2"))
    ann = {"Ann Lee_1_assignsubmission_file/a.py": program()}
    scores = []
    for export in (None, old, WORKSHEET.format("Submitted - 1 day late"), old):
        school.mark(ann, *(school.gradebook(export) if export else []))
        scores.append(school.sheet()["1"]["score"])
    assert (scores, "give check a fresh one" in school.decide()) == (["", "", "17", ""], True)
    school.decide("ann", "--pass", "on-time")
    assert school.sheet()["1"]["score"] == "19"


def test_a_lost_ledger_is_refused_until_you_bring_it_back_or_let_it_go(school):
    school.decide("bo", "--adjust=-3")
    (school.out / "ledger.jsonl").unlink()
    missing = "entry 1 about the class; entry 2 about Ek, Bo (2)"
    assert_refused(school.mark(WORK), missing, "ledger-copy.jsonl", "delete that copy")
    (school.out / "results/ledger-copy.jsonl").unlink()
    assert school.decide("--history") == "Nothing has been decided.\n"


# ---- One order among decisions ----


def test_the_class_gives_way_to_a_students_own_and_to_their_partners(school):
    school.decide("pat", "--points", "design=1")
    school.decide("bo", "--same-as", "pat")
    said = school.decide("--all", "--points", "design=5")
    assert "Left alone, since your decision about them stands: Ek, Bo (2); O'Brien, Pat (1)" in said
    assert school.grades()[:3] == ["20", "20", "23"]
    school.decide("pat", "--clear")
    assert school.grades()[:3] == ["24", "24", "23"]


def test_what_is_cleared_is_unknown_again_to_the_same_command(school):
    school.mark({"cy_3_8_a.py": program(unknown="win")})
    school.decide("bo", "--same-as", "cy", "--fail", "win")
    school.decide("bo", "--clear", "--same-as", "cy", "--pass", "unknown")
    assert school.grades()[1] == "19"


def test_adjustments_add_up_and_a_partners_own_takes_the_place_of_the_others(school):
    school.decide("di", "--same-as", "pat")
    grades = []
    for student, points in (("pat", -2), ("di", -2), ("pat", -1)):
        school.decide(student, f"--adjust={points}")
        grades.append(school.grades()[::3])
    assert grades == [["17", "17"], ["17", "17"], ["16", "17"]]
    assert "same grade" not in school.read("feedback/Ng-Di-4.txt")


def test_a_ruling_for_the_class_outlasts_a_mend_but_what_settled_an_unknown_does_not(school):
    school.mark({"cy_3_8_a.py": program("starts wording", "win")})
    school.decide("--all", "--pass", "wording", "--fail", "unknown")
    mended = unzipped({"a.py": program("wording")}, school.folder / "mended")
    school.decide("cy", "--mended", mended)
    quickly("check", "--output", school.out)
    assert school.grades()[2] == "19"


def test_an_extension_holds_for_the_work_to_come_and_an_excuse_for_the_work_at_hand(school):
    school.mark({"cy_LATE_3_8_a.py": program()})
    for student in ("di", "bo", "cy"):
        school.decide(student, "--pass", "on-time", "--points", "design=0")
    names = ["bo_LATE_2_9_a.py", "cy_LATE_3_10_a.py", "di_LATE_4_11_a.py"]
    school.mark(dict.fromkeys(names, program(version=2)))
    assert school.grades() == ["19", "19", "17", "19"]


@pytest.fixture
def team(tmp_path):
    made, work = QuickSchool(tmp_path), {"Team_52_assignsubmission_file/a.py": program()}
    made.mark(work, *made.gradebook(WORKSHEET.format("Submitted")))
    return made


def test_a_number_that_a_group_and_a_participant_share_is_asked_about(team):
    assert_refused(quickly("decide", team.out, 52, "--adjust=-1"), '"Team (52)"; or "Bo Ek (52)"')
    assert team.decide("Bo Ek (52)", "--adjust=-1").startswith("Bo Ek (52): 13 of 14")
    assert "Team (52): 14 of 14" in team.decide("Team (52)")


def test_a_ruling_that_ends_a_partnership_is_on_the_work_of_their_group(team):
    team.mark({"Other_7_assignsubmission_file/a.py": program(version=2)})
    team.decide("Ann", "--same-as", "Other")
    assert team.decide("Ann", "--clear", "--fail", "win").startswith("Ann Lee (1): 13 of 14")


def test_a_comment_on_a_group_reaches_its_members_beside_their_own(team):
    team.decide("Team", "--comment", "For all")
    team.decide("Ann", "--comment", "For Ann")
    ann, bo = team.read("gradebook.csv").splitlines()[1:]
    assert ann.endswith("</p><p>For all</p><p>For Ann</p>")
    assert bo.endswith("</p><p>For all</p>")


# ---- A command that fails changes nothing ----


def test_a_first_run_that_is_refused_leaves_no_folder(tmp_path):
    school = QuickSchool(tmp_path)
    assert_refused(school.mark({"bo_2_6_a.py": program(BROKEN_JDK)}), "JDK")
    assert not school.out.exists()


def test_a_report_that_another_program_holds_open_stops_a_decision_whole(school):
    before, replace = school.files(), os.replace

    def as_on_windows(source, target):
        if os.path.basename(source) == "marks.csv":
            raise PermissionError(13, "it is in use", source)
        replace(source, target)

    with patch.object(os, "replace", as_on_windows):
        result = quickly("decide", school.out, "bo", "--adjust=1")
    assert_refused(result, "marks.csv: it is in use; nothing was changed")
    assert school.files() == before


def test_a_full_disk_is_not_held_against_the_work_that_is_being_unpacked(school):
    before = school.files()
    with patch.object(shutil, "copyfile", side_effect=OSError(errno.ENOSPC, "No space left")):
        assert_refused(school.mark({"bo_2_9_a.py": program()}), "No space left")
    assert school.files() == before


def test_a_mended_copy_outlasts_a_removal_and_one_that_is_lost_is_named(school):
    school.decide("bo", "--mended", unzipped({"a.py": program()}, school.folder / "mended"))
    quickly("remove", school.out, "bo")
    school.decide("--undo")
    school.mark(WORK)
    assert school.grades()[1] == "19"
    shutil.rmtree(next(school.out.glob("results/versions/bo*/mended-*")))
    assert "your mended copy is gone" in school.mark(WORK).err


# ---- One score ----


def test_only_some_checks_are_shown_beside_the_one_score(school):
    school.decide("bo", "--adjust=-2")
    said = school.mark({"bo_2_6_a.py": program("win")}, "--only=digits", "--format=json")
    (bo,) = json.loads(said.out)["submissions"]
    assert (bo["score"], bo["max_score"], len(bo["checks"]), said.code) == (16, 24, 1, 0)


def test_a_mark_that_we_wrote_is_replaced_and_an_equal_one_of_the_teachers_is_not(tmp_path):
    school = QuickSchool(tmp_path)
    with_pats = EXPORT.replace(",1,A,", ",1,A,14")
    school.mark(WORK, *school.gradebook(with_pats))
    school.decide("bo", "--adjust=-1")
    school.mark(WORK, *school.gradebook(with_pats.replace(",2,A,", ",2,A,13.00")))
    school.decide("pat", "--adjust=-1")
    assert school.grades()[:2] == ["", "12"]
