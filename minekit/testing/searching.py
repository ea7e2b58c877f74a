"""Handing an invariant to Hypothesis, which makes the examples and shrinks the one that fails."""

import io
import os
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import partial
from typing import Any
from unittest.mock import patch

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.database import ExampleDatabase
from hypothesis.errors import Flaky
from hypothesis.stateful import RuleBasedStateMachine, initialize, run_state_machine_as_test

from minekit.model import Square
from minekit.testing.adapter import Adapter
from minekit.testing.faults import Breach
from minekit.testing.trial import Size, Trial

Invariant = Callable[[Trial, Sequence[Square]], None]  # given a new board, and squares to open
Example = tuple[Size, int, list[Square]]  # with a seed

SEEDS = st.integers(0, 2**32)
# No strategy depends on where the mines are, since a seed may not fix that. So a square is drawn
# as a number, and counted round the board.
PICKS = st.integers(0, 2500)
MOVES = st.binary(min_size=32, max_size=32)  # A zero is no move, so few moves are the simplest.


class Search:
    """One invariant, on boards of these sizes. The smallest size comes first."""

    def __init__(self, name: str, adapter: Adapter, sizes: list[Size]) -> None:
        self.name, self.adapter, self.sizes = name, adapter, sizes
        self.trial = Trial(adapter, sizes[0], seed=0)  # the newest
        self._last_fault: tuple[Trial, Breach] | None = None

    def deal(self, size: Size, seed: int, first_move: Square | None = None) -> Trial:
        self.trial = Trial(self.adapter, size, seed)
        self.trial.deal(first_move)
        return self.trial

    def on_boards(self, invariant: Invariant, more: Iterable[Example] = ()) -> None:
        """`more` are examples that chance might not bring. They are tried after the others."""

        def on_a_board(size: Size, seed: int, moves: bytes) -> None:
            with self.noting_faults(), apart_from_the_caller():
                safe = self.deal(size, seed).layout.safe
                places = [(seed + move) % len(safe) for move in moves if move and safe]
                invariant(self.trial, [safe[place] for place in places])

        def run(sizes: list[Size]) -> None:
            test = given(st.sampled_from(sizes), SEEDS, MOVES)(on_a_board)
            self._settings(f"{len(sizes)} sizes")(test)()

        self._on_the_smallest(run, self.sizes)
        with apart_from_the_caller():
            for size, seed, squares in more:
                invariant(self.deal(size, seed), squares)

    def in_games(self, *machines: type["Machine"]) -> None:
        """The machines share the examples. One of single moves tells a shorter story, so leads."""
        for machine in machines:
            self._on_the_smallest(partial(self._run_machine, machine, len(machines)), self.sizes)

    def _run_machine(self, machine: type["Machine"], shares: int, sizes: list[Size]) -> None:
        usual, name = settings(), f"{machine.__name__} {len(sizes)} sizes"
        steps, examples = min(usual.stateful_step_count, machine.most_steps), usual.max_examples
        own = self._settings(name, stateful_step_count=steps, max_examples=examples // shares + 1)
        run_state_machine_as_test(
            type(machine.__name__, (machine,), {"search": self, "sizes": sizes}), settings=own
        )

    def _on_the_smallest(self, run: Callable[[list[Size]], None], sizes: list[Size]) -> None:
        """A seed deals other mines at another size, so shrinking alone seldom finds a smaller."""
        try:
            run(sizes)
        except Breach:
            failed = self.trial
            if smaller := sizes[: sizes.index(failed.size)]:
                self._on_the_smallest(run, smaller)
            self.trial = failed
            raise

    def _settings(self, name: str, **own: Any) -> settings:
        """They are the caller's, but one board may take long, and one fault is told."""
        usual = settings()
        if usual.database is not None:
            own["database"] = _Shelf(usual.database, f"{self.adapter.name} {self.name} {name}")
        own["phases"] = [phase for phase in usual.phases if phase is not Phase.explain]
        own |= {"deadline": None, "report_multiple_bugs": False}
        return settings(usual, suppress_health_check=list(HealthCheck), **own)

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        try:
            yield
        except Breach as fault:
            self._last_fault = self.trial, fault
            raise

    @contextmanager
    def telling_faults(self) -> Iterator[None]:
        """A fault leaves as an AssertionError with its story, even if it did not come again."""
        try:
            yield
        except Breach as fault:
            raise self._error(self.trial, fault) from fault.__cause__
        except Flaky:
            if not self._last_fault:
                raise
            raise self._error(*self._last_fault) from None

    def _error(self, trial: Trial, fault: Breach) -> AssertionError:
        story = trial.story(str(fault))
        with apart_from_the_caller():
            if not trial.comes_again():
                story += "\n\nrandom.seed does not fix this board, so those lines may deal another."
        return AssertionError(story)


class Machine(RuleBasedStateMachine):
    """A state machine that begins with a new board. A rule that makes no sense does nothing."""

    search: Search
    sizes: list[Size]
    most_steps = 12

    def __init__(self) -> None:
        super().__init__()
        self._apart = ExitStack()
        self._apart.enter_context(apart_from_the_caller())

    @initialize(size=PICKS, seed=SEEDS)
    def deal(self, size: int, seed: int) -> None:
        with self.search.noting_faults():
            self.begin(self.search.deal(self.sizes[size % len(self.sizes)], seed))

    def begin(self, trial: Trial) -> None:
        raise NotImplementedError

    def teardown(self) -> None:
        self._apart.close()


def picked(squares: Iterable[Square], pick: int) -> list[Square]:
    """Give one of the squares, if there are any."""
    ordered = sorted(squares)
    return [ordered[pick % len(ordered)]] if ordered else []


class _Shelf(ExampleDatabase):
    """Hypothesis files an example under its test's source, which all our invariants share."""

    def __init__(self, database: ExampleDatabase, name: str) -> None:
        super().__init__()
        self._database, self._name = database, name.encode()

    def save(self, key: bytes, value: bytes) -> None:
        self._database.save(self._name + key, value)

    def fetch(self, key: bytes) -> Iterable[bytes]:
        return self._database.fetch(self._name + key)

    def delete(self, key: bytes, value: bytes) -> None:
        self._database.delete(self._name + key, value)


@contextmanager
def apart_from_the_caller() -> Iterator[None]:
    """The boards print nothing, wait for no typing, and leave `random` as it was."""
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
