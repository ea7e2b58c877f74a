"""Somebody's game and a plain model, given the same calls and compared after each."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from minekit.model import GuessModel, Layout, Square, find
from minekit.testing.faults import Fault, draw_mines, indented, raised, side_by_side, story
from minekit.testing.watch import timed

GameClass = Callable[[int, int, int], Any]
DEALS = 8  # new_game() is random, so one call could be right by luck


class Call(NamedTuple):
    method: str
    arguments: tuple[Any, ...] = ()

    def __str__(self) -> str:
        return f"game.{self.method}({', '.join(map(repr, self.arguments))})"


class Duet:
    def __init__(
        self, game_class: GameClass, model_class: type[GuessModel], layout: Layout
    ) -> None:
        self.game_class, self.layout = game_class, layout
        self.model = model_class(layout)
        self.calls: list[Call] = []

    def start(self) -> None:
        rows, columns, mines = self.layout
        with timed(self.story):
            self.game = guarded(lambda: self.game_class(rows, columns, len(mines)))
            self._compare_with_its_own_mines()

    def play(self, call: Call) -> None:
        self.calls.append(call)
        with timed(self.story):
            self._play(call)

    def _play(self, call: Call) -> None:
        if call.method == "new_game":
            for _ in range(DEALS):
                guarded(self.game.new_game)
                self._compare_with_its_own_mines()
            return
        try:
            self._tell_model(call)
        except ValueError as objection:
            self._expect_refusal(call, str(objection))
        else:
            guarded(lambda: getattr(self.game, call.method)(*call.arguments))
        self._compare()

    def fails_on(self, calls: Iterable[Call]) -> "tuple[Duet, Fault] | None":
        """Play these calls on a new game and model."""
        duet = Duet(self.game_class, type(self.model), self.layout)
        try:
            duet.start()
            for call in calls:
                duet.play(call)
        except Fault as fault:
            return duet, fault
        return None

    def story(self, cause: str) -> str:
        """The cause, with the lines that bring it about."""
        rows, columns, mines = self.layout
        name = name_of(self.game_class)
        lines = [f"game = {name}({rows}, {columns}, {len(mines)})", *map(str, self.calls)]
        return story(name, lines, cause)

    def _tell_model(self, call: Call) -> None:
        if call.method == "guess":
            self.model.guess(*call.arguments)
            return
        mined, squares = frozenset[Square](*call.arguments), frozenset(self.layout.squares)
        if not mined or not mined < squares:
            raise ValueError("a board needs a mine and a safe square, and no mine off it")
        self._restart_model(mined)

    def _restart_model(self, mined: frozenset[Square]) -> None:
        self.model = type(self.model)(self.layout._replace(mines=mined))

    def _expect_refusal(self, call: Call, objection: str) -> None:
        def is_accepted() -> bool:
            with suppress(ValueError):
                getattr(self.game, call.method)(*call.arguments)
                return True
            return False

        if guarded(is_accepted, f"It should raise ValueError, since {objection}. "):
            raise Fault(f"It should raise ValueError, since {objection}.\n\n{self._boards()}")

    def _compare_with_its_own_mines(self) -> None:
        shown, mines = self._view(show_mines=True), len(self.model.layout.mines)
        if len(find(shown, "B")) != mines:
            raise Fault(f"view(show_mines=True) should have {mines} of B:\n\n{indented(shown)}")
        self._restart_model(find(shown, "B"))
        self._compare()

    def _compare(self) -> None:
        for question in ("is_won", "is_lost", "is_over"):
            expected = getattr(self.model, question)()
            actual = guarded(lambda: getattr(self.game, question)())  # noqa: B023
            if actual != expected:
                cause = f"{question}() should be {expected}, but is {actual}."
                raise Fault(f"{cause}\n\n{self._boards()}")
        for show_mines in (False, True):
            if self._view(show_mines) != self.model.view(show_mines):
                cause = "view(show_mines=True) is wrong." if show_mines else "view() is wrong."
                raise Fault(f"{cause}\n\n{self._boards(show_mines)}")

    def _view(self, show_mines: bool) -> list[str]:
        view: list[str] = guarded(lambda: list(map("".join, self.game.view(show_mines=show_mines))))
        return view

    def _boards(self, show_mines: bool = False) -> str:
        boards = {
            "the mines": draw_mines(self.model.layout),
            "expected": self.model.view(show_mines),
            "actual": self._view(show_mines),
        }
        return side_by_side(boards)


def name_of(game_class: GameClass) -> str:
    return getattr(game_class, "__name__", "Game")


def guarded(action: Callable[[], Any], preface: str = "") -> Any:
    """Any exception from the game is a fault, shown with the line that raised it."""
    try:
        return action()
    except Exception as error:
        raise Fault(preface + raised(error)) from error
