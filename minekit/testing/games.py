"""Whole games on any board: winning, losing, flags and the count of mines left.

What boards do differently is left open: whether flags alone win, whether a wrong flag loses, and
whether a flagged square can be opened.
"""

from collections.abc import Callable, Iterable

from hypothesis import strategies as st
from hypothesis.stateful import rule

from minekit.model import Square
from minekit.testing.invariants import follow, model_of
from minekit.testing.searching import PICKS, Machine, picked
from minekit.testing.trial import Trial

ALL_OPEN = "every safe square is open"
OR_GUESS = f"{ALL_OPEN}. If it is won by naming the mines, give guess= in place of open="


class Moves(Machine):
    """It makes one move at a time."""

    def begin(self, trial: Trial) -> None:
        self.trial, self.layout, self.model = trial, trial.layout, model_of(trial)
        self.flags: set[Square] = set()
        self.is_over = self.has_hit_a_mine = False
        self.can_unflag = any(map(trial.has, ("unflag", "flagged", "left")))
        if trial.first_move and not trial.has_ended:  # which may have won
            self._compare_the_ending()

    @rule(kind=st.integers(0, 5), pick=PICKS)
    def move(self, kind: int, pick: int) -> None:
        safe, mines = self.layout.safe, self.layout.mines
        moves: list[tuple[Callable[[Square], None], Iterable[Square]]]
        moves = [(self._open, safe), (self._flag, safe), (self._flag, mines)]
        moves += [(self._unflag, self.flags), (self._flag, self.model.opened), (self._open, mines)]
        self._play(moves[kind][0], picked(moves[kind][1], pick))

    def _play(self, move: Callable[[Square], None], squares: Iterable[Square]) -> None:
        with self.search.noting_faults():
            for square in squares:
                if self.is_over or self.trial.has_ended:
                    return
                move(square)
                self._compare_the_ending()
                if not self.is_over:
                    self._compare_the_flags()

    def _unflag(self, square: Square) -> None:
        if square in self.flags and self.can_unflag:
            self.trial.move("unflag" if self.trial.has("unflag") else "flag", square, True)
            self.flags.remove(square)

    def _open(self, square: Square) -> None:
        is_mine, opened = square in self.layout.mines, self.model.opened
        # A first move may be spared, and a flag may guard its square.
        if square in self.flags or (is_mine and not (opened and self.trial.has("lost"))):
            return
        if square in opened:
            if not self.flags:  # with them, a board may take it for an order to open the rest
                self.trial.move_or_be_refused("open", square)
            return
        self.trial.move("open", square, may_end=is_mine)
        self.has_hit_a_mine = is_mine
        if not is_mine:
            follow(self.trial, self.model, square)
            self.model.opened -= self.layout.mines
            # Without a look, nobody can say what a flood that met a flag has done.
            self.is_over = bool(self.flags & self.model.opened) and not self.trial.has("opened")

    def _flag(self, square: Square) -> None:
        has_one_left = self.trial.has("flag") and len(self.flags) < len(self.layout.mines)
        if square in self.flags or not has_one_left:
            return
        if square in self.model.opened:
            self.trial.move_or_be_refused("flag", square)
        elif square in self.layout.mines or self.can_unflag:
            self.trial.move("flag", square, may_end=True)
            self.flags.add(square)

    def _compare_the_ending(self) -> None:
        covered = len(self.layout.safe) - len(self.model.opened)
        is_flagged = self.flags == self.layout.mines
        has_a_wrong_flag = bool(self.flags - self.layout.mines)
        if self.is_over:
            return
        if self.has_hit_a_mine:
            self._expect("lost", True, "a mine was opened")
            self._expect("won", False, "a mine was opened")
        elif not has_a_wrong_flag:
            self._expect("lost", False, "no mine was opened")
        if not covered and (is_flagged or not self.trial.has("flag")):
            self._expect("won", True, ALL_OPEN if self.trial.adapter.floods else OR_GUESS)
        elif covered and not is_flagged:
            why = "a flag is on a safe square" if has_a_wrong_flag else "a safe square is covered"
            self._expect("won", False, why)
        endings = [self.trial.ask(role) for role in ("won", "lost") if self.trial.has(role)]
        is_unknown = not self.trial.has("won") and (is_flagged or not covered)
        self.is_over = any(endings) or is_unknown or self.has_hit_a_mine or self.trial.has_ended

    def _expect(self, role: str, expected: bool, reason: str) -> None:
        self.trial.expect(role, expected, reason, self._picture(self.flags))

    def _compare_the_flags(self) -> None:
        flooded = self.flags & self.model.opened  # it may keep such a flag, or drop it
        if flooded:
            self.is_over = True
        elif self.trial.has("flagged") and (actual := self.trial.squares("flagged")) != self.flags:
            square = min(actual ^ self.flags)
            cause = f"{square} should {'have a' if square in self.flags else 'have no'} flag."
            boards = {"expected": self._picture(self.flags), "actual": self._picture(actual)}
            raise self.trial.fault(cause, **boards)
        elif self.trial.has("left"):
            expected, left = len(self.layout.mines) - len(self.flags), self.trial.ask("left")
            if left != expected:
                cause = f"The count of mines left should be {expected}, but is {left!r}."
                raise self.trial.fault(cause, position=self._picture(self.flags))

    def _picture(self, flags: set[Square] | frozenset[Square]) -> list[str]:
        view = self.layout.view(self.model.opened)
        return self.layout.draw(lambda s: "F" if s in flags else view[s[0]][s[1]])


class WholeGames(Moves):
    """It also plays a game to its end at one step."""

    most_steps = 3

    @rule(pick=PICKS, mines_first=st.booleans(), ending=st.sampled_from(["win", "flag", "mine"]))
    def finish(self, pick: int, mines_first: bool, ending: str) -> None:
        """Play well up to a square that no flood opens. Then open that, or flag it, or lose."""
        layout, mines = self.layout, sorted(self.layout.mines)
        flooded = {s for zero in layout.safe if not layout.count(zero) for s in layout.around(zero)}
        last = picked(set(layout.safe) - flooded, pick)
        self._play(self._flag, mines if mines_first and ending != "flag" else [])
        self._play(self._open, [square for square in layout.safe if square not in last])
        if ending == "mine":
            self._play(self._unflag, mines[:1])
            self._play(self._open, mines[:1])
        self._play(self._flag, last if ending == "flag" else [])
        self._play(self._open, last)
        self._play(self._flag, mines)
