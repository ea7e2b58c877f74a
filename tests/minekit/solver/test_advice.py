import re
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardgame import Boardgame
from minekit.flag_game import FlagBoardgame
from minekit.java_random import JavaRandom
from minekit.solver.advice import advise, prove
from minekit.solver.english import explain
from tests.boards import find, mines_of
from tests.minekit.solver.oracle import best_wins, fitting, lattice, small_positions

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"]


def settled_by(view, mines, numbers=None):
    """The covered squares on which every fitting layout agrees, and whether each is a mine."""
    layouts = fitting(view, mines, numbers)
    votes = {square: {square in layout for layout in layouts} for square in find(view, "-?F")}
    return {square: vote.pop() for square, vote in votes.items() if len(vote) == 1}


def numbers_of(advice):
    return [clue.square for clue in advice.clues]


def with_squares(view, squares, character):
    return [
        "".join(character if (r, c) in squares else s for c, s in enumerate(row))
        for r, row in enumerate(view)
    ]


def assert_steps_are_true(text, view, layout, is_mine):
    """Read each count back from the words, and count it again on the board."""

    def squares(words):
        return [(int(y) - 1, int(x) - 1) for x, y in re.findall(r"\((\d),(\d)\)", words)]

    def counts(words):
        return [WORDS.index(word) for word in re.findall(r"\w+", words) if word in WORDS]

    first, second, share, *conclusion = text.split(": ")[1].split(". ")
    needs, covered = [], []
    for step in first, second:
        [(row, column)] = squares(step)
        around = set(layout.around((row, column)))
        known = len(around & find(view, "B"))
        needs.append(int(view[row][column]) - known)
        covered.append(around & find(view, "-"))
        assert counts(step) == [known] * bool(known) + [needs[-1]]
    assert set(squares(share)) == covered[0] & covered[1]
    own = len(covered[0] - covered[1])
    assert needs[0] - own == needs[1]
    assert counts(" ".join(conclusion[:2])) == (
        [needs[1], own, own] if is_mine else [own, needs[1]]
    )


@settings(max_examples=3 * settings.default.max_examples)
@given(small_positions(), st.data())
def test_every_reason_is_true_and_sufficient_whatever_is_flagged(position, data):
    layout, view = position
    flags = data.draw(st.sets(st.sampled_from(sorted(find(view, "-"))), max_size=2))
    mines = len(layout.mines)
    advice = advise(with_squares(view, flags, "F"), mines, may_call_mines=False)
    sure = settled_by(view, mines)
    view = with_squares(view, {flag for flag in flags if sure.get(flag)}, "B")
    if advice is None:
        assert not find(view, "-")
        return
    assert advice.is_certain == bool(settled_by(view, mines))
    if advice.is_certain:
        proved = settled_by(view, mines if advice.uses_total else None, numbers_of(advice))
        assert proved[advice.square] == advice.is_mine == (advice.square in layout.mines)
        text = explain(advice, "flag")
        named = re.findall(r"(\d|empty square) at \((\d),(\d)\)", text)
        assert not re.search(r"\d (more|mine|known|covered|other)", text)
        if "They share" in text:
            assert_steps_are_true(text, view, layout, advice.is_mine)
        assert {(int(y) - 1, int(x) - 1) for _, x, y in named} == set(numbers_of(advice))
        assert all(
            view[int(y) - 1][int(x) - 1] == d.replace("empty square", "0") for d, x, y in named
        )


@given(small_positions(), st.data())
def test_any_certain_square_can_be_proved(position, data):
    layout, view = position
    mines = len(layout.mines)
    if sure := settled_by(view, mines):
        square = data.draw(st.sampled_from(sorted(sure)))
        advice = prove(view, mines, square, sure[square])
        proved = settled_by(view, mines if advice.uses_total else None, numbers_of(advice))
        assert (advice.square, advice.is_mine) == (square, proved[square])
        if "They share" in (text := explain(advice, "flag")):
            assert_steps_are_true(text, view, layout, advice.is_mine)


@given(small_positions())
def test_one_number_comes_before_two_and_two_before_more(position):
    layout, view = position
    advice = advise(view, len(layout.mines), may_call_mines=True)
    covered, digits = find(view, "-"), find(view, "012345678")
    if len(covered) <= 8:
        frontier = [d for d in digits if covered & set(layout.around(d))]
        sizes = [
            n for n in (1, 2) if any(settled_by(view, None, s) for s in combinations(frontier, n))
        ]
        local = advice.is_certain and not advice.uses_total and len(numbers_of(advice)) <= 2
        assert ([len(numbers_of(advice))] if local else []) == sizes[:1]


@given(small_positions(), st.booleans())
def test_an_endgame_guess_is_perfect_and_its_odds_are_true(position, flag_game):
    layout, view = position
    while (advice := advise(view, len(layout.mines), not flag_game)) and advice.is_certain:
        view = layout.view(set(layout.squares) - find(view, "-") | {advice.square})
    layouts = fitting(view, len(layout.mines))
    if advice and len(layouts) <= 20:
        game = layout.rows, layout.columns, layouts, not flag_game
        assert best_wins(*game, first=(advice.square, advice.is_mine)) == best_wins(*game)
        right = sum((advice.square in mines) == advice.is_mine for mines in layouts)
        assert explain(advice, "flag").endswith(f"{right / len(layouts):.0%}.")


@pytest.mark.parametrize(
    ("view", "mines", "text"),
    [
        (["0--"], 1, "Row 1, column 2 is safe: no mine touches the 0 at row 1, column 1."),
        (
            ["B1--"],
            2,
            "Row 1, column 3 is safe: the 1 at row 1, column 2 already touches its one mine.",
        ),
        (
            ["1--"],
            1,
            "Row 1, column 2 is a mine: the 1 at row 1, column 1 needs one mine, and has just "
            "one covered square left.",
        ),
        (
            ["----", "11--"],
            2,
            "Row 1, column 3 is safe: the left 1 at row 2, column 1 needs one mine. The right 1 at "
            "row 2, column 2 needs one mine. They share row 1, column 1 and row 1, column 2. The "
            "left 1 has no other squares, so those shared hold at least one mine. That is all the "
            "right 1 needs, so its other squares are safe.",
        ),
        (
            ["---", "13-"],
            3,
            "Row 1, column 3 is a mine: the 3 at row 2, column 2 needs three mines. The 1 at row "
            "2, column 1 needs one mine. They share row 1, column 1 and row 1, column 2. The 1 "
            "allows at most one mine there. So the 3 needs two elsewhere, and has just two other "
            "squares.",
        ),
        (
            ["-1--"],
            1,
            "Row 1, column 4 is safe: with a mine there, the 1 at row 1, column 2 and the count "
            "of one mine left could not both be right.",
        ),
        (["B--"], 1, "Row 1, column 2 is safe: no mine is left."),
    ],
)
def test_the_sentences(view, mines, text):
    assert explain(advise(view, mines, may_call_mines=True), "guess") == text


@pytest.mark.parametrize("game_class", [Boardgame, FlagBoardgame])
@pytest.mark.parametrize("seed", range(4))
def test_certain_advice_is_never_wrong_in_a_whole_game(game_class, seed):
    game = game_class(12, 14, 34, JavaRandom(seed).next_int)
    mines = mines_of(game)
    while not game.is_over():
        advice = advise(game.view(), 34, game_class is Boardgame)
        assert not advice.is_certain or advice.is_mine == (advice.square in mines)
        # Guesses are made with luck, so that the game lasts.
        square = (
            advice.square
            if advice.is_certain
            else min(find(game.view(), "-?") - mines, default=advice.square)
        )
        game.guess(*square, square in mines)
    assert game.is_won()


def test_with_every_flag_in_use_the_hint_frees_a_wrong_one():
    text = explain(advise(["1?1F?"], 1, may_call_mines=False), "flag")
    assert text.startswith("(4,1) is safe: the left 1 at (1,1) needs")
    assert text.endswith("Remove its flag first.")


def test_a_position_too_hard_to_count_gets_local_reasoning_and_says_so():
    view = [("-3" * 150)[: 300 if r % 2 else 0].ljust(301, "-") for r in range(301)]
    advice = advise(view, 30_000, may_call_mines=True)
    assert (advice.is_certain, "too hard" in explain(advice, "guess")) == (False, True)
    assert advise(*lattice(300), may_call_mines=True).is_certain
