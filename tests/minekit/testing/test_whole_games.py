"""check_board on whole games, and on the boards that people really write."""

import signal
import sqlite3
import sys
import time

import pytest
from hypothesis import given

from minekit.testing import check_board, layouts
from tests.minekit.testing.field import Field, adapter, failing
from tests.programs import run

SMALL = [(3, 4, 2), (5, 5, 4)]


class Game(Field):
    def __init__(self, *size):
        super().__init__(*size)
        self.pins, self.is_dead, self.to_go = set(), False, self.count

    def dig(self, r, c):
        if (r, c) in self.bombs:
            self.is_dead = True
        elif (r, c) not in self.pins:
            super().dig(r, c)

    def pin(self, r, c):
        if (r, c) not in self.dug:
            self.pins ^= {(r, c)}
            self.to_go += -1 if (r, c) in self.pins else 1

    def has_won(self):
        return len(self.dug) == self.height * self.width - self.count


def of_a_game(kind):
    return adapter(
        kind,
        won=kind.has_won,
        lost=lambda game: game.is_dead,
        flag=kind.pin,
        flagged=lambda game: game.pins,
        left=lambda game: game.to_go,
        sizes=SMALL,
    )


def variant(**methods):
    return type("Variant", (Game,), methods)


def lose_at_a_wrong_pin(self, r, c):
    self.is_dead = (r, c) not in {*self.bombs, *self.dug}
    Game.pin(self, r, c)


SOUND = {
    "it is won by clearing": Game,
    "it is won by flags": variant(has_won=lambda self: self.pins == set(self.bombs)),
    "it needs both": variant(has_won=lambda self: Game.has_won(self) and not self.to_go),
    "a wrong flag loses": variant(pin=lose_at_a_wrong_pin),
}


@pytest.mark.parametrize("name", SOUND)
def test_what_games_do_differently_is_left_open(name):
    check_board(**of_a_game(SOUND[name]))


def never_lose(self, r, c):
    Game.dig(self, r, c)
    self.is_dead = False


def never_lift(self, r, c):
    if (r, c) not in self.pins:
        Game.pin(self, r, c)


def pin_anything(self, r, c):
    self.pins ^= {(r, c)}
    self.to_go = self.count - len(self.pins)


def count_down_only(self, r, c):
    before = self.to_go
    Game.pin(self, r, c)
    self.to_go = min(before, self.to_go)


def open_or_pinned(self):
    return all(place in {*self.dug, *self.pins, *self.bombs} for place in self.places())


def one_short(self):
    return len(self.dug) >= self.height * self.width - self.count - 1


# Each with words of its story, and the most moves that the story may have
FAULTS = {
    "no win": (variant(has_won=lambda self: False), "should be won", 12),
    "one square short wins": (variant(has_won=one_short), "should not be won", 9),
    "any flags win": (variant(has_won=lambda s: Game.has_won(s) or not s.to_go), "not be won", 2),
    "a wrong flag counts as open": (variant(has_won=open_or_pinned), "on a safe square", 10),
    "a mine does not lose": (variant(dig=never_lose), "should be lost", 2),
    "a flag stays": (variant(pin=never_lift), "should have no flag", 2),
    "an open square takes a flag": (variant(pin=pin_anything), "should have no flag", 2),
    "the count never rises": (variant(pin=count_down_only), "mines left should be 2, but is 1", 2),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_in_a_whole_game_is_caught_and_shrunk(name):
    kind, words, most = FAULTS[name]
    stories = failing(**of_a_game(kind))
    assert list(stories) == ["whole_games"]
    assert words in stories["whole_games"]
    assert 1 <= stories["whole_games"].count("(board, ") <= most


class LateGame(Game):
    def __init__(self, *size):
        super().__init__(*size)
        self.bombs = []

    def dig(self, r, c):
        self.bombs = self.bombs or self.scatter([s for s in self.places() if s != (r, c)])
        super().dig(r, c)


def test_a_first_move_may_win():
    check_board(**of_a_game(LateGame) | {"sizes": [(1, 8, 1)]})


def test_a_role_that_needs_another_says_so():
    with pytest.raises(ValueError, match="left= needs flag="):
        check_board(**adapter(Game, left=lambda game: game.to_go))


class Assigned(Field):
    def __init__(self):
        super().__init__(8, 8, 10)


def test_the_assignments_board_needs_no_sizes():
    check_board(Assigned, mines=lambda field: field.bombs)


def test_a_board_that_takes_a_size_must_heed_it():
    with pytest.raises(AssertionError, match="should have 2 mines, but has 10"):
        check_board(lambda rows, columns, mines: Assigned(), mines=lambda field: field.bombs)


def test_another_fixed_board_is_told_of_sizes():
    with pytest.raises(AssertionError, match=r"give sizes="):
        check_board(lambda: Field(10, 10, 15), mines=lambda field: field.bombs)


@given(layouts(size=(8, 8, 10)))
def test_a_layout_can_have_a_fixed_size(layout):
    assert (layout.rows, layout.columns, len(layout.mines)) == (8, 8, 10)


def as_grid(field, squares):
    return [[(r, c) in squares for c in range(field.width)] for r in range(field.height)]


def test_a_grid_of_booleans_is_understood():
    grids = {"mines": lambda f: as_grid(f, f.bombs), "opened": lambda f: as_grid(f, f.dug)}
    check_board(**adapter(**grids, sizes=[(4, 2, 2), (3, 4, 2)]))


def test_the_board_runs_in_the_callers_thread():
    def make(*size):
        scores.execute("select 1")
        signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))
        return Field(*size)

    scores = sqlite3.connect(":memory:")
    check_board(make, mines=lambda field: field.bombs, sizes=SMALL)
    scores.close()


@pytest.mark.skipif(sys.platform == "win32", reason="there a sleep has to end by itself")
def test_a_board_that_sleeps_for_ever_is_a_fault():
    with pytest.raises(AssertionError, match="still running"):
        check_board(lambda: time.sleep(600), mines=list, timeout=0.1)


def test_clearing_the_screen_reaches_no_terminal():
    program = (
        "from os import system\nfrom minekit.testing import check_board\n"
        "def make():\n    system('echo wiped')\n    return []\n"
        "try:\n    check_board(make, mines=list)\nexcept AssertionError:\n    print('done')\n"
    )
    assert run([sys.executable, "-c", program]).out == "done\n"
