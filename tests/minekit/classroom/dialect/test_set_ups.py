"""Nobody is blamed for our set-up or theirs, and nothing of a run stays behind."""

import json
import os
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from unicodedata import normalize

import pytest

from minekit.classroom.running.sandbox import find_sandbox
from tests.minekit.classroom.checking import PLAIN, check, having
from tests.minekit.classroom.downloads import SOUND
from tests.programs import MINEKIT, ROOT, minekit

JAVA = ROOT / "tests" / "data" / "ten-slips"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc or bubblewrap")


def starts(*arguments):
    return check(*arguments, "--only", "starts")[1]["starts"]


def python(folder, first_lines):
    (folder / "game.py").write_text(f"{first_lines}\n{SOUND}", "utf-8")
    return folder / "game.py"


@pytest.mark.sweep
@pytest.mark.parametrize(
    "line",
    [
        "type Square = tuple[int, int]",
        "def first[T](items): pass",
        'print(f"{dict(a=1)["a"]}")',
        "from itertools import batched",
        'greeting = t"hello"',
    ],
)
def test_newer_python_is_no_fault(line, tmp_path):
    found = starts(python(tmp_path, line))
    assert found["status"] == "pass" or "may need Python 3.1" in found["evidence"]
    assert found["status"] != "fail"


@pytest.mark.slow
def test_a_plain_syntax_error_is_still_one(tmp_path):
    found = starts(python(tmp_path, "if True print(1)"))
    assert (found["status"], "game.py:1" in found["evidence"]) == ("fail", True)


@pytest.mark.sweep
@pytest.mark.parametrize(("encoding", "word"), [("shift_jis", "\u8868"), ("gbk", "\u8aa0")])
@pytest.mark.parametrize("member", ['String title = "{}";', "char sign = '{}';"])
def test_java_in_an_eastern_encoding_is_unknown_with_the_way_forward(
    jdk, encoding, word, member, tmp_path
):
    shutil.copytree(JAVA, tmp_path, dirs_exist_ok=True)
    source = (JAVA / "Mine.java").read_text().replace("{", "{\n" + member.format(word), 1)
    (tmp_path / "Mine.java").write_bytes(source.encode(encoding))
    found = starts(tmp_path)
    assert (found["status"], "UTF-8" in found["evidence"]) == ("unknown", True)


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_a_file_name_with_an_accent_from_macos_passes(jdk, locale, tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", locale)
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        for file in JAVA.glob("*.java"):
            name = normalize("NFD", file.name.replace("Boardgame", "D\u00e9mineur"))
            archive.writestr(name, file.read_text().replace("Boardgame", "D\u00e9mineur"))
    assert starts(tmp_path / "work.zip")["status"] == "pass"


@on_linux
def test_a_lock_of_multiprocessing_works_in_the_sandbox(tmp_path):
    assert (
        starts(python(tmp_path, "import multiprocessing\nmultiprocessing.Lock()"))["status"]
        == "pass"
    )


@pytest.mark.slow
def test_what_a_deadline_cuts_short_is_not_yet_marked(tmp_path):
    slow = "import builtins\nreal = input\ndef input(text=''):\n    sum(range(10**6))\n    return real(text)"
    out = minekit("check", python(tmp_path, slow), "--deadline", 2, "--format", "gradescope").out
    tests = json.loads(out)["tests"]
    assert any(test["name"].endswith("not yet marked") for test in tests)
    assert not any(test.get("status") == "failed" for test in tests)


@on_linux
@pytest.mark.slow
def test_a_wrapper_for_java_shows_nothing_of_the_home(jdk, tmp_path, monkeypatch):
    home, work = tmp_path / "home", shutil.copytree(JAVA, tmp_path / "work")
    (home / "bin").mkdir(parents=True)
    (home / "secret").write_text("x")
    for name in ("java", "javac"):
        (home / "bin" / name).write_text(f'#!/bin/sh\nexec {shutil.which(name)} "$@"\n')
        (home / "bin" / name).chmod(0o755)
    main = (work / "Minesweeper.java").read_text()
    look = f'args) {{ if (new java.io.File("{home}/secret").exists()) System.exit(0);'
    (work / "Minesweeper.java").write_text(main.replace("args) {", look))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", f"{home / 'bin'}:{os.environ['PATH']}")
    assert "secret" in (work / "Minesweeper.java").read_text()
    assert starts(work)["status"] == "pass"


def in_place_of_bubblewrap(folder, monkeypatch, script):
    (folder / "bwrap").write_text(f'#!/bin/sh\n{script}\nexec {shutil.which("bwrap")} "$@"\n')
    (folder / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")


@on_linux
def test_apparmors_refusal_names_its_remedy(tmp_path, monkeypatch):
    refusal = "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1"
    in_place_of_bubblewrap(tmp_path, monkeypatch, refusal)
    assert "AppArmor" in find_sandbox(tmp_path).lack


FILL = "import tempfile\nfile = {}\nfor _ in range(300): file.write(bytes(10**6))\nwhile True: pass"


@on_linux
@pytest.mark.slow
def test_an_old_bubblewrap_has_a_tmp_that_can_be_written_but_not_filled(tmp_path, monkeypatch):
    in_place_of_bubblewrap(tmp_path, monkeypatch, 'case "$*" in *--size*) exit 1;; esac')
    assert starts(python(tmp_path, "open('/tmp/scores', 'w')"))["status"] == "pass"
    filling = python(tmp_path, FILL.format("open('/tmp/big', 'wb')"))
    assert "fills the disk" in starts(filling)["evidence"]


@on_linux
@pytest.mark.slow
def test_a_file_with_no_name_counts_against_the_limit(tmp_path):
    filling = python(tmp_path, FILL.format("tempfile.TemporaryFile()"))
    assert "fills the disk" in starts(filling)["evidence"]


@on_linux
@pytest.mark.slow
def test_deep_folders_give_no_traceback_and_are_cleared_away(tmp_path, monkeypatch):
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    deep = "import os\nfor _ in range(1200): os.mkdir('d'); os.chdir('d')"
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        archive.writestr("game.py", SOUND)
        archive.writestr("d/" * 1200 + "notes.txt", "")
    for path in (python(tmp_path, deep), tmp_path / "work.zip"):
        result = minekit("check", path, "--only", "starts")
        assert ("Traceback" in result.err, "Recursion" in result.out) == (False, False), result
    assert "folders deep" in result.out
    assert list((tmp_path / "scratch").iterdir()) == []


def running_in(folder):
    found = []
    for file in Path("/proc").glob("[0-9]*/environ"):
        try:
            found += [file] * (f"MINEKIT_SCRATCH={folder}".encode() in file.read_bytes())
        except OSError:
            continue
    return found


def soon(condition):
    for _ in range(600):
        if condition():
            return True
        time.sleep(0.05)
    return False


@on_linux
@pytest.mark.slow
@pytest.mark.parametrize("more", [[], ["--no-sandbox", PLAIN]])
def test_a_marker_that_is_killed_leaves_no_program_and_no_folder(more, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    command = [*MINEKIT, "check", *map(str, more), python(tmp_path, "while True: pass")]
    variables = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(command, cwd=ROOT, env=variables, stdout=subprocess.DEVNULL) as marker:
        assert soon(lambda: running_in(scratch))
        marker.kill()
    assert soon(lambda: not running_in(scratch) and not list(scratch.iterdir()))


def test_a_forgotten_import_is_a_crash_and_no_second_program(tmp_path):
    shutil.copytree(
        ROOT / "tests/data/beginners/guess-python-classes", tmp_path, dirs_exist_ok=True
    )
    main = tmp_path / "minesweeper.py"
    main.write_text(main.read_text().replace("from boardgame import Boardgame", ""))
    checks = check(tmp_path)[1]
    assert (having("fail", checks), "NameError" in checks["starts"]["evidence"]) == (
        {"starts"},
        True,
    )
