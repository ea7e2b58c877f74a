"""Property tests for a board of any make, reached through a few functions of the caller's."""

import io
import os
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

from hypothesis import settings

from minekit.testing import invariants
from minekit.testing.adapter import Adapter
from minekit.testing.search import Invariant, Search
from minekit.testing.trial import Size
from minekit.testing.watch import SECONDS, watch

# Wide, high, one row, one column, dense and usual. Each leaves room to spare a first move's area.
SIZES = [(3, 4, 2), (4, 3, 2), (1, 8, 2), (8, 1, 2), (5, 5, 15), (8, 8, 10)]
MOST_SQUARES = 2500
MOST_SQUARES_FOR_A_MINE = 250

Squares = Callable[[Any], Iterable[Any] | None]
AtSquare = Callable[[Any, int, int], Any]
Method = Callable[[Search, int], None]  # given the search and how many boards to deal


def check_board(
    make: Callable[[int, int, int], Any],
    mines: Squares,
    digit: AtSquare | None = None,
    open: AtSquare | None = None,
    opened: Squares | None = None,
    sizes: Iterable[Size] = SIZES,
    *,
    floods: bool = True,
    timeout: float = SECONDS,
) -> None:
    """Raise AssertionError, with a small example, at the first invariant that the board breaks."""
    __tracebackhide__ = True
    tests = board_invariants(
        make, mines, digit, open, opened, sizes, floods=floods, timeout=timeout
    )
    for test in tests:
        test()


def board_invariants(
    make: Callable[[int, int, int], Any],
    mines: Squares,
    digit: AtSquare | None = None,
    open: AtSquare | None = None,
    opened: Squares | None = None,
    sizes: Iterable[Size] = SIZES,
    *,
    floods: bool = True,
    timeout: float = SECONDS,
) -> list[Callable[[], None]]:
    """What check_board tests, as one named function for each invariant."""
    given = {"make": make, "mines": mines, "digit": digit, "open": open, "opened": opened}
    functions = {role: function for role, function in given.items() if function is not None}
    adapter = Adapter(functions, floods, _callers_file())
    ordered = _smallest_first(sizes)

    # What boards share makes the others fail in ways that no example brings back, so it is first.
    methods: dict[str, Method] = {
        "boards_share_nothing": _on_each_board(invariants.boards_share_nothing),
        "mine_count": _on_each_board(invariants.mine_count),
        "mines_on_the_board": _on_each_board(invariants.mines_on_the_board),
        "boards_differ": lambda search, _: search.boards_differ(),
        "every_square_gets_mined": lambda search, _: search.every_square_gets_mined(),
    }
    if digit:
        methods["digits"] = lambda search, n: search.around_every_square(invariants.digits, n)
    if open and opened:
        methods["flood"] = _on_each_board(invariants.flood)
    if open:
        methods["opening_twice"] = _on_each_board(invariants.opening_twice)
    return [_test(name, method, adapter, ordered, timeout) for name, method in methods.items()]


def _on_each_board(invariant: Invariant) -> Method:
    return lambda search, boards: search.on_each_board(invariant, boards)


def _test(
    name: str, method: Method, adapter: Adapter, sizes: list[Size], timeout: float
) -> Callable[[], None]:
    def search_each_size(examples: int) -> None:
        for rows, columns, mines in sizes:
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
    state, keyboard = random.getstate(), sys.stdin
    sys.stdin = io.StringIO()
    try:
        with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
            yield
    finally:
        sys.stdin = keyboard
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
