"""A class with the methods of Boardgame and a plain model, given the same calls and compared."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from minekit.model import GuessModel, Square, find
from minekit.testing.faults import Fault, draw_mines, indented, raised, side_by_side
from minekit.testing.trial import Trial
from minekit.testing.watch import timed


class Call(NamedTuple):
    method: str
    arguments: tuple[Any, ...] = ()


class Duet:
    def __init__(self, model_class: type[GuessModel], trial: Trial) -> None:
        self.trial, self.game, self.model = trial, trial.board, model_class(trial.layout)
        self._compare()

    def moves(self, dice: Random) -> Iterator[Call]:
        """Two games. Each has some odd moves, and is then played to its end."""
        layout = self.trial.layout
        outside = [(-1, 0), (0, -1), (layout.rows, 0), (0, layout.columns)]
        for _ in range(2):
            mines = sorted(self.model.layout.mines)
            for _ in range(dice.randrange(8)):
                square = dice.choice(dice.choice([layout.squares, mines, mines, outside]))
                yield Call("guess", (*square, dice.random() < 0.4))
                if dice.random() < 0.3:
                    yield from self._chord(dice)
            yield Call("lay_mines", (dice.choice([[], layout.squares, *([s] for s in outside)]),))
            yield from self._to_the_end(mines_first=dice.random() < 0.5)
            again = Call("lay_mines", (sorted(dice.sample(layout.squares, len(mines))),))
            yield dice.choice([again, Call("new_game")])
        yield from self._to_the_end(mines_first=False)

    def _chord(self, dice: Random) -> Iterator[Call]:
        """Marks around a square, at times on a safe one, and the square twice."""
        layout = self.model.layout
        square = dice.choice(layout.safe)
        around = layout.around(square)
        marks = dict.fromkeys(
            [*dice.sample(around, dice.randrange(2)), *sorted(layout.mines & set(around))]
        )
        yield Call("guess", (*square, False))
        yield from (Call("guess", (*mark, True)) for mark in list(marks)[: layout.count(square)])
        yield Call("guess", (*square, False))

    def _to_the_end(self, mines_first: bool) -> Iterator[Call]:
        layout = self.model.layout
        for square in sorted(layout.squares, key=lambda s: (s in layout.mines) != mines_first):
            if square not in self.model.opened and not self.model.is_over():
                yield Call("guess", (*square, square in layout.mines))

    def play(self, move: Call) -> None:
        self.trial.lines.append(f"board.{move.method}({', '.join(map(repr, move.arguments))})")
        try:
            self._tell_the_model(move)
        except ValueError as objection:
            self._expect_a_refusal(move, f"It should raise ValueError, since {objection}.")
        else:
            self._guarded(lambda: getattr(self.game, move.method)(*move.arguments))
        if move.method == "new_game":
            self._take_its_own_mines()
        self._compare()

    def _tell_the_model(self, call: Call) -> None:
        if call.method == "guess":
            self.model.guess(*call.arguments)
        elif call.method == "lay_mines":
            mined = frozenset[Square](*call.arguments)
            if not mined or not mined < set(self.model.layout.squares):
                raise ValueError("a board needs a mine and a safe square, and no mine off it")
            self._restart_the_model(mined)

    def _restart_the_model(self, mined: frozenset[Square]) -> None:
        self.model = type(self.model)(self.model.layout._replace(mines=mined))

    def _expect_a_refusal(self, call: Call, rule: str) -> None:
        def is_accepted() -> bool:
            with suppress(ValueError):
                getattr(self.game, call.method)(*call.arguments)
                return True
            return False

        if self._guarded(is_accepted, f"{rule} "):
            raise Fault(f"{rule}\n\n{self._boards()}")

    def _take_its_own_mines(self) -> None:
        shown, mines = self._view(show_mines=True), len(self.model.layout.mines)
        if len(find(shown, "B")) != mines:
            raise Fault(f"view(show_mines=True) should have {mines} of B:\n\n{indented(shown)}")
        self._restart_the_model(find(shown, "B"))

    def _compare(self) -> None:
        for question in ("is_won", "is_lost", "is_over"):
            expected = getattr(self.model, question)()
            actual = self._guarded(lambda: getattr(self.game, question)())  # noqa: B023
            if actual != expected:
                raise Fault(
                    f"{question}() should be {expected}, but is {actual}.\n\n{self._boards()}"
                )
        for show_mines in (False, True):
            if self._view(show_mines) != self.model.view(show_mines):
                cause = "view(show_mines=True) is wrong." if show_mines else "view() is wrong."
                raise Fault(f"{cause}\n\n{self._boards(show_mines)}")

    def _view(self, show_mines: bool) -> list[str]:
        return list(self._guarded(lambda: [*map("".join, self.game.view(show_mines=show_mines))]))

    def _boards(self, show_mines: bool = False) -> str:
        boards = {
            "the mines": draw_mines(self.model.layout),
            "expected": self.model.view(show_mines),
            "actual": self._view(show_mines),
        }
        return side_by_side(boards)

    def _guarded(self, action: Callable[[], Any], preface: str = "") -> Any:
        """Any exception from the game is a fault, shown with the line that raised it."""
        try:
            return timed(action, self.trial.story)
        except Exception as error:
            raise Fault(preface + raised(error)) from error
