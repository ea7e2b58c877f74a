"""`minekit compare` finds any difference in what two programs print or do, and tells it once."""

import random
import re
import shlex

import pytest

from tests.faults import FAULTS, plant
from tests.minekit.classroom.checking import SUBMISSIONS
from tests.programs import minekit
from tests.slips import changed_slips

SAME = "No difference."
ANSWER = 'ask(prompt)\n        if answer in ("y"'
# What a student's port may well do otherwise, and the sign of the difference
PORTS = {
    "another word for a loss": (('"You lost"', '"You lose"'), "~"),
    "no thanks after a loss": (('print("Thanks for playing.")', 'self.is_won() and print("Thanks for playing.")'), "~"),
    "another indent": (('print("Minesweeper Game!")', 'print("  Minesweeper Game!")'), "~"),
    "n starts a game": (('today? (y/n) : "):', 'today? (y/n) : ") and False:'), "!"),
    "yes is refused": (('("y", "yes")', '("y",)'), "!"),
    "Y is refused": ((ANSWER, 'input(prompt).strip()\n        if answer in ("y"'), "!"),
    "a space is refused": ((ANSWER, 'input(prompt).lower()\n        if answer in ("y"'), "!"),
    "a crash in the last column": (FAULTS["crash in the last column"], "!"),
    "no win": (FAULTS["ten mines never win"], "!"),
    "no exit": (FAULTS["no exit"], "!"),
}  # fmt: skip
SECOND_TRY = "guess-python-script/minesweeper.py:13/conversion-forgotten-1"
SLIPS = random.Random(1).sample(changed_slips(), 5)
SLIPS += [slip for slip in changed_slips() if slip.id == SECOND_TRY]


def compare(*words):
    return minekit("compare", *words, "--no-mends")


def headings(out):
    return re.findall(r"(?m)^[!~] .*", out)


@pytest.mark.slow
@pytest.mark.parametrize("other", [[], ["minesweeper.py"]])
def test_the_twin_shows_no_difference(jdk, other):
    code, out, _ = compare("design/java", *other, "--seed", 42)
    assert (code, out.splitlines()[0], len(out.splitlines()) < 5) == (0, SAME, True), out


@pytest.mark.slow
def test_the_whole_games_are_behind_an_option():
    out = compare("minesweeper.py", "--seed", 42, "--games").out
    assert re.search("- - - B - B - B +- - - B - B - B", out)
    assert out.count("You won") == out.count("You lost") == 2


@pytest.mark.sweep
@pytest.mark.parametrize("name", PORTS)
def test_a_port_that_differs_is_told_so_once(name, tmp_path):
    edits, sign = PORTS[name]
    plant(edits, tmp_path)
    code, out, _ = compare(tmp_path)
    assert (code, [line[0] for line in headings(out)]) == (1, [sign]), out
    assert out.startswith("Differences: ")
    assert len(out.splitlines()) <= 40


@pytest.mark.slow
def test_what_the_assignment_leaves_open_is_said_to_be_open(tmp_path):
    plant(PORTS["yes is refused"][0], tmp_path)
    assert "the assignment leaves this open" in compare(tmp_path).out


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_a_digit_that_is_wrong_in_one_corner_takes_one_move_to_show(tmp_path, seed):
    plant(FAULTS["a corner is never counted"], tmp_path)
    code, out, _ = compare("minesweeper.py", tmp_path, "--seed", seed)
    assert (code, len(headings(out))) == (1, 1), out
    assert re.search(r'typed: "y\|n\|\d\|\d\|n"', out), out


@pytest.mark.slow
def test_a_move_that_is_refused_is_told_alone_and_not_as_the_game_that_it_was_part_of(tmp_path):
    plant(("int(answer) <= highest", "int(answer) < highest"), tmp_path)
    out = compare("minesweeper.py", tmp_path).out
    assert 'typed: "y|n|8"' in out, out
    assert not re.search("a win|second game|after:", out), out


@pytest.mark.slow
def test_a_students_own_game_is_compared(tmp_path):
    plant(PORTS["another word for a loss"][0], tmp_path)
    assert compare(tmp_path, "--type", "n").out.startswith(SAME)
    lost = compare(tmp_path, "--seed", 42, "--type", "y|n|1|1|y|n")
    assert (lost.code, 'prints "You lose"' in lost.out) == (1, True), lost.out


@pytest.mark.slow
def test_other_boards_for_one_seed_are_no_difference(tmp_path):
    start = "        squares: set[Square] = set()\n"
    plant((start, "        squares = set(); self.next_int(9)\n"), tmp_path)
    code, out, _ = compare(tmp_path)
    assert (code, out.splitlines()[0]) == (0, SAME), out


@pytest.mark.slow
@pytest.mark.parametrize("name", ["peek-from-zero", "boxed-colour-flood"])
def test_another_dialect_differs_only_in_words(jdk, name):
    code, out, _ = compare(SUBMISSIONS / name)
    assert (code, "0 in behaviour" in out, "\x1b" in out) == (1, True, False), out


@pytest.mark.slow
@pytest.mark.parametrize("slip", SLIPS, ids=lambda slip: slip.id)
def test_a_slip_differs_from_its_program(jdk, slip, tmp_path):
    result = compare(slip.folder, slip.write(tmp_path), "--timeout", 2)
    assert (result.code, bool(headings(result.out))) == (1, True), result


@pytest.mark.slow
def test_a_difference_has_its_moves_its_lines_its_cause_and_a_command_that_shows_it(jdk, tmp_path):
    never_reset = (
        "        self.mines_found = 0\n",
        "",
        "        self.new_game()\n\n    def __repr__",
    )
    plant((*never_reset, "        self.mines_found = 0\n" + never_reset[2]), tmp_path)
    out = minekit("compare", "design/java", tmp_path).out
    assert headings(out) == ["! a win, in the second game"], out
    assert "then yes to another game" in out
    assert re.search(r"printed at Boardgame.java:\d+ .*print", out)
    assert re.search(r"printed at boardgame.py:\d+ .*print", out)
    assert re.search(r"look at boardgame.py:\d+ ", out)
    again = compare(*shlex.split(out.splitlines()[-1])[4:])
    assert (again.code, headings(again.out)) == (1, headings(out))


@pytest.mark.slow
def test_one_mistake_is_one_difference_and_shows_what_was_printed(tmp_path):
    plant((), tmp_path)
    mine = tmp_path / "mine.py"
    mine.write_text(mine.read_text().replace("str(adjacent_mines)", "chr(adjacent_mines)"))
    out = minekit("compare", "minesweeper.py", tmp_path).out
    assert (len(headings(out)), 'shows "\\x01"' in out, "look at mine.py:" in out) == (
        1,
        True,
        True,
    )
