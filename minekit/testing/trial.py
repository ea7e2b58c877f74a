"""One of the caller's boards, with the lines that bring it back."""

import random
from typing import Any

from minekit.model import Layout, Square
from minekit.testing.adapter import Adapter, AdapterError, as_squares
from minekit.testing.faults import Breach, draw_mines, raised, side_by_side, story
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
        if not self.has("open") or self._has_mines():
            self._read_layout()
            return
        self.first_move = first_move or random.Random(f"{self.seed}").choice(self.layout.squares)
        self.open(self.first_move)
        self._read_layout()
        if self.first_move in self.layout.mines:
            raise self.fault("The first move places the mines, so it should be safe.")

    def opening(self, square: Square) -> tuple[str, tuple[int, ...]]:
        """Give the function that opens a square, with its arguments."""
        return ("guess", (*square, False)) if self.has("guess") else ("open", square)

    def open(self, square: Square) -> None:
        self.move(*self.opening(square))

    def move(self, role: str, arguments: tuple[int, ...], may_end: bool = False) -> None:
        self.lines.append(f"{role}({self.name}, {', '.join(map(str, arguments))})")
        try:
            self._call(role, self.board, *arguments)
        except Breach as fault:
            # A console game may exit, or ask about another game, as soon as it is over.
            is_an_ending = isinstance(fault.__cause__, SystemExit | EOFError)
            if not is_an_ending or not (may_end or self._may_be_won()):
                raise
            self.has_ended = True
        if self.layout.mines and not may_end and self.mines() != self.layout.mines:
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

    def mines(self) -> frozenset[Square]:
        return frozenset(self._squares("mines"))

    def opened(self) -> frozenset[Square]:
        return frozenset(self._squares("opened") if self.has("opened") else [])

    def flagged(self) -> frozenset[Square]:
        return frozenset(self._squares("flagged"))

    def ask(self, role: str) -> Any:
        return self._look(f"{role}({self.name})", role)

    def digit(self, square: Square, role: str = "digit") -> Any:
        return self._look(f"{role}({self.name}, {square[0]}, {square[1]})", role, *square)

    def fault(self, cause: str, **boards: list[str]) -> Breach:
        return Breach(
            f"{cause}\n\n{side_by_side({'the mines': draw_mines(self.layout), **boards})}"
        )

    def story(self, cause: str) -> str:
        return story(self.adapter.title, self.lines, cause)

    def _has_mines(self) -> bool:
        try:
            return bool(self.mines())
        except AdapterError as error:
            if error.__cause__ is None:
                raise
        # Its grid may not exist yet. If the adapter is wrong, that will show again.
        self.lines.pop()
        return False

    def _read_layout(self) -> None:
        self.layout = self.layout._replace(mines=self.mines())

    def _may_be_won(self) -> bool:
        if not self.has("opened"):
            return True
        return len(self.opened()) >= len(self.layout.squares) - self.size[2]

    def _squares(self, role: str) -> list[Square]:
        return as_squares(role, self.ask(role), *self.size[:2])

    def _look(self, line: str, role: str, *arguments: int) -> Any:
        """A look changes nothing, so its line is kept only if it goes wrong."""
        self.lines.append(line)
        answer = self._call(role, self.board, *arguments)
        self.lines.pop()
        return answer

    def _call(self, role: str, *arguments: Any) -> Any:
        try:
            return timed(lambda: self.adapter.call(role, *arguments), self.story)
        except AdapterError:
            raise
        except (Exception, SystemExit) as error:
            if self.layout.mines:
                raise self.fault(raised(error)) from error
            raise Breach(raised(error)) from error
