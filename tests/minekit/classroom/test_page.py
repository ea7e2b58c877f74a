"""report.html, in a browser."""

import os
import shutil

import pytest

from tests.minekit.classroom.downloads import FAULTY, SOUND, zipped
from tests.programs import minekit


@pytest.fixture
def marked(tmp_path):
    names = {"=Łu & <b>": SOUND, "Bo": FAULTY}
    files = {
        f"{name}_{n}_assignsubmission_file/main.py": text
        for n, (name, text) in enumerate(names.items(), 1)
    }
    (tmp_path / "all.zip").write_bytes(zipped(files))
    assert minekit("check", tmp_path / "all.zip", "--output", tmp_path / "out").code == 1
    return [tmp_path / "out"]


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
    assert shown() == ["s1-mine-count", "s1-digits"]
