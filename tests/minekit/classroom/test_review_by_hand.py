"""The review page, with presses that last as a hand's do, in Chromium and in Firefox."""

import base64
import io
import sys
import time
from argparse import Namespace

import pytest
from pypdf import PdfWriter
from selenium.webdriver import Keys

from minekit.cli.browser import announce
from tests.minekit.classroom.browser import reviewing
from tests.minekit.classroom.downloads import SOUND
from tests.minekit.classroom.school import School
from tests.minekit.classroom.test_review import hosts_of

BO, CY = "student?key=2", "student?key=3"
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="


@pytest.fixture
def tab(any_tab):
    return any_tab


def comment_of(school):
    return school.sheet()["2"]["comment"]


def test_a_field_and_the_click_that_leaves_it_are_both_saved(school, review, tab):
    tab.open(review.address + BO)
    tab.fill("#points-mine-count", "0.5")
    tab.click("#pass-digits")
    tab.wait_for("#score", "13.5 of 14")
    assert "0.5 points for mine-count" in tab.text(".history")
    assert tab.shown("#item-digits")


def test_going_back_saves(school, review, tab):
    tab.open(review.address)
    tab.open(review.address + BO)
    tab.fill("#points-digits", "0.5")
    tab.driver.back()
    tab.until(lambda: "0.5 points for digits" in school.decide("2", "--history"))


@pytest.mark.parametrize(("choice", "kept"), [("mine", "Half"), ("saved", "Newer")])
def test_of_two_comments_the_teacher_sees_both_and_chooses(school, review, tab, choice, kept):
    tab.open(review.address + BO)
    tab.fill("#comment", "Half")
    school.decide("2", "--comment", "Newer")
    for _ in range(2):  # leaving the field a second time is no choice either
        tab.fill("#comment", Keys.ESCAPE)
        tab.wait_for(".problem", "Newer")
    tab.driver.refresh()
    tab.wait_for(".problem", "Newer")
    assert (tab.value("#comment"), comment_of(school)) == ("Half", "Newer")
    tab.click(f".problem [value={choice}]")
    tab.until(lambda: not tab.shown(".problem") and tab.value("#comment") == kept)
    assert comment_of(school) == kept


def test_a_refused_value_stays_with_its_reason_until_it_is_put_right(review, tab):
    tab.open(review.address + BO)
    tab.fill("#points-digits", "7")
    tab.click("#next")
    tab.wait_for("#message", "Put this field right")
    assert ("0 to 1 points" in tab.text(".problem"), tab.text("h1")) == (True, "Ek, Bo (2)")
    tab.press(Keys.END + Keys.BACKSPACE + "1")
    tab.click("#next")
    tab.wait_for("h1", "Ng, Cy")
    tab.click("#fail-all-starts")
    tab.wait_for("#left", "1")
    for key, name in (("j", "Ng, Di"), ("k", "Ng, Cy"), ("k", "Ek, Bo")):
        tab.until(lambda: tab.run("return document.readyState") == "complete")
        tab.press(key)
        tab.wait_for("h1", name)
    assert "13 of 14" in tab.text("#score")


def test_undo_takes_back_only_the_last_change_of_a_comment(school, review, tab):
    school.decide("2", "--comment", "Good.")
    tab.open(review.address + BO)
    tab.fill("#comment", Keys.END + " But slow." + Keys.ESCAPE + "u")
    tab.until(lambda: "takes back" in tab.text("#verdicts"))
    assert (comment_of(school), tab.value("#comment")) == ("Good.", "Good.")


def test_fail_all_leaves_what_was_decided(school, review, tab):
    school.decide("3", "--pass", "win")
    tab.open(review.address + CY)
    tab.click("#fail-all-starts")
    tab.wait_for("#score", "the gradebook gets 1")
    assert "(3 grades)" in tab.text("#gradebook")
    assert review.ask("report?name=gradebook.csv")[1].count("\n") == school.read(
        "gradebook.csv"
    ).count("\n")


def test_a_games_keys_decide_nothing_and_each_new_game_has_another_seed(school, review, tab):
    school.decide("2", "--adjust=1")
    tab.open(review.address + BO)
    seeds = set()
    for _ in range(2):
        tab.click("#play")
        tab.wait_for("#about", "seed")
        seeds.add(tab.text("#about"))
    tab.click("h1")
    tab.press("ujk")
    assert (tab.value("#line"), school.grades()[1], len(seeds)) == ("ujk", "13", 2)


def test_the_mines_are_hidden_in_the_next_round(review, tab):
    tab.open(review.address + BO)
    tab.click("#seed-digits")
    tab.until(lambda: tab.text("#mines pre"))
    row, line = next(
        each for each in enumerate(tab.text("#mines pre").split(), 1) if "*" in each[1]
    )
    tab.press(f"n\n{row}\n{line.index('*') + 1}\nn\n")
    tab.wait_for("#screen", "You lost")
    assert tab.text("#mines pre")
    tab.press("y\n")
    tab.until(lambda: not tab.text("#mines"))


@pytest.mark.skipif(sys.platform != "linux", reason="it looks into /proc")
@pytest.mark.slow
def test_a_program_that_loops_is_shown_running_and_can_be_stopped(tmp_path, tab):
    school = School(tmp_path).fill({"a_2_5_game.py": "while True: pass"})
    school.check("--only", "starts", "--timeout", 1)
    school.check("--only", "end-of-input", "--timeout", 1)
    with reviewing(school.out) as review:
        tab.open(review.address + BO)
        tab.click("#play")
        tab.until(lambda: tab.shown("#running"))
        tab.click("#stop")
        tab.until(lambda: not hosts_of(review))
        assert (tab.shown("#game"), tab.text("#message")) == ([], "")


def test_a_student_is_found_and_a_check_is_decided_for_the_class(school, review, tab):
    tab.open(review.address)
    tab.press("/bo\n")
    tab.wait_for("h1", "1 found")
    assert "Ek, Bo" in tab.text("#class")
    tab.open(review.address + "check?id=digits")
    tab.click("#pass-class")
    tab.wait_for("main", "pass for digits, for 3 students")
    assert school.grades()[1] == "13"
    tab.click("#take-back")
    tab.until(lambda: not tab.shown("#take-back"))
    assert school.grades()[1] == "12"


def test_a_line_is_a_link_a_picture_is_shown_and_a_copy_is_mended(tmp_path, tab):
    writer, pdf = PdfWriter(), io.BytesIO()
    writer.add_blank_page(99, 99)
    writer.write(pdf)
    work = {"a_2_5_game.py": f"{SOUND}\n\nif", "a_2_6_plan.png": base64.b64decode(PIXEL)}
    school = School(tmp_path).fill(work | {"a_2_7_plan.pdf": pdf.getvalue()})
    school.check()
    with reviewing(school.out) as review:
        tab.open(review.address + BO)
        tab.click("[data-pane=file-2]")
        tab.until(lambda: tab.run("return document.querySelector('img').naturalWidth") == 1)
        tab.click("[data-pane=file-1]")
        tab.until(
            lambda: tab.run("return document.querySelector('iframe').src").startswith("blob:")
        )
        tab.click("a.place")
        assert tab.is_on_top(tab.find(".pointed"))
        assert tab.text(".pointed").strip().endswith("if")
        tab.click("#mend")
        tab.press(Keys.BACKSPACE * 2)
        tab.click(".mending button")
        tab.wait_for("#score", "14 of 14")
    assert "- if" in school.read("feedback/a-2.txt")


def test_a_message_names_the_pages_own_control(tmp_path):
    school = School(tmp_path).fill({"a_2_5_game.py": SOUND}, 'Student,ID,Mines (8)\n"Ek, Bo",2,3\n')
    school.check()
    with reviewing(school.out) as review:
        page = review.ask(BO)[1]
    assert ("\u201cReplace the mark that it has\u201d replaces" in page, "--overwrite" in page) == (
        True,
        False,
    )


def test_the_secret_is_not_on_the_browsers_command_line(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    options = Namespace(no_browser=False, folder=tmp_path)
    announce("http://127.0.0.1:1/secret-word/", options)
    while not opened:
        time.sleep(0.01)
    (door,) = tmp_path.iterdir()
    assert (opened, "secret-word" in door.read_text()) == ([door.resolve().as_uri()], True)
    assert sys.platform == "win32" or door.stat().st_mode & 0o077 == 0
