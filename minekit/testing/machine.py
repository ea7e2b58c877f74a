"""The stateful checks: Hypothesis chooses the calls, and shrinks them once one fails."""

from collections.abc import Callable

from hypothesis import HealthCheck, Phase, Verbosity, settings
from hypothesis import strategies as st
from hypothesis.errors import Flaky
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from minekit.model import FlagModel, GuessModel, Layout, Square, layout_of
from minekit.testing.dealing import check_dealing
from minekit.testing.duet import Call, Duet, GameClass
from minekit.testing.faults import Fault
from minekit.testing.strategies import layouts
from minekit.testing.watch import watch

# Chance seldom deals the assignment's own size with an 8 on it, or with a mine in each corner.
EIGHT = layout_of("*......*", "........", "..***...", "..*.*...", "..***...", *["." * 8] * 3)
CORNERS = layout_of(
    "*......*", *["." * 8] * 2, "*..**...", "....*..*", "." * 8, "." * 8, "*..*...*"
)
picks = st.integers(0, 80)


def check_guess_game(game_class: GameClass) -> None:
    """Raise AssertionError, with a small example, if this class breaks the guess game's rules."""
    __tracebackhide__ = True
    _check(game_class, GuessModel)


def check_flag_game(game_class: GameClass) -> None:
    """The same for the flag game."""
    __tracebackhide__ = True
    _check(game_class, FlagModel)


def _check(game_class: GameClass, model_class: type[GuessModel]) -> None:
    __tracebackhide__ = True
    profile = settings()  # each thread has its own

    def work() -> None:
        if story := _search(game_class, model_class, profile):
            raise AssertionError(story)
        check_dealing(game_class)

    watch(work)


def _search(game_class: GameClass, model_class: type[GuessModel], profile: settings) -> str | None:
    failures: list[tuple[Duet, Fault]] = []

    class Machine(_Machine):
        def __init__(self) -> None:
            super().__init__(game_class, model_class, failures.append)

    quietly = settings(
        profile,
        deadline=None,
        stateful_step_count=20,
        phases=[Phase.generate, Phase.shrink],
        verbosity=Verbosity.quiet,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    try:
        run_state_machine_as_test(Machine, settings=quietly)
    except (Fault, Flaky):  # a fault that depends on the game's own random numbers is flaky
        duet, fault = _shortened(*min(failures, key=lambda failure: _weight(failure[0])))
        return duet.story(str(fault))
    for layout in (EIGHT, CORNERS):  # chance may not open every square of these
        calls = [Call("guess", (*square, False)) for square in layout.safe]
        laying = Call("lay_mines", (sorted(layout.mines),))
        if failure := Duet(game_class, model_class, layout).fails_on([laying, *calls]):
            duet, fault = _shortened(*failure)
            return duet.story(str(fault))
    return None


def _weight(duet: Duet) -> tuple[int, ...]:
    """A small example is best, but one that needs no random board is better."""
    deals = Call("new_game") in duet.calls
    return deals, len(duet.layout.squares), len(duet.layout.mines), len(duet.calls)


def _shortened(duet: Duet, fault: Fault) -> tuple[Duet, Fault]:
    """One rule may make many moves, so Hypothesis cannot drop them one by one."""
    for index in reversed(range(len(duet.calls))):
        if index < len(duet.calls) and duet.calls[index].method == "guess":
            shorter = duet.calls[:index] + duet.calls[index + 1 :]
            duet, fault = duet.fails_on(shorter) or (duet, fault)
    return duet, fault


class _Machine(RuleBasedStateMachine):
    def __init__(
        self,
        game_class: GameClass,
        model_class: type[GuessModel],
        report: Callable[[tuple[Duet, Fault]], None],
    ) -> None:
        super().__init__()
        self.game_class, self.model_class, self.report = game_class, model_class, report

    @initialize(layout=layouts(4) | layouts(4) | layouts() | st.sampled_from([EIGHT, CORNERS]))
    def start(self, layout: Layout) -> None:
        self.duet, self.layout = Duet(self.game_class, self.model_class, layout), layout
        self._attempt(self.duet.start)
        self._play("lay_mines", sorted(layout.mines))

    @rule(pick=picks, is_mine=st.booleans())
    def any_move(self, pick: int, is_mine: bool) -> None:
        self._guess(self.layout.squares, pick, is_mine)

    @rule(pick=picks)
    def right_move(self, pick: int) -> None:
        square = self.layout.squares[pick % len(self.layout.squares)]
        self._play("guess", *square, square in self.layout.mines)

    @rule(pick=picks, is_mine=st.booleans())
    def move_on_a_mine(self, pick: int, is_mine: bool) -> None:
        self._guess(sorted(self.layout.mines), pick, is_mine)

    @rule(pick=picks, is_mine=st.booleans())
    def move_off_the_board(self, pick: int, is_mine: bool) -> None:
        self._guess(self._off_the_board(), pick, is_mine)

    @rule(pick=picks, flags=st.lists(picks, max_size=2))
    def mark_around_a_square_and_pick_it_twice(self, pick: int, flags: list[int]) -> None:
        """In the flag game this is a chord, at times with a flag on the wrong square."""
        square = self.layout.safe[pick % len(self.layout.safe)]
        around = self.layout.around(square)
        marks = [*(around[flag % len(around)] for flag in flags), *self.layout.mines & set(around)]
        self._play("guess", *square, False)
        for mark in list(dict.fromkeys(marks))[: self.layout.count(square)]:
            self._play("guess", *mark, True)
        self._play("guess", *square, False)

    @rule(mines_first=st.booleans())
    def play_to_the_end(self, mines_first: bool) -> None:
        model, mined = self.duet.model, self.duet.model.layout.mines
        for square in sorted(self.layout.squares, key=lambda s: (s in mined) != mines_first):
            if square not in model.opened and not model.is_over():
                self._play("guess", *square, square in mined)

    @rule(deals=st.booleans())
    def start_again(self, deals: bool) -> None:
        if deals:
            self._play("new_game")
            self.play_to_the_end(mines_first=True)
        self._play("lay_mines", sorted(self.layout.mines))

    @rule(pick=picks)
    def lay_an_impossible_board(self, pick: int) -> None:
        impossible = [[], self.layout.squares, *([square] for square in self._off_the_board())]
        self._play("lay_mines", impossible[pick % len(impossible)])

    def _off_the_board(self) -> list[Square]:
        return [(-1, 0), (0, -1), (self.layout.rows, 0), (0, self.layout.columns)]

    def _guess(self, squares: list[Square], pick: int, is_mine: bool) -> None:
        self._play("guess", *squares[pick % len(squares)], is_mine)

    def _play(self, method: str, *arguments: object) -> None:
        self._attempt(lambda: self.duet.play(Call(method, arguments)))

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Fault as fault:
            self.report((self.duet, fault))
            raise Fault from None  # all alike, so that Hypothesis shrinks one into another
