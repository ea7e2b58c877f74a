"""What --output writes: the sheet, the feedback, the page and the gradebook."""

import csv
import os
import shutil

import pytest

from minekit.classroom.reports.gradebook import Gradebook
from minekit.classroom.verdicts import Marks, Student, Verdict
from minekit.messages import UsageError
from tests.minekit.classroom.downloads import FAULTY, SOUND, zipped
from tests.programs import assert_refused, minekit

CANVAS = """Student,ID,Section,Quiz (5),Minesweeper (77),Final Score
    Points Possible,,,5.00,30.00,(read only)
"Ábel, Ann",1,A,4,{},80
"Bo, ""B.""\",2,A,,{},0
Cy,3,A,,EX,0
Di,4,A,,,0
Ed,5,A,,,0
"""
MOODLE = """Kennung;Vollständiger Name;Bewertung;Bestwertung;Zuletzt geändert
Teilnehmer/in 1;Ann Ábel;{};100,00;-
Teilnehmer/in 2;Not Bo;;100,00;-
"""


def student(name, number, *statuses):
    verdicts = [Verdict(f"c{n}", status, "why") for n, status in enumerate(statuses)]
    return Marks(name, verdicts, student=Student(name, str(number), False))


EVERYONE = [
    student("Abel Ann", 1, "pass", "pass", "fail", "absent"),
    student("Bo", 2, "pass"),
    student("Cy", 3, "pass"),
    student("Di", 4, "pass", "unknown"),
    student("Flo", 6, "pass"),
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_only_the_marks_change_in_a_canvas_gradebook(tmp_path, encoding, end):
    def saved(*marks):
        return CANVAS.format(*marks).replace("\n", end).encode(encoding)

    (tmp_path / "g.csv").write_bytes(saved("", "12"))
    book = Gradebook(str(tmp_path / "g.csv"), "minesweeper")
    data, left = book.filled(EVERYONE, overwrite=False)
    assert data == saved("20", "12")
    causes = [
        "Bo: they have the mark",
        "Cy: they are excused",
        "Di: c1 is unknown",
        "Flo: there is no row",
        "Ed: nothing",
    ]
    assert [line[: len(cause)] for line, cause in zip(left, causes, strict=True)] == causes
    assert book.filled(EVERYONE, overwrite=True)[0] == saved("20", "30")


@pytest.mark.parametrize(("most", "mark"), [("3E+01", "20"), ("", "2"), ("n/a", "")])
def test_a_maximum_is_read_or_the_mark_is_withheld(tmp_path, most, mark):
    text = CANVAS.replace("30.00", most).replace(",1,A", ",1.0,A")
    (tmp_path / "g.csv").write_bytes(text.format("", "").encode())
    data, left = Gradebook(str(tmp_path / "g.csv"), "minesweeper").filled(EVERYONE[:1], False)
    assert (data.decode(), "maximum" in left[0]) == (text.format(mark, ""), not mark)


def test_a_translated_moodle_worksheet_needs_no_column_but_needs_the_name(tmp_path):
    (tmp_path / "g.csv").write_bytes(MOODLE.format("").encode())
    data, left = Gradebook(str(tmp_path / "g.csv"), None).filled(EVERYONE[:2], overwrite=False)
    assert (data.decode(), left) == (MOODLE.format("66,67"), ["Bo: there is no row for them"])


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        (CANVAS, None, "give --column"),
        (CANVAS, "ID", "Quiz"),
        ("a,b\nc,d", None, "neither"),
        ("", None, "not a gradebook"),
    ],
)
def test_an_unclear_gradebook_is_refused(tmp_path, text, column, cause):
    (tmp_path / "g.csv").write_bytes(text.encode())
    with pytest.raises(UsageError, match=cause):
        Gradebook(str(tmp_path / "g.csv"), column)


@pytest.fixture
def marked(tmp_path):
    names = {"=Łu & <b>": SOUND, "Bo": FAULTY}
    files = {
        f"{name}_{n}_assignsubmission_file/main.py": text
        for n, (name, text) in enumerate(names.items(), 1)
    }
    (tmp_path / "all.zip").write_bytes(zipped(files))
    (tmp_path / "g.csv").write_text(
        "Identifier,Full name,Grade,Maximum Grade\nParticipant 2,Bo,,10.00\n"
    )
    arguments = [
        "check",
        tmp_path / "all.zip",
        "--only",
        "starts,digits",
        "--output",
        tmp_path / "out",
    ]
    assert minekit(*arguments, "--gradebook", tmp_path / "g.csv").code == 1
    return tmp_path / "out", arguments


def test_the_folder_has_every_file_and_spares_the_teachers_own(marked):
    out, arguments = marked
    rows = list(csv.DictReader((out / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["student"], row["score"]) for row in rows] == [("'=Łu & <b>", "2"), ("Bo", "1")]
    assert (out / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert (out / "gradebook.csv").read_text().endswith("Participant 2,Bo,5,10.00\n")
    assert sorted(os.listdir(out / "feedback")) == ["Bo-2.txt", "Łu-b-1.txt"]
    assert "minekit replay . --seed" in (out / "feedback" / "Bo-2.txt").read_text("utf-8")
    assert minekit(*arguments).code == 1
    (out / "feedback" / "Bo-2.txt").write_text("Well tried.")
    assert_refused(minekit(*arguments), "Bo-2.txt", "--overwrite")


@pytest.fixture
def browser():
    programs = shutil.which("chromium"), shutil.which("chromedriver")
    if not all(programs):
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(
            "needs Chromium and its driver"
        )
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = programs[0]
    as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    for flag in [
        "--headless",
        "--disable-background-networking",
        "--disable-component-update",
        *as_root,
    ]:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(programs[1])) as driver:
        yield driver


def test_the_page_shows_evidence_by_click_by_keyboard_and_in_print(marked, browser):
    def shown():
        return [
            s.get_attribute("id")
            for s in browser.find_elements("css selector", "section")
            if s.is_displayed()
        ]

    browser.get((marked[0] / "report.html").as_uri())
    text = browser.find_element("tag name", "main").text
    assert ("=Łu & <b> (1)" in text, "1 of 2 fail" in text, shown()) == (True, True, [])
    browser.find_element("id", "from-1-digits").click()
    assert (shown(), bool(browser.find_elements("css selector", ":target mark"))) == (
        ["s1-digits"],
        True,
    )
    browser.switch_to.active_element.send_keys("\t")
    browser.switch_to.active_element.send_keys("\n")
    assert (shown(), browser.switch_to.active_element.get_attribute("id")) == ([], "from-1-digits")
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    assert shown() == ["s1-digits"]
