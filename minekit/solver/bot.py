"""Playing a layout to the end on the solver's advice, fast enough for many thousands of games."""

from functools import lru_cache

from minekit.solver.errors import Budget, TooHard
from minekit.solver.grid import Grid
from minekit.solver.guessing import best_guess, rough_guess
from minekit.solver.odds import certain, odds_of
from minekit.solver.position import Knowledge


def wins(grid: Grid, layout: int, may_call_mines: bool, opened: int = 0) -> bool:
    """Tell whether the advice wins on this layout. It only ever sees the digits of open squares."""
    digits = grid.count(layout)
    position = Knowledge(grid, 0, 0, 0, grid.all, layout.bit_count()).showing(opened, digits)
    while position.mines_left not in (0, position.unknown.bit_count()):
        safe, mined = position.obvious()
        if not (safe or mined):
            safe, mined = _next_moves(position, may_call_mines)
            if safe & layout or mined & ~layout:
                return False
        position = position.knowing(0, mined).showing(safe, digits)
    return True


@lru_cache(maxsize=20_000)  # many games begin alike
def _next_moves(position: Knowledge, may_call_mines: bool) -> tuple[int, int]:
    """Give the squares to call safe and to call mines: all that are certain, or else one guess."""
    try:
        odds = odds_of(position, Budget())
    except TooHard:
        return rough_guess(position).masks()
    found = certain(position, odds)
    return found if any(found) else best_guess(position, odds, may_call_mines).masks()
