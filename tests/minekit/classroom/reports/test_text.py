"""Unruly programs in a class, and the formats of a report."""

import csv
import json
import shutil
import sys

import pytest

from tests.minekit.classroom.checking import (
    PLAIN,
    SUBMISSIONS,
    check,
    submissions,
)
from tests.programs import MINEKIT, ROOT, assert_refused, minekit, run

UNRULY = {
    "hangs": "while True: pass",
    "floods": "while True: print('x' * 999)",
    "crashes": "raise ValueError('\\x1b]0;title\\x07\\x9b<b>')",
    "=cmd()": "def (",
    "needs a library": "import no_such_library",
    "speaks another language": "input('Bitte eine Zahl: ')",
}


@pytest.fixture
def unruly(tmp_path):
    for name, code in UNRULY.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "main.py").write_text(code)
    return [tmp_path / name for name in UNRULY]


@pytest.mark.slow
def test_unruly_programs_never_stop_the_class(unruly):
    result = minekit("check", *unruly, PLAIN, "--timeout", 3, "--format", "csv")
    rows = list(csv.DictReader(result.out.splitlines()))
    assert [row["starts"] for row in rows] == ["fail"] * 4 + ["unknown"] * 2 + ["pass"]
    assert (result.code, rows[-1]["passed"], "[7/7]" in result.err) == (1, "14", True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids such a name")
def test_names_and_output_stay_text(unruly, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    unruly[2].rename(tmp_path / "\x1b[2J")
    for form in ("table", "csv", "json"):
        result = run([*MINEKIT, "check", "\x1b[2J", "=cmd()", "--format", form], cwd=tmp_path)
        assert (result.out + result.err).replace("\n", "").isprintable()
        assert form != "csv" or "\n'=cmd()," in result.out


@pytest.mark.slow
def test_gradescope_gets_a_score_for_each_test_and_no_html():
    results = json.loads(
        minekit(
            "check", SUBMISSIONS / "overlapping-mines", "--format", "gradescope", "--seed", 1
        ).out
    )
    tests = results["tests"]
    assert (sum(t["score"] for t in tests), sum(t["max_score"] for t in tests)) == (12, 14)
    assert {t["status"] for t in tests} == {"passed", "failed"}
    assert {part["output_format"] for part in [results, *tests]} == {"text"}


def test_a_folder_of_submissions_is_not_marked_as_one(jdk):
    assert "several submissions" in check(SUBMISSIONS)[1]["starts"]["evidence"]


def test_a_wildcard_that_no_shell_expanded_is_expanded():
    names = [found["name"] for found in submissions(SUBMISSIONS / "*-mines", "--only", "starts")[1]]
    assert names == [str(SUBMISSIONS / "overlapping-mines")]


def test_a_wrong_call_is_refused(monkeypatch):
    assert_refused(minekit("check"), "name a program")
    assert_refused(minekit("check", "nowhere"), "nowhere")
    assert_refused(minekit("check", "--command", "no-such-program"), "no-such-program")
    assert_refused(
        minekit("check", PLAIN, "minesweeper.py", "--format", "gradescope"), "one submission"
    )
    assert_refused(minekit("check", PLAIN, "--only", "wins"), "wins", "no-early-win")
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", "")
    assert not shutil.which("javac")
    assert_refused(minekit("check", "design/java", "--no-sandbox"), "JDK")
