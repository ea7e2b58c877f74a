"""The checks of how a program is left: by saying no, and by the end of its input."""

from collections.abc import Iterator
from contextlib import suppress

from minekit.classroom.checks.check import GUESS, check
from minekit.classroom.dialect.failures import breakdown, failure
from minekit.classroom.dialect.moves import asked, asks, asks_again, make
from minekit.classroom.dialect.setting_up import begin
from minekit.classroom.observations import Held, Observation
from minekit.classroom.playing.after_a_game import Ending, Lead, endings, lost_game
from minekit.classroom.playing.bad_lines import BOARD, known_set_up
from minekit.classroom.playing.player import Player, broke
from minekit.classroom.reading.offers import yes_and_no_in
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import NOT_NEEDED, PLAY
from minekit.classroom.results.verdicts import Blocked, Failed, NotUnderstood, Unrepeatable
from minekit.classroom.rules.terms import Rule
from minekit.classroom.running.steps import Step

ENDS = "no ends the program"
NO_MORE = (
    "it reads on when there is nothing left to read, as after Ctrl-D, or Ctrl-Z on Windows. In "
    "Java, call System.exit(0) before a read if the Scanner's hasNext() is false. In Python, "
    "catch the EOFError that input() raises, and call sys.exit()"
)


@check("quit", games=GUESS)
def quit_(player: Player) -> Iterator[Observation]:
    """No ends the program, at the start and after a game."""
    yield from _at_the_start(player)
    asking = [ending for ending in endings(player) if ending.asks]
    if not asking:
        raise Blocked(Rule.REPLAY, "it does not ask whether to play again")
    for ending in asking:
        yield _exit(ending.way_out(), "no ends it after a game")
    yield from _from_a_second_game(player, asking[0])


def _exit(lead: Lead, situation: str) -> Observation:
    return Held(situation, lead.step) if lead.is_an_exit else broke(failure(lead.step, ENDS))


def _at_the_start(player: Player) -> Iterator[Observation]:
    subject, set_up = player.subject, player.dialect.set_up
    for index, line in enumerate(set_up):
        prompt, usual = line.prompt, asked(begin(subject, set_up[: index + 1], 0, anew=True))
        before = begin(subject, set_up[:index], 0, anew=True)
        yes, no = yes_and_no_in(before.text) or ("", "")
        if no and line.word.lower() == yes.lower() and not says(NOT_NEEDED, prompt):
            step = before.type(no.lower() if line.word.islower() else no)
            if not step.waits:
                yield _exit(Lead((no,), step), "no ends it at the start")
            elif says(PLAY, prompt) and (asks(step, usual) or asks_again(step)):
                yield broke(failure(step, ENDS, "a game starts" if asks(step, usual) else ""))


def _from_a_second_game(player: Player, ending: Ending) -> Iterator[Observation]:
    """A game that restarts by calling itself must be left twice."""
    if player.dialect.flag and ending.games:
        lines, (_, game) = ending.way_out().lines, ending.next_game()
        for square in game.drawing.squares[9:14]:
            game = game if game.is_over else game.flag(square)
        if game.is_at_its_end and game.step.waits:
            yield _exit(Lead(lines, game.step.type(*lines)), "no ends it after a second game")


@check("end-of-input", points=0)
def end_of_input(player: Player) -> Iterator[Observation]:
    """It stops without a trace or a loop when the input ends."""
    if not player.subject.start(BOARD).waits:
        raise Blocked(Rule.STARTS, "it never waits for input")
    for step in filter(lambda each: each.waits, _prompts(player)):
        ended = step.type(None)
        if breakdown(ended) or ended.waits:
            yield broke(failure(ended, "it stops quietly when the input ends", cause=NO_MORE))
        yield Held("it stops quietly at each prompt that was reached", ended)


def _prompts(player: Player) -> Iterator[Step]:
    """Give those that can be reached. A fault in the way is another check's to tell."""
    subject = player.subject
    yield subject.start(BOARD, anew=True)
    yield begin(subject, known_set_up(subject), BOARD, anew=True)
    with suppress(Failed, Blocked, NotUnderstood, Unrepeatable):
        for lines in range(len(player.dialect.open)):
            yield make(player.dialect.open[:lines], player.deal().start.step, (2, 2))
        if lost := lost_game(player):
            yield lost.game.step
