import pytest
from hypothesis import given
from hypothesis import strategies as st

from minekit.solver import ImpossiblePosition, TooHard, probabilities
from tests.benchmarks.solver import DATA, read_positions
from tests.boards import find
from tests.minekit.solver.oracle import fitting, lattice, small_positions


def counted(view, layouts):
    return [
        [
            sum((r, c) in mines for mines in layouts) / len(layouts) if square in "-?FB" else None
            for c, square in enumerate(row)
        ]
        for r, row in enumerate(view)
    ]


@given(small_positions())
def test_probabilities_equal_brute_force(position):
    layout, view = position
    assert probabilities(view, len(layout.mines)) == counted(view, fitting(view, len(layout.mines)))


@given(
    st.lists(st.text("---?FB.123", min_size=4, max_size=4), min_size=1, max_size=3),
    st.integers(-1, 8),
)
def test_a_position_is_refused_exactly_when_no_layout_fits(view, mines):
    if layouts := fitting(view, mines):
        assert probabilities(view, mines) == counted(view, layouts)
    else:
        with pytest.raises(ImpossiblePosition):
            probabilities(view, mines)


@pytest.mark.parametrize("position", read_positions(DATA / "positions.jsonl"))
def test_probabilities_equal_those_of_three_other_solvers(position):
    found = probabilities(position["view"], position["mines"])
    assert found == [pytest.approx(row, abs=1e-8) for row in position["probability"]]


@pytest.mark.parametrize(
    "position", read_positions(DATA / "hard-positions.jsonl"), ids=lambda p: p["kind"]
)
def test_a_hard_positions_odds_add_up_to_each_number_and_to_the_total(position):
    view, chances = position["view"], probabilities(position["view"], position["mines"])
    assert sum(c or 0 for row in chances for c in row) == pytest.approx(position["mines"])
    for r, c in find(view, "012345678"):
        near = [
            p or 0 for row in chances[max(r - 1, 0) : r + 2] for p in row[max(c - 1, 0) : c + 2]
        ]
        assert sum(near) == pytest.approx(int(view[r][c]))


def test_past_its_budget_the_solver_says_so():
    with pytest.raises(TooHard, match="budget"):
        probabilities(*lattice(400))


@pytest.mark.parametrize("view", [[], [""], ["--", "-"], ["-9"], ["-/"], "--"])
def test_a_malformed_view_is_refused(view):
    with pytest.raises(ValueError, match=r"view|square"):
        probabilities(view, 1)
