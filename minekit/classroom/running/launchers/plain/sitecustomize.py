"""Python runs this as it starts, so `python game.py` gets its seed and nothing else of ours."""

import sys

AT_THE_START = set(sys.modules)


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
    sys.addaudithook(lambda event, _: event == "builtins.input" and seeding.Clock.after_a_line())


main()
