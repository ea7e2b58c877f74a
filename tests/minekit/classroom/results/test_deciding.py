"""`minekit decide`: the teacher has the last word, and keeps it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.minekit.classroom.downloads import FAULTY, SOUND, zipped
from tests.minekit.classroom.school import EXPORT, School
from tests.programs import assert_refused, minekit


def test_it_lists_who_needs_a_decision_until_nobody_does(school):
    cy, why, *rest = school.decide().splitlines()
    assert (cy, "14 checks are unknown" in why, "library" in why) == ("Ng, Cy (3)", True, True)
    assert rest == ["Ng, Di (4)", "  nothing was handed in", "2 students need a decision."]
    school.decide("cy", "--fail", "unknown", "--pass", "starts,win")
    school.decide("Di Ng", "--fail", "unknown")
    assert (school.decide(), school.grades()) == (
        "Nobody needs a decision.\n",
        ["14", "12", "2", "0"],
    )


def test_every_report_shows_the_decision_beside_what_was_found(school):
    school.decide(
        2,
        "--pass",
        "digits",
        "--points",
        "mine-count=0.5",
        "--adjust=-2",
        "--comment",
        "=<b>Mind\nit",
    )
    row, feedback, page = (
        school.sheet()["2"],
        school.read("feedback/ekbo-2.txt"),
        school.read("report.html"),
    )
    assert (school.grades()[1], row["score"], row["digits"], row["comment"]) == (
        "11.5",
        "11.5",
        "pass",
        "'=<b>Mind it",
    )
    for text in (row["decided"], page):
        assert "the teacher decided pass; the checker found fail" in text
    for text in (row["decided"], feedback, page):
        assert "adjusted the score by -2" in text
    assert "digits" not in feedback.partition("Passed")[0]  # what is overruled keeps no evidence
    assert ("=<b>Mind\nit" in feedback, "<b>Mind" in page) == (True, False)
    school.decide(2, "--clear")
    assert school.grades()[1] == "12"


def test_a_partner_follows_the_others_mark(school):
    school.decide(4, "--same-as", "bo")
    assert school.grades() == ["14", "12", "", "12"]
    school.decide(2, "--adjust", 1)
    assert school.grades() == ["14", "13", "", "13"]
    feedback = school.read("feedback/Ng-Di-4.txt")
    assert [word in feedback for word in ("your partner", "(2)", "adjusted")] == [
        True,
        False,
        False,
    ]
    assert_refused(minekit("decide", school.out, 2, "--same-as", 4), "who has theirs")
    school.decide(4, "--same-as", 3)
    assert school.grades()[3] == ""


@pytest.mark.slow
def test_an_open_item_withholds_the_grade_and_lateness_costs_unless_waived(tmp_path):
    school = School(tmp_path).fill({"ekbo_LATE_2_52_mines.py": FAULTY})
    school.check(*school.assignment('late_penalty = "10%"\n[by_hand]\nstyle = 6'))
    passed = list(school.sheet()["2"].values()).count("pass") - (
        school.sheet()["2"]["end-of-input"] == "pass"
    )
    assert (school.grades()[1], "style is for you to mark" in school.decide()) == ("", True)
    school.decide(2, "--points", "style=4")
    assert (float(school.grades()[1]), school.sheet()["2"]["max_score"]) == (passed + 4 - 2.5, "25")
    school.decide(2, "--pass", "on-time")
    assert float(school.grades()[1]) == passed + 4
    school.check(*school.assignment("[by_hand]\nstyle = 3"))
    assert (school.grades()[1], "less than the 4 points" in school.decide()) == ("", True)


def test_a_mark_that_is_there_is_replaced_or_left_as_the_teacher_says(school):
    school.fill({}, EXPORT.replace(",1,A,", ",1,A,14.00").replace(",2,A,", ",2,A,5")).check()
    assert ("Pat" in school.decide(), "the mark '5' already" in school.decide()) == (False, True)
    school.decide(2, "--leave")
    assert (school.grades()[:2], "Bo" in school.decide()) == (["14", ""], False)
    school.decide(2, "--overwrite")
    assert school.grades()[1] == "12"


@pytest.mark.slow
def test_the_teacher_chooses_between_two_programs(tmp_path):
    both = zipped({"first try/game.py": FAULTY, "final - copy/game.py": SOUND})
    school = School(tmp_path).fill({"obrienpat_1_51_work.zip": both})
    school.check()
    assert "mark the class again" in school.decide(1, "--program", "final - copy")
    assert (school.check()[0], school.grades()[0], school.check()[0]) == (["1"], "14", [])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["zoe", "--clear"], "nobody"),
        (["ng", "--clear"], "3 for Ng, Cy"),
        ([2, "--pass", "wins"], "no-early-win"),
        ([2, "--pass", "win", "--fail", "win"], "two ways"),
        ([2, "--points", "win=2"], "0 to 1"),
        ([2, "--points", "win"], "NAME=N"),
        ([2, "--adjust", "nan"], "adjustment"),
        ([2, "--same-as", 2], "who has theirs"),
        ([2, "--same-as", 4], "nothing either"),
        (["--pass", "win"], "name the student"),
        ([2, "--all", "--pass", "win"], "either"),
        (["--all", "--adjust", 1], "--all takes"),
        ([2, "--undo"], "no decision"),
        (["--undo", 7], "no entry 7"),
    ],
)
def test_a_wrong_decision_is_refused_and_changes_nothing(school, words, cause):
    before = school.files()
    assert_refused(minekit("decide", school.out, *words), cause)
    assert school.files() == before


def test_a_ledger_that_is_damaged_or_edited_is_never_written_over(school):
    school.decide(2, "--adjust=-1")
    school.decide(2, "--adjust=-2")
    text, file = school.read("ledger.jsonl"), school.out / "ledger.jsonl"
    head, _, second = text.splitlines(keepends=True)
    for damaged in (text[:-9], text.replace("-1.0", "-3.0"), head + second):
        file.write_text(damaged)
        assert_refused(minekit("decide", school.out, 1, "--clear"), "ledger.jsonl, line")
        assert_refused(minekit(*school.command()), "ledger.jsonl")
        assert file.read_text() == damaged
    file.write_text(text, "utf-8-sig", newline="\r\n")
    assert "adjusted by -2" in school.decide("--history")


def test_decisions_made_at_once_are_all_kept(school):
    checks = ["starts", "win", "lose", "quit", "hint", "replay"]
    list(ThreadPoolExecutor(6).map(lambda name: school.decide(1, "--fail", name), checks))
    assert school.grades()[0] == "8"


def test_a_comment_that_is_replaced_is_shown_once_more(school):
    school.decide("2", "--comment", "The first")
    assert "The first" in minekit("decide", school.out, "2", "--comment", "The second").err
