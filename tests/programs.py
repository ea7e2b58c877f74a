"""Ways to run the project's commands from a test."""

import io
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from minesweeper import Minesweeper

ROOT = Path(__file__).parent.parent
TWIN = ROOT / "design" / "java"
# -S hides installed packages: playing must need none.
GAME = [sys.executable, "-S", str(ROOT / "minesweeper.py")]
MINEKIT = [sys.executable, "-m", "minekit"]
BARE_MINEKIT = [sys.executable, "-S", "-m", "minekit"]


class Result(NamedTuple):
    code: int
    out: str
    err: str


def as_bytes(typed):
    """What the player types: bytes as they are, or a list of answers, one to a line."""
    if isinstance(typed, bytes):
        return typed
    return "".join(f"{answer}\n" for answer in typed).encode()


def run(command, typed=b"", cwd=ROOT, timeout=200):
    done = subprocess.run(
        [str(word) for word in command],
        input=as_bytes(typed),
        capture_output=True,
        cwd=cwd,
        timeout=timeout,
    )
    out, err = (text.decode().replace("\r\n", "\n") for text in (done.stdout, done.stderr))
    return Result(done.returncode, out, err)


def play_in_process(typed, *options):
    return run([*GAME, *options], typed)


def minekit(*arguments, typed=b""):
    return run([*MINEKIT, *arguments], typed)


def play_inline(typed, *options):
    out, err, code = io.StringIO(), io.StringIO(), 0
    stdin = io.TextIOWrapper(io.BytesIO(as_bytes(typed)))
    with patch("sys.stdin", stdin), redirect_stdout(out), redirect_stderr(err):
        try:
            Minesweeper.main([str(option) for option in options])
        except SystemExit as stop:
            code = stop.code
    return Result(code, out.getvalue(), err.getvalue())


def assert_refused(result, *words):
    """A refusal is one line on standard error that names the cause, and exit 2."""
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1), result
    for word in words:
        assert word in result.err


def has_jdk():
    return bool(shutil.which("javac")) and run(["javac", "-version"]).code == 0


def compile_as_java_8(folder, sources):
    release = ["--release", 8] if run(["javac", "--release", 8, "-version"]).code == 0 else []
    compiled = run(["javac", *release, "-Xlint:all,-options", "-d", folder, *sources], cwd=folder)
    assert compiled.code == 0, compiled.err


def compile_twin(folder):
    compile_as_java_8(folder, TWIN.glob("*.java"))
    return ["java", "-cp", folder, "Minesweeper"]


def answer(game, *answers):
    """Run the dialogue on these answers, and return what it printed."""
    typed = io.StringIO("".join(f"{text}\n" for text in answers))
    with patch("sys.stdin", typed), redirect_stdout(io.StringIO()) as printed:
        game.run()
    return printed.getvalue()


INVALID = [
    b"", b" ", b"two", b"ye", b"y n", b"0", b"9", b"-1", b"+1", b"2.0", b"1_0", b"1 1", b"\0",
    "\u00b2".encode(), "\u0663".encode(), b"\xff\xfe", b"y\xc3", b"1" * 900, b"1" * 5000,
    b"y".ljust(1001), b"3".ljust(1001), b" " * 1001 + b"y", b" " * 2001 + b"3",
]  # fmt: skip
