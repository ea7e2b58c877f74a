"""Property tests for a board of any make, reached through a few functions of the caller's."""

import inspect
import io
import os
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any
from unittest.mock import patch

from hypothesis import settings

from minekit.testing import invariants
from minekit.testing.adapter import Adapter
from minekit.testing.faults import Fault
from minekit.testing.games import Referee
from minekit.testing.search import Invariant, Search
from minekit.testing.trial import Size, Trial
from minekit.testing.watch import SECONDS, watch

# Wide, high, one row, one column, dense and usual. Each leaves room to spare a first move's area.
SIZES = [(3, 4, 2), (4, 3, 2), (1, 8, 2), (8, 1, 2), (5, 5, 15), (8, 8, 10)]
MOST_SQUARES = 2500
MOST_SQUARES_FOR_A_MINE = 250

ASSIGNED = (8, 8, 10)
NEEDS = {
    "won": "open",
    "lost": "open",
    "flag": "open",
    "unflag": "flag",
    "flagged": "flag",
    "left": "flag",
}

OfBoard = Callable[[Any], Any]
AtSquare = Callable[[Any, int, int], Any]
Method = Callable[[Search, int], None]  # given the search and how many boards to deal


def _on_each_board(invariant: Invariant) -> Method:
    return lambda search, boards: search.on_each_board(invariant, boards)


PLACEMENT: dict[str, Method] = {
    "mine_count": _on_each_board(invariants.mine_count),
    "mines_on_the_board": _on_each_board(invariants.mines_on_the_board),
    "boards_differ": lambda search, _: search.boards_differ(),
    "every_square_gets_mined": lambda search, _: search.every_square_gets_mined(),
}


def check_board(*adapter: Any, **named: Any) -> None:
    """Raise AssertionError, with a small example, at the first invariant that the board breaks.

    It takes what board_invariants does.
    """
    __tracebackhide__ = True
    for test in board_invariants(*adapter, **named):
        test()


def board_invariants(
    make: Callable[..., Any],
    mines: OfBoard,
    digit: AtSquare | None = None,
    open: AtSquare | None = None,
    opened: OfBoard | None = None,
    sizes: Iterable[Size] | None = None,
    *,
    won: OfBoard | None = None,
    lost: OfBoard | None = None,
    flag: AtSquare | None = None,
    unflag: AtSquare | None = None,
    flagged: OfBoard | None = None,
    left: OfBoard | None = None,
    floods: bool = True,
    timeout: float = SECONDS,
) -> list[Callable[[], None]]:
    """What check_board tests, as one named function for each invariant."""
    given = {"make": make, "mines": mines, "digit": digit, "open": open, "opened": opened}
    of_a_game = {
        "won": won,
        "lost": lost,
        "flag": flag,
        "unflag": unflag,
        "flagged": flagged,
        "left": left,
    }
    functions = {role: each for role, each in (given | of_a_game).items() if each is not None}
    for role, needed in NEEDS.items():
        if role in functions and needed not in functions:
            raise ValueError(f"{role}= needs {needed}=")
    adapter = Adapter(functions, floods, _callers_file(), _takes_a_size(make))

    # What boards share makes the others fail in ways that no example brings back, so it is first.
    methods = {"boards_share_nothing": _on_each_board(invariants.boards_share_nothing)} | PLACEMENT
    if digit:
        methods["digits"] = lambda search, n: search.around_every_square(invariants.digits, n)
    if open and opened:
        methods["flood"] = _on_each_board(invariants.flood)
    if open:
        methods["opening_twice"] = _on_each_board(invariants.opening_twice)
    if any(of_a_game.values()):
        methods["whole_games"] = lambda search, n: search.play_games(Referee, n)
    return as_tests(adapter, methods, sizes, timeout)


def as_tests(
    adapter: Adapter,
    methods: dict[str, Method],
    sizes: Iterable[Size] | None,
    timeout: float = SECONDS,
) -> list[Callable[[], None]]:
    ordered = None if sizes is None else _smallest_first(sizes)
    return [_test(name, method, adapter, ordered, timeout) for name, method in methods.items()]


def _takes_a_size(make: Callable[..., Any]) -> bool:
    try:
        return bool(inspect.signature(make).parameters)
    except ValueError:  # it is written in C
        return True


def _usual_sizes(adapter: Adapter) -> list[Size]:
    """A board that pays no heed to the size is taken for the assignment's."""
    if not adapter.takes_a_size:
        return [ASSIGNED]
    trials = [Trial(adapter, size, seed=0) for size in (SIZES[0], ASSIGNED)]
    with suppress(Fault):  # the invariant will show it
        for trial in trials:
            trial.deal(first_move=(0, 0))
    is_fixed = trials[0].layout.mines and trials[0].layout.mines == trials[1].layout.mines
    return [ASSIGNED] if is_fixed else _smallest_first(SIZES)


def _test(
    name: str, method: Method, adapter: Adapter, sizes: list[Size] | None, timeout: float
) -> Callable[[], None]:
    def search_each_size(examples: int) -> None:
        for rows, columns, mines in sizes or _usual_sizes(adapter):
            boards = min(examples, examples * 100 // (rows * columns) + 1)  # fewer of a large one
            method(Search(adapter, (rows, columns, mines)), boards)

    def test() -> None:
        __tracebackhide__ = True
        examples = settings().max_examples
        with _apart_from_the_caller():
            watch(lambda: search_each_size(examples), timeout)

    test.__name__ = name  # which pytest shows for a parameter
    return test


@contextmanager
def _apart_from_the_caller() -> Iterator[None]:
    """Thousands of boards print nothing, wait for no typing, and leave `random` as it was."""
    state, terminal = random.getstate(), os.dup(1)
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        os.dup2(nowhere.fileno(), 1)  # for the programs that it starts
        try:
            # os.system("clear") would start one for each move.
            with patch("sys.stdin", io.StringIO()), patch("os.system", lambda command: 0):
                yield
        finally:
            os.dup2(terminal, 1)
            os.close(terminal)
            random.setstate(state)


def _smallest_first(sizes: Iterable[Size]) -> list[Size]:
    checked = [_checked(size) for size in sizes]
    if not checked:
        raise ValueError("sizes needs at least one (rows, columns, mines)")
    return sorted(checked, key=lambda size: size[0] * size[1])


def _checked(size: Any) -> Size:
    match size:
        case (int(rows), int(columns), int(mines)) if rows > 0 and 0 < mines < rows * columns:
            if rows * columns > min(MOST_SQUARES, mines * MOST_SQUARES_FOR_A_MINE):
                raise ValueError(
                    f"{size} would take too long: a size may have {MOST_SQUARES} squares, "
                    f"and {MOST_SQUARES_FOR_A_MINE} for each mine"
                )
            return rows, columns, mines
    raise ValueError(
        f"a size is (rows, columns, mines) with a mine and a safe square, not {size!r}"
    )


def _callers_file() -> str:
    frame = sys._getframe()
    while frame.f_back and frame.f_globals is globals():
        frame = frame.f_back
    return frame.f_code.co_filename
