"""The rules of the guess game. Each property is named for the invariant that it states."""

import io
from contextlib import redirect_stdout
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from boardgame import NUMBER_OF_MINES, Boardgame
from mine import Mine
from minekit.java_random import JavaRandom
from tests.boards import SEED_42, Layout, layouts, mines_of, positions, seeds, sizes
from tests.programs import play_inline


def game_at(layout, guessed):
    game = layout.laid_on(Boardgame)
    for square in guessed:
        game.guess(*square, square in layout.mines)
    return game


def state_of(game):
    return game.view(), mines_of(game), game.is_won(), game.is_lost()


def answer(game, *answers):
    """Run the dialogue on these answers, and return what it printed."""
    typed = io.StringIO("".join(f"{text}\n" for text in answers))
    with patch("sys.stdin", typed), redirect_stdout(io.StringIO()) as printed:
        game.run()
    return printed.getvalue()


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
    with pytest.raises(ValueError, match=r"^a board needs at least one mine and one safe square$"):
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


class GuessMachine(RuleBasedStateMachine):
    """Any sequence of moves, legal or not, leaves the game equal to a plain model."""

    @initialize(layout=layouts(longest=4))
    def start(self, layout):
        self.game = layout.laid_on(Boardgame)
        self.layout, self.guessed, self.lost = layout, set(), False

    def is_over(self):
        return self.lost or self.layout.mines <= self.guessed

    def objection(self, square):
        if self.is_over():
            return "the game is over"
        if square not in self.layout.squares:
            return "that square is off the board"
        return "that square was guessed already" if square in self.guessed else None

    @rule(data=st.data(), right=st.sampled_from([True, True, True, False]))
    def guess(self, data, right):
        rows, columns, mines = self.layout
        square = data.draw(st.tuples(st.integers(-1, rows), st.integers(-1, columns)))
        is_mine = (square in mines) == right
        if objection := self.objection(square):
            with pytest.raises(ValueError, match=f"^{objection}$"):
                self.game.guess(*square, is_mine)
            return
        self.game.guess(*square, is_mine)
        if right:
            self.guessed.add(square)
        self.lost = not right

    @precondition(is_over)
    @rule(seed=seeds)
    def replay(self, seed):
        self.game.next_int = JavaRandom(seed).next_int
        self.game.new_game()
        rows, columns, mines = self.layout
        self.layout = Layout(rows, columns, frozenset(mines_of(self.game)))
        self.guessed, self.lost = set(), False
        assert len(self.layout.mines) == len(mines)

    @invariant()
    def game_equals_model(self):
        assert self.game.view(show_mines=True) == self.layout.view(self.guessed | self.layout.mines)
        assert self.game.view() == self.layout.view(self.guessed)
        assert self.game.is_won() == (self.layout.mines <= self.guessed)
        assert self.game.is_lost() == self.lost


def test_the_game_equals_a_plain_model_after_every_move():
    run_state_machine_as_test(GuessMachine)
