"""The check of playing again."""

from collections.abc import Iterator
from itertools import pairwise

from minekit.classroom.checks.check import check
from minekit.classroom.checks.counting import wrong_deal
from minekit.classroom.checks.other_games import as_usual
from minekit.classroom.dialect.dialect import Dialect
from minekit.classroom.dialect.failures import failure, visible
from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.moves import action_words, asks, asks_for
from minekit.classroom.observations import Held, Lacks, Observation
from minekit.classroom.playing.after_a_game import Ending, endings, offers_a_game
from minekit.classroom.playing.deals import deal_at
from minekit.classroom.playing.player import Player, broke, in_the_way
from minekit.classroom.playing.sweeping import first_turn
from minekit.classroom.playing.trust import is_one_board, numbers_of_mines
from minekit.classroom.reading.last_words import verdicts_in
from minekit.classroom.reading.offers import yes_and_no_in
from minekit.classroom.reading.text import messages_in
from minekit.classroom.reading.words import NONSENSE
from minekit.classroom.results.verdicts import Undetermined
from minekit.classroom.running.steps import Step

KEPT = "a first game goes right, so something is kept from the game before, such as a count"


@check("replay")
def replay(player: Player) -> Iterator[Observation]:
    """Yes gives a clean new board, after a loss and after a win."""
    is_one_board(player.subject)  # without a seed, finding that later would end the game
    for ending in endings(player):
        yield from _answers(player, ending)
        if ending.games:
            yield from _next_game(player, ending)


def _answers(player: Player, ending: Ending) -> Iterator[Observation]:
    """A game may leave the replay out, if its rules let it. One that is offered must work."""
    end, games = ending.first.game, ending.games
    must = player.rules.must_replay or player.assignment.is_set or end.dialect.is_assigned
    yes = (yes_and_no_in(end.step.text) or "y")[0]
    is_taken = yes.lower() in ["".join(lead.lines[:1]).lower() for lead in games]
    if not ending.leads:
        yield in_the_way(Undetermined("no answer after a game led to another, or to the end"))
    elif not games and end.step.waits and not messages_in(end.step.text):
        yield in_the_way(Undetermined("after a game it waits for an answer, but asks no question"))
    elif not ending.asks and (must or end.is_broken):
        actual = "it goes on without asking" if games else "it exits"
        expected = f"after {ending.name}, it asks whether to play again"
        yield broke(failure(end.step, expected, actual))
    elif (must and not games) or (offers_a_game(end.step) and not is_taken):
        step = _set_up_again(end.dialect, ending.again().game.step.type(yes))
        is_over = step.waits and any(verdicts_in(step.text))
        actual = "the new game is over before its first move" if is_over else "it does not"
        yield broke(failure(step, f"after {ending.name}, yes gives a new game", actual))
    elif not games:
        yield Lacks("whatever is answered when a game ends, it exits", end.step)
    elif yes_and_no_in(end.step.text) and ending.asks and not player.rules.must_ask_again:
        yield from _anything_else(player, ending)


def _set_up_again(dialect: Dialect, step: Step) -> Step:
    """Answer the questions of the set-up, since the fault shows only after them."""
    for line in dialect.set_up:
        if asks(step, line.prompt):
            step = step.type(line.word)
    return step


def _anything_else(player: Player, ending: Ending) -> Iterator[Observation]:
    """The flag game has no `quit` check. Its assignment ends the game at anything but Y."""
    lead = ending.way_out()
    if not lead.is_an_exit:
        yield broke(failure(lead.step, "no ends the program"))
    if player.assignment.is_set and (step := ending.again().game.step.type(NONSENSE)).waits:
        yield broke(failure(step, "anything but Y ends the program"))


def _next_game(player: Player, ending: Ending) -> Iterator[Observation]:
    subject, name = player.subject, ending.name
    counts = set(numbers_of_mines(subject))
    is_covered = not first_turn(subject, 0).view
    first, game = ending.next_game()
    if game.view and is_covered:
        square = min(game.view)
        expected = f"{visible(game.drawing.covering(square))} on a new board, after {name}"
        yield broke(game.failure(expected, visible(game.view[square]), square))
    second = deal_at(subject, game)
    if not second or not (second.counts or second.is_pictured):
        expected = f"after {name}, a new game can be played"
        raise game.open((1, 1)).failure(expected, "no move opens a square")
    if second.mines == first.deal.mines and not is_one_board(subject):
        yield wrong_deal(second, f"other mines after {name}", "the same as in the game before")
    is_comparable = second.is_whole and _has_the_same_set_up(game)
    if is_comparable and len(counts) == 1 and abs(len(second.mines) - min(counts)) > 2:
        yield wrong_deal(second, f"{min(counts)} mines on a new board", str(len(second.mines)))
    yield from as_usual(player, second, f"after {name}, in the next game", KEPT)
    yield Held(f"a new game comes after {name}", game.step)


def _has_the_same_set_up(game: Game) -> bool:
    set_up, steps = game.dialect.set_up, pairwise(game.step.since())
    return {to.typed for at, to in steps if asks_for(at, set_up)} <= {"", *action_words(set_up)}
