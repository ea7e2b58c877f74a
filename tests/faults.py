"""Faults that students' programs really have, and faults of the marker, each as an edit.

`python -m tests.faults` plants each in a copy of the project and shows that the suite catches it.
"""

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
    "a replay keeps the count": (
        "self.mines_found = 0", "self.mines_found = getattr(self, 'mines_found', 0) % 10",
    ),
    "a corner is never counted": (
        "if self.board[r][c].has_mine:", "if self.board[r][c].has_mine and (r, c) != (7, 7):",
    ),
    "duplicate mines are dropped": (
        "while len(squares) < self.mines:", "for _ in range(self.mines):",
    ),
}  # fmt: skip


IN_THE_DIALOGUE = {
    "trace at the end of input", "crash off the board", "crash on letters", "the hint stays",
    "the hint counts as found", "a wrong Y does not lose", "no exit",
}  # fmt: skip

# The same for minekit/flag_game.py
ALL_OPEN = "self.opened == self.rows * self.columns - self.mines"
SPREAD = "waiting += [(r, c) for r, c in around if "
FLAG_FAULTS = {
    "flood spreads four ways": (SPREAD, SPREAD + "(r == row or c == column) and "),
    "flood passes numbers": ('square.display == "0"', 'square.display in "01"'),
    "one square short wins": (ALL_OPEN, ALL_OPEN + " - 1"),
    "flags win": (ALL_OPEN, ALL_OPEN + " or len(self.flags) == self.mines"),
    "a flag stays": ("            square.display = COVERED\n", ""),
    "a mine does not lose": ("            self.lost = True\n", ""),
    "four chances": ("CHANCES = 3", "CHANCES = 4"),
    "a chord ignores the flags": ("flags != self.adjacent_mines(row, column)", "False"),
    "a replay keeps the count": ("self.opened = 0", "self.opened = getattr(self, 'opened', 0)"),
}


# name: (its file in minekit/classroom/, its test file, text, what it becomes)
MARKER_FAULTS = {
    "a wrong digit passes": (
        "checks/squares.py", "checks/test_guess_game",
        "if game.dialect.count_in(cell) != count and", "if game.dialect.count_in(cell) is None and",
    ),
    "a flood may stop short": (
        "checks/squares.py", "checks/test_flag_game", "if missed := sorted(spread(",
        "if missed := [] and (spread(",
    ),
    "no need not end the program": (
        "checks/leaving.py", "checks/test_guess_game", "if lead.is_an_exit else", "if True else",
    ),
    "a crash is not seen": (
        "dialect/failures.py", "checks/test_guess_game", "and has_trace(step.text):", "and False:",
    ),
    "a fail is reported as unknown": (
        "verdicts.py", "test_verdicts", "return FAIL, _with", "return UNKNOWN, _with",
    ),
    "a classmate's file is played": (
        "intake/owners.py", "intake/test_owners", "held[each.root.parent] > 1", "False",
    ),
    "what is absent lowers the maximum": (
        "results/grade.py", "reports/test_formats",
        "sum(item.points for item in self.scheme.items)",
        'sum(each.item.points for each in self.items if each.status != "absent")',
    ),
    "the sandbox has a network": (
        "running/sandbox.py", "running/test_sandbox",
        '"--unshare-all",', '"--unshare-all", "--share-net",',
    ),
}  # fmt: skip


def edited(source, edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        if source.count(old) != 1:
            raise LookupError(f"the source no longer has one {old!r}")
        source = source.replace(old, new)
    return source


def plant(edits, folder):
    """Copy the three files into the folder, with these edits made to boardgame.py."""
    for name in ("minesweeper.py", "mine.py"):
        shutil.copy(ROOT / name, folder)
    Path(folder, "boardgame.py").write_text(edited((ROOT / "boardgame.py").read_text(), edits))


def first_failure(file, edits, *tests):
    """The first of the README's tests in these files to fail, once the edits are made."""
    with tempfile.TemporaryDirectory() as folder:
        ignored = shutil.ignore_patterns(".*_cache", ".git", ".venv", "*.pyc", "mutants")
        shutil.copytree(ROOT, folder, ignore=ignored, dirs_exist_ok=True)
        Path(folder, file).write_text(edited((ROOT / file).read_text(), edits))
        out = run([sys.executable, "-m", "pytest", "-qx", *tests], cwd=folder).out
    return next((line.split()[1] for line in out.splitlines() if line.startswith("FAILED")), None)


def main():
    port_tests = "tests/test_dialogue.py", "tests/test_boardgame.py"
    trials = {name: ("boardgame.py", edits, *port_tests) for name, edits in FAULTS.items()}
    for name, (file, tests, *edits) in MARKER_FAULTS.items():
        trials[name] = (
            f"minekit/classroom/{file}",
            edits,
            f"tests/minekit/classroom/{tests}.py",
        )
    missed = 0
    for name in sys.argv[1:] or trials:
        failed = first_failure(*trials[name])
        print(f"{name:36} {failed or 'NOT CAUGHT'}", flush=True)
        missed += not failed
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
