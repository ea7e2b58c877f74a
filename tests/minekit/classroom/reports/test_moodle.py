"""Feedback in the forms that Moodle uploads."""

import csv
import io
import zipfile

import pytest

from tests.minekit.classroom.school import STUCK, School

TITLES = {
    "English": "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments",
    "German": "ID,Name,Status,Bewertung,Bestwertung,Offen,Zuletzt (Abgabe),Zuletzt (Bewertung),Feedback als Kommentar",
}  # fmt: skip
ROWS = """
Participant 1,Ann Lee,Submitted,,10.00,Yes,-,-,
Participant 2,Bo Ek,Submitted,,10.00,Yes,-,-,"<p>See me, please.</p>"
Participant 3,Cy Ng,Submitted,,10.00,Yes,-,-,Kept as it is
"""
WORK = {
    f"{folder}_assignsubmission_file/game.py": STUCK
    for folder in ("Ann Lee_1", "Bo Ek_2", "Cy Ng_3", "Default group")
}


def comments(school):
    return [row[-1] for row in csv.reader(io.StringIO(school.read("gradebook.csv")))][1:]


@pytest.mark.sweep
@pytest.mark.parametrize("language", TITLES)
def test_comments_are_filled_in_and_none_is_erased_or_said_twice(tmp_path, language):
    school = School(tmp_path).fill(WORK, TITLES[language] + ROWS)
    school.check()
    for student in ("1", "2"):
        school.decide(student, "--pass", "unknown", "--fail", "win", "--comment", "=1 < 2\nŁ")
    ours = "<p>=1 &lt; 2<br>&#321;</p>"
    expected = [f"<p>Score: 13 of 14. Not passed: win.</p>{ours}", f"<p>See me, please.</p>{ours}"]
    assert comments(school) == expected
    again = ROWS.replace("-,-,\n", f"-,-,{expected[0]}\n").replace(
        "please.</p>", f"please.</p>{ours}"
    )
    school.fill({}, TITLES[language] + again).check()
    assert comments(school) == expected


def test_a_translated_worksheet_without_that_column_gets_no_comment(tmp_path):
    titles = "ID,Name,Status,Bewertung,Bestwertung,Offen,Zuletzt (Abgabe),Text,Zuletzt (Bewertung)"
    school = School(tmp_path).fill(WORK, f"{titles}\nTeilnehmer/in1,Ann Lee,x,,10,Ja,-,text,-\n")
    school.check()
    school.decide("1", "--pass", "unknown", "--comment", "Gut")
    assert school.read("gradebook.csv").splitlines()[1] == "Teilnehmer/in1,Ann Lee,10,-"


def test_the_zip_has_a_folder_for_each_student_who_is_settled(tmp_path):
    school = School(tmp_path).fill(WORK, TITLES["English"] + ROWS)
    school.check()
    for student in ("2", "Default group"):
        school.decide(student, "--fail", "unknown")
    with zipfile.ZipFile(school.out / "feedback.zip") as archive:
        (name,) = archive.namelist()
        assert name == "Bo Ek_2_assignsubmission_file/feedback.txt"
        assert archive.read(name) == (school.out / "feedback" / "Bo-Ek-2.txt").read_bytes()


def test_a_canvas_download_gets_no_zip(tmp_path):
    school = School(tmp_path).fill({"ekbo_2_52_game.py": STUCK})
    school.check()
    school.decide("2", "--fail", "unknown")
    assert not (school.out / "feedback.zip").exists()
