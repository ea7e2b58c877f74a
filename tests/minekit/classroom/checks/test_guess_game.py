"""`minekit check` on the guess game: sound programs, faulty ones and odd ones."""

import re
import sys

import pytest

from tests.faults import FAULTS, HINT, plant
from tests.minekit.classroom.checking import (
    LABELS,
    SUBMISSIONS,
    assert_sound,
    by_id,
    check,
    having,
    replayed,
    submissions,
    undecided,
)
from tests.programs import minekit, run


def test_the_port_is_sound():
    assert_sound("minesweeper.py")


@pytest.mark.slow
def test_a_command_is_played_like_a_file():
    assert_sound("--command", f'"{sys.executable}" -S minesweeper.py')


@pytest.mark.slow
def test_the_twin_is_sound_as_a_jar(twin, tmp_path):
    run(["jar", "cfe", tmp_path / "game.jar", "Minesweeper", "-C", twin[2], "."])
    assert_sound(tmp_path / "game.jar")


@pytest.mark.slow
def test_a_java_file_as_windows_saves_it_is_sound_and_its_folder_is_left_alone(jdk, tmp_path):
    for source in (SUBMISSIONS / "three-classes").glob("*.java"):
        (tmp_path / source.name).write_text(source.read_text(), "utf-8-sig", newline="\r\n")
    (tmp_path / "Draft.java").write_text("class Draft { // caf\xe9", "cp1252")
    before = set(tmp_path.rglob("*"))
    assert_sound(tmp_path / "Minesweeper.java")
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.slow
def test_each_student_style_program_fails_exactly_its_faults(jdk):
    everyone = submissions(*(SUBMISSIONS / name for name in LABELS), "--jobs", 2)[1]
    for label, marks in zip(LABELS.values(), everyone, strict=True):
        checks, fails = by_id(marks), set(label["fails"])
        assert having("fail", checks) == fails, marks
        assert not undecided(checks), marks


MORE_FAULTS = {
    "other words": ('"You lost"', '"You lose"'),
    "nine columns": ("self.columns = columns", "self.columns = 9"),
    "one board for ever": (
        "self.next_int = next_int",
        "self.next_int = __import__('random').Random(1).randrange",
    ),
    "mines are not marked": (
        "            square.uncover(self.adjacent_mines(row, column))\n",
        "            is_mine or square.uncover(self.adjacent_mines(row, column))\n"
        "            square.is_covered = lambda: False\n",
    ),
    "a guessed mine is not counted": (
        "if self.board[r][c].has_mine:",
        "if self.board[r][c].has_mine and self.board[r][c].is_covered():",
    ),
    "a loss is kept": ("self.lost = False", "self.lost = getattr(self, 'lost', False)"),
    "the hint is empty": (HINT, "            print(self.draw(self.view()))\n"),
    "the hint omits a row": (
        HINT,
        "            print(self.draw(self.view(True)[:7] + self.view()[7:]))\n",
    ),
}
BREAKS = {
    "crash at start-up": "starts",
    "other words": "wording",
    "trace at the end of input": "end-of-input",
    "one mine ten times wins": "no-early-win",
    "winning needs every square": "win",
    "nine mines win": "no-early-win",
    "crash off the board": "invalid-input",
    "crash on letters": "invalid-input",
    "the hint stays": "hint",
    "the hint counts as found": "hint",
    "a wrong Y does not lose": "lose",
    "ten safe guesses win": "no-early-win",
    "digits wrap at an edge": "digits",
    "crash in the last column": "digits marks-mine win",  # on one line, so it is told once
    "a corner is never counted": "digits",
    "no exit": "quit",
    "duplicate mines are dropped": "mine-count",
    "nine columns": "board-size",
    "one board for ever": "random-placement",
    "mines are not marked": "marks-mine",
    "a replay keeps the count": "replay",
    "a guessed mine is not counted": "digits",
    "a loss is kept": "replay",
    "the hint is empty": "hint",
    "the hint omits a row": "hint",
}


@pytest.mark.sweep(BREAKS)
@pytest.mark.parametrize("fault", BREAKS)
def test_a_fault_fails_the_checks_whose_rules_it_breaks(fault, tmp_path):
    plant((FAULTS | MORE_FAULTS)[fault], tmp_path)
    code, checks = check(tmp_path)
    assert having("fail", checks) == set(BREAKS[fault].split()), checks
    assert code == (BREAKS[fault] != "end-of-input")


def test_a_row_that_is_taken_for_the_column_fails_with_its_cause(tmp_path):
    plant(("self.guess(row, column, ask", "self.guess(column, row, ask"), tmp_path)
    checks = check(tmp_path)[1]
    assert "swapped" in checks["digits"]["evidence"]


CHATTER = {
    "a complaint that names y and rows": ('"Please try again"', '"Thats no y, n, row or hint!"'),
    "talk of winning": (
        "        row, column = self.ask_square()",
        "        print('A few to go, then you win. Or boom, you lose')\n"
        "        row, column = self.ask_square()",
    ),
    "unknown words": ("Enter a column number", "And across", "have a mine?", "go bang?"),
    "blanks for zeros": (
        "line += MINE if show_mines and square.has_mine else square.display",
        'line += MINE if show_mines and square.has_mine else square.display.replace("0", " ")',
    ),
    "a frame of hashes": (
        '"\\n".join(" ".join(line) for line in view)',
        '"\\n".join(" ".join(f"#{line}#") for line in ["#" * 8, *view, "#" * 8])',
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("style", CHATTER)
def test_another_style_fails_nothing_but_wording(style, tmp_path):
    plant(CHATTER[style], tmp_path)
    checks = check(tmp_path)[1]
    assert having("pass", checks) | {"wording"} == set(checks), checks


@pytest.mark.slow
def test_a_capital_that_is_turned_away_in_unknown_words_is_not_called_a_fault(tmp_path):
    turn = "        self.guess(row, column, ask_yes_no(question))"
    lower_case_only = (
        "        said = input(question)\n"
        "        self.guess(row, column, said == 'y') if said in ('y', 'n') else print('Huh')"
    )
    plant((turn, lower_case_only), tmp_path)
    checks = check(tmp_path)[1]
    assert having("pass", checks) == set(checks) - {"wording"}, checks


ASK = "        row, column = self.ask_square()\n"
TURN = "        self.guess(row, column, ask_yes_no(question))"
OFFER = '        if ask_yes_no("Would you like a hint? (y/n): "):\n' + HINT
NO_HINT = (OFFER, "")
ALL_64 = FAULTS["winning needs every square"]
SAID = "        said = input(question).lower()\n"
# name: (edits, the checks that fail besides wording)
ODDITIES = {
    "a complaint on the prompt's line": (
        ('            return False\n        print(TRY_AGAIN)', '            return False\n        print("No, try again.", end="")'),
        "",
    ),
    "a stray complaint each turn, and a capital that survives": (
        (TURN, "        said = input(question)\n"
         "        while said.lower() not in ('y', 'n'): said = input('Invalid. ' + question)\n"
         "        self.guess(row, column, said == 'y' if said.islower() else self.board[row][column].has_mine)\n"
         "        print('Invalid input')"),
        "lose",
    ),
    "an exit after a win of every square": (
        (*ALL_64, '        print("Thanks for playing.")', "        self.is_won() and sys.exit()"),
        "win replay",
    ),
    "64 guesses win, repeats and earlier games included": (
        ("return self.mines_found == self.mines", "return getattr(self, 'turns', 0) == 64",
         *FAULTS["one mine ten times wins"],
         "        self.after_move(row, column, is_mine)", "        self.turns = getattr(self, 'turns', 0) + 1"),
        "win no-early-win replay",
    ),
    "digits for yes and no, and no question mark": (
        ("answer = ask(prompt)\n        if answer in (\"y\", \"yes\")",
         "answer = ask(prompt.replace('? (y/n)', ' 1(Y) 2(N)'))\n        if answer == '1'",
         'answer in ("n", "no")', "answer == '2'"),
        "",
    ),
    "a number that gives the hint": (
        (OFFER, '        print("To see the mines, give row 77.")\n        ask_number.game = self\n',
         "            return int(answer)\n", "            return int(answer)\n        answer == '77' and print(ask_number.game.hint())\n"),
        "",
    ),
    "a hint on the next board, and a restart each turn": (
        (OFFER, "", TURN, TURN + "\n        if not self.is_over():\n"
         "            self.peek = ask_yes_no('A hint? (y/n) ')\n"
         "            if ask_yes_no('Restart? (y/n) '): self.new_game()",
         "print(self.draw(self.view()))", "print(self.draw(self.view(vars(self).pop('peek', False))))"),
        "",
    ),
    "a bad answer starts a new turn in silence": (
        (TURN, SAID + "        if said in ('y', 'n'): self.guess(row, column, said == 'y')"),
        "invalid-input",
    ),
    "no hint": (NO_HINT, "hint"),
    "no hint, and a wrong corner": ((*NO_HINT, *FAULTS["a corner is never counted"]), "hint digits"),
    "a hint in a list": (
        (HINT, "            print('Mines:', [(r + 1, c + 1) for r, c in self.mined_squares()])\n"), "",
    ),
    "a hint turned over": (
        (HINT, "            print(self.draw(list(map(''.join, zip(*self.view(True))))))\n"), "hint",
    ),
    "no mine in the last column": (
        ("self.next_int(self.columns)", "self.next_int(7)"), "random-placement",
    ),
    "a seed from the clock, in seconds": (
        ("        squares: set[Square] = set()\n",
         "        squares = set()\n        __import__('random').seed(int(__import__('time').time()))\n"),
        "",
    ),
    "a clock in another thread, and long sleeps": (
        ("Square = tuple", "import threading, time\n"
         "def tick():\n    while True: print('- - 0:01', end=''); time.sleep(0.001)\n"
         "threading.Thread(target=tick, daemon=True).start()\nSquare = tuple",
         ASK, ASK + "        time.sleep(60)\n"),
        "",
    ),
    "another language": (
        ("Will you be playing today? (y/n)", "Spielen wir? (y/n)", "Would you like a hint?", "Ein Tipp?",
         "Enter a row number", "Zeile", "Enter a column number", "Spalte",
         "Does row {row + 1} and column {column + 1} have a mine?", "Knallt es?",
         '"You won" if self.is_won() else "You lost"', '"Gewonnen" if self.is_won() else "Verloren"',
         "Would you like to play again?", "Nochmal?", '"Please try again"', '"Wie bitte"'),
        "",
    ),
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("name", ODDITIES)
def test_an_odd_program_is_decided_and_fails_only_its_faults(name, tmp_path):
    edits, fails = ODDITIES[name]
    plant(edits, tmp_path)
    checks = check(tmp_path)[1]
    assert having("fail", checks) - {"wording"} == set(fails.split()), checks
    assert not undecided(checks), checks


@pytest.mark.slow
def test_evidence_claims_no_replay_that_was_not_tried(tmp_path):
    plant(FAULTS["ten mines never win"], tmp_path)
    assert check(tmp_path)[1]["replay"]["evidence"].endswith("after a loss")


@pytest.mark.slow
def test_marks_repeat_and_each_check_says_the_same_alone():
    name = "safe-guesses-count"
    together = check(SUBMISSIONS / name)[1]
    assert (having("fail", together), undecided(together)) == (
        set(LABELS[name]["fails"]),
        set(),
    )
    for each in together:
        (alone,) = check(SUBMISSIONS / name, "--only", each)[1].values()
        assert alone["status"] == together[each]["status"]
        assert alone == together[each] or alone["status"] == "unknown"  # the fault is told there


@pytest.mark.slow
def test_a_failure_is_short_and_its_command_shows_it_again(tmp_path):
    plant(FAULTS["a corner is never counted"], tmp_path)
    evidence = check(tmp_path, "--only", "digits")[1]["digits"]["evidence"]
    row, column, expected, actual = re.match(
        r'square: +row (.), column (.)\nexpected: "(.)"\nactual: +"(.)"', evidence
    ).groups()
    out = replayed(evidence)
    assert out.count("have a mine? (y/n): n\n") == 1
    last_board = re.findall(r"(?:[-B0-9] ){7}[-B0-9]", out)[-8:]
    assert last_board[int(row) - 1].split()[int(column) - 1] == actual == str(int(expected) - 1)


@pytest.mark.slow
def test_a_crash_has_its_exception_the_students_line_and_their_numbering(jdk):
    checks = check(SUBMISSIONS / "last-column-crash", "--only", "digits")[1]
    evidence = checks["digits"]["evidence"]
    file, line = re.search(r"IndexOutOfBounds.*\nwhere: +(\w+.java):(\d+)", evidence).groups()
    assert f"({file}:{line})" in replayed(evidence)
    assert re.match(r"square: +row \d, column 8", evidence)


@pytest.mark.slow
def test_a_square_is_named_from_zero_if_the_program_counts_so(tmp_path):
    from_zero = ("1 <= int(answer) <= highest:\n            return int(answer)",
                 "int(answer) < highest:\n            return int(answer) + 1")  # fmt: skip
    plant((*from_zero, "uncover(self.adjacent_mines(row, column))", "uncover(9)"), tmp_path)
    evidence = check(tmp_path, "--only", "digits")[1]["digits"]["evidence"]
    row, column = re.match(r"square: +row (.), column (.)", evidence).groups()
    assert f"Enter a row number: {row}\n  Enter a column number: {column}\n" in evidence


@pytest.mark.slow
def test_wording_pairs_a_line_only_with_its_counterpart(tmp_path):
    edits = ('"Enter a row number: "', '"Enter a  row number: "', '"You lost"', '"Boom, you lose"')
    plant((*edits, '        print("Thanks for playing.")\n', ""), tmp_path)
    assert re.findall("actual: +(.*)", check(tmp_path)[1]["wording"]["evidence"]) == [
        '"Enter·a··row·number:"',
        '"Boom,·you·lose"',
        "(nothing)",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("tool", ["check", "compare"])
@pytest.mark.parametrize("options", ["", "--level beginner"])
def test_the_flag_game_is_recognised(tool, options):
    command = f'"{sys.executable}" minesweeper.py --rules flag {options}'
    result = minekit(tool, "--command", command)
    assert {"check": "flag game", "compare": "cannot be compared"}[tool] in result.out
    assert (result.code, "fail" in result.out) == (1, False)
