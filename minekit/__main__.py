"""`python -m minekit`, and the installed `minekit` command."""

import gc
import os
import sys


def main(arguments: list[str] | None = None) -> None:
    from minekit.cli.tools import run

    gc.set_threshold(50_000)  # a class's results are many small objects, and none is garbage
    run(arguments)


if __name__ == "__main__":
    # -m looks in the present folder first, where a student's boardgame.py would stand in for ours.
    ours, here = os.path.dirname(os.path.dirname(os.path.realpath(__file__))), os.path.realpath(".")
    sys.path[:] = [path for path in sys.path if here == ours or os.path.realpath(path) != here]
    main()
