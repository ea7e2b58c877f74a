"""A class with the methods of Boardgame and a plain model, given the same calls and compared."""

from collections.abc import Callable
from typing import Any

from hypothesis import strategies as st
from hypothesis.stateful import rule

from minekit.model import FlagModel, GuessModel, Square, find
from minekit.model.games import CHANCES
from minekit.testing.faults import Breach, draw_mines, indented, raised, side_by_side
from minekit.testing.placement import beside_each_mine
from minekit.testing.searching import PICKS, Machine, Search, picked
from minekit.testing.trial import Trial
from minekit.testing.watch import timed


class Duet(Machine):
    model_class = GuessModel
    most_steps = 5

    @classmethod
    def check(cls, search: Search) -> None:
        """Chance seldom puts a mine in each corner of the largest board, so that is done after."""
        search.in_games(cls)
        duet = cls()
        duet.search = search
        try:
            for size, seed, squares in beside_each_mine(search):
                duet.begin(search.deal(size, seed))
                for square in squares:
                    duet._call("guess", *square, False)
        finally:
            duet.teardown()

    def begin(self, trial: Trial) -> None:
        self.trial, self.game, self.model = trial, trial.board, self.model_class(trial.layout)
        self._compare()

    @rule(pick=PICKS, times=st.integers(1, 4), on_mines=st.booleans(), is_mine=st.booleans())
    def guess(self, pick: int, times: int, on_mines: bool, is_mine: bool) -> None:
        layout = self.model.layout
        for more in range(times):
            (square,) = picked(layout.mines if on_mines else layout.safe, pick + more)
            self._call("guess", *square, is_mine)

    @rule(pick=PICKS, is_mine=st.booleans())
    def mark_a_square_and_choose_it_again(self, pick: int, is_mine: bool) -> None:
        (square,) = picked(self.model.layout.squares, pick)
        self._call("guess", *square, True)
        self._call("guess", *square, is_mine)

    @rule(pick=PICKS)
    def lay_mines_all_round_a_square_and_open_it(self, pick: int) -> None:
        layout = self.model.layout
        most = max(len(layout.around(square)) for square in layout.squares)
        (square,) = picked([s for s in layout.squares if len(layout.around(s)) == most], pick)
        self._call("lay_mines", layout.around(square))
        self._call("guess", *square, False)

    @rule(pick=PICKS, is_mine=st.booleans(), lays=st.booleans())
    def leave_the_board(self, pick: int, is_mine: bool, lays: bool) -> None:
        layout = self.model.layout
        (square,) = picked([(-1, 0), (0, -1), (layout.rows, 0), (0, layout.columns)], pick)
        if lays:
            self._call("lay_mines", [[square], [], layout.squares][pick % 3])
        else:
            self._call("guess", *square, is_mine)

    @rule(pick=PICKS, wrong=st.integers(0, 8))
    def mark_around_a_square_and_choose_it_again(self, pick: int, wrong: int) -> None:
        layout = self.model.layout
        (square,) = picked(layout.safe, pick)
        around = layout.around(square)
        marks = dict.fromkeys([*around[wrong : wrong + 1], *sorted(layout.mines & set(around))])
        self._call("guess", *square, False)
        for mark in list(marks)[: layout.count(square)]:
            self._call("guess", *mark, True)
        self._call("guess", *square, False)

    @rule(pick=PICKS, mines_first=st.booleans())
    def finish_and_begin_again(self, pick: int, mines_first: bool) -> None:
        layout = self.model.layout
        for square in sorted(layout.squares, key=lambda s: (s in layout.mines) != mines_first):
            if square not in self.model.opened and not self.model.is_over():
                self._call("guess", *square, square in layout.mines)
        self._call("guess", *picked(layout.squares, pick)[0], False)
        self._call("new_game")

    def _call(self, method: str, *arguments: Any) -> None:
        self.trial.lines.append(f"board.{method}({', '.join(map(repr, arguments))})")
        with self.search.noting_faults():
            try:
                self._tell_the_model(method, *arguments)
            except ValueError as objection:
                rule = f"It should raise ValueError, since {objection}."
                if self._guarded(lambda: self._is_taken(method, *arguments), f"{rule} "):
                    raise Breach(f"{rule}\n\n{self._boards()}") from None
            else:
                self._guarded(lambda: getattr(self.game, method)(*arguments))
            if method == "new_game":
                self._take_its_own_mines()
            self._compare()

    def _is_taken(self, method: str, *arguments: Any) -> bool:
        try:
            getattr(self.game, method)(*arguments)
        except ValueError:
            return False
        return True

    def _tell_the_model(self, method: str, *arguments: Any) -> None:
        if method == "guess":
            self.model.guess(*arguments)
        elif method == "lay_mines":
            mined = frozenset[Square](*arguments)
            if not mined or not mined < set(self.model.layout.squares):
                raise ValueError("a board needs a mine and a safe square, and no mine off it")
            self._restart_the_model(mined)

    def _restart_the_model(self, mined: frozenset[Square]) -> None:
        self.model = type(self.model)(self.model.layout._replace(mines=mined))

    def _take_its_own_mines(self) -> None:
        shown, mines = self._view(show_mines=True), len(self.model.layout.mines)
        if len(find(shown, "B")) not in (mines, self.trial.size[2]):  # as laid, or as first asked
            raise Breach(f"view(show_mines=True) should have {mines} of B:\n\n{indented(shown)}")
        self._restart_the_model(find(shown, "B"))

    def _compare(self) -> None:
        for question in ("is_won", "is_lost", "is_over"):
            expected = getattr(self.model, question)()
            actual = self._guarded(lambda: getattr(self.game, question)())  # noqa: B023
            if actual != expected:
                cause = f"{question}() should be {expected}, but is {actual}."
                raise Breach(f"{cause}\n\n{self._boards()}")
        for show_mines in (False, True):
            if self._view(show_mines) != self.model.view(show_mines):
                cause = "view(show_mines=True) is wrong." if show_mines else "view() is wrong."
                raise Breach(f"{cause}\n\n{self._boards(show_mines)}")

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
            raise Breach(preface + raised(error)) from error


class FlagDuet(Duet):
    model_class = FlagModel

    @rule(pick=PICKS)
    def use_up_the_chances(self, pick: int) -> None:
        squares = self.model.layout.squares
        mines = [squares[(pick + more) % len(squares)] for more in range(CHANCES)]
        self._call("lay_mines", mines)
        for square in mines:
            self._call("guess", *square, False)
