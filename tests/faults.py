"""Faults that students' programs really have, each as an edit of boardgame.py.

`python -m tests.faults` plants each in a copy of the project and shows that the suite catches it.
"""

import compileall
import shutil
import sys
import tempfile
from pathlib import Path

from tests.programs import ROOT, run

IS_WON = "return self.mines_found == self.mines"
IN_RANGE = "is_number(answer) and 1 <= int(answer) <= highest"
ON_BOARD = "0 <= r < self.rows and 0 <= c < self.columns"
HINT = "            print(self.hint())\n"
EACH_MINE = """\
            for line in self.board:
                for square in line:
                    if square.has_mine:
                        """

# name: (text, what it becomes, text, what it becomes, ...)
FAULTS = {
    "trace at the end of input": ("except EOFError:", "except KeyError:"),
    "one mine ten times wins": (
        "if not square.is_covered():", "if False:",
        "if self.board[row][column].is_covered():", "if True:",
    ),
    "winning needs every square": (IS_WON, 'return "-" not in "".join(self.view())'),
    "ten mines never win": (IS_WON, "return False"),
    "nine mines win": (IS_WON, IS_WON + " - 1"),
    "crash off the board": (IN_RANGE, "is_number(answer)"),
    "crash on letters": (IN_RANGE, "1 <= int(answer) <= highest"),
    "the hint stays": (
        HINT, HINT + "            self.view = lambda show_mines=1: Boardgame.view(self, True)\n",
    ),
    "the hint counts as found": (
        HINT, HINT + EACH_MINE + "self.mines_found += square.is_covered()\n",
    ),
    "a wrong Y does not lose": (
        "line.strip().lower()", "line.strip()",
        '("n", "no")', '("n", "no", "Y", "N")',
    ),
    "ten safe guesses win": ("            if is_mine:\n", "            if True:\n"),
    "digits of the wrong square": (
        "uncover(self.adjacent_mines(row, column))", "uncover(self.adjacent_mines(column, row))",
    ),
    "digits wrap at an edge": (ON_BOARD, "r < self.rows and c < self.columns"),
    "crash in the last column": (ON_BOARD, "0 <= r < self.rows and 0 <= c"),
    "crash at start-up": ("        self.rows = rows\n", "        self.rows = self.board[rows]\n"),
    "no exit": (
        'while ask_yes_no("Would you like to play again? (y/n): "):',
        'while ask_yes_no("Would you like to play again? (y/n): ") or True:',
    ),
    "duplicate mines are dropped": (
        "while len(squares) < self.mines:", "for _ in range(self.mines):",
    ),
}  # fmt: skip


def plant(edits, folder):
    """Copy the game into the folder, with these edits made to its boardgame.py."""
    folder = Path(folder)
    shutil.copytree(ROOT / "minekit", folder / "minekit", ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("minesweeper.py", "mine.py"):
        shutil.copy(ROOT / name, folder)
    source = (ROOT / "boardgame.py").read_text()
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert source.count(old) == 1, f"boardgame.py no longer has one {old!r}"
        source = source.replace(old, new)
    (folder / "boardgame.py").write_text(source)
    compileall.compile_dir(folder, maxlevels=1, quiet=2)  # the checker starts it many times


def run_suite_with(edits, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        plant(edits, folder)
        shutil.copytree(
            ROOT / "tests", Path(folder, "tests"), ignore=shutil.ignore_patterns("*.pyc")
        )
        return run([sys.executable, "-m", "pytest", "-qx", *arguments], cwd=folder)


def main():
    missed = 0
    for name, edits in FAULTS.items():
        out = run_suite_with(edits, "tests/test_dialogue.py", "tests/test_boardgame.py").out
        failed = [line.split()[1] for line in out.splitlines() if line.startswith("FAILED")]
        print(f"{name:30} {failed[0] if failed else 'NOT CAUGHT'}", flush=True)
        missed += not failed
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
