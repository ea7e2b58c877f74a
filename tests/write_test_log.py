"""Write design/test-log.md from real runs: `python -m tests.write_test_log` (Linux or macOS)."""

import os
import platform
import re
import subprocess
import sys
from datetime import datetime

from tests.boards import SEED_42
from tests.faults import FAULTS, run_suite_with
from tests.programs import GAME, ROOT

GUESS = "--seed 42"
SMALL = "--rows 3 --columns 4 --mines 2 --seed 42"
FLAG = "--rules flag --rows 4 --columns 5 --mines 3 --seed 7"
WIN = " ".join(f"n {row + 1} {column + 1} y" for row, column in sorted(SEED_42.mines))

# What is tested, the options, the answers, what should happen, and the text that shows it
CASES = [
    ("Guess game: all ten mines win", GUESS, f"y {WIN} n",
     'The tenth mine brings "You won".', "You won"),
    ("Guess game: a wrong guess loses", GUESS, "y n 3 4 n n",
     'Calling the mine at row 3, column 4 safe brings "You lost".', "You lost"),
    ("Guess game: the hint shows the mines", GUESS, "y y 1 1 y n",
     "The hint shows the mines of row 3, in columns 4, 6 and 8.", "- - - B - B - B"),
    ("Guess game: invalid input", SMALL, "maybe y n two 9 1 1 n n",
     'Row 9 of a board with three rows brings "Please try again".', "9\nPlease try again"),
    ("Guess game: replay", SMALL, "y n 1 1 n y y 2 2 y n",
     "Yes to another game brings a covered board.", "again? (y/n): y\n- - - -"),
    ("Flag game: every safe square wins", FLAG, "1,1 5,2F 5,1 n",
     'The last safe square brings "Congratulations! You win!"', "Congratulations! You win!"),
    ("Flag game: a mine loses", FLAG, "1,1 5,2 n",
     'Opening the mine at (5,2) brings "Sorry, you lose!"', "Sorry, you lose!"),
    ("Flag game: invalid input", "--rules flag --seed 42", "9 10 31 10 22F 11,1 1,1 4,1 n",
     "Column 11 is refused, with the range that is allowed.", "again: x must be from 1 to 10"),
    ("Flag game: a hint", f"{FLAG} --hints explain", "1,1 hint 5,2 n",
     "The hint names a mine, and gives the reason.", "is a mine"),
    ("Flag game: replay", FLAG, "1,1 5,2 y 1,1 2,1 n",
     "Yes to another game starts one.", "(Y/N)? y\nx is the column"),
]  # fmt: skip
FAULT = "digits wrap at an edge"
PROPERTY = "tests/test_boardgame.py::test_every_digit_equals_an_independent_count"


def capture(options, answers):
    """Type the answers into the game on a pseudo-terminal, and return the screen."""
    keyboard, terminal = os.openpty()
    screen = ""
    with subprocess.Popen([*GAME, *options.split()], stdin=terminal, stdout=terminal):
        for answer in [*answers.split(), None]:
            start = len(screen)
            while not re.search(r"(: |\? |Thank you!\r\n)\Z", screen[start:]):
                screen += os.read(keyboard, 4096).decode()
            os.write(keyboard, f"{answer}\n".encode() if answer else b"\x04")
    os.close(keyboard)
    os.close(terminal)
    return screen.replace("\r\n", "\n")


def now():
    return datetime.now().astimezone().strftime("%Y-%m-%d %H:%M:%S %Z")


def entry(title, options, answers, expected, sign):
    screen = capture(options, answers)
    lines = screen.splitlines()
    shown = "\n".join(lines if len(lines) <= 60 else [*lines[:25], "[...]", *lines[-25:]])
    passed = sign in screen
    return passed, (
        f"## {title}\n\n- Run: {now()}\n- Expected: {expected}\n"
        f"- Actual: {'As expected; pass.' if passed else 'Not as expected; FAIL.'}\n\n"
        f"```text\n$ python minesweeper.py {options}\n{shown}\n```\n"
    )


def debugging():
    sound, faulty = FAULTS[FAULT]
    before = run_suite_with(FAULTS[FAULT], "--tb=short", PROPERTY)
    after = run_suite_with((), PROPERTY)
    report = "\n".join(line[1:].rstrip() for line in before.out.splitlines() if line[:1] == "E")
    return before.code == 1 and after.code == 0, (
        f"## Debugging: {FAULT}\n\nRun: {now()}\n\n"
        f"1. Plant the fault. In `Boardgame.neighbours`, change `{sound}` to `{faulty}`.\n"
        f"2. Run `pytest {PROPERTY}`. Hypothesis finds a failing board and shrinks it:\n\n"
        f"```text\n{report}\n```\n\n"
        "3. Read the counterexample. A digit at the edge is too high. Index -1 is no error in "
        "Python: it means the last row or column, so the count wraps round the board. "
        "Java would have thrown an exception.\n"
        f"4. Put the lower bounds back and run it again: `{after.out.splitlines()[-1]}`.\n"
    )


def main():
    results = [*(entry(*case) for case in CASES), debugging()]
    head = (
        "# Test log\n\n`python -m tests.write_test_log` writes this page from real runs on a "
        f"pseudo-terminal (here Python {platform.python_version()} on {platform.system()}).\n"
        "`[...]` marks turns left out of a long screen.\n"
    )
    (ROOT / "design" / "test-log.md").write_text("\n".join([head, *(text for _, text in results)]))
    passed = sum(passed for passed, _ in results)
    print(f"design/test-log.md: {passed} of {len(results)} as expected")
    sys.exit(passed < len(results))


if __name__ == "__main__":
    main()
