"""Python runs this as it starts, so `python game.py` gets its seed and says when it waits."""

import io
import sys

AT_THE_START = set(sys.modules)


class RealKeyboard(io.FileIO):
    """The real input. hosts.py reads its signal."""

    is_between_lines = True
    signals = io.FileIO(2, "w", closefd=False)

    def readinto(self, buffer: "memoryview") -> int:  # type: ignore[override]
        if self.is_between_lines:
            self.signals.write(b"\0minekit:wait\0")
        count = super().readinto(buffer) or 0
        self.is_between_lines = bytes(buffer[:count]).endswith(b"\n")
        return count


def main() -> None:
    import os
    from importlib import import_module

    here = os.path.dirname(__file__)
    sys.path[sys.path.index(here)] = os.path.dirname(here)
    seeding = import_module("seeding")
    sys.path.remove(os.path.dirname(here))
    os.environ["PYTHONPATH"] = os.environ["PYTHONPATH"].partition(os.pathsep)[2]
    seeding.fix_chance_and_time()(int(os.environ["MINEKIT_SEED"]))
    seeding.limit_memory()
    seeding.put_own_modules_first(os.path.dirname(os.path.realpath(sys.argv[0])), AT_THE_START)
    keyboard = io.BufferedReader(RealKeyboard(0, closefd=False))
    sys.stdin = vars(sys)["__stdin__"] = io.TextIOWrapper(keyboard, "utf-8", sys.stdin.errors)
    sys.addaudithook(lambda event, _: event == "builtins.input" and seeding.Clock.after_a_line())


main()
