"""From a key to the last byte of its frame, on a real pseudo-terminal.

Run it with `python -m tests.benchmarks.screen` (Linux or macOS).
"""

import tempfile
import time
from statistics import median, quantiles

from tests.minekit.screen.terminal import Terminal

BOARDS = {
    "expert": ("--level expert", (80, 24)),
    "200x200": ("--rows 200 --columns 200 --mines 8250", (80, 24)),
    "expert at 200x55": ("--level expert", (200, 55)),
    "beginner at 200x55": ("--level beginner", (200, 55)),
    "200x200 at 200x55": ("--rows 200 --columns 200 --mines 8250", (200, 55)),
}
KEYS = {"a step": "llllkkhhhhjj" * 4, "a flag": "f" * 40}


def key_to_frame(terminal, key):
    start = last = time.perf_counter()
    terminal.type(key)
    frame = b""
    while "·".encode() not in frame:  # a tick of the clock is not the frame
        data, last = terminal.read(5)
        frame += data
    while (more := terminal.read(0.002))[0]:
        last = more[1]
    time.sleep(0.05)
    terminal.read(0)
    return (last - start) * 1000


def main():
    times = {}
    for name, (board, size) in BOARDS.items():
        with (
            tempfile.TemporaryDirectory() as home,
            Terminal(home, "--rules", "flag", *board.split(), size=size) as terminal,
        ):
            terminal.wait_until(lambda screen: "Quit" in screen and "·" in screen)
            for move, keys in KEYS.items():
                times[name, move] = [key_to_frame(terminal, key) for key in keys]
    for (name, move), each in times.items():
        ratio, slow = median(each) / median(times["expert", move]), quantiles(each, n=20)[-1]
        print(f"{move} on {name}: {median(each):.0f} ms (95% within {slow:.0f}), ratio {ratio:.2f}")


if __name__ == "__main__":
    main()
