"""Runs a Python program unchanged, and announces each time that it waits for input.

Usage: python python_launcher.py SEED|none PROGRAM [ARGUMENT...]
"""

import io
import os
import random
import runpy
import sys

WAITING = b"\0minekit is waiting\0"
MOST_MEMORY = 2**31


class AnnouncingInput(io.RawIOBase):
    ended = False

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        if not self.ended:
            sys.stdout.flush()
            os.write(1, WAITING)
        data = os.read(0, len(buffer))
        buffer[: len(data)] = data
        self.ended = not data
        return len(data)


def fix_seed(seed: int) -> None:
    """Make the random module, new generators and os.urandom repeat from run to run."""
    entropy, reseed = random.Random(seed), random.Random.seed

    def seeded(self: random.Random, a: int | None = None, version: int = 2) -> None:
        reseed(self, entropy.getrandbits(64) if a is None else a, version)

    random.seed(seed)
    random.Random.seed = seeded  # type: ignore[method-assign, assignment]
    vars(random).update(seed=vars(random)["_inst"].seed, _urandom=entropy.randbytes)
    vars(os).update(urandom=entropy.randbytes)


def main() -> None:
    _, seed, *sys.argv = sys.argv
    if seed != "none":
        fix_seed(int(seed))
    if sys.platform == "linux":
        import resource

        most = min(
            limit for limit in (MOST_MEMORY, *resource.getrlimit(resource.RLIMIT_AS)) if limit > 0
        )
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
    sys.stdin = io.TextIOWrapper(io.BufferedReader(AnnouncingInput()), encoding="utf-8")
    sys.path[0] = os.path.dirname(sys.argv[0])
    runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()
