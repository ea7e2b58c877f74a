"""What line mode says of hints, and of a loss."""

import pytest

from tests.programs import play_inline

BOARD = ".*...\n.....\n*....\n"


@pytest.fixture
def play(tmp_path):
    def run(typed, *options, board=BOARD):
        (tmp_path / "board").write_text(board)
        return play_inline(typed, "--board", tmp_path / "board", *options)

    return run


@pytest.mark.parametrize(
    ("board", "typed", "verdict"),
    [
        (BOARD, ["4,2", "2,1"], "a mistake.\n(2,1) is a mine: the 1 at (3,1) needs one mine"),
        (BOARD, ["4,2", "1,1 F", "1,2 F", "2,2"], "a mistake.\n(2,1) is a mine"),
        ("*.\n..\n", ["2,2", "1,1"], "bad luck. Your move at (1,1) had a risk of 33%. No move"),
        ("*...\n", ["2,1", "1,1"], "50%. The square at (4,1) was surely safe"),
        ("*.....*\n", ["2,1", "1,1"], "risk of 50%. Opening (4,1) was safer, at 25%"),
    ],
)
def test_a_loss_is_a_mistake_or_bad_luck(play, board, typed, verdict):
    assert verdict in play(typed, "--rules", "flag", "--hints", "explain", board=board).out
    assert "That was" not in play(typed, "--rules", "flag", "--hints", "mines", board=board).out


def test_calling_a_safe_square_a_mine_is_reviewed_too(play):
    out = play(["y", "n", 1, 5, "n", "n", 1, 4, "y"], "--hints", "explain").out
    assert "That was a mistake.\nRow 1, column 4 is safe: no mine touches the 0" in out


@pytest.mark.parametrize("options", [[], ["--hints", "mines"], ["--hints", "explain"]])
def test_the_flag_game_says_that_it_has_hints(play, options):
    result = play([], "--rules", "flag", *options)
    assert ("type hint" in result.err, "hint" in result.out) == (bool(options), False)
