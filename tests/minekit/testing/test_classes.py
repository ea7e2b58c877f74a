"""The property kit: it passes a stranger's sound board, and catches each fault in the rules."""

import random
import sys
from textwrap import dedent
from types import ModuleType

import pytest

from boardgame import Boardgame
from minekit.flag_game import FlagBoardgame
from minekit.testing import GuessModel, Layout, check_flag_game, check_guess_game
from tests.faults import FAULTS, FLAG_FAULTS, IN_THE_DIALOGUE, edited
from tests.programs import ROOT, run


def faulty(path, edits, name):
    module = ModuleType("faulty")
    exec(edited((ROOT / path).read_text(), edits), vars(module))
    return getattr(module, name)


def story_of(check, game_class):
    with pytest.raises(AssertionError) as caught:
        check(game_class)
    return str(caught.value)


class Stranger(GuessModel):
    """It has no Mine, no .board, other words for a refusal, and dice that nobody can seed."""

    def __init__(self, rows, columns, mines):
        self.layout, self.count = Layout(rows, columns, frozenset()), mines
        self.new_game()

    def new_game(self):
        self.lay_mines(random.SystemRandom().sample(self.layout.squares, self.count))

    def lay_mines(self, squares):
        if not set() < set(squares) < set(self.layout.squares):
            raise ValueError
        super().__init__(self.layout._replace(mines=frozenset(squares)))


def test_a_sound_board_of_another_make_passes_as_the_guess_game_only():
    check_guess_game(Stranger)
    assert "view() is wrong" in story_of(check_flag_game, Stranger)


def test_a_class_that_takes_no_size_is_at_fault_itself():
    story = story_of(check_guess_game, type("Fixed", (), {}))
    assert ("TypeError" in story, "adapter" in story) == (True, False)


def test_a_wrong_eight_is_caught():
    capped = faulty("boardgame.py", ("return count", "return min(count, 7)"), "Boardgame")
    assert "view() is wrong" in story_of(check_guess_game, capped)


def test_a_fault_that_comes_and_goes_is_still_an_assertion_error():
    class Unlucky(Stranger):
        def new_game(self):
            self.lay_mines(random.SystemRandom().choices(self.layout.squares, k=self.count))

    assert "Unlucky breaks a rule" in story_of(check_guess_game, Unlucky)


@pytest.mark.sweep
@pytest.mark.parametrize("fault", sorted(FAULTS.keys() - IN_THE_DIALOGUE))
def test_each_planted_fault_in_the_guess_rules_is_caught(fault):
    story = story_of(check_guess_game, faulty("boardgame.py", FAULTS[fault], "Boardgame"))
    assert story.startswith("Boardgame breaks a rule")


@pytest.mark.sweep
@pytest.mark.parametrize("fault", FLAG_FAULTS)
def test_each_planted_fault_in_the_flag_rules_is_caught(fault):
    game_class = faulty("minekit/flag_game.py", FLAG_FAULTS[fault], "FlagBoardgame")
    assert story_of(check_flag_game, game_class).startswith("FlagBoardgame breaks a rule")


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("check", "sound"), [(check_guess_game, Boardgame), (check_flag_game, FlagBoardgame)]
)
def test_a_deal_that_is_not_random_is_caught(check, sound):
    class FirstSquares(sound):
        def deal(self):
            self.lay_mines(divmod(n, self.columns) for n in range(self.mines))

    assert "Boards should differ" in story_of(check, FirstSquares)


def test_a_replay_on_the_same_board_and_a_square_left_out_are_caught():
    class Again(Boardgame):
        def new_game(self):
            if hasattr(self, "board"):
                self.lay_mines(self.mined_squares())
            else:
                self.deal()

    class Seven(Boardgame):
        def deal(self):
            squares = [(r, c) for r in range(self.rows) for c in range(self.columns)]
            self.lay_mines(random.sample(squares[: max(63, self.mines)], self.mines))

    assert "board.new_game()\n\nBoards should differ" in story_of(check_guess_game, Again)
    assert "(7, 7) has none" in story_of(check_guess_game, Seven)


def test_a_move_that_never_ends_is_caught():
    class Endless(Boardgame):
        def after_move(self, *move):
            while True:
                pass

    assert "still running after 3 seconds" in story_of(check_guess_game, Endless)


def test_a_fault_is_shrunk_and_drawn():
    game_class = faulty("boardgame.py", FAULTS["ten safe guesses win"], "Boardgame")
    lines, cause, boards = story_of(check_guess_game, game_class).split("\n\n")[1:]
    assert cause == "is_won() should be False, but is True."
    assert boards.splitlines()[0].split() == ["the", "mines", "expected", "actual"]
    assert "Boardgame(1, 2, 1)" in lines
    assert lines.count(".guess(") == 1
    scope = {"random": random, "Boardgame": game_class}
    exec(dedent(lines), scope)
    assert scope["board"].is_won()


def test_it_imports_no_game_and_names_its_extra_if_that_is_missing():
    imported = run([sys.executable, "-X", "importtime", "-c", "import minekit.testing"])
    assert (imported.code, "boardgame" in imported.err) == (0, False)
    assert ".[testing]" in run([sys.executable, "-S", "-c", "import minekit.testing"]).err
