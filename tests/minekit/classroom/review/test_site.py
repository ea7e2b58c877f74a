"""`minekit review`: by mouse and keyboard, and what it refuses."""

import json
import sys

import pytest
from selenium.webdriver import Keys

from minekit.classroom.dialect.telling import form_of
from tests.faults import edited
from tests.minekit.classroom.browser import hosts_of, reviewing
from tests.minekit.classroom.downloads import SOUND
from tests.minekit.classroom.samples import GAME, SECRET
from tests.minekit.classroom.school import School
from tests.programs import BARE_MINEKIT, assert_refused, minekit, run


def field(name, text):
    return {"field": name, "text": text, "seen": ""}


def history(school, student):
    return school.decide(student, "--history")


def test_a_class_is_finished_by_keyboard(school, tab):
    with reviewing(school.out) as review:
        tab.open(review.address)
        assert "2 of 4 still need you" in tab.text("h1")
        assert "nothing was handed in" in tab.text("main")
        tab.press("j")
        tab.wait_for("h1", "Ng, Cy")
        while tab.driver.switch_to.active_element.text != "Fail all":
            tab.press(Keys.TAB)
        tab.press(Keys.ENTER)
        tab.wait_for("#left", "1")
        tab.press("u")
        tab.wait_for("#left", "2")
        tab.press(Keys.ENTER)
        tab.wait_for("#left", "1")
        tab.press("j")
        tab.wait_for("h1", "Ng, Di")
        tab.fill("#same-as", "Bo" + Keys.ENTER)
        tab.wait_for("#score", "the gradebook gets 12")
        assert tab.text("#left") == "0"
    assert school.grades() == ["14", "12", "0", "12"]


def test_every_decision_is_saved_at_once_and_outlasts_a_kill(school, review, tab):
    tab.open(review.address + "student?key=2")
    assert tab.shown(".source .k")
    tab.click("#adjust")
    tab.press("-2")
    tab.click("#pass-digits")  # which also leaves the field
    tab.wait_for("#score", "11 of 14")
    tab.fill("#points-mine-count", "0,5" + Keys.ENTER)
    tab.wait_for("#score", "11.5 of 14")
    tab.fill("#comment", "Count <b>again</b>.")
    tab.click("#save")
    tab.until(lambda: "Count <b>again</b>." in history(school, 2))
    tab.open(review.address + "student?key=1")
    tab.find("#again").send_keys("Count")
    assert tab.value("#comment") == ""
    tab.click("#use")
    tab.click("#save")
    tab.until(lambda: "Count" in history(school, 1))
    review.process.kill()
    review.process.wait()
    assert school.grades()[1] == "11.5"
    with reviewing(school.out):
        assert school.grades()[1] == "11.5"
        assert "Count <b>again</b>." in school.read("feedback/obrienpat-1.txt")


def test_a_second_tab_or_a_terminal_loses_nothing(school, review):
    assert review.ask("decide?key=2", {"item": "digits", "was": "", "ruling": "pass"})[0] == 200
    school.decide("2", "--comment", "From the terminal")
    assert review.ask("undo?key=2", {"entry": 1})[0] == 409
    status, said, _ = review.ask("decide?key=2", field("comment", "From a stale tab"))
    assert (status, json.loads(said)["now"]) == (412, "From the terminal")
    assert review.ask("decide?key=2", {"item": "digits", "was": "", "ruling": "fail"})[0] == 409
    for _ in range(2):  # the same save, which arrives twice
        answer = review.ask("decide?key=2", field("adjust", "1") | {"save": "a"})
        assert answer[:2] == (200, "Saved: adjusted by +1.")
    assert (school.grades()[1], school.sheet()["2"]["comment"]) == ("14", "From the terminal")


@pytest.mark.parametrize(
    "fields", [("adjust", "lots"), ("points-win", "9"), ("same-as", "Nobody"), ("nothing", "1")]
)
def test_a_wrong_decision_is_refused_and_changes_nothing(school, review, fields):
    assert review.ask("decide?key=2", field(*fields))[0] == 409
    assert not (school.out / "ledger.jsonl").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="it looks into /proc")
def test_a_failure_is_replayed_and_the_program_ends_with_the_page(school, review, tab):
    result = json.loads(school.read("results/ekbo-2.json"))
    (evidence,) = [each["evidence"] for each in result["verdicts"] if each["id"] == "digits"]
    tab.open(review.address + "student?key=2")
    tab.click("#replay-digits")
    tab.wait_for("#message", "last move")
    assert tab.text("#mines pre").split() == evidence["boards"]["mines"]
    before = tab.text("#screen")
    tab.press(Keys.ENTER)
    tab.until(lambda: tab.text("#screen") != before)
    last_board = tab.text("#screen").removeprefix(before)
    assert all(line.strip() in last_board for line in evidence["printed"][-8:])
    assert hosts_of(review)
    tab.click("#to-class")
    tab.until(lambda: not hosts_of(review))


def test_a_program_is_told_from_what_was_typed_and_marked_again(tmp_path, tab):
    markup = ('print("That is no move.")', 'print("<b id=injected>No.")')
    school = School(tmp_path).fill({"ekbo_2_52_game.py": edited(GAME, SECRET + markup)})
    school.check("--rules", "flag", "--only", "starts")
    with reviewing(school.out) as review:
        tab.open(review.address + "student?key=2")
        tab.press("p")
        tab.wait_for("#screen", "Password")
        lines = {
            "start": "sesame",
            "flag": "post 4/3",
            "open": "post 4/3\npost 1/1\npost 1/1\nshovel 5/3",
        }
        for name, line in lines.items():
            tab.fill("#line", line + Keys.ENTER)
            tab.click(f"#typed-{name}")
            tab.until(lambda name=name: tab.value(f"#told-{name}"))
        assert tab.value("#told-open") == "shovel {row}/{column}"
        tab.press(Keys.ESCAPE)
        tab.press("p")
        tab.fill("#line", "sesame" + Keys.ENTER + "zzz" + Keys.ENTER)
        tab.wait_for("#screen", "<b id=injected>No.")
        tab.click("#mark-again")
        tab.wait_for("#score", "11 of 11; the gradebook gets 11")
        assert (school.check("--rules", "flag")[0], school.grades()[1]) == ([], "11")
        tab.click("#clear")
        tab.until(lambda: tab.value("#told-open") == "")


@pytest.mark.parametrize(
    ("lines", "form"),
    [
        (["dig 4,5"], "dig {row},{column}"),
        (["1", "4", "5"], "1|{row}|{column}"),
        (["f C4"], "f {ROW}{column}"),
        (["{4 5}"], "{{{row} {column}}}"),
    ],
)
def test_a_typed_move_becomes_a_form(lines, form):
    assert form_of(lines) == form


def test_it_answers_only_its_own_address_and_takes_changes_only_from_its_own_pages(school, review):
    assert review.address.startswith("http://127.0.0.1:")
    change = "decide?key=2", field("adjust", "5")
    refused = [
        review.ask(f"{review.origin}/"),
        review.ask(f"{review.origin}/student?key=2"),
        review.ask(f"{review.origin}/%C3%A9/static/review.css"),
        review.ask(review.address[:-2] + "/"),
        review.ask("", Host="school.test"),
        review.ask(*change, Origin="http://school.test"),
        review.ask(*change, Origin=""),
    ]
    assert {status for status, _, _ in refused} == {403}
    assert not (school.out / "ledger.jsonl").exists()
    assert review.ask(*change)[0] == 200


def test_a_students_file_is_text_or_a_download_and_never_a_page(tmp_path):
    tag = "<script id=injected></script>"
    work = {"a_2_5_game.py": f"# {tag}\n{SOUND}", "a_2_6_notes.txt": tag, "a_2_7_design.html": tag}
    school = School(tmp_path).fill(work)
    school.check("--only", "starts")
    with reviewing(school.out) as review:
        page = review.ask("student?key=2")[1]
        assert (tag in page, page.count("&lt;script id=injected&gt;")) == (False, 3)
        _, text, headers = review.ask("file?key=2&name=design.html")
        assert (text, headers["Content-Type"]) == (tag, "application/octet-stream")
        assert headers["Content-Disposition"].startswith("attachment")
        assert review.ask("file?key=2&name=../../results/a-2.json")[0] == 404


def test_without_the_extra_it_says_how_to_install_it(school):
    bare = run([*BARE_MINEKIT, "review", school.out])
    assert_refused(bare, 'pip install ".[review]"')
    assert_refused(minekit("review", school.folder), "check --output")
