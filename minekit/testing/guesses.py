"""Whole guess games on any board: naming every mine wins, and one wrong guess loses."""

from collections.abc import Iterable

from hypothesis import strategies as st
from hypothesis.stateful import rule

from minekit.model import Square
from minekit.testing.searching import PICKS, Machine, picked
from minekit.testing.trial import Trial


class Guesses(Machine):
    most_steps = 6

    def begin(self, trial: Trial) -> None:
        self.trial, self.mines = trial, trial.layout.mines
        self.guessed: set[Square] = set()
        self.is_lost = False

    @rule(on_a_mine=st.booleans(), pick=PICKS)
    def guess_right(self, on_a_mine: bool, pick: int) -> None:
        self._play(picked(self.mines if on_a_mine else self.trial.layout.safe, pick), on_a_mine)

    @rule(on_a_mine=st.booleans(), pick=PICKS)
    def guess_wrong(self, on_a_mine: bool, pick: int) -> None:
        squares = self.mines if on_a_mine else set(self.trial.layout.safe)
        self._play(picked(squares - self.guessed, pick), not on_a_mine)

    @rule(pick=PICKS)
    def name_all_mines_but_one(self, pick: int) -> None:
        self._play(self.mines - self.guessed - set(picked(self.mines, pick)), True)

    @rule()
    def name_the_other_mines(self) -> None:
        self._play(self.mines - self.guessed, True)

    def _play(self, squares: Iterable[Square], is_mine: bool) -> None:
        with self.search.noting_faults():
            for square in sorted(squares):
                if not self._is_over() and not self.trial.has_ended:
                    self._guess(square, is_mine)
                    self._compare_the_ending()

    def _is_over(self) -> bool:
        return self.is_lost or self.mines <= self.guessed

    def _guess(self, square: Square, is_mine: bool) -> None:
        if square in self.guessed:
            self.trial.move_or_be_refused("guess", (*square, is_mine))
            return
        self.is_lost = is_mine != (square in self.mines)
        if not self.is_lost:
            self.guessed.add(square)
        self.trial.move("guess", (*square, is_mine), may_end=self._is_over())

    def _compare_the_ending(self) -> None:
        position = self.trial.layout.view(self.guessed)
        found = f"the player has named {len(self.mines & self.guessed)} of {len(self.mines)} mines"
        guesses = "that guess was wrong" if self.is_lost else "every guess was right"
        self.trial.expect("lost", self.is_lost, guesses, position)
        self.trial.expect("won", self.mines <= self.guessed, found, position)
