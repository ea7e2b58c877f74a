"""One of the caller's boards, with the lines that bring it back."""

import random
from typing import Any

from minekit.model import Layout, Square
from minekit.testing.adapter import Adapter, AdapterError, as_squares
from minekit.testing.faults import Breach, draw_mines, indented, raised, side_by_side
from minekit.testing.watch import timed

Size = tuple[int, int, int]  # rows, columns, mines
# With any other exception, a board refuses a move.
CRASHES = (ArithmeticError, AttributeError, LookupError, NameError, RecursionError, TypeError)


class Trial:
    def __init__(self, adapter: Adapter, size: Size, seed: int) -> None:
        self.adapter, self.size, self.seed = adapter, size, seed
        self.name = "board"
        self.lines: list[str] = []
        self.layout = Layout(size[0], size[1], frozenset())
        self.first_move: Square | None = None  # the one that placed the mines, if one did
        self.has_ended = False

    def has(self, role: str) -> bool:
        """Tell whether the adapter has this function. A guess of "no mine" opens a square."""
        return role in self.adapter.functions or (role == "open" and self.has("guess"))

    @property
    def spared(self) -> set[Square]:
        """Give the squares that a first move may keep clear of mines."""
        return {self.first_move, *self.layout.around(self.first_move)} if self.first_move else set()

    def comes_again(self) -> bool:
        again = Trial(self.adapter, self.size, self.seed)
        try:
            again.deal(self.first_move)
        except Breach:
            return True  # the deal itself is what fails, and it did so again
        return again.layout == self.layout

    def deal(self, first_move: Square | None = None) -> None:
        """Make the board. If it has no mines yet, make a first move too."""
        random.seed(self.seed)
        size = self.size if self.adapter.takes_a_size else ()
        self.lines.append(f"random.seed({self.seed})")
        self.lines += [line.format(name=self.name, size=size) for line in self.adapter.making]
        self.board = self._call("make", *size)
        if self.has("open") and not self._has_mines():
            dice = random.Random(f"{self.seed}")
            self.first_move = first_move or dice.choice(self.layout.squares)
            self.open(self.first_move)
        self.layout = self.layout._replace(mines=self.squares("mines"))
        if self.first_move in self.layout.mines:
            raise self.fault("The first move places the mines, so it should be safe.")

    def opening(self, square: Square) -> tuple[str, tuple[int, ...]]:
        """Give the function that opens a square, with its arguments."""
        return ("guess", (*square, False)) if self.has("guess") else ("open", square)

    def open(self, square: Square) -> None:
        self.move(*self.opening(square))

    def move(self, role: str, arguments: tuple[int, ...], may_end: bool = False) -> None:
        self.note(role, *arguments)
        try:
            self._call(role, self.board, *arguments)
        except Breach as fault:
            # A console game may exit, or ask about another game, as soon as it is over.
            is_an_ending = isinstance(fault.__cause__, SystemExit | EOFError)
            if not is_an_ending or not (may_end or self._may_be_won()):
                raise
            self.has_ended = True
        if self.layout.mines and not may_end and self.squares("mines") != self.layout.mines:
            advice = "If the first move may lay them again, let mines= give none until then."
            raise self.fault(f"A move should leave the mines where they are. {advice}")

    def move_or_be_refused(self, role: str, arguments: tuple[int, ...]) -> None:
        try:
            self.move(role, arguments)
        except Breach as fault:
            if fault.__cause__ is None or isinstance(fault.__cause__, (*CRASHES, SystemExit)):
                raise

    def expect(self, role: str, expected: bool, reason: str, position: list[str]) -> None:
        """Hold `won` or `lost` against what it should be."""
        if self.has(role) and bool(self.ask(role)) != expected:
            cause = f"The game should {'be' if expected else 'not be'} {role}, since {reason}."
            raise self.fault(cause, position=position)

    def squares(self, role: str) -> frozenset[Square]:
        """Give what `mines`, `opened` or `flagged` names, or none if the adapter lacks it."""
        answer = self.ask(role) if self.has(role) else []
        return frozenset(as_squares(role, answer, *self.size[:2]))

    def ask(self, role: str, *arguments: int) -> Any:
        """A look changes nothing, so its line is kept only if it goes wrong."""
        self.note(role, *arguments)
        answer = self._call(role, self.board, *arguments)
        self.lines.pop()
        return answer

    def note(self, role: str, *arguments: int) -> None:
        self.lines.append(f"{role}({', '.join([self.name, *map(str, arguments)])})")

    def fault(self, cause: str, **boards: list[str]) -> Breach:
        pictures = side_by_side({"the mines": draw_mines(self.layout), **boards})
        return Breach(f"{cause}\n\n{pictures}")

    def story(self, cause: str) -> str:
        heading = f"{self.adapter.title} breaks a rule at the last of these lines:"
        return f"{heading}\n\n{indented(self.lines)}\n\n{cause}"

    def _has_mines(self) -> bool:
        try:
            return bool(self.squares("mines"))
        except AdapterError as error:
            if error.__cause__ is None:
                raise
        # Its grid may not exist yet. If the adapter is wrong, that will show again.
        self.lines.pop()
        return False

    def _may_be_won(self) -> bool:
        if not self.has("opened"):
            return True
        return len(self.squares("opened")) >= len(self.layout.squares) - self.size[2]

    def _call(self, role: str, *arguments: Any) -> Any:
        try:
            return timed(lambda: self.adapter.call(role, *arguments), self.story)
        except AdapterError:
            raise
        except (Exception, SystemExit) as error:
            if self.layout.mines:
                raise self.fault(raised(error)) from error
            raise Breach(raised(error)) from error
