"""The rules of the guess game. Each property is named for the invariant that it states."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgame import NUMBER_OF_MINES, Boardgame
from mine import Mine
from minekit.java_random import JavaRandom
from minekit.testing import check_guess_game, layout_of, layouts, positions, sizes
from tests.boards import SEED_42, mines_of, seeds
from tests.programs import answer, play_inline


def game_at(layout, guessed):
    game = layout.laid_on(Boardgame)
    for square in guessed:
        game.guess(*square, square in layout.mines)
    return game


def state_of(game):
    return game.view(), mines_of(game), game.is_won(), game.is_lost()


def test_the_default_board_is_the_assignments():
    game = Boardgame()
    assert game.view() == ["--------"] * 8
    assert len(mines_of(game)) == NUMBER_OF_MINES == 10
    assert all(type(square) is Mine for row in game.board for square in row)
    assert {square.has_mine for row in game.board for square in row} == {True, False}
    assert game.is_lost() is False


@given(sizes(), seeds)
def test_a_board_has_exactly_the_asked_number_of_distinct_mines(size, seed):
    rows, columns, mines = size
    game = Boardgame(rows, columns, mines, JavaRandom(seed).next_int)
    assert len(mines_of(game)) == mines
    assert game.view() == ["-" * columns] * rows


@given(layouts())
def test_every_digit_equals_an_independent_count(layout):
    assert game_at(layout, layout.safe).view() == layout.view(layout.safe)


@given(positions())
def test_a_hint_shows_every_mine_and_changes_nothing(position):
    layout, guessed = position
    game = game_at(layout, guessed)
    before = state_of(game)
    printed = answer(game, "y", "y")
    assert "\n".join(map(" ".join, layout.view(guessed | layout.mines))) in printed
    assert state_of(game) == before


@given(positions(), st.integers(0, 4), st.sampled_from(["", "x", "0", "10", "-1", "1.0", "y n"]))
def test_an_invalid_answer_changes_nothing(position, prompt, invalid):
    layout, guessed = position
    game = game_at(layout, guessed)
    before = state_of(game)
    row, column = min(layout.mines - guessed)
    valid = ["y", "n", row + 1, column + 1][:prompt]
    assert answer(game, *valid, invalid).count("Please try again") == 1
    assert state_of(game) == before


@given(layouts(), st.data())
def test_the_game_is_won_exactly_when_every_mine_is_guessed(layout, data):
    game = layout.laid_on(Boardgame)
    left = set(layout.mines)
    for square in data.draw(st.permutations(layout.squares)):
        if left:
            assert not game.is_won()
            game.guess(*square, square in left)
            left.discard(square)
    assert game.is_won()


@given(positions(), st.data(), st.booleans())
def test_the_game_is_lost_exactly_on_a_wrong_guess(position, data, is_mine):
    layout, guessed = position
    game = game_at(layout, guessed)
    square = data.draw(st.sampled_from([s for s in layout.squares if s not in guessed]))
    game.guess(*square, is_mine)
    assert game.is_lost() == (is_mine != (square in layout.mines))
    assert not (game.is_lost() and game.is_won())


@given(positions(), st.booleans())
def test_a_replay_starts_clean(position, win):
    layout, guessed = position
    game = game_at(layout, guessed)
    for square in layout.mines - guessed:
        if not game.is_over():
            game.guess(*square, win)
    game.new_game()
    assert game.view() == layout.view([])
    assert len(mines_of(game)) == len(layout.mines)
    assert not game.is_over()


@given(st.lists(st.binary() | st.sampled_from([b"y", b"n", b"1", b"8"]), max_size=30))
def test_any_bytes_on_standard_input_end_without_a_traceback(lines):
    code, out, err = play_inline(b"\n".join(lines), "--seed", 1)
    assert (code, err) == (0, "")
    assert out.endswith("Thank you!\n")
    assert out.isascii()


@pytest.mark.parametrize("size", [(8, 8, 0), (8, 8, 64), (0, 8, 1), (8, 0, 1), (-2, -2, 1)])
def test_an_impossible_board_is_refused(size):
    cause = "a board needs a mine and a safe square, not {2} mines on {0} by {1}".format(*size)
    with pytest.raises(ValueError, match=f"^{cause}$"):
        Boardgame(*size)


@pytest.mark.parametrize("mines", [[], [(0, 0), (8, 0)], [(0, -1)], SEED_42.squares])
def test_an_impossible_layout_is_refused_and_changes_nothing(mines):
    game = game_at(SEED_42, [(0, 0)])
    before = state_of(game)
    with pytest.raises(ValueError, match="board"):
        game.lay_mines(mines)
    assert state_of(game) == before


def test_the_rules_are_silent_and_report_each_move_to_a_listener(capsys):
    game, moves = SEED_42.laid_on(Boardgame), []
    game.after_move = lambda *move: moves.append(move)
    game.guess(0, 1, False)
    game.guess(4, 2, True)
    assert moves == [(0, 1, False), (4, 2, True)]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([(8, 0, False)], "that square is off the board"),
        ([(0, 0, False), (0, 0, True)], "that square was guessed already"),
        ([(0, 0, True), (0, 1, False)], "the game is over"),
    ],
)
def test_an_illegal_move_names_its_cause(moves, cause):
    game = SEED_42.laid_on(Boardgame)
    for move in moves[:-1]:
        game.guess(*move)
    with pytest.raises(ValueError, match=f"^{cause}$"):
        game.guess(*moves[-1])


def test_the_game_equals_a_plain_model_after_every_move():
    check_guess_game(Boardgame)


@pytest.mark.parametrize(("is_mine", "state"), [(True, "won: ['B1-']"), (False, "lost: ['-1-']")])
def test_a_repr_shows_the_state_the_view_and_the_mines(is_mine, state):
    game = layout_of("*..").laid_on(Boardgame)
    game.guess(0, 1, False)
    assert repr(game) == "<Boardgame in play: ['-1-'], mines at [(0, 0)]>"
    assert repr(game.board[0][0]) == "<Mine has_mine=True display='-'>"
    game.guess(0, 0, is_mine)
    assert repr(game) == f"<Boardgame {state}, mines at [(0, 0)]>"
