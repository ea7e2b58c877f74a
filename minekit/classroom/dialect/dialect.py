"""How one program is played: what to type, and where each square is drawn."""

from dataclasses import dataclass
from typing import NamedTuple

from minekit.classroom.dialect.moves import Move, asks, can_begin, make
from minekit.classroom.reading.drawing import Drawing, View, digit_of
from minekit.classroom.reading.numbering import Numbering
from minekit.classroom.reading.text import says, words_in
from minekit.classroom.reading.words import AXES
from minekit.classroom.rules.terms import Verb
from minekit.classroom.running.steps import Step
from minekit.model import Square


class Flag(NamedTuple):
    """The move that says "mine": a flag, or a guess."""

    move: Move
    symbol: str
    can_lose: bool  # on a safe square
    undo: Move | None = None


class Hint(NamedTuple):
    move: Move  # the first lines of a move or, if the hint comes after them, all
    symbol: str  # of a mine, if any could be read
    is_late: bool  # it is offered only after a move


@dataclass(frozen=True)
class Dialect:
    set_up: Move
    is_fixed: bool  # whether a seed brings a board back, so that a game can be taken up again
    drawing: Drawing
    numbering: Numbering
    first: Move  # the first move of a game may differ from the later ones
    open: Move
    asides: Move = ()  # questions between moves, such as a pause
    menu_words: frozenset[str] = frozenset()  # of a set-up question that ends as a turn does
    zeros: tuple[str, ...] = ("0",)  # the zero that was chosen may have a symbol of its own
    flag: Flag | None = None
    hint: Hint | None = None
    is_assigned: bool = False  # it asks as the assignment does, so what goes wrong is its fault

    @property
    def mine_symbol(self) -> str:
        """Give what its hint draws for a mine, if it has a hint that could be read."""
        return self.hint.symbol if self.hint else ""

    def view_in(self, steps: list[Step]) -> View | None:
        """Give the last board, unless that is a map of the mines, which shows more."""
        for step in reversed(steps):
            if views := self.drawing.views_in(step.text):
                barest = min(reversed(views), key=len)
                return barest if self._is_a_map(views[-1], barest) else views[-1]
        return None

    def _is_a_map(self, view: View, barest: View) -> bool:
        more = [cell for _, cell in view.items() - barest.items()]
        is_whole = len(view) == len(self.drawing.squares)
        return len(more) > 1 and (is_whole or not all(map(self.is_a_count, more)))

    def move_for(self, verb: Verb) -> Move:
        """Give the lines that open, flag or take the hint. There are none if it lacks that move."""
        own = {Verb.HINT: self.hint, Verb.FLAG: self.flag}.get(verb)
        return own.move if own else self.open if verb is Verb.OPEN else ()

    def make(self, move: Move, step: Step, square: Square) -> Step:
        return self.past_asides(make(move, step, self.numbering.pair(square)))

    def try_out(self, move: Move, step: Step, square: Square) -> tuple[Step, View]:
        """Make the move, and give where it leads with the board that it draws, if any."""
        after = self.make(move, step, square)
        return after, self.view_in(after.since(step)) or {}

    def opens(self, step: Step, view: View, square: Square) -> bool:
        """Tell whether a move from this step puts a count on the square, and keeps the view."""
        _, after = self.try_out(self.open, step, square)
        return self.is_a_count(after.get(square)) and view.items() <= after.items()

    def is_a_count(self, cell: str | None) -> bool:
        return self.count_in(cell) is not None

    def past_asides(self, step: Step) -> Step:
        for line in self.asides:
            if asks(step, line.prompt):
                step = step.type(line.word)
        return step

    def count_in(self, cell: str | None) -> int | None:
        """Give the number of mines that a square shows, if it shows one."""
        return 0 if cell in self.zeros else digit_of(cell or "")

    def is_at_the_menu(self, step: Step) -> bool:
        return 2 * len(self.menu_words & words_in(step.text)) > len(self.menu_words)

    def asks_for_a_move(self, step: Step) -> bool:
        first = next(line for line in self.first if line.axes)
        is_asked = can_begin(self.open, step) or asks(step, first.prompt)
        return is_asked and not self.is_at_the_menu(step)

    def name(self, square: Square) -> str:
        """Give a square as this program's user types it."""
        lines = [line._replace(word="") for line in self.open if line.axes]
        typed = [line.fill(self.numbering.pair(square)).strip(" ,") for line in lines]
        axes = [axis_named_in(line.prompt) for line in lines]
        if len(lines) == 2 and all(axes):
            return f"{axes[0]} {typed[0]}, {axes[1]} {typed[1]}"
        return ", then ".join(typed)


def axis_named_in(prompt: str) -> str:
    """Give row, column, x or y, if the prompt names just one."""
    named = [name for name, pattern in AXES.items() if says(pattern, prompt)]
    return named[0] if len(named) == 1 else ""
