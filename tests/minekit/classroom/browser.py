"""Chromium, and `minekit review` as a teacher starts it."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.programs import MINEKIT, ROOT

FONTS = {"wide": "'DejaVu Sans', Verdana", "narrow": "'Liberation Serif', 'Times New Roman'"}


def chromium():
    programs = shutil.which("chromium"), shutil.which("chromedriver")
    if not all(programs):
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("needs Chromium and its driver")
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

    def click(self, selector):
        self.run("arguments[0].scrollIntoView({block: 'center'})", self.find(selector))
        self.find(selector).click()

    def press(self, keys):
        from selenium.webdriver import ActionChains

        ActionChains(self.driver).send_keys(keys).perform()

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.innerText ?? ''", selector)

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

        WebDriverWait(self.driver, 90, 0.03).until(lambda _: condition())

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
        data = None if fields is None else urlencode(fields, doseq=True).encode()
        headers = {"Origin": self.origin} | headers
        request = Request(address, data, {name: text for name, text in headers.items() if text})
        try:
            answer = build_opener(ProxyHandler({})).open(request)
        except HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.status, answer.read().decode(), answer.headers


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
