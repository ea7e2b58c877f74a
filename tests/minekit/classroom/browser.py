"""Chromium, and `minekit review` as a teacher starts it."""

import html
import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

import pytest

from tests.programs import MINEKIT, ROOT

FONTS = {"wide": "'DejaVu Sans', Verdana", "narrow": "'Liberation Serif', 'Times New Roman'"}


def installed(*names):
    programs = [shutil.which(name) for name in names]
    if not all(programs):
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop(f"needs {' and '.join(names)}")
    return programs


def firefox():
    programs = installed("firefox-esr" if shutil.which("firefox-esr") else "firefox", "geckodriver")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = programs[0]
    options.add_argument("--headless")
    driver = webdriver.Firefox(options, webdriver.FirefoxService(programs[1]))
    driver.set_window_size(1280, 720 + 90)
    return driver


def chromium():
    programs = installed("chromium", "chromedriver")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = programs[0]
    for flag in ("--headless", "--disable-background-networking", "--disable-component-update"):
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    driver = webdriver.Chrome(options, webdriver.ChromeService(programs[1]))
    size = {"width": 1280, "height": 720, "deviceScaleFactor": 1, "mobile": False}
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    return driver


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def open(self, address, font="wide"):
        self.driver.get(address)
        self.run(f'document.body.style.fontFamily = "{FONTS[font]}"')

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, selector, times=1):
        """The press lasts as long as a hand's, in which time the page may be drawn again."""
        from selenium.webdriver import ActionChains

        self.until_loaded()
        find = "const it = document.querySelector(arguments[0]);"
        script = "it.scrollIntoView({block: 'center'}); return it.getClientRects()[0].toJSON()"
        box, actions = self.run(find + script, selector), ActionChains(self.driver, duration=0)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(box["x"] + min(box["width"] / 2, 20), box["y"] + box["height"] / 2)
        for _ in range(times):
            pointer.pointer_down().pause(0.1).pointer_up()
        actions.perform()

    def fill(self, selector, keys):
        self.run("document.querySelector(arguments[0]).focus()", selector)
        self.press(keys)

    def asks_before_it_is_left(self):
        """A driver answers the browser's own question at once, so the page is asked directly."""
        return not self.run("return dispatchEvent(new Event('beforeunload', {cancelable: true}))")

    def value(self, selector):
        return self.run("return document.querySelector(arguments[0])?.value", selector)

    def press(self, keys):
        from selenium.webdriver import ActionChains, Keys

        self.until_loaded()
        ActionChains(self.driver).send_keys(keys.replace("\n", Keys.ENTER)).perform()

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.innerText", selector) or ""

    def shown(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].filter(e => e.offsetHeight)"
        return self.run(script, selector)

    def box(self, element):
        return self.run("return arguments[0].getBoundingClientRect().toJSON()", element)

    def is_on_top(self, element):
        """Whether it is on the screen, with nothing over it."""
        box = self.box(element)
        point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        script = (
            "return arguments[0].contains(document.elementFromPoint(arguments[1], arguments[2]))"
        )
        return self.run(script, element, *point)

    def until(self, condition):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.driver, 60, 0.03).until(lambda _: condition())

    def until_loaded(self):
        """A new page has its text before its styles move things, and before its keys work."""
        self.until(lambda: self.run("return document.readyState") == "complete")

    def wait_for(self, selector, words):
        self.until(lambda: words in self.text(selector))


class Review:
    def __init__(self, process):
        self.process, self.address = process, process.stdout.readline().strip()
        assert self.address, process.stderr.read()
        self.origin = f"http://{urlsplit(self.address).netloc}"

    def ask(self, path, fields=None, **headers):
        """The status, the text and the headers of the answer."""
        address = path if path.startswith("http") else self.address + path
        data = fields and urlencode({"save": uuid4(), **fields}, doseq=True).encode()
        headers = {"Origin": self.origin} | headers
        request = Request(address, data, {name: text for name, text in headers.items() if text})
        try:
            answer = build_opener(ProxyHandler({})).open(request)
        except HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.status, answer.read().decode(), answer.headers

    def mend(self, key, name, edit):
        """Edit the text that the page's editor has for this file, and give the status."""
        page = self.ask(f"student?key={key}")[1]
        text = html.unescape(re.search(rf'(?s)<textarea id="text-{name}".*?>\n(.*?)</te', page)[1])
        fields = {"copy": re.search(r'data-copy="(\w+)"', page)[1], "field": name, "seen": text}
        return self.ask(f"mend?key={key}", fields | {"text": edit(text)})[0]


@contextmanager
def reviewing(folder):
    command = [*MINEKIT, "review", str(folder), "--no-browser"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, stdout=pipe, stderr=pipe, text=True) as process:
        try:
            yield Review(process)
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()


def hosts_of(review):
    children = Path(f"/proc/{review.process.pid}/task").glob("*/children")
    pids = [pid for file in children for pid in file.read_text().split()]
    return pids[1:]  # the first only clears away after a kill
