"""The review page, with presses that last as a hand's do, in Chromium and in Firefox."""

import base64
import io
import sys
import time
from argparse import Namespace
from zipfile import ZipFile

import pytest
from pypdf import PdfWriter
from selenium.webdriver import Keys

from minekit.cli.browser import announce
from tests.minekit.classroom.browser import hosts_of, reviewing
from tests.minekit.classroom.downloads import SOUND
from tests.minekit.classroom.school import School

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


def test_what_is_unsaved_is_in_view_and_is_never_written_later(school, review, tab):
    tab.open(review.address)
    tab.open(review.address + BO)
    assert not tab.asks_before_it_is_left()
    tab.fill("#points-digits", ".5")
    assert (tab.is_on_top(tab.find("#save")), tab.asks_before_it_is_left()) == (True, True)
    tab.driver.back()
    tab.open(review.address + BO)
    assert (tab.value("#points-digits"), (school.out / "ledger.jsonl").exists()) == ("", False)


def test_a_double_click_is_one_entry_and_undo_names_what_it_takes_back(school, review, tab):
    school.decide("2", "--adjust=1")
    tab.open(review.address + BO)
    tab.click("#pass-digits", times=2)
    tab.wait_for("#undo", "Undo: pass for digits")
    tab.click("#undo", times=2)
    tab.wait_for("#message", "Took back: pass for digits")
    assert len(school.decide("2", "--history").splitlines()) == 3


def test_a_page_that_is_left_open_follows_the_terminal(school, review, tab):
    tab.open(review.address)
    tab.fill("#find", "ga")
    school.decide("--all", "--fail", "unknown")
    tab.wait_for("h1", "Nobody needs a decision")
    assert tab.value("#find") == "ga"


@pytest.mark.parametrize(("choice", "kept"), [("mine", "Half"), ("other", "Newer")])
def test_of_two_comments_the_teacher_sees_both_and_chooses(school, review, tab, choice, kept):
    tab.open(review.address + BO)
    tab.fill("#comment", "Half")
    school.decide("2", "--comment", "Newer")
    tab.click("#pass-digits")
    tab.wait_for("#conflict", "Newer")
    assert tab.is_on_top(tab.find("#mine"))
    assert (tab.value("#comment"), comment_of(school), school.grades()[1]) == (
        "Half",
        "Newer",
        "12",
    )
    tab.click(f"#{choice}")
    tab.until(lambda: tab.text("#message") and tab.value("#comment") == kept)
    assert comment_of(school) == kept


def test_a_refused_value_stays_with_its_reason_until_it_is_put_right(review, tab):
    tab.open(review.address + BO)
    tab.fill("#points-digits", "7")
    tab.click("#next")
    tab.wait_for("#message", "0 to 1 points")
    assert (tab.value("#points-digits"), tab.text("h1")) == ("7", "Ek, Bo (2)")
    tab.fill("#points-digits", Keys.END + Keys.BACKSPACE + "1")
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
    tab.fill("#comment", Keys.END + " But slow.")
    tab.click("#save")
    tab.wait_for("#undo", "But slow")
    tab.press("u")
    tab.until(lambda: "takes back" in tab.text("#verdicts"))
    assert (comment_of(school), tab.value("#comment")) == ("Good.", "Good.")


def test_fail_all_leaves_what_was_decided(school, review, tab):
    school.decide("3", "--pass", "win")
    tab.open(review.address + CY)
    tab.click("#fail-all-starts")
    tab.wait_for("#score", "the gradebook gets 1")
    tab.click("#pass-all-starts")
    tab.wait_for("#score", "the gradebook gets 14")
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


def test_the_mines_are_hidden_once_the_recorded_game_is_left(review, tab):
    tab.open(review.address + BO)
    tab.click("#replay-digits")
    tab.until(lambda: tab.shown("#mines pre"))
    tab.press(Keys.BACKSPACE + "y\n")
    tab.until(lambda: not tab.shown("#mines pre"))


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
    tab.press("/óbrien\n")
    tab.wait_for("h1", "1 found")
    assert "O'Brien" in tab.text("#class")
    tab.open(review.address + "check?id=digits")
    assert "changes 2 students" in tab.text("#pass-class")
    tab.click("#pass-class")
    tab.wait_for("main", "pass for digits, for 3 students")
    assert school.grades()[1] == "13"
    tab.click("#take-back-1")
    tab.until(lambda: not tab.shown("#take-back-1"))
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
        tab.click("#undo")
        tab.wait_for("#score", "0 of 14")
        assert tab.text(".source").strip().endswith("if")


@pytest.mark.slow
def test_two_files_are_mended_and_a_mend_that_fails_shows_its_own_error(tmp_path, tab):
    main = "import helper\nif\n" + SOUND
    school = School(tmp_path).fill({"a_2_5_game.py": main, "a_2_6_helper.py": "else\nwhile"})
    school.check()
    with reviewing(school.out) as review:
        tab.open(review.address + BO)
        for name, keys in (("game.py", Keys.DOWN + "#"), ("helper.py", "#")):
            pane = tab.run(f"return document.getElementById('text-{name}').closest('.pane').id")
            tab.click(f"[data-pane={pane}]")
            tab.click(f"#{pane} [data-mend]")
            tab.press(keys)
        assert (tab.text(f"#{pane} .editor pre"), tab.asks_before_it_is_left()) == ("1\n2", True)
        tab.click(f"#{pane} .mending button")
        tab.wait_for("#verdicts", "helper.py:2")


def test_a_word_document_is_shown_as_text(tmp_path):
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    words = "<w:p><w:r><w:t>My plan &lt;b id=injected&gt;</w:t></w:r></w:p>"
    document = f'<w:document xmlns:w="{space}"><w:body>{words}</w:body></w:document>'
    with ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", document)
    work = {"a_2_5_game.py": SOUND, "a_2_6_design.docx": data.getvalue(), "a_2_7_log.docx": "?"}
    school = School(tmp_path).fill(work)
    school.check("--only", "starts")
    with reviewing(school.out) as review:
        page = review.ask(BO)[1]
    assert "My plan &lt;b id=injected&gt;" in page
    assert ("cannot be shown here" in page, "not used" in page) == (True, False)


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
