"""The same moves on any program, as scenes that can be set side by side."""

from typing import NamedTuple

from minekit.classroom.checks.replay import after, way_out
from minekit.classroom.checks.scripts import act, clear, flag_the_mines, lost_game, says_won, unflag
from minekit.classroom.player.deals import Deal, Mines
from minekit.classroom.player.endings import Outcome, outcome
from minekit.classroom.player.failures import breakdown
from minekit.classroom.player.game import Action, Game, Verb
from minekit.classroom.player.hints import take_hint
from minekit.classroom.player.moves import asks, make, way_into
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.words import NONSENSE
from minekit.classroom.running.steps import Step
from minekit.messages import printable
from minekit.model import Square

INVALID, DECLINE = "an invalid answer", "no replay"
Turn = Action | str  # a move, or one of those two


class Scene(NamedTuple):
    title: str
    screen: list[str]
    result: str  # what happened, in words that do not depend on the program's own
    board: dict[Square, str] | None  # likewise in the port's symbols, if it can be compared
    names: dict[Square, str]  # of its squares, as its user types them


def first_game(subject: Subject, dealt: Deal, with_an_invalid_answer: bool) -> list[Turn]:
    """The turns of the game that every comparison shows."""
    mine, dialect = min(dealt.mines), dealt.start.dialect
    if not subject.is_a_guess_game:
        flags = [Action(Verb.FLAG, mine), Action(Verb.UNFLAG, mine)] if dialect.flag else []
        return [Action(Verb.OPEN, dealt.start.square), *flags, *clear(dealt)]
    numbered = [square for square in dealt.safe() if dealt.layout.count(square)]
    turns: list[Turn] = []
    if dialect.hint and not dialect.hint.is_late:
        turns.append(Action(Verb.HINT, numbered[0]))
    if with_an_invalid_answer:
        turns.append(INVALID)
    for square in dict.fromkeys([numbered[0], min(numbered), max(numbered)]):
        turns.append(Action(Verb.OPEN, square))  # one inside, and two at the edge
    return [*turns, *flag_the_mines(dealt), DECLINE]


def played(subject: Subject, game: Game, turns: list[Turn], mines: Mines) -> list[Scene]:
    """A scene for each turn, until the game ends. The first has the start of the program too."""
    scenes: list[Scene] = []
    for turn in turns:
        if turn == DECLINE and game.is_over and game.step.waits:
            step = after(game.step, way_out(subject, lost_game).lines)
            result = (breakdown(step) or step.state.value).partition(":")[0]
            scenes.append(Scene(DECLINE, screen_of(step.since(game.step)), result, None, {}))
        if turn == DECLINE or game.is_over:
            continue
        before, game = game, _take(subject, game, turn)
        steps = game.step.since(before.step if scenes else None)
        scenes.append(scene_of(subject, game, turn, steps, mines))
    return scenes


def _take(subject: Subject, game: Game, turn: Turn) -> Game:
    dialect = game.dialect
    if isinstance(turn, str):
        first = next(index for index, line in enumerate(dialect.open) if line.axes)
        step = make(dialect.open[:first], game.step, (2, 2)) if game.steps[-1].waits else game.step
        if way_into(dialect.open[first:], game.step) is not None:
            step = game.step
        step, rest = step.type(NONSENSE), dialect.open[first + 1 :]
        if rest and rest[0].axes and asks(step, rest[0].prompt):
            step = make(rest, step, (2, 2))  # it objects after both
        return game.after(step)
    if turn.verb is Verb.HINT:
        is_taken = game.action is not None and game.action.verb is Verb.HINT
        return take_hint(game, turn.square) if dialect.hint and not is_taken else game
    if turn.verb is Verb.UNFLAG and not unflag(subject):
        turn = turn._replace(verb=Verb.FLAG)
    if turn.verb is Verb.FLAG and not dialect.flag:
        return game
    return act(subject, game, turn) or game


def scene_of(subject: Subject, game: Game, turn: Turn, steps: list[Step], mines: Mines) -> Scene:
    result = outcome(subject, game)
    if isinstance(turn, str):
        title = turn
    else:
        title = _title(subject, turn, game.name(turn.square))
        is_wrong = (turn.verb is Verb.FLAG) != (turn.square in mines)
        if is_wrong and game.is_over and not says_won(subject, game):
            result = Outcome.LOST
    board = None
    if not game.is_over and not isinstance(turn, str):
        board = {square: _symbol(subject, game, cell) for square, cell in game.view.items()}
    names = {square: game.name(square) for square in game.drawing.squares}
    said = (breakdown(game.step) or result.value).partition(":")[0]
    return Scene(
        title, screen_of(steps, game.is_over and not subject.is_a_guess_game), said, board, names
    )


def _title(subject: Subject, action: Action, name: str) -> str:
    if action.verb is Verb.HINT:
        return "a hint"
    if subject.is_a_guess_game:
        return f"{name}: a mine" if action.verb is Verb.FLAG else f"{name}: no mine"
    titles = {Verb.FLAG: f"a flag on {name}", Verb.UNFLAG: "the flag is taken back"}
    return titles.get(action.verb, name)


def _symbol(subject: Subject, game: Game, cell: str) -> str:
    count = game.dialect.count_in(cell)
    if count is not None:
        return str(count)
    return "B" if subject.is_a_guess_game else "F"


def screen_of(steps: list[Step], is_last: bool = False) -> list[str]:
    """As a player would have seen it, from the prompt before these steps to the last one."""
    if not steps:
        return []
    text = "".join(("" if s.typed is None else s.typed + "\n") + s.text for s in steps)
    prompt = steps[0].before.text.rpartition("\n")[2] if steps[0].before else ""
    lines = (prompt + text).split("\n")
    if steps[-1].waits and not is_last:
        lines.pop()
    return [printable(line.expandtabs(4).rstrip()) for line in lines if line.strip()][:80]
