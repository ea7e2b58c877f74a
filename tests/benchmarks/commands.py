"""How long each tool makes its user wait, on a small input and a large one.

Run it with `python -m tests.benchmarks.commands`.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.line_mode import timed
from tests.minekit.classroom.crowd import crowd
from tests.programs import MINEKIT, ROOT, run

RUNS = 3


def seconds(command):
    taken, result = timed(run, [*map(str, command)], b"", ROOT, None)
    assert "Traceback" not in result.err, result.err
    assert result.code in (0, 1), result.err
    return taken


def position(folder, side):
    """Every other row is open, so each covered row is one long frontier."""
    mines = {(r, c) for r in range(1, side, 2) for c in range(side) if (r * 7 + c * c) % 5 == 0}

    def shows(row, column):
        near = sum((row + r, column + c) in mines for r in (-1, 1) for c in (-1, 0, 1))
        return "-" if row % 2 else str(near)

    rows = ["".join(shows(row, column) for column in range(side)) for row in range(side)]
    Path(folder, f"{side}.txt").write_text("\n".join(rows))
    return f"solve {folder}/{side}.txt --mines {len(mines)}"


def commands(folder):
    """Give each tool's small command and its large one. {n} differs from run to run."""
    small, large = Path(folder, "30"), Path(folder, "300")
    crowd(small, 30)
    crowd(large, 300)
    yield position(folder, 8), position(folder, 30)
    yield "generate --seed {n}", "generate --seed {n} --level expert --count 1000"
    no_guess = "generate --seed {n} --no-guess --start 4,4"
    yield no_guess, f"{no_guess} --level expert --count 20"
    yield "autoplay --games 10", "autoplay --games 20 --rules flag --level expert"
    yield "replay minesweeper.py --type y|n|2|3|n", "replay design/java --type " + "x|" * 500
    yield "assignment guess", "assignment guess --from design/java"
    yield (f"autograder --assignment {x} --output {folder}/{x}{{n}}.zip" for x in ("guess", "flag"))
    yield "compare design/java minesweeper.py", "compare design/example/my-game"
    yield f"decide {small}", f"decide {large}"
    yield f"decide {small} 7 --adjust {{n}}", f"decide {large} 7 --adjust {{n}}"
    yield f"remove {small} {{n}}", f"remove {large} {{n}}"


def main():
    start = median(seconds([sys.executable, "-c", "import argparse"]) for _ in range(9))
    print(f"Python starts in {start:.3f} s")
    with tempfile.TemporaryDirectory() as folder:
        for pair in commands(folder):
            for command in pair:
                runs = [[*MINEKIT, *command.format(n=n + 1).split()] for n in range(RUNS)]
                taken = median(map(seconds, runs))
                name = command.replace(folder, "")[:60]
                print(f"{taken:6.2f} s, {taken / start:5.0f} starts: {name}", flush=True)


if __name__ == "__main__":
    main()
