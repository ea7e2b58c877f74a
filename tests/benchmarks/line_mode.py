"""A whole scripted game beside the Java twin, process start included; and the cost of a move.

Run it with `python -m tests.benchmarks.line_mode`.
"""

import compileall
import sys
import tempfile
import time
from statistics import median

from boardgame import Boardgame
from minekit.flag_game import FlagBoardgame
from tests.boards import SEED_42, Layout
from tests.programs import ROOT, compile_twin, run

WIN = [text for r, c in sorted(SEED_42.mines) for text in ("y", r + 1, c + 1, "y")]
ANY_BOARD = [text for row in range(1, 9) for text in ("y", row, 1, "y", "y", row, 2, "n")]
FLAG = [10, 10, "1,1", "4,1 F", "10,10", "1,10", "6,1", "n"]
GAMES = {
    "": (["y", *ANY_BOARD], "You lost"),
    "--seed 42": (["y", *WIN, "n"], "You won"),
    "--rules flag --seed 42": (FLAG, "Sorry, you lose!"),
}


def timed(action, *arguments):
    start = time.perf_counter()
    result = action(*arguments)
    return time.perf_counter() - start, result


def race(twin, options):
    typed, ending = GAMES[options]
    commands = {"port": [sys.executable, ROOT / "minesweeper.py"], "twin": twin}
    times = {name: [] for name in commands}
    for _ in range(41):
        for name, command in commands.items():
            seconds, result = timed(run, [*command, *options.split()], typed)
            assert ending in result.out
            times[name].append(seconds)
    port, java = median(times["port"]), median(times["twin"])
    print(options or "no options", end=": ")
    print(f"port {port * 1000:.0f} ms, twin {java * 1000:.0f} ms, ratio {port / java:.2f}")


def move_seconds(side):
    game = Layout(side, side, {(side - 1, side - 1)}).laid_on(Boardgame)
    return median(timed(game.guess, r, c, False)[0] for r in range(1, 7) for c in range(1, 7))


def main():
    for folder, depth in ((ROOT, 0), (ROOT / "minekit", 9)):  # as a first game would
        compileall.compile_dir(folder, depth, quiet=2)
    with tempfile.TemporaryDirectory() as folder:
        twin = compile_twin(folder)
        for options in GAMES:
            race(twin, options)
    print(f"a guess on 500x500 takes {move_seconds(500) / move_seconds(8):.2f} of one on 8x8")
    for side in (250, 500):
        game = Layout(side, side, {(0, 0)}).laid_on(FlagBoardgame)
        print(f"flood fill of {side}x{side}: {timed(game.guess, 9, 9, False)[0]:.2f} s")


if __name__ == "__main__":
    main()
