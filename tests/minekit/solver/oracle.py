"""Slow, plain answers for the solver to be held against. They share no code with it."""

import random
from functools import cache
from itertools import combinations

from hypothesis import strategies as st

from tests.boards import Layout, find, layouts, touches


def fitting(view, mines, numbers=None):
    """Every layout that fits these numbers (or all) and the total (any, if it is None)."""
    known, covered = find(view, "B"), sorted(find(view, "-?F"))
    numbers = find(view, ".012345678") if numbers is None else numbers
    needs = [
        ({s for s in [*covered, *known] if touches(s, (r, c))}, int(view[r][c].replace(".", "0")))
        for r, c in numbers
    ]
    counts = range(len(covered) + 1) if mines is None else [mines - len(known)]
    guesses = (known | set(more) for n in counts if n >= 0 for more in combinations(covered, n))
    return [
        guess for guess in guesses if all(len(around & guess) == need for around, need in needs)
    ]


@st.composite
def small_positions(draw):
    """A layout and a view of it with at most 12 covered squares, one of them a mine."""
    layout = draw(layouts(longest=5))
    others = st.sets(
        st.sampled_from(layout.squares), min_size=min(6, len(layout.squares)), max_size=11
    )
    covered = draw(others) | {min(layout.mines)}
    return layout, layout.view(set(layout.squares) - covered)


def best_wins(rows, columns, candidates, may_call_mines, first=None):
    """In how many of the candidate layouts perfect play wins, after the move `first` if given."""
    squares = Layout(rows, columns, frozenset()).squares

    def after(possible, square, is_mine):
        groups = {}
        for mines in possible:
            if (square in mines) == is_mine:
                shown = is_mine or sum(touches(square, mine) for mine in mines)
                groups.setdefault(shown, set()).add(mines)
        groups = [frozenset(group) for group in groups.values()]
        return 0 if groups == [possible] else sum(map(wins, groups))

    @cache
    def wins(possible):
        calls = (False, True) if may_call_mines else (False,)
        return (
            1 if len(possible) == 1 else max(after(possible, s, c) for s in squares for c in calls)
        )

    return after(frozenset(candidates), *first) if first else wins(frozenset(candidates))


def needs_no_guess(layout, start):
    """Play by comparing sets of squares, two at a time, and by the count of mines."""
    around = {square: frozenset(layout.around(square)) for square in layout.squares}
    opened, found = {start}, set()
    while unknown := frozenset(layout.squares) - opened - found:
        facts = {(around[s] & unknown, len(around[s] & layout.mines - found)) for s in opened}
        facts = {fact for fact in facts if fact[0]} | {(frozenset(), 0)}
        safe, mines = set(), set()
        for one, m in facts | {(unknown, len(layout.mines - found))}:
            for other, n in facts:
                if m - n == len(one - other):
                    safe, mines = safe | (other - one), mines | (one - other)
        if found == layout.mines:
            return True
        if not safe | mines:
            return False
        assert not safe & layout.mines
        opened, found = opened | safe, found | mines
    return True


def lattice(side):
    """A view with a number on every other square of every other row, and its mines."""
    chance, squares = random.Random(1), [(r, c) for r in range(side) for c in range(side)]
    mines = {(r, c) for r, c in squares if not r % 2 * c % 2 and chance.random() < 0.4}

    def shown(r, c):
        near = [(r + a, c + b) in mines for a in (-1, 0, 1) for b in (-1, 0, 1)]
        return str(sum(near)) if r % 2 and c % 2 else "-"

    return ["".join(shown(r, c) for c in range(side)) for r in range(side)], len(mines)
