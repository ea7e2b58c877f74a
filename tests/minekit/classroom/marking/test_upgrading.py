"""Folders of --output, as each release wrote them."""

import json
import shutil

import pytest

from tests.minekit.classroom.downloads import FAULTY, SOUND, unzipped
from tests.minekit.classroom.quick import quickly
from tests.minekit.classroom.school import School
from tests.programs import ROOT, assert_refused, minekit

DATA = ROOT / "tests" / "data"
GRADES = ["14", "11.5", "2", "14"]


def opened(version, tmp_path):
    shutil.copytree(DATA / f"output-{version}", tmp_path / "out")
    return School(tmp_path)


def test_a_folder_of_reports_alone_is_taken_over_and_they_are_kept(tmp_path):
    work = {"leeann_1_51_minesweeper.py": SOUND, "ekbo_LATE_2_52_mines.py": FAULTY}
    export = (
        'Student,ID,Section,Mines (8)\n    Points Possible,,,14\n"Lee, Ann",1,A,\n"Ek, Bo",2,A,\n'
    )
    school = opened(1, tmp_path).fill(work, export)
    old_sheet, old_grades = school.sheet(), school.grades()
    old_reports = {name: data for name, data in school.files().items() if str(name)[0] != "."}
    assert_refused(minekit("decide", school.out), "run check")
    assert (school.check()[0], school.grades()) == (["1", "2"], old_grades)
    for number, row in school.sheet().items():
        assert old_sheet[number].items() <= row.items()
    for name, data in old_reports.items():
        assert (school.out / "earlier-release" / name).read_bytes() == data


@pytest.mark.parametrize("version", [2, 3, 4])
def test_a_folder_with_decisions_opens_whole(tmp_path, version):
    school = opened(version, tmp_path)
    history = school.decide("--history")
    assert (school.grades(), history.count("\n"), school.decide("--history")) == (
        GRADES,
        3,
        history,
    )
    assert "See the corners." in school.read("feedback/ekbo-2.txt")
    assert "The mines" in school.read("report.html")
    school.decide("bo", "--undo")
    assert school.grades()[1] == "12"


@pytest.mark.parametrize("kill", range(4))
def test_a_kill_in_the_middle_of_the_upgrade_loses_and_repeats_nothing(tmp_path, kill):
    school = opened(2, tmp_path)
    assert quickly("decide", school.out, killed_at=kill).code is None
    assert (school.decide("--history").count("\n"), school.grades()) == (3, GRADES)
    assert (
        school.read("earlier-release/decisions.json")
        == (DATA / "output-2/decisions.json").read_text()
    )


def test_an_id_that_is_there_twice_is_refused_by_name(tmp_path):
    school = opened(2, tmp_path)
    unzipped(
        {"decisions.json": school.read("decisions.json").replace('"4": {', '"2": {')}, school.out
    )
    before = school.files()
    assert_refused(minekit("decide", school.out), "'2' is in it twice")
    assert school.files() == before


def test_a_zero_for_an_absence_does_not_outlast_the_partner_that_came_after_it(tmp_path):
    school = opened(2, tmp_path)
    old = json.loads(school.read("decisions.json"))
    old["students"]["4"]["marks"] = dict.fromkeys(old["students"]["3"]["marks"], "fail")
    unzipped({"decisions.json": json.dumps(old)}, school.out)
    school.decide()
    assert school.grades()[3] == "14"


def test_an_export_that_was_kept_in_a_code_page_still_opens(tmp_path):
    school = opened(2, tmp_path)
    export = school.read(".minekit-export.csv").replace("Ek, Bo", "Ék, Bo")
    unzipped({".minekit-export.csv": export.encode("cp1252")}, school.out)
    school.decide()
    assert (school.grades(), school.sheet()["2"]["name"]) == (GRADES, "Ék, Bo")


def test_new_decisions_take_over_from_the_first_ledgers_rulings_for_the_class(tmp_path):
    """Its entries: 1 for Pat's design, 4 for the class's, Bo follows Pat, 2 for Pat, -2, -1, -1."""
    school = opened("3-decided", tmp_path)
    school.decide()
    assert school.grades()[:3] == ["20", "21", "23"]
    assert "stands: O'Brien, Pat (1)" in school.decide("--all", "--points", "design=5").replace(
        "Ek, Bo (2); ", ""
    )
    assert school.grades()[:3] == ["20", "19", "24"]
