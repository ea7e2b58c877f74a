"""A moment in a flag game on another program, and the moves that lead on from it."""

from dataclasses import dataclass, field
from functools import cached_property

from boardgame import Square
from minekit.classroom.evidence import Picture, breakdown, failure
from minekit.classroom.flag.moves import Move, is_same_prompt, make
from minekit.classroom.reading.drawing import Drawing, View
from minekit.classroom.reading.endings import before_any_trace
from minekit.classroom.reading.numbering import Numbering
from minekit.classroom.reading.text import is_message, messages_in, prompt_of
from minekit.classroom.results.verdicts import Failed, Undetermined
from minekit.classroom.running.steps import Step


@dataclass
class Dialect:
    set_up: tuple[Step, ...]  # from the start to the first move, as it was learnt
    drawing: Drawing
    numbering: Numbering
    first: Move  # the first move of a game may differ from the later ones
    later: Move
    _turns: dict[str, bool] = field(default_factory=dict)  # whether a prompt asks for a move

    def view_in(self, steps: list[Step]) -> View | None:
        return view_in(self.drawing, steps)

    def make(self, move: Move, step: Step, square: Square) -> Step:
        return make(move, step, self.numbering.pair(square), self.drawing.size[1])

    def is_a_turn(self, step: Step, view: View) -> bool:
        """A prompt that is not known asks for a move if a move is seen to work there."""
        asked = prompt_of(step.text)
        if not step.waits or any(
            is_same_prompt(asked, m[0].prompt) for m in (self.first, self.later)
        ):
            return step.waits
        if asked not in self._turns:
            covered = [square for square in self.drawing.squares if square not in view]
            if len(covered) < 2:
                return False
            tried = covered[:: len(covered) // 4 + 1]
            self._turns[asked] = any(self._opens(step, view, square) for square in tried)
        return self._turns[asked]

    def _opens(self, step: Step, view: View, square: Square) -> bool:
        after = self.view_in(self.make(self.later, step, square).since(step)) or {}
        return square in after and view.keys() <= after.keys()


def view_in(drawing: Drawing, steps: list[Step]) -> View | None:
    """The last board. Some programs print a map of the mines too, which shows more."""
    for step in reversed(steps):
        if views := drawing.views_in(step.text):
            return min(reversed(views), key=len)
    return None


@dataclass(frozen=True, eq=False)
class Game:
    dialect: Dialect
    step: Step
    view: View
    is_over: bool = False
    since: Step | None = None  # where the last move began; None before the first
    drew: bool = False  # whether a board could be read after it

    def open(self, square: Square) -> "Game":
        return self.play(self.dialect.later if self.since else self.dialect.first, square)

    def play(self, move: Move, square: Square) -> "Game":
        return self.after(self.dialect.make(move, self.step, square))

    def after(self, step: Step) -> "Game":
        drawn = self.dialect.view_in(step.since(self.step))
        starts_again = drawn == {} and len(self.view) > 1
        view = self.view if drawn is None else drawn
        is_over = starts_again or not self.dialect.is_a_turn(step, view)
        return Game(self.dialect, step, view, is_over, self.step, drawn is not None)

    @property
    def drawing(self) -> Drawing:
        return self.dialect.drawing

    @property
    def is_broken(self) -> bool:
        return breakdown(self.step) is not None

    @cached_property
    def said(self) -> tuple[str, ...]:
        """The messages that the last move brought, but for a panel beside the board."""
        lines = before_any_trace(self.step.text_since(self.since)).split("\n")
        words = [line for line in lines if is_message(line) and not self.drawing.is_a_row(line)]
        return messages_in("\n".join(words))

    def shows(self, square: Square) -> str:
        return self.view.get(square, self.drawing.covering(square))

    def name(self, square: Square) -> str:
        """A square as this program's user types it."""
        pair, columns = self.dialect.numbering.pair(square), self.drawing.size[1]
        lines = [line._replace(word="") for line in self.dialect.later if line.axes]
        return ", then ".join(line.fill(pair, columns).strip(" ,") for line in lines)

    def failure(
        self,
        expected: str,
        actual: str,
        square: Square | None = None,
        mined: frozenset[Square] = frozenset(),
    ) -> Failed | Undetermined:
        name = self.name(square) if square else ""
        return failure(
            self.step, expected, actual, Picture(self.drawing, self.view, mined, square, name)
        )
