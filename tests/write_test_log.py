"""Write design/test-log.md from real runs: `python -m tests.write_test_log` (Linux or macOS)."""

import os
import platform
import re
import subprocess
import sys
from datetime import datetime

from minekit.flag_game import FlagBoardgame
from minekit.java_random import JavaRandom
from tests.boards import SEED_42
from tests.faults import FAULTS, run_suite_with
from tests.programs import GAME, ROOT

SEED = 42
GUESS, FLAG = f"--seed {SEED}", f"--rules flag --seed {SEED}"


def flag_game(side, mines):
    """The answers that set up a game, the moves that win it, and a move that loses it."""
    game = FlagBoardgame(side, side, mines, JavaRandom(SEED).next_int)
    mined, moves = game.mined_squares(), []
    squares = [(r, c) for r in range(side) for c in range(side) if (r, c) not in mined]
    for row, column in sorted(squares, key=lambda square: game.adjacent_mines(*square) > 0):
        if game.board[row][column].is_covered():
            game.guess(row, column, False)
            moves.append(f"{column + 1},{row + 1}")
    return f"{side} {mines}", moves, f"{mined[0][1] + 1},{mined[0][0] + 1}"


GUESSES = " ".join(f"n {row + 1} {column + 1} y" for row, column in sorted(SEED_42.mines))
TEN, WIN, MINE = flag_game(10, 10)
THIRTY, LARGE_WIN, _ = flag_game(30, 30)
SIDES, MINES = "again: each side must be from 10 to 30", "again: type a number from 10 to 30"

# What is tested, the options, the answers, what should happen, the texts that show it, and how
# many of the screen's first and last lines are kept
CASES = [
    ("Guess game: all ten mines win", GUESS, f"y {GUESSES} n",
     'The tenth mine brings "You won".', ["You won"], 2, 15),
    ("Guess game: the hint, and a wrong guess", GUESS, "y y 3 4 n n",
     'The hint shows a mine at row 3, column 4. Calling it safe brings "You lost".',
     ["(y/n): y\n" + "- - - - - - - -\n" * 2 + "- - - B", "You lost"], 0, 24),
    ("Guess game: invalid input", GUESS, "y maybe n two 9",
     'A word and a row off the board each bring "Please try again".',
     [f"{answer}\nPlease try again" for answer in ("maybe", "two", "9")], 0, 9),
    ("Guess game: replay", GUESS, "y n 3 4 n y",
     "Yes to another game brings a covered board.",
     ["again? (y/n): y\n" + "- - - - - - - -\n" * 8], 0, 13),
    ("Flag game: 9 and 31 are refused", FLAG, "9 31 10 9 31 10 11,1",
     "The size and the mines must be from 10 to 30, and a move must be on the grid.",
     [f"{n}\nPlease try {cause}" for n in (9, 31) for cause in (SIDES, MINES)]
     + ["again: x must be from 1 to 10"], 10, 4),
    ("Flag game: a flag, and a win at 10 by 10", FLAG,
     f"{TEN} {' '.join(WIN[:-1])} {MINE}F {WIN[-1]} n",
     'A flag is counted. The last safe square brings "Congratulations! You win!"',
     ["there are 9 mines left", "Congratulations! You win!"], 2, 27),
    ("Flag game: a loss and a replay at 10 by 10", FLAG, f"{TEN} {WIN[0]} {MINE} y {TEN}",
     'A mine brings "Sorry, you lose!" Yes to another game asks for its size and mines.',
     ["Sorry, you lose! Do you want to replay (Y/N)? y\nEnter the size"], 2, 30),
    ("Flag game: a win at 30 by 30", FLAG, f"{THIRTY} {' '.join(LARGE_WIN)} n",
     "The largest grid, with the most mines, can be won.", ["Congratulations! You win!"], 2, 35),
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


def entry(title, options, answers, expected, signs, first, last):
    screen = capture(options, answers)
    lines = screen.splitlines()
    shown = "\n".join(line.rstrip() for line in [*lines[:first], "[...]", *lines[-last:]])
    passed = all(sign in screen for sign in signs)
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
    report = report.partition("   Explanation:")[0].rstrip()  # which names a temporary folder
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
        "`[...]` marks lines that are left out. "
        "A prompt with no answer is where the input was ended.\n"
    )
    (ROOT / "design" / "test-log.md").write_text("\n".join([head, *(text for _, text in results)]))
    passed = sum(passed for passed, _ in results)
    print(f"design/test-log.md: {passed} of {len(results)} as expected")
    sys.exit(passed < len(results))


if __name__ == "__main__":
    main()
