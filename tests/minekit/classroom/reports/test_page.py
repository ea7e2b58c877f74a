"""report.html in a browser, and the drawing that the review page shares with it."""

import base64
import io
import re
from itertools import pairwise
from unicodedata import normalize

import pytest
from pypdf import PdfReader
from selenium.webdriver import Keys

from tests.minekit.classroom.browser import FONTS, reviewing
from tests.minekit.classroom.crowd import NO_PROGRAM, ODD_NAME, crowd

LAST_CELL = "#class tbody tr:nth-child(33) td:last-child a"


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    return crowd(tmp_path_factory.mktemp("crowd"), 70)


@pytest.fixture(params=FONTS)
def report(request, marks, tab):
    tab.open((marks / "report.html").as_uri(), request.param)
    return tab


def test_a_cell_opens_its_evidence_and_nothing_moves_or_is_covered(report):
    cell = report.find(LAST_CELL)
    report.run("arguments[0].scrollIntoView({block: 'center'})", cell)
    place = report.box(cell)
    cell.click()
    (section,) = report.shown("section")
    assert "end-of-input: advice" in section.text
    assert (report.box(cell), report.is_on_top(cell)) == (place, True)
    assert cell.value_of_css_property("outline-style") == "solid"
    report.run("document.querySelector('aside').scrollTop = 9999")
    (name,) = report.shown("article h2")
    assert ("Student 32" in name.text, report.is_on_top(name)) == (True, True)
    report.shown(".close")[0].click()
    assert (report.shown("article"), report.box(cell)) == ([], place)


def test_the_table_is_one_tab_stop_with_arrows_enter_and_escape(report):
    report.press(Keys.TAB * 3 + Keys.PAGE_DOWN * 4 + Keys.UP * 22)
    focused = report.driver.switch_to.active_element
    assert ("Student 18" in focused.text, report.is_on_top(focused)) == (True, True)
    report.press(Keys.ENTER)
    assert "Student 18" in report.shown("article h2")[0].text
    report.press(Keys.ESCAPE + Keys.RIGHT * 6)
    assert report.shown("article") == []
    report.press(Keys.ENTER + Keys.TAB)
    assert "digits: fail" in report.shown("section")[0].text
    assert report.run("return document.activeElement.closest('table')") is None


def expect_two_whole_boards(tab, within):
    first, second = (tab.box(board) for board in tab.shown(".board")[:2])
    assert first["right"] <= second["left"] or first["bottom"] <= second["top"]
    assert max(first["right"], second["right"]) <= tab.box(tab.find(within))["right"]
    assert tab.run(
        "return arguments[0].every(b => b.scrollWidth <= b.clientWidth)", tab.shown(".board")
    )
    assert tab.shown(".board mark")


def test_boards_of_thirty_columns_stay_apart(report):
    report.click(LAST_CELL)
    expect_two_whole_boards(report, "aside")


@pytest.mark.parametrize("font", FONTS)
def test_the_review_page_draws_them_alike_and_pages_a_large_class(marks, tab, font):
    with reviewing(marks) as review:
        tab.open(review.address + "everyone", font)
        assert (len(tab.shown("#class tbody tr")), tab.shown("#injected")) == (40, [])
        tab.click(".pages a")
        tab.wait_for("#class", "Student 69")
        tab.press(Keys.TAB * 7 + Keys.END + Keys.PAGE_DOWN * 3 + Keys.UP * 27)
        assert tab.is_on_top(tab.driver.switch_to.active_element)
        tab.press(Keys.ENTER)
        tab.wait_for("h1", "Student 42")
        tab.until(lambda: tab.is_on_top(tab.find("#item-end-of-input h3")))
        assert tab.is_on_top(tab.find("h1"))
        tab.open(review.address + "student?key=3", font)
        expect_two_whole_boards(tab, "#verdicts")
        assert tab.run("return document.documentElement.scrollWidth") <= 1280


def test_who_needs_the_teacher_comes_first_with_links(report):
    report.find("summary").click()
    link = report.find(".waiting a")
    assert report.is_on_top(link)
    link.click()
    assert report.text("article.open").count(NO_PROGRAM) == 1


def test_advice_names_and_common_faults_read_as_they_should(marks, tab):
    tab.open((marks / "report.html").as_uri())
    row = "#class tbody tr:nth-child(4)"
    assert (len(tab.shown(f"{row} .fail")), len(tab.shown(f"{row} .advice"))) == (1, 1)
    assert (ODD_NAME in tab.text("#class"), tab.run("return window.injected")) == (True, None)
    assert "42 of 70 fail, 14 unknown" in tab.text(".totals tr")
    assert "42 alike: a digit is too low" in tab.text(".totals tr")


def pages_of(tab):
    paper = PdfReader(io.BytesIO(base64.b64decode(tab.driver.print_page())))
    return [" ".join(normalize("NFKC", page.extract_text()).split()) for page in paper.pages]


def students_on(page):
    return set(re.findall(r"\((\d)\)", page))


def test_on_paper_each_page_has_its_students_name_and_no_sheet_has_two(tmp_path, any_tab):
    any_tab.open((crowd(tmp_path, 4) / "report.html").as_uri())
    pages = pages_of(any_tab)
    own = pages[next(n for n, page in enumerate(pages) if "(0): 20.5 of 20.5" in page) - 1 :]
    assert own[0] == ""  # the back of the class's table, perhaps
    assert all("of 20.5" in page for page in own if page)
    assert all(len(students_on(front + back)) <= 1 for front, back in pairwise(own))
    assert "".join(own).count(NO_PROGRAM) == 1


def test_one_student_can_be_printed_alone(tmp_path, tab):
    tab.open((crowd(tmp_path, 4) / "report.html").as_uri())
    tab.run("window.print = () => {}")
    tab.click("#class tbody tr:nth-child(4) th a")
    tab.click(".open .print")
    assert {frozenset(students_on(page)) for page in pages_of(tab)} == {frozenset("3")}


def test_its_counts_are_those_of_the_spreadsheet(school, tab):
    tab.open((school.out / "report.html").as_uri())
    scores = [row["score"] for row in school.sheet().values()]
    counts = f"{len(scores)} ({sum(map(bool, scores))} with a score, {scores.count('')} still"
    assert counts in tab.text("main p")
