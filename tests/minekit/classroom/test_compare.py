import re

import pytest

from tests.faults import FAULTS, plant
from tests.minekit.classroom.checking import SUBMISSIONS
from tests.programs import minekit


@pytest.mark.slow
def test_the_twin_shows_no_difference(jdk):
    code, out, _ = minekit("compare", "design/java", "--seed", 42)
    assert (code, out.splitlines()[-1]) == (0, "No difference.")
    assert re.search("- - - B - B - B +- - - B - B - B", out)
    for message in ("hint? (y/n): y", "Please try again", "You won", "Thank you!"):
        assert out.count(message) == 2


@pytest.mark.slow
@pytest.mark.parametrize("name", ["peek-from-zero", "boxed-colour-flood"])
def test_other_words_and_numbering_are_only_wording(jdk, name):
    code, out, _ = minekit("compare", SUBMISSIONS / name)
    assert (code, "0 differ in behaviour" in out, "~ wording" in out) == (1, True, True)
    assert "\x1b" not in out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("crash on letters", "it crashes, but in the port the game goes on"),
        ("ten mines never win", "the game goes on, but in the port the game is won"),
        ("the hint stays", "shows B, but in the port -"),
        ("no exit", "it waits for input, but in the port it exits"),
    ],
)
def test_a_fault_is_a_difference_of_behaviour(fault, words, tmp_path):
    plant(FAULTS[fault], tmp_path)
    code, out, _ = minekit("compare", tmp_path)
    assert (code, "! behaviour" in out, words in out) == (1, True, True), out


@pytest.mark.slow
def test_a_seed_has_the_same_board_in_python():
    assert "- - - B - B - B" in minekit("compare", "minesweeper.py", "--seed", 42).out


@pytest.mark.slow
def test_one_wrong_digit_counts_once(tmp_path):
    first_is_wrong = (
        "uncover(self.adjacent_mines(row, column) + (set(''.join(self.view())) == {'-'}))"
    )
    plant(("uncover(self.adjacent_mines(row, column))", first_is_wrong), tmp_path)
    first_game = minekit("compare", tmp_path).out.partition("The shortest dialogue")[0]
    assert (first_game.count("! behaviour"), first_game.count("~ wording")) == (1, 0)


@pytest.fixture
def two(tmp_path):
    def write(left, right):
        for name, edits in (("left", left), ("right", right)):
            (tmp_path / name).mkdir()
            plant(edits, tmp_path / name)
        return tmp_path / "left", tmp_path / "right"

    return write


def differences(out):
    return [line for line in out.splitlines() if line.startswith("! ")]


@pytest.mark.slow
def test_the_twin_and_the_port_are_alike_as_two_paths(jdk):
    code, out, _ = minekit("compare", "design/java", "minesweeper.py")
    assert (code, out.splitlines()[-1]) == (0, "No difference."), out


@pytest.mark.sweep
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_digit_that_is_wrong_in_one_corner_is_found_on_any_seed(two, seed):
    code, out, _ = minekit("compare", *two((), FAULTS["a corner is never counted"]), "--seed", seed)
    assert (code, out.splitlines()[-1][:2]) == (1, "! "), out
    assert all(re.search(r"shows \d, but in .* \d$", line) for line in differences(out)), out
    assert len({line.split(":")[0] for line in differences(out)}) == 1, out
    shortest = out.partition("The shortest dialogue")[2]
    assert shortest.count("\n== ") == 1, out


@pytest.mark.slow
def test_a_crash_in_the_last_column_is_a_difference(two):
    code, out, _ = minekit("compare", *two(FAULTS["crash in the last column"], ()))
    assert (code, "it crashes" in differences(out)[0]) == (1, True), out


@pytest.mark.slow
def test_other_boards_for_one_seed_are_no_difference_of_behaviour(two):
    other = (
        "        squares: set[Square] = set()\n",
        "        squares = set(); self.next_int(9)\n",
    )
    code, out, _ = minekit("compare", *two((), other))
    assert (code, differences(out), "each is held against the rules" in out) == (0, [], True), out
