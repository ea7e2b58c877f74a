"""Work that is half finished, or has several mistakes, is told all of them and gets a grade."""

import re

import pytest

from tests.minekit.classroom.beginners import GUESS, written
from tests.minekit.classroom.checking import check, having, undecided
from tests.minekit.classroom.school import School

NO_WIN = ("while not all_found(mines, guesses):", "while True:")
NINE_WIN = ("all(mine in guesses for mine in mines)", "len(mines & guesses.keys()) >= 9")
NO_MARK = ('guesses[row, column] = "B"', 'guesses[row, column] = "-"')
NO_VALIDATION = (
    'while reply not in ("y", "yes", "n", "no"):', "while False:",
    "if reply.isdecimal() and len(reply) < 5:", "if True:",
    'reply[0] == "y"', 'reply == "y"',
)  # fmt: skip
NO_SQUARE = ('reply = get_input("Enter a " + name', 'reply = get_inpt("Enter a " + name')
NO_EFFECT = (
    "        if said_mine and is_mine:",
    "        if True:\n            pass\n        elif 0:",
)
ONLY_A_BOARD = ("    while not all_found(mines, guesses):", "    sys.exit()\n    while True:")


def test_two_unrelated_slips_are_both_told(tmp_path):
    checks = check(written(tmp_path, GUESS, *NINE_WIN, *NO_MARK))[1]
    assert having("fail", checks) == {"marks-mine", "no-early-win"}


def test_every_prompt_that_takes_a_bad_answer_is_listed_at_once(tmp_path):
    work = written(tmp_path, GUESS, *NO_VALIDATION)
    evidence = check(work, "--only", "invalid-input")[1]["invalid-input"]["evidence"]
    for prompt in ("playing today", "a hint", "row number", "column number", "a mine", "again"):
        assert re.search(f'at "[^"]*{prompt}', evidence), evidence


@pytest.mark.slow
def test_what_was_never_typed_does_not_pass(tmp_path):
    checks = check(written(tmp_path, GUESS, *NO_SQUARE))[1]
    assert (checks["invalid-input"]["status"], undecided(checks)) == ("unknown", set())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edits", "name", "words"),
    [
        (NO_EFFECT, "digits", "no move changes the board"),
        (ONLY_A_BOARD, "starts", "it draws a board and ends"),
    ],
)
def test_the_plain_thing_is_said(edits, name, words, tmp_path):
    checks = check(written(tmp_path, GUESS, *edits))[1]
    assert (checks[name]["status"], checks["board-size"]["status"]) == ("fail", "pass")
    assert words in checks[name]["evidence"]


def test_a_grade_waits_only_if_more_than_a_quarter_hangs_on_one_fault(tmp_path):
    school = School(tmp_path).fill({})
    for name, edits in (("obrienpat_1_51", NO_WIN), ("ekbo_2_52", ONLY_A_BOARD)):
        (file,) = written(tmp_path / name, GUESS, *edits).iterdir()
        (tmp_path / "download").mkdir(exist_ok=True)
        file.rename(tmp_path / "download" / f"{name}_game.py")
    school.check()
    assert school.grades()[:2] == ["12", ""]
    (feedback,) = school.out.glob("feedback/*-1.*")
    for text in (feedback.read_text("utf-8"), school.read("report.html")):
        assert "2 points hang on this one fault: win, no-early-win" in text
    school.decide("1", "--pass", "no-early-win")
    school.decide("2", "--fail", "unknown")
    assert school.grades()[:2] == ["13", school.sheet()["2"]["passed"]]
