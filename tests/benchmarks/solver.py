"""The solver beside ms_toollib, which has a Rust core (`pip install ".[benchmark]"`).

Run it with `python -m tests.benchmarks.solver [POSITIONS.jsonl]`. Each line of the file has a
`view` and its `mines`. Each measurement has a process of its own, since ms_toollib can abort.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from minekit.java_random import JavaRandom
from minekit.solver import probabilities
from minekit.solver.layouts import fair_layout
from tests.benchmarks.line_mode import timed

DATA = Path(__file__).parent.parent / "data"


def read_positions(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def warm(action, *arguments):
    action(*arguments)
    return median(timed(action, *arguments)[0] for _ in range(5))


def race_on(positions):
    from ms_toollib import cal_probability_onboard

    times = []
    for position in positions:
        view, mines = position["view"], position["mines"]
        board = [[10 if square == "-" else int(square) for square in row] for row in view]
        times.append(
            (warm(probabilities, view, mines), warm(cal_probability_onboard, board, mines))
        )
    return zip(*times, strict=True)


def race_probabilities(path):
    ours, theirs = race_on(read_positions(path))
    for name, measure in (("median", median), ("total", sum)):
        a, b = measure(ours) * 1000, measure(theirs) * 1000
        print(f"probabilities, {name}: {a:.2f} ms, ms_toollib {b:.2f} ms, ratio {a / b:.2f}")


def solve_hard(position):
    import resource

    seconds = timed(probabilities, position["view"], position["mines"])[0]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{position['kind']}: {seconds:.2f} s, {megabytes} MB")


def race_layouts(mines, count):
    from ms_toollib import laymine_solvable_adjust

    ours, theirs = [], []
    for seed in range(count):
        ours.append(timed(fair_layout, 16, 30, mines, (8, 15), JavaRandom(seed).next_int, True)[0])
        theirs.append(timed(laymine_solvable_adjust, 16, 30, mines, 8, 15)[0])
    a, b = median(ours) * 1000, median(theirs) * 1000
    print(f"no-guess 30x16/{mines}: {a:.1f} ms (slowest {max(ours) * 1000:.0f}),", end=" ")
    print(f"ms_toollib {b:.1f} ms, ratio {a / b:.2f}")


def apart(action, *arguments):
    with ProcessPoolExecutor(1) as pool:
        if error := pool.submit(action, *arguments).exception():
            print(f"{action.__name__} stopped: {error}")


def main():
    apart(race_probabilities, sys.argv[1] if sys.argv[1:] else DATA / "positions.jsonl")
    for position in read_positions(DATA / "hard-positions.jsonl"):
        apart(solve_hard, position)
    apart(race_layouts, 99, 200)
    apart(race_layouts, 170, 20)


if __name__ == "__main__":
    main()
