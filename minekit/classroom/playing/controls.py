"""Proving that some moves leave nothing behind, by playing the same game without them."""

from collections.abc import Collection, Iterator

from minekit.classroom.dialect.failures import visible
from minekit.classroom.observations import Held, Observation
from minekit.classroom.playing.player import Player, seen_in, stopped
from minekit.classroom.playing.turns import Fault, Turn
from minekit.classroom.rules.position import Script
from minekit.classroom.rules.terms import Rule, Verb


def as_without(
    player: Player, what: str, script: Script, verbs: Collection[Verb]
) -> Iterator[Observation]:
    """Every other move must bring what it brings in a game without the moves of these kinds.

    A fault that both games have is no difference, so it is left to its own check.
    """
    deal, situation = player.deal(), f"{what} leaves nothing behind"
    game = player.play(deal, script)
    control = player.play(deal, lambda at: [each for each in script(at) if each.verb not in verbs])
    others = [turn for turn in game.turns if turn.action.verb not in verbs]
    twins = iter(control.turns)
    for turn in others:  # a hint may come with a move, which is then not made again
        if not (twin := next((each for each in twins if each.action == turn.action), None)):
            break
        if twin.stop_of(Rule.INVALID_INPUT):  # the game without them cannot be played
            yield stopped(situation, control)
            return
        if fault := _difference(turn, twin):
            yield seen_in(turn, fault._replace(expected=f"after {what}: {fault.expected}"))
            return
    is_tried = len(others) < len(game.turns) and game.turns[-1] in others
    yield Held(situation, game.game.step) if is_tried else stopped(situation, game)


def _difference(turn: Turn, twin: Turn) -> Fault | None:
    if turn.outcome is not twin.outcome:
        return Fault(twin.outcome.value, turn.outcome.value, turn.square)
    game, other = turn.game, twin.game
    if not turn.goes_on or game.view == other.view:
        return None
    square, _ = min(game.view.items() ^ other.view.items())
    return Fault(visible(other.shows(square)), visible(game.shows(square)), square)
