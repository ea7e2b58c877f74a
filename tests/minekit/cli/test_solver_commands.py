import re

import pytest

from tests.boards import SEED_42, layout_of
from tests.programs import assert_refused, minekit, play_inline


def solve(text, mines):
    return minekit(
        "solve", "-", "--mines", mines, typed=text if isinstance(text, bytes) else text.encode()
    )


def test_solve_gives_percentages_and_the_next_move():
    assert solve("- - - -\n1 1 - -\n", 2).out.splitlines()[:3] == [
        "       1    2    3    4",
        "  1  50%  50%   0%  50%",
        "  2    1    1   0%  50%",
    ]


@pytest.mark.parametrize("level", ["beginner", "intermediate", "expert"])
def test_a_pasted_flag_grid_gets_the_games_own_hint(level):
    options = [
        "--rules",
        "flag",
        "--level",
        level,
        "--safe-start",
        "--seed",
        1,
        "--hints",
        "explain",
    ]
    *_, grid, hint, _ = re.split("start: |cells: ", play_inline(["5,5", "hint"], *options).out)
    mines = re.search(r"(\d+) mines left", grid)[1]
    for pasted in (grid, grid.replace("\n", "\r\n").encode("utf-16")):
        assert solve(pasted, mines).out.splitlines()[-1].split() == hint.split("Enter")[0].split()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- 3\n", "the 3 at row 1, column 2"),
        ("- 1 -\n", "total of mines"),
        ("- -\n- o\n", "line 2: square 2 is 'o'"),
        ("- -\n-\n", "line 2: this row has 1"),
        ("- -\n\n- -\n", "second board"),
        ("", "no board"),
    ],
)
def test_solve_refuses_with_the_cause(text, cause):
    assert_refused(solve(text, 2), "standard input", cause)


def test_generate_prints_the_seeds_boards():
    first, second = minekit("generate", "--seed", 42, "--count", 2).out.split("\n\n")
    assert layout_of(*first.split()) == SEED_42 != layout_of(*second.split())


@pytest.mark.parametrize(("rules", "rate"), [("flag", 1), ("guess", 2 / 3)])
def test_autoplay_finds_the_known_rate_of_a_tiny_board(rules, rate):
    options = ["--rules", rules, "--rows", 1, "--columns", 3, "--mines", 1, "--games", 600]
    result = minekit("autoplay", *options, "--seed", 1)
    low, high = map(float, re.search(r"interval ([\d.]+)% to ([\d.]+)%", result.out).groups())
    assert low <= 100 * rate <= high < low + 8
    assert "600/600" in result.err


def test_autoplay_repeats_on_any_number_of_cores_and_wins_most_beginner_games():
    options = ["autoplay", "--rules", "flag", "--level", "beginner", "--games", 200, "--seed", 1]
    out = minekit(*options, "--jobs", 1).out
    assert out == minekit(*options, "--jobs", 2).out
    assert 170 < int(re.search(r"won (\d+)", out)[1]) < 200
