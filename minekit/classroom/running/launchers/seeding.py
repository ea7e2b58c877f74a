"""What a Python program needs of ours in any process: its chance and time fixed by a seed."""

import builtins
import datetime
import os
import random
import re
import runpy
import sys
import threading
import time
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

MOST_MEMORY = 2**31
SECONDS_TO_TYPE = 0.25
OURS = ("minesweeper", "boardgame", "mine", "minekit")
JAVA_RANDOM = os.path.normpath(os.path.join(__file__, "../../../../java_random.py"))
JavaRandom = runpy.run_path(JAVA_RANDOM)["JavaRandom"]


class Clock:
    seconds = 0.0
    front = frozenset([threading.get_ident()])  # the threads that carry the dialogue

    @classmethod
    def now(cls) -> float:
        if threading.get_ident() in cls.front:
            cls.seconds += 0.001003
        return cls.seconds

    @classmethod
    def after_a_line(cls) -> None:
        cls.front |= {threading.get_ident()}
        cls.seconds += SECONDS_TO_TYPE


class FixedTime(datetime.datetime):
    @classmethod
    def now(cls, tz: datetime.tzinfo | None = None) -> "FixedTime":
        return cls.fromtimestamp(Clock.now(), tz)

    def __repr__(self) -> str:
        return f"datetime.{super().__repr__()}"


def fix_chance_and_time() -> Callable[[int], None]:
    """Returns what seeds a run."""
    _fix_time()
    vars(builtins)["__burn__"] = bool  # only a host counts the rounds of a mended copy's loops
    real_system, clears = os.system, re.compile(r"\s*(cls|clear)\b")
    vars(os)["system"] = lambda command: 0 if clears.match(command) else real_system(command)
    return _fix_chance()


def _fix_time() -> None:
    real_sleep = time.sleep

    def sleep(seconds: float) -> None:
        if threading.get_ident() in Clock.front and seconds >= 0:
            Clock.seconds += seconds
        else:
            real_sleep(seconds)

    for name in ("time", "monotonic", "perf_counter"):
        vars(time).update({name: Clock.now, f"{name}_ns": lambda: int(Clock.now() * 1e9)})
    # It takes the real one's name too, by which pickle looks it up.
    FixedTime.__module__ = FixedTime.__name__ = FixedTime.__qualname__ = "datetime"
    vars(time)["sleep"], vars(datetime)["datetime"] = sleep, FixedTime


def _fix_chance() -> Callable[[int], None]:
    """Whole numbers are Java's, so a seed has one board in both languages."""
    entropy, real_seed, shared = random.Random(), random.Random.seed, vars(random)["_inst"]

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        vars(self).pop("_randbelow", None)
        real_seed(self, entropy.getrandbits(64) if a is None else a, version)

    def seed_run(number: int) -> None:
        real_seed(entropy, number)
        shared.seed()
        java, plain = JavaRandom(number).next_int, shared._randbelow
        shared._randbelow = lambda bound: java(bound) if 0 < bound < 2**31 else plain(bound)
        Clock.seconds = 1.7e9 + entropy.random() * 1e8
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


def put_own_modules_first(folder: str, at_the_start: set[str]) -> None:
    """Forget each module that we imported, if the program has one of that name."""
    names = {name.removesuffix(".py") for name in os.listdir(folder)}
    own = {name for name in names if _is_a_module(os.path.join(folder, name))} | {"seeding"}
    for name in set(sys.modules) - at_the_start - set(sys.builtin_module_names):
        if name.partition(".")[0] in own:
            del sys.modules[name]
    sys.meta_path.insert(0, NotOurs(folder))


def _is_a_module(path: str) -> bool:
    return os.path.isfile(f"{path}.py") or os.path.isfile(os.path.join(path, "__init__.py"))


def limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        most = min(n for n in (MOST_MEMORY, *resource.getrlimit(resource.RLIMIT_AS)) if n > 0)
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
