"""check_board, on a board that is nothing like ours: sound, and with one fault at a time."""

import random
import re
import sys
import threading

import pytest

from boardgame import Boardgame
from minekit.testing import board_invariants, check_board
from tests.minekit.testing.field import Field, adapter, failing
from tests.programs import run


class Late(Field):
    """It has no mines until the first move, whose whole area it spares."""

    def __init__(self, *size):
        super().__init__(*size)
        self.bombs = None

    def dig(self, r, c):
        if self.bombs is None:
            spared = [(r, c), *self.near(r, c)]
            self.bombs = self.scatter([place for place in self.places() if place not in spared])
        super().dig(r, c)


class Console(Field):
    """It prints, refuses an open square, and shows the mines and exits once it is won."""

    def move(self, r, c):
        if (r, c) in self.dug:
            raise RuntimeError("dug already")
        self.dig(r, c)
        print(self.dug)
        if len(self.dug) + self.count == len(self.places()):
            self.dug.update(self.bombs)
            sys.exit()


class Dry(Field):
    def spread(self, r, c):
        return []


class Unseedable(Field):
    def scatter(self, places):
        return random.SystemRandom().sample(places, self.count)


@pytest.mark.sweep
@pytest.mark.parametrize("invariant", board_invariants(**adapter()))
def test_a_sound_board_keeps_each_invariant(invariant):
    assert invariant() is None


@pytest.mark.slow
@pytest.mark.parametrize(
    "functions",
    [
        adapter(Late),
        adapter(Late, mines=lambda field: list(field.bombs), sizes=[(3, 4, 2), (3, 4, 3)]),
        adapter(Late, opened=None),
        adapter(Console, open=Console.move),
        adapter(Console, open=Console.move, opened=None),
        adapter(Dry, floods=False),
        adapter(Unseedable, sizes=[(1, 2, 1), (4, 4, 3)]),
        {"make": Field, "mines": lambda field: ([r, c] for r, c in field.bombs)},
        {
            "make": Boardgame,
            "mines": Boardgame.mined_squares,
            "digit": lambda game, r, c: game.view()[r][c],
            "open": lambda game, r, c: game.guess(r, c, False),
            "floods": False,
        },
    ],
)
def test_sound_boards_of_other_habits_pass_in_silence(functions, capsys):
    state = random.getstate()
    assert failing(**{"sizes": [(3, 4, 2), (1, 8, 2), (6, 5, 9)], **functions}) == {}
    assert (capsys.readouterr().out, random.getstate()) == ("", state)


class Overlapping(Field):
    def scatter(self, places):
        return random.choices(places, k=self.count)


class OneTooFar(Field):
    def scatter(self, places):
        return super().scatter([*places, (self.height, 0)])


class Reseeded(Field):
    def scatter(self, places):
        random.seed(7)
        return super().scatter(places)


class NeverTheLast(Field):
    def scatter(self, places):
        return super().scatter(places[:-1])


class LateAndNeverTheLast(Late, NeverTheLast):
    pass


class BlindCorner(Dry):
    def number(self, r, c):
        last = (self.height - 1, self.width - 1)
        return super().number(r, c) - (last in self.bombs and last in self.near(r, c))


class FourWays(Field):
    def spread(self, r, c):
        return [(y, x) for y, x in super().spread(r, c) if y == r or x == c]


class Greedy(Field):
    def spread(self, r, c):
        return [place for place in self.near(r, c) if place not in self.bombs]


class Toggling(Dry):
    def dig(self, r, c):
        self.dug ^= {(r, c)}


class Shared(Field):
    def __init__(self, *size, dug=set()):  # noqa: B006
        super().__init__(*size)
        self.dug = dug
        dug.clear()


class LateAndUnsafe(Field):
    def __init__(self, *size):
        super().__init__(*size)
        self.bombs = []

    def dig(self, r, c):
        self.bombs = self.bombs or self.scatter(self.places())
        super().dig(r, c)


@pytest.mark.parametrize(
    ("kind", "broken"),
    [
        (Overlapping, {"mine_count"}),
        (OneTooFar, {"mines_on_the_board"}),
        (Reseeded, {"boards_differ", "every_square_gets_mined"}),
        (NeverTheLast, {"every_square_gets_mined"}),
        (LateAndNeverTheLast, {"every_square_gets_mined"}),
        (BlindCorner, {"digits"}),
        (FourWays, {"flood"}),
        (Greedy, {"flood"}),
        (Toggling, {"opening_twice"}),
        (Shared, {"boards_share_nothing"}),
    ],
)
def test_a_fault_breaks_its_own_invariants_and_no_other(kind, broken):
    functions = adapter(kind, floods=not issubclass(kind, Dry), sizes=[(4, 5, 3)])
    stories = failing(**functions)
    assert set(stories) == broken
    with pytest.raises(AssertionError) as first:
        check_board(**functions)
    assert str(first.value) in stories.values()


def test_a_wrong_digit_on_display_is_caught_though_the_count_is_right():
    def shown(field, r, c):
        return field.number(r, c) or " "

    assert failing(**adapter(shown=shown, sizes=[(4, 5, 3)])) == {}
    wrong = adapter(shown=lambda field, r, c: chr(field.number(r, c)), sizes=[(4, 5, 3)])
    assert "shown(board, " in failing(**wrong)["digits"]


OWN_TESTS = """
import random
from minekit.testing import board_tests
def make(rows, columns, mines):
    with open("dealt", "a") as log:
        print(random.getstate()[1][1], file=log)
    return [(random.randrange(rows), random.randrange(columns)) for _ in range(mines)]
TestOwn = board_tests(make, mines=list, sizes=[(5, 5, 2)])
"""


@pytest.mark.slow
def test_hypothesis_gives_the_seed_the_database_and_the_statistics(tmp_path, monkeypatch):
    def pytest_run(*options):
        (tmp_path / "dealt").write_text("")
        out = run([sys.executable, "-m", "pytest", "-k", "mine_count", *options], cwd=tmp_path).out
        return out, (tmp_path / "dealt").read_text().split()

    monkeypatch.delenv("CI", raising=False)  # where Hypothesis keeps no database
    (tmp_path / "test_own.py").write_text(OWN_TESTS)
    one, same, other = (pytest_run(f"--hypothesis-seed={seed}")[1] for seed in (1, 1, 2))
    assert one == same != other
    first, (out, second) = pytest_run()[1], pytest_run("--hypothesis-show-statistics")
    assert (second[0], "during reuse phase" in out) == (first[-1], True), out


def test_a_corner_of_a_large_thin_board_is_reached():
    functions = adapter(BlindCorner, open=None, sizes=[(30, 30, 10)])
    assert set(failing(**functions)) == {"digits"}


def test_a_first_move_that_places_the_mines_must_be_safe():
    with pytest.raises(AssertionError, match="should be safe"):
        check_board(**adapter(LateAndUnsafe))


def test_the_lines_of_a_story_bring_the_fault_back():
    story = failing(**adapter(FourWays, sizes=[(9, 9, 10), (3, 4, 2)]))["flood"]
    _, lines, cause, drawn = story.split("\n\n")
    names = {"random": random, "make": FourWays, "open": FourWays.dig}
    exec("\n".join(line.strip() for line in lines.splitlines()), names)
    field = names["board"]
    zero, missed = (eval(square) for square in re.findall(r"\(\d, \d\)", cause))
    assert (field.height, lines.count("open(")) == (3, 1)
    assert zero in field.dug
    assert missed not in field.dug
    assert any(field.number(*place) == 0 and missed in field.near(*place) for place in field.dug)
    rows = [line.split()[:4] for line in drawn.splitlines()[1:]]
    assert {(r, c) for r, c in field.places() if rows[r][c] == "*"} == set(field.bombs)


def test_it_says_when_the_seed_does_not_bring_the_board_back():
    class Both(Unseedable, Greedy):
        pass

    assert "does not fix this board" in failing(**adapter(Both, sizes=[(6, 6, 6)]))["flood"]


class Spinning(Field):
    def scatter(self, places):
        while True:
            pass


class Stubborn(Field):
    def dig(self, r, c):
        while True:
            try:
                int("two")
            except BaseException:
                continue


@pytest.mark.parametrize(("kind", "last"), [(Spinning, "board = make("), (Stubborn, "open(")])
def test_a_loop_is_a_fault_and_is_stopped(kind, last):
    threads = threading.active_count()
    with pytest.raises(AssertionError, match=r"still running after 0\.5 seconds") as caught:
        check_board(**adapter(kind), timeout=0.5)
    assert str(caught.value).split("\n\n")[1].splitlines()[-1].strip().startswith(last)
    assert "test_any_board.py, line" in str(caught.value)
    assert threading.active_count() == threads


def misspelt(field):
    return [place for place in field.places() if place in field.boms]


@pytest.mark.parametrize(
    ("role", "function"),
    [
        ("make", lambda rows: Field(rows, rows, 1)),
        ("make", lambda rows, columns, mines: Field(rows, mines)),
        ("mines", misspelt),
        ("mines", lambda field: len(field.bombs)),
        ("opened", lambda field: [[True, False, True]]),
        ("digit", lambda field, r, c: field.numbers[r][c]),
        ("open", Field.places),
    ],
)
def test_a_mistake_in_the_adapter_is_not_the_boards(role, function):
    with pytest.raises(TypeError, match=f"in your adapter, at {role}="):
        check_board(**adapter(**{role: function}))


class Crashing(Field):
    def dig(self, r, c):
        self.dug.add(self.places()[(r + 1) * self.width + c])


@pytest.mark.parametrize("function", [Crashing.dig, lambda field, r, c: field.dig(r, c)])
def test_an_exception_in_the_board_is_its_fault(function):
    story = failing(**adapter(Crashing, open=function, sizes=[(1, 4, 1)]))["flood"]
    assert re.search(r"It raises IndexError.*\ntest_any_board.py, line \d+: self.dug.add", story)


@pytest.mark.parametrize("sizes", [[], [(2, 2, 4)], [(8, 8)], (8, 8, 10), [(60, 60, 99)]])
def test_sizes_that_cannot_be_tested_are_refused(sizes):
    with pytest.raises(ValueError, match="size"):
        check_board(**adapter(sizes=sizes))


def test_the_model_needs_no_hypothesis():
    program = "from minekit.model import *; print(FlagModel(layout_of('*.')).view())"
    assert run([sys.executable, "-S", "-c", program]).out == "['??']\n"
