"""The expected values here and in java-boards.txt were printed by OpenJDK 17."""

from pathlib import Path

import pytest

from boardgame import Boardgame
from minekit.java_random import JavaRandom
from tests.boards import layout_of, mines_of

BOARDS = (Path(__file__).parent.parent / "data" / "java-boards.txt").read_text().splitlines()

DRAWS = [
    (42, 1, [0, 0, 0, 0, 0]),
    (42, 8, [5, 0, 5, 0, 2]),
    (42, 10, [0, 3, 8, 4, 0]),
    (42, 2**30, [781215565, 58696381, 733605624, 51474442, 331484985]),
    (-7, 8, [2, 7, 5, 7, 4]),
    (-7, 10, [2, 7, 0, 7, 8]),
    (-7, 2**31 - 1, [577934662, 1935951297, 1445645590, 2031187707, 1119890478]),
    # With this bound, half of all draws overflow and are drawn again.
    (42, 2**30 + 1, [117392763, 102948884, 662969970, 595021505, 196118093]),
    (-7, 2**30 + 1, [577934662, 314447087, 677675436, 184135245, 425474944]),
    # These seeds put the first draw just on either side of the overflow.
    (247775869193412, 2**30 + 1, [1073741824, 1073741824]),
    (168190583557316, 2**30 + 1, [518841965, 39775964]),
    (64442880806084, 3, [2, 0]),
    (266262712077508, 3, [1, 0]),
    (186643064605892, 2**31 - 1, [554899859, 1270890413]),
    (266262712077508, 2**31 - 1, [2147483646, 1109799718]),
]


@pytest.mark.parametrize(("seed", "bound", "expected"), DRAWS)
def test_next_int_equals_javas(seed, bound, expected):
    random = JavaRandom(seed)
    assert [random.next_int(bound) for _ in expected] == expected


@pytest.mark.parametrize("line", BOARDS, ids=lambda line: "/".join(line.split()[:4]))
def test_a_board_and_its_replay_equal_javas(line):
    *numbers, first, second = line.split()
    seed, rows, columns, mines = map(int, numbers)
    game = Boardgame(rows, columns, mines, JavaRandom(seed).next_int)
    assert mines_of(game) == layout_of(*first.split("/")).mines
    game.new_game()
    assert mines_of(game) == layout_of(*second.split("/")).mines


@pytest.mark.parametrize("bound", [0, -1, 2**31])
def test_a_bound_that_java_refuses_is_refused(bound):
    with pytest.raises(ValueError, match="from 1 to 2147483647"):
        JavaRandom(1).next_int(bound)


def test_an_unseeded_stream_takes_its_48_bits_from_the_system(monkeypatch):
    monkeypatch.setattr("os.urandom", lambda size: b"\xff" * size)
    assert JavaRandom().seed == 2**48 - 1
