"""What the command prints for a teacher, a spreadsheet and Gradescope."""

import json

from tests.faults import edited
from tests.minekit.classroom.checking import (
    PLAIN,
    by_id,
    submissions,
)
from tests.minekit.classroom.downloads import FAULTY, unzipped
from tests.minekit.classroom.samples import GAME
from tests.minekit.classroom.school import STUCK
from tests.programs import BARE_MINEKIT, assert_refused, minekit, run


def test_everyone_has_the_same_maximum_so_leaving_a_part_out_never_pays(tmp_path):
    no_flood = edited(GAME, ("digit(square) == 0", "False"))
    unzipped({"ann/game.py": no_flood, "bo/game.py": GAME}, tmp_path)
    everyone = submissions(tmp_path / "*", "--rules", "flag", "--only", "starts,flood")[1]
    assert [(each["score"], each["max_score"]) for each in everyone] == [(1, 2), (2, 2)]
    assert by_id(everyone[0])["flood"]["status"] == "absent"


def test_the_output_names_the_column_that_was_filled(school):
    assert "fills the column 'Mines (8)' for 2 students" in school.check()[1]


def test_on_gradescope_what_is_undecided_is_not_failed_and_hides_the_total(tmp_path):
    unzipped({"stuck.py": STUCK, "faulty.py": FAULTY}, tmp_path)
    stuck, faulty = (
        json.loads(
            minekit("check", tmp_path / name, "--format=gradescope", "--only=starts,digits").out
        )
        for name in ("stuck.py", "faulty.py")
    )
    *shown, hidden = stuck["tests"]
    assert [test["name"] for test in shown] == ["starts: not yet marked", "digits: not yet marked"]
    assert [test for test in shown if test.keys() & {"score", "max_score", "status"}] == []
    assert (hidden["visibility"], stuck["score"], stuck["leaderboard"][0]["value"]) == (
        "hidden",
        0,
        2,
    )
    assert [(test["status"], "visibility" in test) for test in faulty["tests"]] == [
        ("passed", False),
        ("failed", False),
    ]


def test_a_bare_checkout_checks_one_program_and_says_what_a_class_needs(tmp_path):
    assert run([*BARE_MINEKIT, "check", PLAIN, "--only", "starts"]).code == 0
    for words in (
        ["check", PLAIN, "--output", tmp_path],
        ["decide", tmp_path],
        ["assignment", "guess"],
    ):
        assert_refused(run([*BARE_MINEKIT, *words]), "pip install .")


def test_the_csv_format_is_the_table_of_marks_csv(school):
    assert minekit(*school.command("--format", "csv")).out == school.read("marks.csv")
