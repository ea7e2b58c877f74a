"""A game on another program, in squares and moves."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from minekit.classroom.dialect.dialect import Dialect
from minekit.classroom.dialect.failures import Seen, breakdown, failure, with_board_lines
from minekit.classroom.dialect.moves import Move, asked, asks_for, can_begin
from minekit.classroom.dialect.setting_up import begin
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.reading.drawing import Drawing, View
from minekit.classroom.reading.last_words import before_any_trace, verdicts_in
from minekit.classroom.reading.offers import yes_and_no_in
from minekit.classroom.reading.text import banner_in, messages_in
from minekit.classroom.rules.terms import Action, Rule, Verb
from minekit.classroom.running.steps import Step
from minekit.model import Layout, Square


@dataclass(frozen=True, eq=False)
class Game:
    """One moment of a game. A move gives another, and leaves this one as it is."""

    subject: Subject
    dialect: Dialect
    step: Step
    view: View
    is_over: bool = False
    drew: bool = False  # whether the last move brought a board that could be read
    before: "Game | None" = None
    action: Action | None = None  # that led here

    def open(self, square: Square) -> "Game":
        dialect = self.dialect
        fits = can_begin(dialect.first, self.step), can_begin(dialect.open, self.step)
        is_first = fits[0] if fits[0] != fits[1] else not self.has_begun
        verb = Verb.REPEAT if square in self.opened else Verb.OPEN
        return self.play(dialect.first if is_first else dialect.open, Action(verb, square))

    def open_each(self, squares: Iterable[Square]) -> Iterator["Game"]:
        """Give the game after each square that is still covered, for as long as it goes on."""
        game = self
        for square in squares:
            if not game.is_over and square not in game.view:
                yield (game := game.open(square))

    def flag(self, square: Square) -> "Game":
        assert self.dialect.flag
        return self.play(self.dialect.flag.move, Action(Verb.FLAG, square))

    def play(self, move: Move, action: Action) -> "Game":
        """The checks share many moves, so each is read once."""
        if (move, action) not in self._next:
            step = self.dialect.make(move, self.step, action.square)
            self._next[move, action] = self.after(step, action)
        return self._next[move, action]

    @cached_property
    def _next(self) -> dict[tuple[Move, Action], "Game"]:
        return {}

    def after(self, step: Step, action: Action | None = None) -> "Game":
        drawn = self.dialect.view_in(step.since(self.step))
        view, drew = (self.view, False) if drawn is None else (drawn, True)
        is_over = (drew and self._starts_again(step, view)) or not self._is_a_turn(step, view)
        return Game(self.subject, self.dialect, step, view, is_over, drew, self, action)

    def _starts_again(self, step: Step, drawn: View) -> bool:
        """Tell whether the board at this step is a new one, which was dealt without a question."""
        if any(map(self.dialect.is_a_count, drawn.values())):
            return False
        said = "\n".join(messages_in(step.text_since(self.step)))
        if self.dialect.is_assigned:  # where squares that are covered again are a fault
            return not drawn and any(verdicts_in(said))
        has_a_verdict = any(verdicts_in(said, plainly=True))
        if drawn:  # it may be the new board's hint
            return bool(self.opened) and has_a_verdict
        return bool(self.opened) or len(self.view) > 1 or has_a_verdict

    def _is_a_turn(self, step: Step, view: View) -> bool:
        """A prompt that is not known asks for a move if a move is seen to work there."""
        dialect = self.dialect
        if dialect.asks_for_a_move(step):
            return True
        if not step.waits or not dialect.is_fixed or dialect.is_at_the_menu(step):
            return False
        covered = [square for square in self.drawing.squares if square not in view]
        if not covered or yes_and_no_in(step.text):
            return False
        key = dialect.open, dialect.numbering, self.drawing, asked(step)
        if key not in self.subject.facts:
            if len(covered) < 2:  # so that no move could be tried without ending the game
                return False
            squares = self.subject.until_it_hangs(covered[:: len(covered) // 4 + 1])
            self.subject.facts[key] = any(dialect.opens(step, view, each) for each in squares)
        return bool(self.subject.facts[key])

    # ---- What is seen ----

    @property
    def drawing(self) -> Drawing:
        return self.dialect.drawing

    @property
    def square(self) -> Square:
        """Give the square of the last move."""
        assert self.action
        return self.action.square

    @property
    def was(self) -> "Game":
        """Give the game before the last move, or itself if there was none."""
        return self.before or self

    @property
    def is_later(self) -> bool:
        """Tell whether the last move was not the first."""
        return self.before is not None and self.before.has_begun

    @property
    def covered(self) -> list[Square]:
        return [square for square in self.drawing.squares if square not in self.view]

    @property
    def differing(self) -> set[Square]:
        """Give the squares that the last move changed, or covered again."""
        return {square for square, _ in self.view.items() ^ self.was.view.items()}

    @property
    def has_ended(self) -> bool:
        """Tell whether it is over by its own will, and not by a crash or a hang."""
        return self.is_over and not self.is_broken

    @cached_property
    def history(self) -> list["Game"]:
        """Give each moment of the game, from its first turn to this one."""
        return [*self.before.history, self] if self.before else [self]

    @cached_property
    def has_begun(self) -> bool:
        return self.is_later or (self.action is not None and self.action.verb is not Verb.HINT)

    @cached_property
    def opened(self) -> frozenset[Square]:
        """Give the squares that show a count."""
        return frozenset(s for s, cell in self.view.items() if self.dialect.is_a_count(cell))

    @cached_property
    def changed(self) -> View:
        """Give what the last move put on the board."""
        return dict(self.view.items() - self.was.view.items())

    @cached_property
    def steps(self) -> list[Step]:
        """Give the steps of the last move."""
        return self.step.since(self.before.step if self.before else None)

    @property
    def is_mid_move(self) -> bool:
        """Tell whether it asks for a line of the move again, which is no end of the game."""
        is_asked = asks_for(self.step, self.dialect.open)
        return is_asked and not self.dialect.is_at_the_menu(self.step)

    @property
    def is_at_its_end(self) -> bool:
        return self.is_over and not self.is_mid_move

    @property
    def is_broken(self) -> bool:
        return bool(breakdown(self.step))

    @cached_property
    def said(self) -> tuple[str, ...]:
        """Give the messages that the last move brought, but for a panel beside the board."""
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
        rule: Rule | None = None,
        **more: Any,
    ) -> Seen:
        """What it printed is shown from the board of its last move on."""
        shown = self.step
        for back, step in enumerate(reversed(self.steps) if self.before else ()):
            if self.drawing.views_in(step.text):
                shown, more["printed_answers"] = step, back
                break
        if square:
            more |= {"square": square, "square_name": self.name(square)}
        if mines:
            more["boards"] = {"mines": self.map_of(mines)}
        evidence = failure(self.step, expected, actual, rule, **more).evidence
        rows = self.drawing.last_rows_in(shown.text)
        return Misplayed(with_board_lines(evidence, rows), self.step, rule)

    def map_of(self, squares: Collection[Square], sign: str = "*") -> list[str]:
        board = Layout(*self.drawing.size, frozenset())
        return board.draw(lambda square: sign if square in squares else ".")


Found = tuple[Dialect, list[Game]]  # with some moves that were made in it


class Misplayed(Seen):
    """A failure that holds only if the board and the moves were rightly understood."""


def new_game(subject: Subject, dialect: Dialect, board: int) -> Game:
    """Give a game that waits for its first move.

    Unless seeds fix the program's boards, each call deals another.
    """
    step = begin(subject, dialect.set_up, board, anew=not dialect.is_fixed)
    return game_at(subject, dialect, step, None)


def game_at(subject: Subject, dialect: Dialect, step: Step, since: Step | None) -> Game:
    view = dialect.view_in(step.since(since))
    return Game(subject, dialect, step, view or {}, not step.waits, drew=view is not None)
