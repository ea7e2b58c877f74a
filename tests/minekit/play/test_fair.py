"""Safe starts, no-guess boards and explaining hints, as the commands serve them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minekit.messages import UsageError
from minekit.play.fair import fair_mines
from tests.boards import Layout, layout_of
from tests.minekit.solver.oracle import needs_no_guess
from tests.programs import assert_refused, minekit, play_in_process, play_inline


@given(st.integers(3, 9), st.integers(4, 9), st.integers(0, 10**6), st.booleans(), st.data())
def test_a_fair_board_has_its_mines_an_opening_and_if_asked_no_guess(
    rows, columns, seed, no_guess, data
):
    start = data.draw(st.tuples(st.integers(0, rows - 1), st.integers(0, columns - 1)))
    mines = data.draw(st.integers(1, rows * columns // 4))
    mined = fair_mines((rows, columns, mines), start, seed, no_guess)
    layout = Layout(rows, columns, frozenset(mined))
    assert (len(layout.mines), start in layout.mines, layout.count(start)) == (mines, False, 0)
    assert not no_guess or needs_no_guess(layout, start)


@pytest.mark.parametrize("mines", [99, 170, 300])
def test_generated_expert_boards_need_no_guess(mines):
    options = ["--rows", 16, "--columns", 30, "--mines", mines, "--seed", 1, "--count", 2]
    boards = minekit("generate", *options, "--no-guess", "--start", "3,20").out.split("\n\n")
    assert len(set(boards)) == 2
    for board in boards:
        layout = layout_of(*board.split())
        assert (layout.rows, layout.columns, len(layout.mines)) == (16, 30, mines)
        assert needs_no_guess(layout, (2, 19))


def test_a_board_that_cannot_be_made_is_refused(monkeypatch):
    assert_refused(play_inline([], "--no-guess", "--mines", 56), "at most 55")
    assert_refused(play_inline([], "--no-guess", "--rows", 300, "--columns", 300), "40000 squares")
    assert_refused(minekit("generate", "--no-guess", "--start", "9,1"), "1,1 to 8,8")
    assert "at most 21" in play_inline([25], "--rules", "flag", "--rows", 3, "--safe-start").err
    monkeypatch.setattr("minekit.solver.layouts.WORK", 10)
    with pytest.raises(UsageError, match="fewer mines"):
        fair_mines((16, 30, 99), (0, 0), 1, no_guess=True)
    assert play_inline(["1,1"], "--rules", "flag", "--level", "expert", "--no-guess").code == 2


@pytest.mark.parametrize("option", ["--safe-start", "--no-guess"])
def test_the_game_deals_the_board_that_generate_prints(option, tmp_path):
    size = ["--level", "intermediate", "--seed", 9]
    board = minekit("generate", *size, "--start", "2,5", *{option} - {"--safe-start"}).out
    (tmp_path / "board").write_text(board)
    row, column = min(layout_of(*board.split()).mines)
    moves = ["16,16 F", "5,2", f"{column + 1},{row + 1}"]
    played = play_inline(moves, "--rules", "flag", *size, option)
    assert played == play_inline(moves, "--rules", "flag", "--board", tmp_path / "board")
    assert "Sorry, you lose!" in played.out


@pytest.mark.parametrize("rules", ["guess", "flag"])
def test_following_the_hints_wins_a_no_guess_board(rules):
    options = [
        "--rules",
        rules,
        "--level",
        "beginner",
        "--no-guess",
        "--hints",
        "explain",
        "--seed",
        3,
    ]
    typed, hint = (["y"], "y") if rules == "guess" else (["5,5"], "hint")
    while not re.search("You (won|win)", out := play_inline([*typed, hint], *options).out):
        a, b, claim = re.findall(r"(?:Row |\()(\d),(?: column )?(\d)\)? is (safe|a mine):", out)[-1]
        is_mine = claim == "a mine"
        typed += ["n", a, b, "ny"[is_mine]] if rules == "guess" else [f"{a},{b} {'CF'[is_mine]}"]
        assert not re.search("lost|lose|certain|try again", out)


def test_a_hint_shows_no_mines_until_the_first_pick_has_laid_them():
    options = ["--rules", "flag", "--level", "expert", "--safe-start", "--hints", "mines"]
    before, after = play_inline(["hint", "1,1", "hint"], *options).out.split("mines left")
    assert ("B" in before, "Any square is safe" in before, after.count("B")) == (False, True, 99)


def test_a_hint_knows_the_mine_that_cost_a_chance(tmp_path):
    (tmp_path / "board").write_text("*..\n...\n")
    options = ["--rules", "flag", "--board", tmp_path / "board", "--hints", "explain"]
    assert "is safe: no mine is left" in play_in_process(["1,1", "hint"], *options).out
