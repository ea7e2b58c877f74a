"""The rules of the flag game, and then its dialogue."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minekit.flag_game import FlagBoardgame
from minekit.testing import FlagModel, Layout, check_flag_game, layout_of, layouts
from tests.boards import find
from tests.programs import assert_refused, play_inline

F, C = True, False


def game_after(layout, *moves):
    game = layout.laid_on(FlagBoardgame)
    for move in moves:
        game.guess(*move)
    return game


@given(layouts(), st.data())
def test_a_pick_opens_exactly_its_area_with_independent_counts(layout, data):
    pick = data.draw(st.sampled_from(layout.safe))
    model = FlagModel(layout)
    model.guess(*pick, C)
    assert game_after(layout, (*pick, C)).view() == model.view()


@given(layouts())
def test_flags_do_not_win(layout):
    assert not game_after(layout, *[(*mine, F) for mine in layout.mines]).is_over()


@given(layouts())
def test_flags_are_not_needed_to_win(layout):
    game = game_after(layout)
    while covered := find(game.view(), "?") - layout.mines:
        assert not game.is_over()
        game.guess(*min(covered), C)
    assert game.is_won()


def test_a_flagged_square_does_not_open_and_is_not_stuck_after_a_flood():
    game = game_after(layout_of("....*", "....."), (0, 1, F), (0, 0, C))
    assert game.view() == [".F.1?", "...1?"]
    with pytest.raises(ValueError, match="has a flag"):
        game.guess(0, 1, C)
    game.guess(0, 1, F)
    game.guess(0, 1, C)
    assert game.view() == ["...1?", "...1?"]


@pytest.mark.slow
def test_one_move_opens_the_largest_board():
    assert game_after(Layout(500, 500, {(499, 499)}), (0, 0, C)).is_won()


def test_the_game_equals_a_plain_model_after_every_move():
    check_flag_game(FlagBoardgame)


# ---- The dialogue ----

SIZE = "Enter the size of the grid (10x10 to 30x30): "
MINES = "Enter the number of mines (10 to 30): "
START = "Enter the coordinates of a cell (x,y) to start: "
MOVE = (
    "Enter the coordinates of a cell (x,y) and 'F' to place a flag on a mine, "
    "or the coordinates and 'C' to clear up / check the adjacent cells: "
)


def grid(*rows):
    lines = [f"  {y}  " + "  ".join(row) + "\n" for y, row in enumerate(rows, 1)]
    return "     1  2  3  4\n" + "".join(lines)


@pytest.fixture
def small(play, tmp_path):
    """Play on a board with three mines down its left edge."""
    (tmp_path / "board").write_text("*...\n*...\n*...\n....\n")
    return lambda *typed: play(typed, "--rules", "flag", "--board", tmp_path / "board").out


def test_a_whole_game_to_the_letter(small):
    assert small("1,1", "4,1", "1,2 F", "1,4 C", "n") == (
        "x is the column and y is the row.\n"
        + grid("????", "????", "????", "????")
        + f"There are a total of 3 mines. You have 3 chances to open the grid.\n{START}"
        + grid("F???", "????", "????", "????")
        + f"That was a mine. You have 2 chances to open the grid.\n{START}"
        + grid("F2..", "?3..", "?2..", "?1..")
        + f"You have uncovered 1 mine, and there are 2 mines left.\n{MOVE}"
        + grid("F2..", "F3..", "?2..", "?1..")
        + f"You have uncovered 2 mines, and there is 1 mine left.\n{MOVE}"
        + grid("B2..", "B3..", "B2..", "11..")
        + "Congratulations! You win! Do you want to replay (Y/N)? Thank you!\n"
    )


def test_the_third_mine_loses_and_a_replay_starts_clean(small):
    out = small("1,1", "1,2", "1,3", "YES", "4,1")
    assert "You have 1 chance to open the grid." in out
    assert out.split("Sorry, you lose! Do you want to replay (Y/N)? ")[1] == small("4,1")


def test_once_the_grid_is_open_any_mine_loses_and_anything_but_yes_ends(small):
    out = small("4,1", "1,1", "maybe")
    assert "There are 3 mines left.\n" in out
    assert out.endswith("Sorry, you lose! Do you want to replay (Y/N)? Thank you!\n")


def test_the_counter_stays_right_when_a_chance_is_lost_with_every_flag_in_use(small):
    out = small("4,1 f", "4,2 f", "4,3 f", "1,1", "2,1")
    assert (
        grid("F2?F", "???F", "????", "????") + "You have uncovered 3 mines, and there are 0" in out
    )


def test_every_spelling_of_a_move_is_the_same_move(small):
    spellings = ["3 2 f", "(3, 2) F", "3,2,F", "3,2F", "F 3,2", "03 ,\t2  f"]
    assert {small(move) for move in spellings} == {small("3,2 F")}
    assert grid("????", "??F?", "????", "????") in small("3,2 F")


def test_an_invalid_move_names_its_cause_and_changes_nothing(small):
    invalid = ["22 F", "", "0,1", "5,1", "1,5", "-1,1", "1,1 x", "f 1,1 c", "1,1,1", "hint"]
    invalid += ["2,1", "4,4", "2,1 f", "9" * 900 + ",1", "9" * 5000]
    lines = small("4,1", *invalid, "1,4").split(MOVE)
    refusals = lines[1:-1]
    assert len(refusals) == len(invalid)
    assert all(line.startswith("Please try again: ") and line.count("\n") == 1 for line in refusals)
    assert lines[0] + MOVE + lines[-1] == small("4,1", "1,4")


@pytest.mark.parametrize(
    ("size", "width", "height"),
    [("", 10, 10), ("12", 12, 12), ("12X12", 12, 12), ("12 x 20", 12, 20)],
)
def test_a_size_is_width_then_height_with_labels_in_line(play, size, width, height):
    out = play([size, "", f"{width},{height} F"], "--rules", "flag").out
    assert out.startswith(SIZE + MINES)
    header, *rows = out.split(START)[1].splitlines()[: height + 1]
    assert header == "   " + "".join(str(x).rjust(3) for x in range(1, width + 1))
    assert rows[-1] == f" {height}" + "  ?" * (width - 1) + "  F"
    assert {len(row) for row in rows} == {len(header)}


def test_a_wide_grid_stacks_its_labels_and_fits_80_columns(play):
    tens, units, row = play([], "--rules", "flag", "--level", "expert").out.splitlines()[1:4]
    assert [int(a + b) for a, b in zip(tens[4::2], units[4::2], strict=True)] == list(range(1, 31))
    assert row == "  1" + " ?" * 30


def test_the_prompts_refuse_what_is_out_of_range(play):
    out = play(["9", "31", "10x31", "ten", "10", "9", "31", "x", "30"], "--rules", "flag").out
    assert (out.count(SIZE), out.count(MINES), out.count("Please try again: ")) == (5, 4, 7)
    assert "a total of 30 mines" in out


def test_asking_for_the_size_leaves_the_seeds_board_unchanged(play):
    moves = ["1,1", "4,1", "y"]
    asked = play([10, 10, *moves], "--rules", "flag", "--seed", 42).out
    fixed = play(moves, "--rules", "flag", "--seed", 42, "--rows", 10, "--mines", 10).out
    assert asked.removeprefix(SIZE + MINES).split("(Y/N)")[0] == fixed.split("(Y/N)")[0]
    assert asked.endswith(f"(Y/N)? {SIZE}\nThank you!\n")


def test_the_prompts_respect_what_the_options_fix(play):
    assert "200 mines need a larger grid" in play(["10"], "--rules", "flag", "--mines", 200).out
    assert "mines (1 to 3): " in play([], "--rules", "flag", "--rows", 2, "--columns", 2).out
    assert_refused(play([], "--rules", "flag", "--mines", 900), "1 to 899")
    assert_refused(play([], "--level", "expert", "--rows", 9), "--level")


@pytest.mark.parametrize(
    ("level", "rows", "columns", "mines"),
    [("beginner", 9, 9, 10), ("intermediate", 16, 16, 40), ("expert", 16, 30, 99)],
)
def test_levels_serve_the_guess_game_too(level, rows, columns, mines):
    out = play_inline(["y", "y"], "--level", level).out
    assert (out.count(" ".join("-" * columns) + "\n") >= rows, out.count("B")) == (True, mines)
    assert out.count("-") == 2 * rows * columns - mines


def test_a_tall_board_has_its_column_numbers_below_it_too():
    game = FlagBoardgame(25, 25, 10)
    lines = game.draw(game.view()).splitlines()
    assert lines[0].split() == lines[-1].split() == [str(x) for x in range(1, 26)]


def test_asking_for_a_hint_names_the_option_that_gives_one():
    assert "--hints" in play_inline(["10", "10", "hint"], "--rules", "flag").out
