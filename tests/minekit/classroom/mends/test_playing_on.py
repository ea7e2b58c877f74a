"""The line of a mistake is found by an edit, and the marker plays on with the mended copy."""

import json
import shutil

import pytest

from tests.faults import edited
from tests.minekit.classroom.checking import by_id, having, submissions
from tests.minekit.classroom.school import School
from tests.programs import ROOT, minekit

BEGINNERS = ROOT / "tests" / "data" / "beginners"
JAVA = ROOT / "tests" / "data" / "ten-slips" / "Boardgame.java"
PYTHON = BEGINNERS / "guess-python-functions" / "minesweeper.py"
ONE_SHORT = ("c <= col + 1", "c < col + 1")
NEVER_YES = ('s.equalsIgnoreCase("y")', 's == "y"')
NEVER_STARTS = ("input(message).strip().lower()", "input(message).lower")
NO_RESET = ("        found = 0;", "        int found = 0;")
# name: (its program, the edit, the check that it costs, words of the sentence)
MISTAKES = {
    "a loop that stops early": (JAVA, ONE_SHORT, "digits", "stops one step early"),
    "== on strings": (JAVA, NEVER_YES, "starts", "one object"),
    "a local that hides a field": (JAVA, NO_RESET, "replay", "hides the field"),
    "a number cast to a char": (JAVA, ("(char) ('0' + count(row - 1, col - 1))", "(char) count(row - 1, col - 1)"), "digits", "A char is not"),
    "a crash far from its cause": (JAVA, ("r >= 0 && r < SIZE", "r >= 0 && r <= SIZE"), "digits", "one value too many"),
    "a mine that counts twice": (JAVA, ("if (m.getSymbol() != 'B') found++;", "found++;"), "no-early-win", "same thing again"),
    "mines on each other": (JAVA, ("if (board[r][c].isBomb()) i--; else board[r][c].setBomb(true);", "board[r][c].setBomb(true);"), "mine-count", "filled already"),
    "another loop's counter": (JAVA, ("c <= col + 1; c++", "c <= col + 1; r++"), "digits", "one name"),
    "a pair that counts from 1": (JAVA, ("count(row - 1, col - 1)", "count(row, col)"), "digits", "one off"),
    "one mistake for the row and for the column": (JAVA, ("r < SIZE && c >= 0 && c < SIZE", "r <= SIZE && c >= 0 && c <= SIZE"), "digits", "comes again"),
    "chr for str": (PYTHON, ("str(count_neighbours", "chr(count_neighbours"), "digits", "not the digit"),
    "a return that is indented too far": (PYTHON, ("    return touching", "        return touching"), "digits", "wrong place"),
    "or for and": (PYTHON, ("value >= 1 and value", "value >= 1 or value"), "invalid-input", "'and' and 'or'"),
}  # fmt: skip


def written(folder, program, *edits):
    shutil.copytree(program.parent, folder, ignore=shutil.ignore_patterns("*.jsonl"))
    (folder / program.name).write_text(edited(program.read_text(), edits))
    return folder


def place_of(program, edit):
    text = program.read_text()
    return f"{program.name}:{text[: text.index(edit[0])].count(chr(10)) + 1}"


def marks_of(*arguments):
    return submissions(*arguments, "--timeout", 3, mends=True)[1][0]


@pytest.mark.sweep({name: mistake[0] for name, mistake in MISTAKES.items()})
@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_gets_its_line_and_costs_one_check(jdk, name, tmp_path):
    program, edit, check, words = MISTAKES[name]
    folder = written(tmp_path / "work", program, *edit)
    before = {file: file.read_bytes() for file in folder.iterdir()}
    marks = marks_of(folder)
    found = by_id(marks)[check]
    assert found["cause_at"] == place_of(program, edit), found
    assert words in " ".join(found["evidence"].split())
    assert edit[0].strip() not in found["evidence"] or edit[0].strip() in edit[1]
    assert marks["score"] == marks["max_score"] - 1
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


@pytest.mark.slow
def test_one_report_tells_the_mistakes_that_the_first_one_hid(jdk, tmp_path):
    folder = written(tmp_path / "work", JAVA, *NEVER_YES, *ONE_SHORT, *NO_RESET)
    marks = marks_of(folder)
    causes = {name: each["cause_at"] for name, each in by_id(marks).items() if "cause_at" in each}
    edits = {"starts": NEVER_YES, "digits": ONE_SHORT, "replay": NO_RESET}
    assert causes == {name: place_of(JAVA, edit) for name, edit in edits.items()}
    assert f"a copy in which we mended {causes['starts']}" in by_id(marks)["digits"]["evidence"]
    assert by_id(marks_of(folder, "--only", "digits"))["digits"]["cause_at"] == causes["digits"]


@pytest.mark.slow
def test_what_a_pass_rests_on_says_that_it_was_seen_on_the_mended_copy(tmp_path):
    folder = written(tmp_path / "work", PYTHON, *NEVER_STARTS)
    report = minekit("check", folder, "--verbose", "--timeout", 3).out
    assert "digits, pass on our mended copy:" in report
    assert "end-of-input, pass:" in report  # their own program gets that far


@pytest.mark.slow
def test_to_cut_a_feature_out_is_no_mend_and_what_was_seen_is_no_cause(tmp_path):
    """Its zeros open a square that is too far away, and it takes any answer for a no."""
    spread = 'guesses[row, column] == "0":\n                guesses[1, 1] = guesses[8, 8] = "0"'
    opens = "str(count_neighbours(mines, row, column))"
    lax = ('while reply not in ("y", "yes", "n", "no"):\n        print("Please try again")\n        reply = get_input(message)\n    return reply[0]', "return reply")  # fmt: skip
    edits = (opens, f"{opens}\n            if {spread}", *lax)
    checks = by_id(
        marks_of(written(tmp_path / "work", PYTHON, *edits), "--only=digits,invalid-input")
    )
    assert having("fail", checks) == {"digits", "invalid-input"}
    assert [each for each in checks.values() if "cause_at" in each] == []
    assert "This line read that answer" in checks["invalid-input"]["evidence"]


@pytest.fixture
def school(tmp_path):
    """Bo's game never starts, through one mistake."""
    source = edited(PYTHON.read_text(), NEVER_STARTS)
    return School(tmp_path).fill({"ekbo_2_52_game.py": source})


def check(school, *more):
    words = [word for word in school.command("--timeout", 3, *more) if word != "--no-mends"]
    assert minekit(*words).code == 1


def test_the_teacher_confirms_a_mend_that_brings_much_back_and_alone_sees_the_edit(school):
    check(school)
    feedback = school.read("feedback/ekbo-2.txt")
    assert ("Look at game.py:12" in feedback, "lower()" in feedback) == (True, False)
    assert "+        return input(message).lower()" in school.decide("bo")
    assert "input(message).lower()" in school.read("report.html")
    grades = [school.grades()[1]]
    for ruling in ("--pass", "--fail"):
        school.decide("bo", ruling, "mends")
        grades.append(school.grades()[1])
    assert grades == ["", "13", "0"]


@pytest.mark.slow
def test_an_assignment_can_withhold_the_lines_from_students(school):
    options = school.assignment(
        'show_lines = false\nleave_out = ["classes", "grid-of-mines", "display-char"]'
    )
    check(school, *options)
    out = minekit("check", school.out / "submissions/ekbo-2", *options, "--format=gradescope").out
    assert "game.py" not in school.read("feedback/ekbo-2.txt") + out
    assert "game.py:12" in school.read("report.html")
    gradescope = json.loads(out)  # where nobody can confirm the mend, it earns nothing yet
    assert (gradescope["score"] < 3, gradescope["tests"][-1]["name"]) == (True, "NEEDS THE TEACHER")


@pytest.mark.slow
def test_under_a_deadline_everybody_gets_their_verdicts_first(tmp_path):
    """No small edit mends the first, so its search would use up the time of the others."""
    never_won = ("all(mine in guesses for mine in mines)", "None")
    folders = [written(tmp_path / "a", PYTHON, *never_won), written(tmp_path / "b", PYTHON)]
    first, second = submissions(*folders, "--jobs", 1, "--deadline", 25, mends=True)[1]
    assert (by_id(first)["win"]["status"], second["score"]) == ("fail", second["max_score"])


@pytest.mark.slow
def test_a_flood_without_end_gets_its_line(jdk, tmp_path):
    grid, edit = BEGINNERS / "flag-java" / "Grid.java", (" || open[row][col] ||", " ||")
    flood = by_id(marks_of(written(tmp_path / "work", grid, *edit), "--assignment=flag"))["flood"]
    assert "StackOverflowError" in flood["evidence"]
    assert flood["cause_at"] in (place_of(grid, edit), place_of(grid, ["open[row][col] = true"]))
