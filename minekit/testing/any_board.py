"""Property tests for a board of any make, reached through a few functions of the caller's."""

import inspect
import sys
from collections.abc import Callable, Iterable
from typing import Any

from minekit.testing import invariants, placement
from minekit.testing.adapter import Adapter
from minekit.testing.games import Moves, WholeGames
from minekit.testing.guesses import Guesses
from minekit.testing.searching import Invariant, Search
from minekit.testing.trial import Size
from minekit.testing.watch import SECONDS, watch

# Wide, high, one row, one column, dense and usual. Each leaves room to spare a first move's area.
SIZES = [(3, 4, 2), (4, 3, 2), (1, 8, 2), (8, 1, 2), (5, 5, 15), (8, 8, 10)]
MOST_SQUARES = 2500
MOST_SQUARES_FOR_A_MINE = 250

ASSIGNED = (8, 8, 10)
NEEDS = dict.fromkeys(["shown", "won", "lost", "flag"], "open")
NEEDS |= dict.fromkeys(["unflag", "flagged", "left"], "flag")

OfBoard = Callable[[Any], Any]
AtSquare = Callable[[Any, int, int], Any]
Method = Callable[[Search], None]


def on_boards(invariant: Invariant) -> dict[str, Method]:
    return {invariant.__name__: lambda search: search.on_boards(invariant)}


def _digits(search: Search) -> None:
    search.on_boards(invariants.digits, placement.beside_each_mine(search))


BY_CHANCE: dict[str, Method] = {
    "boards_differ": placement.boards_differ,
    "every_square_gets_mined": placement.every_square_gets_mined,
}


def board_tests(*adapter: Any, **named: Any) -> type:
    """Give a class for pytest to collect, with a test for each of board_invariants.

    Hypothesis shows statistics only for what pytest collects as a test of its own.
    """
    tests = {}
    for test in board_invariants(*adapter, **named):
        vars(test)["is_hypothesis_test"] = True
        tests[f"test_{test.__name__}"] = staticmethod(test)
    return type("TestBoard", (), tests)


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
    guess: Callable[[Any, int, int, bool], Any] | None = None,
    shown: AtSquare | None = None,
    won: OfBoard | None = None,
    lost: OfBoard | None = None,
    flag: AtSquare | None = None,
    unflag: AtSquare | None = None,
    flagged: OfBoard | None = None,
    left: OfBoard | None = None,
    floods: bool = True,
    timeout: float = SECONDS,
) -> list[Callable[[], None]]:
    """Give what check_board tests, as one named function for each invariant."""
    given: dict[str, Any] = {"make": make, "mines": mines, "digit": digit, "shown": shown}
    given |= {"guess": guess, "open": open, "opened": opened}
    of_a_game: dict[str, Any] = {"won": won, "lost": lost, "left": left}
    of_a_game |= {"flag": flag, "unflag": unflag, "flagged": flagged}
    functions = {role: each for role, each in (given | of_a_game).items() if each is not None}
    _refuse_a_wrong_set(set(functions))
    adapter = Adapter(functions, floods and not guess, _callers_file(), _takes_a_size(make))

    # What boards share makes the others fail in ways that no example brings back, so it is first.
    methods = on_boards(invariants.boards_share_nothing)
    methods |= on_boards(invariants.mine_count) | on_boards(invariants.mines_on_the_board)
    methods |= BY_CHANCE
    if digit or shown:
        methods["digits"] = _digits
    if open and opened:
        methods |= on_boards(invariants.flood)
    if open or guess:
        methods |= on_boards(invariants.opening_twice)
    if any(of_a_game.values()):
        machines = [Guesses] if guess else [Moves, WholeGames]
        methods["whole_games"] = lambda search: search.in_games(*machines)
    usual = SIZES if adapter.takes_a_size else [ASSIGNED]
    return as_tests(adapter, methods, usual if sizes is None else sizes, timeout)


def _refuse_a_wrong_set(roles: set[str]) -> None:
    if "guess" in roles:
        if roles & {"open", "flag"}:
            raise ValueError("guess= takes the place of open= and flag=")
        roles.add("open")
    for role, needed in NEEDS.items():
        if role in roles and needed not in roles:
            raise ValueError(f"{role}= needs {needed}=")


def as_tests(
    adapter: Adapter, methods: dict[str, Method], sizes: Iterable[Size], timeout: float = SECONDS
) -> list[Callable[[], None]]:
    ordered = _smallest_first(sizes)
    return [_test(Search(name, adapter, ordered), each, timeout) for name, each in methods.items()]


def _takes_a_size(make: Callable[..., Any]) -> bool:
    try:
        return bool(inspect.signature(make).parameters)
    except ValueError:  # it is written in C
        return True


def _test(search: Search, method: Method, timeout: float) -> Callable[[], None]:
    def work() -> None:
        with search.telling_faults():
            method(search)

    def test() -> None:
        __tracebackhide__ = True
        watch(work, timeout)

    test.__name__ = search.name  # which pytest shows for a parameter
    return test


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
