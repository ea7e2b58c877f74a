import re

import pytest

from tests.faults import FAULTS, plant
from tests.minekit.classroom.marks import SUBMISSIONS
from tests.programs import minekit


def test_the_twin_shows_no_difference(jdk):
    code, out, _ = minekit("compare", "design/java", "--seed", 42)
    assert (code, out.splitlines()[-1]) == (0, "No difference.")
    assert re.search("- - - B - B - B +- - - B - B - B", out)
    for message in ("hint? (y/n): y", "Please try again", "You won", "Thank you!"):
        assert out.count(message) == 2


@pytest.mark.parametrize("name", ["peek-from-zero", "boxed-colour-flood"])
def test_other_words_and_numbering_are_only_wording(jdk, name):
    code, out, _ = minekit("compare", SUBMISSIONS / name)
    assert (code, "0 differ in behaviour" in out, "~ wording" in out) == (1, True, True)
    assert "\x1b" not in out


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


def test_a_seed_has_the_same_board_in_python():
    assert "- - - B - B - B" in minekit("compare", "minesweeper.py", "--seed", 42).out


def test_one_wrong_digit_counts_once(tmp_path):
    first_is_wrong = (
        "uncover(self.adjacent_mines(row, column) + (set(''.join(self.view())) == {'-'}))"
    )
    plant(("uncover(self.adjacent_mines(row, column))", first_is_wrong), tmp_path)
    assert "1 differ in behaviour (!) and 0 only" in minekit("compare", tmp_path).out
