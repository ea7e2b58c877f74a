"""Whole games on any board: winning, losing, flags and the count of mines left.

What boards do differently is left open: whether flags alone win, whether a wrong flag loses, and
whether a flagged square can be opened.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from minekit.model import Square
from minekit.testing.faults import Fault
from minekit.testing.invariants import CRASHES, model_of, open_on_model
from minekit.testing.trial import Trial


class Move(NamedTuple):
    role: str  # open, flag or unflag
    square: Square


class Referee:
    """One game on a board that was just dealt."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self.layout, self.model = trial, trial.layout, model_of(trial)
        self.flags: set[Square] = set()
        self.is_over = self.has_hit_a_mine = False
        self.can_unflag = any(map(trial.has, ("unflag", "flagged", "left")))
        if trial.first_move and not trial.has_ended:  # which may have won
            self._compare_the_ending()

    def moves(self, dice: Random) -> Iterator[Move]:
        """Play about for a while, and then lose or win."""
        safe, mines = self.layout.safe, sorted(self.layout.mines)
        for _ in range(dice.randrange(12) if self.trial.has("flag") else 0):
            square = dice.choice(dice.choice([safe, mines, sorted(self.flags) or mines]))
            yield Move(dice.choice(["open", "flag", "flag", "unflag"]), square)
        if dice.random() < 0.7:  # or else a wrong flag stands to the end
            yield from (Move("unflag", s) for s in sorted(self.flags - self.layout.mines))
        order = dice.sample(safe, len(safe))
        if dice.random() < 0.3:
            yield from (Move("open", square) for square in order[: dice.randrange(len(order))])
            yield Move("unflag", mines[0])
            yield Move("open", mines[0])
        ending = [Move("open", square) for square in order] + [Move("flag", s) for s in mines]
        yield from dice.sample(ending, len(ending)) if dice.random() < 0.3 else ending

    def play(self, move: Move) -> None:
        """A move that makes no sense here is passed over, so that any may be dropped."""
        if self.is_over or self.trial.has_ended:
            return
        if move.role == "open":
            self._open(move.square)
        elif self.trial.has("flag") and move.role == "flag":
            self._flag(move.square)
        elif move.square in self.flags and self.can_unflag:
            self.trial.move("unflag" if self.trial.has("unflag") else "flag", move.square, True)
            self.flags.remove(move.square)
        self._compare_the_ending()
        if not self.is_over:
            self._compare_the_flags()

    def _open(self, square: Square) -> None:
        is_mine, opened = square in self.layout.mines, self.model.opened
        # A first move may be spared, and a flag may guard its square.
        if square in self.flags or (is_mine and not (opened and self.trial.has("lost"))):
            return
        if square in opened:
            self._perhaps_refused("open", square)
            return
        self.trial.move("open", square, may_end=is_mine)
        self.has_hit_a_mine = is_mine
        if self.trial.has("opened") and not is_mine:
            self.model.opened = set(self.trial.opened() - self.layout.mines)
        elif not is_mine:
            self._open_without_looking(square)

    def _open_without_looking(self, square: Square) -> None:
        before = set(self.model.opened)
        open_on_model(self.model, square)
        if self.flags & (self.model.opened - before):  # nobody can say what the flood has done
            self.is_over = True

    def _flag(self, square: Square) -> None:
        if square in self.flags or len(self.flags) >= len(self.layout.mines):
            return
        if square in self.model.opened:
            self._perhaps_refused("flag", square)
        elif square in self.layout.mines or self.can_unflag:
            self.trial.move("flag", square, may_end=True)
            self.flags.add(square)

    def _perhaps_refused(self, role: str, square: Square) -> None:
        """With flags around it, a board may take an open square for an order to open the rest."""
        if role == "open" and self.flags:
            return
        try:
            self.trial.move(role, square)
        except Fault as fault:
            if fault.__cause__ is None or isinstance(fault.__cause__, CRASHES):
                raise

    def _compare_the_ending(self) -> None:
        covered = len(self.layout.safe) - len(self.model.opened)
        is_flagged, has_a_wrong_flag = (
            self.flags == self.layout.mines,
            bool(self.flags - self.layout.mines),
        )
        if self.is_over:
            return
        if self.has_hit_a_mine:
            self._expect("lost", True, "a mine was opened")
            self._expect("won", False, "a mine was opened")
        elif not has_a_wrong_flag:
            self._expect("lost", False, "no mine was opened")
        if not covered and (is_flagged or not self.trial.has("flag")):
            self._expect("won", True, "every safe square is open")
        elif covered and not is_flagged:
            reason = (
                "a flag is on a safe square" if has_a_wrong_flag else "a safe square is covered"
            )
            self._expect("won", False, reason)
        endings = [self.trial.ask(role) for role in ("won", "lost") if self.trial.has(role)]
        is_unknown = not self.trial.has("won") and (is_flagged or not covered)
        self.is_over = any(endings) or is_unknown or self.has_hit_a_mine or self.trial.has_ended

    def _expect(self, role: str, expected: bool, reason: str) -> None:
        if self.trial.has(role) and bool(self.trial.ask(role)) != expected:
            cause = f"The game should {'be' if expected else 'not be'} {role}, since {reason}."
            raise self.trial.fault(cause, position=self._picture(self.flags))

    def _compare_the_flags(self) -> None:
        flooded = self.flags & self.model.opened  # it may keep such a flag, or drop it
        if flooded:
            self.is_over = True
        elif self.trial.has("flagged") and (actual := self.trial.flagged()) != self.flags:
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
