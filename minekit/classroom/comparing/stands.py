"""Where one program stands, after some acts."""

from dataclasses import dataclass, replace

from minekit.classroom.dialect.game import Game, game_at
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.playing.deals import Deal, deal_at
from minekit.classroom.rules.position import Position
from minekit.classroom.rules.terms import Action, Verb
from minekit.classroom.running.steps import Step
from minekit.model import Square


@dataclass(frozen=True)
class Stand:
    subject: Subject
    board: int
    step: Step
    since: Step | None = None  # where the last move began
    position: Position | None = None
    was: Position | None = None  # before the last move
    square: Square | None = None  # of the last move
    moves: tuple[tuple[Step, Action], ...] = ()  # of this game, each with the step before it

    def at(self, step: Step) -> "Stand":
        """Give the same program at this step, outside any game."""
        return Stand(self.subject, self.board, step, self.step)

    def in_a_game(self, dealt: Deal) -> "InGame":
        game = dealt.turn
        now = Position(dealt.layout, game.opened - dealt.mines)
        where = self.subject, self.board, game.step, self.since
        return InGame(*where, position=now, was=now, dealt=dealt, game=game)

    def deal(self) -> Deal | None:
        """Find the mines of the game that begins here, if a seed brings that game back."""
        dialect = learn(self.subject)
        if not dialect.is_fixed:
            return None
        return deal_at(self.subject, game_at(self.subject, dialect, self.step, self.since))


@dataclass(frozen=True, kw_only=True)
class InGame(Stand):
    position: Position
    was: Position
    dealt: Deal
    game: Game

    def after(self, game: Game, action: Action) -> "InGame":
        was, flags = self.position, self.position.flags
        if action.verb is not Verb.HINT:
            flags = self.subject.rules.due(was, action).after.flags
        now = Position(was.layout, game.opened - was.layout.mines, flags)
        moved = replace(self, step=game.step, since=self.step, game=game, square=action.square)
        return replace(moved, position=now, was=was, moves=(*self.moves, (self.step, action)))

    @property
    def lacks_its_first_move(self) -> bool:
        """A first move may be what lays the mines, so that they are known only after it."""
        return self.game is self.dealt.turn and self.game is not self.dealt.start

    @property
    def can_move(self) -> bool:
        return not self.game.is_over and not self.lacks_its_first_move


Stands = tuple[Stand, Stand]


def at_the_start(subject: Subject, board: int = 0) -> Stand:
    return Stand(subject, board, subject.start(board))
