"""Playing a script on a deal, and cutting a game that goes wrong down to its fewest moves."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.hints import offers_a_hint, take_hint
from minekit.classroom.playing.deals import Deal
from minekit.classroom.playing.turns import Fault, Habits, Turn
from minekit.classroom.rules.position import Position
from minekit.classroom.rules.terms import Action, Verb

MOST_SHORTENINGS = 12

Judge = Callable[[Turn], Fault | None]  # it looks at one subject, and at nothing else


class Transcript(NamedTuple):
    """One game. It ends with the script, with the game, or at a fault that stops it."""

    deal: Deal
    turns: list[Turn]

    @property
    def stop(self) -> Fault | None:
        return self.turns[-1].stop if self.turns else None

    @property
    def game(self) -> Game:
        return self.turns[-1].game if self.turns else self.deal.turn

    def first_fault(self, judge: Judge) -> tuple[Turn, Fault] | None:
        for turn in self.turns:
            if fault := judge(turn):
                return turn, fault
        return None


def going_on(games: Iterable[Transcript]) -> list[Turn]:
    """Give the turns after which these games went on."""
    return [turn for game in games for turn in game.turns if turn.goes_on]


def play(deal: Deal, habits: Habits, actions: list[Action]) -> Transcript:
    """The deal's own opening moves come first, since they may be what lays its mines.

    Only a hint goes before them, if it is not offered later.
    """
    game, turns = deal.turn, list[Turn]()
    position = Position(deal.layout, game.opened - deal.mines)
    opening = [each.action for each in deal.start.history[len(game.history) :] if each.action]
    is_early = actions and actions[0].verb is Verb.HINT and not offers_a_hint(deal.start)
    for action in (actions[:1] if is_early else []) + opening + actions:
        if moved := made(game, position, action):
            turns.append(Turn(deal, habits, position, action, moved))
            if not turns[-1].goes_on:
                break
            game, position = moved, turns[-1].after
    return Transcript(deal, turns)


def made(game: Game, position: Position, action: Action) -> Game | None:
    """Make the move. There may be nothing to do, as when a flood has opened the square."""
    (verb, square), flag = action, game.dialect.flag
    if verb is Verb.HINT:
        return take_hint(game, square) if offers_a_hint(game) else None
    if verb is Verb.FLAG:
        return game.flag(square) if flag else None
    if verb is Verb.UNFLAG:
        return (
            game.play(flag.undo, action)
            if flag and flag.undo and square in position.flags
            else None
        )
    is_due = (square in position.opened) == (verb is Verb.REPEAT)
    return game.open(square) if is_due else None


def shortest(whole: Transcript, turn: Turn, fault: Fault, judge: Judge) -> tuple[Turn, Fault]:
    """Find the same fault in fewer moves: its last move alone, or without a part of the others."""
    moves = [each.action for each in whole.turns[: whole.turns.index(turn)] if not each.is_first]
    if not (turn.game.dialect.is_fixed and fault.square) or turn.game.step.hangs:
        return turn, fault
    size, tries = len(moves), 0
    while size and tries < MOST_SHORTENINGS:
        for start in range(0, len(moves), size):
            fewer, tries = moves[:start] + moves[start + size :], tries + 1
            found = play(whole.deal, turn.habits, [*fewer, turn.action]).first_fault(judge)
            if found and (found[1].actual, found[1].square) == (fault.actual, fault.square):
                moves, (turn, fault) = fewer, found
                break
        size = min(size, len(moves)) // 2
    return turn, fault
