"""Fair boards as the games and `minekit generate` make them: one seed and start, one board."""

from boardgame import Square
from minekit.java_random import JavaRandom
from minekit.limits import Size
from minekit.messages import UsageError

MOST_NO_GUESS_SQUARES = 40_000


def check_fair(rows: int, columns: int, mines: int, no_guess: bool) -> None:
    """Refuse at once what is known to be out of reach."""
    room = rows * columns - min(rows, 3) * min(columns, 3)
    if mines > room:
        remedy = f"the mines can be at most {room}" if room else "use a larger board"
        raise UsageError(f"there is no room for an opening on this board: {remedy}")
    if no_guess and rows * columns > MOST_NO_GUESS_SQUARES:
        raise UsageError(f"--no-guess serves at most {MOST_NO_GUESS_SQUARES} squares")


def fair_mines(size: Size, start: Square, board_seed: int, no_guess: bool) -> list[Square]:
    from minekit.solver.layouts import TooDense, fair_layout

    try:
        return fair_layout(*size, start, JavaRandom(board_seed).next_int, no_guess)
    except TooDense as refusal:
        raise UsageError(str(refusal)) from None
