"""A game on another program, in squares and moves."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from minekit.classroom.player.dialect import Dialect
from minekit.classroom.player.failures import Seen, breakdown, failure
from minekit.classroom.player.moves import Move, asks, way_into
from minekit.classroom.player.setting_up import begin
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.drawing import Drawing, View
from minekit.classroom.reading.last_words import before_any_trace
from minekit.classroom.reading.text import banner_in, messages_in
from minekit.classroom.results.verdicts import Evidence, Undetermined
from minekit.classroom.running.steps import Step
from minekit.model import Square


class Verb(Enum):
    OPEN = "open"
    REPEAT = "open again"
    FLAG = "flag"
    UNFLAG = "unflag"
    HINT = "hint"


class Action(NamedTuple):
    verb: Verb
    square: Square


@dataclass(frozen=True, eq=False)
class Game:
    """One moment of a game. A move gives another, and leaves this one as it is."""

    dialect: Dialect
    step: Step
    view: View
    is_over: bool = False
    drew: bool = False  # whether the last move brought a board that could be read
    before: "Game | None" = None
    action: Action | None = None  # that led here

    def open(self, square: Square) -> "Game":
        dialect = self.dialect
        is_first = not self.has_begun or (
            way_into(dialect.open, self.step) is None
            and way_into(dialect.first, self.step) is not None
        )
        verb = Verb.REPEAT if square in self.opened else Verb.OPEN
        return self.play(dialect.first if is_first else dialect.open, Action(verb, square))

    def flag(self, square: Square) -> "Game":
        assert self.dialect.flag
        return self.play(self.dialect.flag.move, Action(Verb.FLAG, square))

    def play(self, move: Move, action: Action) -> "Game":
        return self.after(self.dialect.make(move, self.step, action.square), action)

    def after(self, step: Step, action: Action | None = None) -> "Game":
        drawn = self.dialect.view_in(step.since(self.step))
        starts_again = drawn == {} and len(self.view) > 1
        view = self.view if drawn is None else drawn
        is_over = starts_again or not self.dialect.is_a_turn(step, view)
        return Game(self.dialect, step, view, is_over, drawn is not None, self, action)

    # ---- What is seen ----

    @property
    def drawing(self) -> Drawing:
        return self.dialect.drawing

    @property
    def square(self) -> Square:
        """Of the last move."""
        assert self.action
        return self.action.square

    @property
    def has_begun(self) -> bool:
        return any(action.verb is not Verb.HINT for action in self.actions())

    def actions(self) -> Iterator[Action]:
        """Those that led here, the last first."""
        game: Game | None = self
        while game:
            if game.action:
                yield game.action
            game = game.before

    @cached_property
    def opened(self) -> frozenset[Square]:
        """The squares that show a count."""
        count_in = self.dialect.count_in
        return frozenset(s for s, cell in self.view.items() if count_in(cell) is not None)

    @property
    def changed(self) -> View:
        """What the last move put on the board."""
        return dict(self.view.items() - (self.before.view if self.before else {}).items())

    @property
    def steps(self) -> list[Step]:
        """Of the last move."""
        return self.step.since(self.before.step if self.before else None)

    @property
    def is_mid_move(self) -> bool:
        """Whether it asks for a line of the move again, which is no end of the game."""
        is_asked = any(asks(self.step, line.prompt) for line in self.dialect.open)
        return is_asked and not self.dialect.is_at_the_menu(self.step)

    @property
    def is_broken(self) -> bool:
        return breakdown(self.step) is not None

    @cached_property
    def said(self) -> tuple[str, ...]:
        """The messages that the last move brought, but for a panel beside the board."""
        text = before_any_trace("\n".join(step.text for step in self.steps))
        lines = messages_in(text) + (banner_in(text) if self.is_over else ())
        return tuple(line for line in lines if not self.drawing.is_a_row(line))

    def shows(self, square: Square) -> str:
        return self.view.get(square, self.drawing.covering(square))

    def name(self, square: Square) -> str:
        return self.dialect.name(square)

    def failure(
        self,
        expected: str,
        actual: str = "",
        square: Square | None = None,
        mines: Collection[Square] = (),
    ) -> Seen | Undetermined:
        found = failure(self.step, expected, actual)
        if isinstance(found, Undetermined):
            return found
        boards = {}
        if mines:
            boards["mines"] = self._rows(dict.fromkeys(mines, "*"), ".")
        if self.view:
            covered = self.drawing.covered
            boards["shown"] = self._rows(self.view, covered if len(covered) == 1 else "-")
        name = self.name(square) if square else ""
        evidence = replace(found.evidence, square=square, square_name=name, boards=boards)
        return Misplayed(evidence, self)

    def _rows(self, cells: View, rest: str) -> list[str]:
        rows, columns = self.drawing.size
        return ["".join(cells.get((r, c), rest)[-1] for c in range(columns)) for r in range(rows)]


class Misplayed(Seen):
    """A failure in a game, whose moves can be made on another program too."""

    def __init__(self, evidence: Evidence, game: Game) -> None:
        super().__init__(evidence, game.step)
        self.game = game


def new_game(subject: Subject, dialect: Dialect, board: int) -> Game:
    """At its first move. Unless seeds fix the program's boards, each call deals another."""
    return game_at(dialect, begin(subject, dialect.set_up, board, not dialect.is_fixed), None)


def game_at(dialect: Dialect, step: Step, since: Step | None) -> Game:
    view = dialect.view_in(step.since(since))
    return Game(dialect, step, view or {}, is_over=not step.waits, drew=view is not None)
