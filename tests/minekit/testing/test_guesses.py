"""check_board on boards of the guess game."""

import sys

import pytest

from boardgame import Boardgame
from minekit.testing import check_board
from tests.minekit.testing.field import Field, failing

SMALL = [(3, 4, 2), (5, 5, 4)]


class Quiz(Field):
    def __init__(self, *size):
        super().__init__(*size)
        self.named, self.is_dead = [], False

    def say(self, r, c, is_mine):
        if is_mine != ((r, c) in self.bombs):
            self.is_dead = True
        elif is_mine:
            self.named.append((r, c))
        else:
            self.dug.add((r, c))

    def has_won(self):
        return len(set(self.named)) == self.count


def say_and_exit(self, r, c, is_mine):
    Quiz.say(self, r, c, is_mine)
    if self.is_dead or self.has_won():
        sys.exit()


def forgive(kind):
    def say(self, r, c, is_mine):
        Quiz.say(self, r, c, is_mine)
        self.is_dead = self.is_dead and is_mine != kind

    return say


def adapter_of(**methods):
    kind = type("Variant", (Quiz,), methods)
    return {
        "make": kind,
        "mines": lambda quiz: quiz.bombs,
        "guess": kind.say,
        "won": kind.has_won,
        "lost": lambda quiz: quiz.is_dead,
        "sizes": SMALL,
    }


OURS = {
    "make": Boardgame,
    "mines": Boardgame.mined_squares,
    "guess": Boardgame.guess,
    "shown": lambda game, r, c: game.view()[r][c],
    "won": Boardgame.is_won,
    "lost": Boardgame.is_lost,
    "sizes": SMALL,
}


@pytest.mark.parametrize("functions", [OURS, adapter_of(), adapter_of(say=say_and_exit)])
def test_a_sound_board_passes(functions):
    assert failing(**functions) == {}


@pytest.mark.parametrize(
    ("methods", "cause"),
    [
        ({"has_won": lambda self: len(self.named) == self.count}, "should not be won"),
        ({"has_won": lambda self: len(set(self.named)) >= self.count - 1}, "should not be won"),
        ({"has_won": lambda self: len(set(self.named)) > self.count}, "should be won"),
        ({"say": forgive(True)}, "should be lost"),
        ({"say": forgive(False)}, "should be lost"),
    ],
)
def test_a_wrong_ending_is_found(methods, cause):
    stories = failing(**adapter_of(**methods))
    assert list(stories) == ["whole_games"]
    assert cause in stories["whole_games"]


def test_a_board_that_is_reached_through_open_is_told_of_guess():
    functions = adapter_of() | {"guess": None, "open": lambda quiz, r, c: quiz.say(r, c, False)}
    with pytest.raises(AssertionError, match="give guess= in place of open="):
        check_board(**functions | {"lost": None}, floods=False)


def test_guess_and_open_are_refused_together():
    with pytest.raises(ValueError, match="takes the place of open="):
        check_board(**adapter_of(), open=Quiz.dig)
