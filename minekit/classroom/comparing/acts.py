"""What can be done with any program, whatever board it has dealt: "open a mine", or "answer Y"."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from minekit.classroom.dialect.game import Game, game_at
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.moves import Answer, Move, asked, asks, make
from minekit.classroom.dialect.setting_up import begin
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.playing.deals import Deal, deal, deal_at
from minekit.classroom.playing.transcripts import made
from minekit.classroom.reading.offers import yes_and_no_in
from minekit.classroom.rules.position import Position, Script
from minekit.classroom.rules.terms import Action, Rule, Verb
from minekit.classroom.rules.ways import WAYS
from minekit.classroom.running.steps import Step
from minekit.model import Square

Oddity = Callable[[str], str | None]  # makes an odd line of a good one; None ends the input


@dataclass(frozen=True)
class Stand:
    """Where one program stands, after some acts."""

    subject: Subject
    board: int
    step: Step
    since: Step | None = None  # where the last move began
    dealt: Deal | None = None
    game: Game | None = None
    position: Position | None = None
    was: Position | None = None  # before the last move
    square: Square | None = None  # of the last move
    moves: tuple[tuple[Step, Action], ...] = ()  # of this game, each with the step before it

    def at(self, step: Step) -> "Stand":
        """Give the same program at this step, outside any game."""
        return Stand(self.subject, self.board, step, self.step)

    def in_a_game(self, dealt: Deal, since: Step | None) -> "Stand":
        game = dealt.turn
        position = Position(dealt.layout, game.opened - dealt.mines)
        return Stand(self.subject, self.board, game.step, since, dealt, game, position, position)

    def after(self, game: Game, action: Action) -> "Stand":
        was = self.position
        assert was
        flags = was.flags
        if action.verb is not Verb.HINT:
            flags = self.subject.rules.due(was, action).after.flags
        now = Position(was.layout, game.opened - was.layout.mines, flags)
        moved = replace(self, step=game.step, since=self.step, game=game, square=action.square)
        return replace(moved, position=now, was=was, moves=(*self.moves, (self.step, action)))

    @property
    def can_move(self) -> bool:
        """A first move may be what lays the mines, so that they are known only after it."""
        if not (self.dealt and self.game) or self.game.is_over:
            return False
        return self.game is not self.dealt.turn or self.dealt.turn is self.dealt.start


class Act(NamedTuple):
    title: str
    rule: Rule | None  # None if the assignment leaves it open
    make: Callable[[Stand], Stand | None]  # None if it cannot be done there
    oddity: str = ""  # the sort of odd answer that it gives


# ---- Before and between games ----


def _start(stand: Stand) -> Stand | None:
    dealt = deal(stand.subject, stand.board)
    return stand.in_a_game(dealt, None) if dealt and dealt.is_whole else None


def _first_move(stand: Stand) -> Stand | None:
    if not stand.dealt or stand.game is not stand.dealt.turn:
        return None
    start = stand.dealt.start
    return stand.after(start, start.action) if start.action and start is not stand.game else stand


def _decline(stand: Stand) -> Stand | None:
    announced = yes_and_no_in(stand.step.text) if stand.step.waits else None
    is_playing = stand.game is not None and not stand.game.is_over
    return stand.at(stand.step.type(announced[1])) if announced and not is_playing else None


def _again(stand: Stand) -> Stand | None:
    if not (stand.game and stand.game.is_over and stand.step.waits):
        return None
    dialect, step = stand.game.dialect, stand.step.type((yes_and_no_in(stand.step.text) or "y")[0])
    for line in dialect.set_up:
        step = step.type(line.word) if asks(step, line.prompt) else step
    if dialect.asks_for_a_move(step) and dialect.is_fixed:
        dealt = deal_at(stand.subject, game_at(stand.subject, dialect, step, stand.step))
        if dealt and dealt.is_whole:
            return stand.in_a_game(dealt, stand.step)
    return stand.at(step)


START = Act("the start", Rule.STARTS, _start)
FIRST_MOVE = Act("a first move", Rule.DIGITS, _first_move)
DECLINE = Act("no to a game", Rule.QUIT, _decline)
AGAIN = Act("yes to another game", Rule.REPLAY, _again)


# ---- Moves ----


def playing(title: str, rule: Rule | None, script: Script) -> Act:
    return Act(title, rule, partial(_play, script))


def as_single_moves(act: Act, before: Stand, after: Stand, until: Step) -> list[Act]:
    """Give the moves that `act` made between two stands, up to the one that brought this step."""
    way = until.since()
    made = [action for step, action in after.moves[len(before.moves) :] if step in way[:-1]]
    titles = {Verb.OPEN: "a square that is opened", Verb.FLAG: "a square that is marked"}
    if len(made) == 1:
        titles = {}
    return [playing(titles.get(x.verb, act.title), act.rule, partial(_just, x)) for x in made]


def _just(action: Action, position: Position) -> list[Action]:
    return [action]


def _play(script: Script, stand: Stand) -> Stand | None:
    start = stand
    for action in script(stand.position) if stand.position and stand.can_move else []:
        assert stand.game
        assert stand.position
        if stand.can_move and (game := made(stand.game, stand.position, action)):
            stand = stand.after(game, action)
    return None if stand is start else stand


def _win(stand: Stand) -> Stand | None:
    start = stand
    for way in WAYS[stand.subject.assignment.win] + WAYS["any"]:
        stand = _play(way.script, stand) or stand
    return None if stand is start else stand


def _early_mine(stand: Stand) -> Stand | None:
    """Until a square is open, the flag game gives more than one chance."""
    if not (stand.game and stand.position) or stand.game.is_over or stand.position.opened:
        return None
    action = Action(Verb.OPEN, stand.position.mines()[len(stand.step.since()) % 3 - 1])
    return stand.after(stand.game.play(stand.game.dialect.first, action), action)


WIN = Act("a win", Rule.WIN, _win)
EARLY_MINE = Act("a mine before any square is open", None, _early_mine)


# ---- Odd answers ----


def odd_set_up(index: int, sort: str, oddity: Oddity, rule: Rule | None) -> Act:
    def odd(stand: Stand) -> Stand | None:
        set_up = learn(stand.subject).set_up
        before = begin(stand.subject, set_up[:index], stand.board)
        step = _oddly(before, set_up[index:], (0, 0), oddity)
        return stand.at(before).at(step) if step else None

    return Act(f"{sort} before the game", rule, odd, sort)


def odd_move(verb: Verb, index: int, sort: str, oddity: Oddity, rule: Rule | None) -> Act:
    def odd(stand: Stand) -> Stand | None:
        if not (stand.game and stand.position and stand.can_move):
            return None
        dialect, move = stand.game.dialect, move_for(stand.subject, verb)
        squares = stand.position.mines() if verb is Verb.FLAG else stand.position.safe()
        if not (squares := [each for each in squares if each[0] != each[1]]):
            return None
        pair, action = dialect.numbering.pair(squares[0]), Action(verb, squares[0])
        step = _oddly(make(move[:index], stand.step, pair), move[index:], pair, oddity)
        return stand.after(stand.game.after(step, action), action) if step else None

    return Act(f"{sort} in a move", rule, odd, sort)


def odd_ending(choice: int, sort: str, oddity: Oddity, rule: Rule | None) -> Act:
    """Make an act that gives an odd answer in the place of yes (0) or no (1)."""

    def odd(stand: Stand) -> Stand | None:
        announced = yes_and_no_in(stand.step.text)
        if not (stand.game and stand.game.is_over and announced):
            return None
        line = Answer(asked(stand.step), word=announced[choice])
        step = _oddly(stand.step, (line,), (0, 0), oddity)
        return stand.at(step) if step else None

    return Act(f"{sort} after a game", rule, odd, sort)


def move_for(subject: Subject, verb: Verb) -> Move:
    dialect = learn(subject)
    if verb is Verb.OPEN:
        return dialect.open
    own = dialect.hint if verb is Verb.HINT else dialect.flag
    return own.move if own else ()


def _oddly(before: Step, lines: Move, pair: tuple[int, int], oddity: Oddity) -> Step | None:
    """Type the odd line.

    If that is refused: its second try or itself again, and then the good one.
    """
    if not lines or not asks(before, lines[0].prompt):
        return None
    good = lines[0].fill(pair)
    if (odd := oddity(good)) == good:
        return None
    tries = [None] if odd is None else odd.split("\n")
    step = before.type(tries[0])
    for line in (tries[-1], good):
        if step.waits and (asks(step, lines[0].prompt) or not step.text.strip()):
            step = step.type(line)
    return make(lines[1:], step, pair) if lines[1:] and asks(step, lines[1].prompt) else step
