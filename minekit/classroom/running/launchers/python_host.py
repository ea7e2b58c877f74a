"""Runs a Python program again and again, each time in a fork. hosts.py has the protocol.

Usage: python python_host.py PROGRAM [ARGUMENT...]
Where there is no fork, it serves one run. It imports nothing of ours, so that the program cannot.
"""

import atexit
import datetime
import gc
import io
import os
import random
import re
import runpy
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from itertools import islice
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

MOST_MEMORY = 2**31
MOST_OUTPUT = 200_000  # as in hosts.py
SECONDS_TO_TYPE = 0.25
OURS = ("minesweeper", "boardgame", "mine", "minekit")
JavaRandom = runpy.run_path(str(Path(__file__).parents[3] / "java_random.py"))["JavaRandom"]


class Run:
    """The state of the present run."""

    clock = 0.0
    front = frozenset([threading.get_ident()])  # the threads that carry the dialogue
    printed = bytearray()
    unread = b""  # commands


def announce(state: str) -> None:
    Run.printed += f"\0minekit:{state}\0".encode()
    flush()


def flush(*_: object) -> None:
    data, Run.printed = bytes(Run.printed), bytearray()
    while data:
        data = data[os.write(1, data) :]


def next_command() -> bytes:
    while b"\n" not in Run.unread:
        Run.unread += os.read(0, 65536) or os._exit(0)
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
        if (thread := threading.get_ident()) not in Run.front:
            self.held_back[thread] = self.held_back.get(thread, b"")[-100_000:] + data
        else:
            Run.printed += data
            if len(Run.printed) > MOST_OUTPUT:
                flush()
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
            Run.front |= {threading.get_ident()}
            Run.printed += self.screen.held_back.pop(threading.get_ident(), b"")
            with suppress(ValueError):  # it has closed its output
                sys.stdout.flush()
            announce("wait")
            if (command := next_command()) == b"K":
                os._exit(0)
            self.ended = command == b"E"
            self.line = b"" if self.ended else command[1:] + b"\n"
            Run.clock += SECONDS_TO_TYPE
        data, self.line = self.line[: len(buffer)], self.line[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)


def fix_time() -> None:
    real_sleep = time.sleep

    def now() -> float:
        Run.clock += 0.001003 * (threading.get_ident() in Run.front)
        return Run.clock

    def sleep(seconds: float) -> None:
        if threading.get_ident() in Run.front and seconds >= 0:
            Run.clock += seconds
        else:
            real_sleep(seconds)

    class FixedTime(datetime.datetime):
        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> "FixedTime":
            return cls.fromtimestamp(now(), tz)

    for name in ("time", "monotonic", "perf_counter"):
        vars(time).update({name: now, f"{name}_ns": lambda: int(now() * 1e9)})
    vars(time)["sleep"], vars(datetime)["datetime"] = sleep, FixedTime


def fix_chance() -> Callable[[int], None]:
    """Returns what seeds a run. Whole numbers are Java's, so a seed has one board in both."""
    entropy, real_seed, shared = random.Random(), random.Random.seed, vars(random)["_inst"]

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        vars(self).pop("_randbelow", None)
        real_seed(self, entropy.getrandbits(64) if a is None else a, version)

    def seed_run(number: int) -> None:
        real_seed(entropy, number)
        shared.seed()
        java, plain = JavaRandom(number).next_int, shared._randbelow
        shared._randbelow = lambda bound: java(bound) if 0 < bound < 2**31 else plain(bound)
        Run.clock = 1.7e9 + entropy.random() * 1e8
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(entropy.getrandbits(32))

    random.Random.seed = seed  # type: ignore[method-assign]
    vars(random).update(seed=shared.seed, _urandom=entropy.randbytes)
    vars(os)["urandom"] = entropy.randbytes
    return seed_run


class NotOurs:
    """An installed copy of our game must not stand in for a file that the program lacks."""

    def __init__(self, folder: str) -> None:
        self.folder, self.installed = folder, set(sys.path)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in OURS:
            return None
        own = [path for path in sys.path if path == self.folder or path not in self.installed]
        if spec := PathFinder.find_spec(name, own):
            return spec
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def prepare(program: Path) -> None:
    """What every run shares. The libraries that it imports are loaded before the fork."""
    del sys.path[0]
    real_system, clears = os.system, re.compile(r"\s*(cls|clear)\b")
    vars(os)["system"] = lambda command: 0 if clears.match(command) else real_system(command)
    own = {path.stem for path in program.parent.iterdir()}
    modules = islice(program.parent.rglob("*.py"), 300)
    source = "\n".join(module.read_text(errors="replace") for module in [program, *modules])
    for name in set(re.findall(r"(?m)^(?:import|from) (\w+)", source)) - own:
        if name in sys.stdlib_module_names - {"antigravity", "this"} or name == "numpy":
            with suppress(ImportError):
                import_module("numpy.random" if name == "numpy" else name)
    sys.meta_path.insert(0, NotOurs(str(program.parent)))
    sys.path.insert(0, str(program.parent))
    if name := os.environ.get("MINEKIT_PRELOAD"):  # for our own port, which keeps no state in it
        import_module(name)
    if sys.platform == "linux":
        import resource

        most = min(n for n in (MOST_MEMORY, *resource.getrlimit(resource.RLIMIT_AS)) if n > 0)
        resource.setrlimit(resource.RLIMIT_AS, (most, most))


def play(program: Path, code: CodeType | None) -> None:
    screen: Any = Screen()
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard(screen)), "utf-8")
    sys.stdout = io.TextIOWrapper(screen, "utf-8", write_through=True)
    sys.stderr = io.TextIOWrapper(screen, "utf-8", "backslashreplace", write_through=True)
    if sys.platform != "win32":  # so that its last words are heard if it hangs
        signal.signal(signal.SIGVTALRM, flush)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.5)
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


def main() -> None:
    del sys.argv[0]
    program, code, seed_run = Path(sys.argv[0]), None, fix_chance()
    fix_time()
    prepare(program)
    with suppress(SyntaxError, ValueError):  # which each run then meets for itself
        code = compile(program.read_bytes(), program, "exec")
    gc.freeze()  # so that a fork copies few pages
    while True:
        if (command := next_command()).startswith(b"S"):
            if sys.platform == "win32" or not (child := os.fork()):
                try:
                    seed_run(int(command[1:]))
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
