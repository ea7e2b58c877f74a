"""The review page as a class grows: `python -m tests.benchmarks.review`. It needs Chromium."""

import tempfile
from itertools import pairwise
from pathlib import Path
from statistics import median

from tests.benchmarks.line_mode import timed
from tests.minekit.classroom.browser import chromium, reviewing
from tests.minekit.classroom.crowd import crowd

PAGES = {"who needs you": "", "the class": "everyone", "by check": "check"}
PAGES |= {"a student": "student?key=3"}
TRIES = 15
RULINGS = ["", *["pass", "fail"] * 8]


def measured(folder, size, browser):
    """Everyone has a decision already, as at the end of the work."""
    with reviewing(crowd(folder, size)) as review:
        for key in range(size):
            review.ask(f"decide?key={key}", {"field": "comment", "text": f"No. {key}", "seen": ""})
        rulings = [{"item": "win", "was": was, "ruling": new} for was, new in pairwise(RULINGS)]
        saves = [timed(review.ask, "decide?key=3", ruling)[0] for ruling in rulings]
    seconds = {"saving a decision": median(saves)}
    with reviewing(folder) as review:
        for name, page in PAGES.items():
            loads = [timed(browser.get, review.address + page)[0] for _ in range(TRIES)]
            seconds[name] = median(loads)
    return seconds


def main():
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        small, large = (measured(Path(name, str(size)), size, browser) for size in (30, 300))
    for what in small:
        times = f"{1000 * small[what]:.0f} ms for 30, {1000 * large[what]:.0f} ms for 300"
        print(f"{what}: {times}, ratio {large[what] / small[what]:.1f}")


if __name__ == "__main__":
    main()
