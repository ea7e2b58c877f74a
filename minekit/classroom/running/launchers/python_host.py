"""Runs a Python program again and again, each time in a fork. hosts.py has the protocol.

Usage: python python_host.py PROGRAM [ARGUMENT...]
Where there is no fork, it serves one run. It imports nothing of ours, so that the program cannot.
"""

# ruff: noqa: E402

import sys

AT_THE_START = set(sys.modules)  # which no module of the program's own could hide either

import atexit
import builtins
import gc
import io
import os
import re
import signal
import threading
import traceback
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from itertools import islice
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

seeding = import_module("seeding")
Clock = seeding.Clock
MOST_OUTPUT = 200_000  # as in hosts.py
MOST_PLACES = 20
FUEL = 5000  # rounds of while loops, for one answer
COMMANDS = os.dup(0)
FOLDER = os.getcwd() + os.sep


class Run:
    """The state of the present run."""

    printed = bytearray()
    unread = b""  # commands
    burnt = 0


def announce(state: str) -> None:
    Run.printed += f"\0minekit:{state}\0".encode()
    flush()


def flush() -> None:
    data, Run.printed = bytes(Run.printed), bytearray()
    while data:
        data = data[os.write(1, data) :]


def say_where(_: object, frame: FrameType | None) -> None:
    """Say which of the program's lines are running."""
    places = []
    for each, line in traceback.walk_stack(frame):
        if each.f_code.co_filename.startswith(FOLDER):
            places.append(f"{each.f_code.co_filename.removeprefix(FOLDER)}:{line or 0}")
    announce("at " + "|".join(places[::-1][:MOST_PLACES]))


def burn(goes_on: object) -> object:
    """A copy that is being mended calls this in each round of a loop."""
    Run.burnt += 1
    if Run.burnt > FUEL:
        say_where(None, sys._getframe())
        announce("fuel")
        os._exit(0)
    return goes_on


def say_where_if_slow() -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.2, 0.05)


def next_command() -> bytes:
    while b"\n" not in Run.unread:
        Run.unread += os.read(COMMANDS, 65536) or os._exit(0)
    command, _, Run.unread = Run.unread.partition(b"\n")
    return command


class Screen(io.RawIOBase):
    """Another thread's output is held back until it asks for input, or it would tear boards."""

    def __init__(self) -> None:
        self.held_back: dict[int, bytes] = {}

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        if (thread := threading.get_ident()) not in Clock.front:
            self.held_back[thread] = self.held_back.get(thread, b"")[-100_000:] + data
        else:
            Run.printed += data
            if len(Run.printed) > MOST_OUTPUT:
                say_where(None, sys._getframe())
                os._exit(0)
        return len(data)


class Keyboard(io.RawIOBase):
    def __init__(self, screen: Screen) -> None:
        self.screen, self.line, self.ended = screen, b"", False

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        if not (self.line or self.ended):
            Clock.after_a_line()
            Run.burnt = 0
            Run.printed += self.screen.held_back.pop(threading.get_ident(), b"")
            with suppress(ValueError):  # it has closed its output
                sys.stdout.flush()
            announce("wait")
            if (command := next_command()) == b"K":
                os._exit(0)
            say_where_if_slow()
            self.ended = command == b"E"
            self.line = b"" if self.ended else command[1:] + b"\n"
        data, self.line = self.line[: len(buffer)], self.line[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)


def prepare(program: Path) -> None:
    """Do what every run shares. The libraries that it imports are loaded before the fork."""
    del sys.path[0]
    # A program that goes past sys.stdin finds no input, and is then run as a plain process.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    modules = islice(program.parent.rglob("*.py"), 300)
    source = "\n".join(module.read_text("utf-8-sig", "replace") for module in [program, *modules])
    imported = set(re.findall(r"(?m)^(?:import|from) (\w+)", source))
    libraries = (imported & sys.stdlib_module_names) - {"antigravity", "this"}
    if "numpy" in imported:
        libraries.add("numpy.random")
    for library in libraries:
        with suppress(ImportError):
            import_module(library)
    seeding.limit_memory()
    seeding.put_own_modules_first(str(program.parent), AT_THE_START)
    sys.path.insert(0, str(program.parent))
    if name := os.environ.get("MINEKIT_PRELOAD"):  # for our own port, which keeps no state in it
        import_module(name)


def play(program: Path, code: CodeType | None) -> None:
    screen: Any = Screen()
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard(screen)), "utf-8")
    sys.stdout = io.TextIOWrapper(screen, "utf-8", write_through=True)
    sys.stderr = io.TextIOWrapper(screen, "utf-8", "backslashreplace", write_through=True)
    for name in ("stdin", "stdout", "stderr"):  # which keeps each open if it is replaced
        vars(sys)[f"__{name}__"] = vars(sys)[name]
    if sys.platform != "win32":
        signal.signal(signal.SIGVTALRM, say_where)
    say_where_if_slow()
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = str(program)
    try:
        exec(code or compile(program.read_bytes(), program, "exec"), vars(module))
    except SystemExit as stop:
        if not isinstance(stop.code, int | None):
            print(stop.code, file=sys.stderr)
    except BaseException as error:
        frames = error.__traceback__
        traceback.print_exception(type(error), error, frames and frames.tb_next)
    flush()
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
    atexit._run_exitfuncs()
    sys.stdout.flush()


@lru_cache(maxsize=1)
def compiled(program: Path, edition: bytes) -> CodeType | None:
    with suppress(SyntaxError, ValueError):  # which each run then meets for itself
        return compile(program.read_bytes(), program, "exec")
    return None


def main() -> None:
    del sys.argv[0]
    program, seed_run = Path(sys.argv[0]), seeding.fix_chance_and_time()
    vars(builtins)["__burn__"] = burn
    prepare(program)
    gc.freeze()  # so that a fork copies few pages
    while True:
        if (command := next_command()).startswith(b"S"):
            seed, edition = command[1:].split()
            code = compiled(program, edition)
            if sys.platform == "win32" or not (child := os.fork()):
                try:
                    seed_run(int(seed))
                    play(program, code)
                finally:
                    flush()
                    os._exit(0)
            else:
                Run.unread = b""  # the child has them
                os.waitpid(child, 0)
                announce("exit")


if __name__ == "__main__":
    main()
