"""The trial of what a program does when its input ends."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from minekit.classroom.checks.counting import fit_deal
from minekit.classroom.checks.invalid_input import BOARD, known_set_up
from minekit.classroom.checks.outcomes import lost_game
from minekit.classroom.player.failures import breakdown, failure
from minekit.classroom.player.moves import make
from minekit.classroom.player.record import Record
from minekit.classroom.player.setting_up import begin
from minekit.classroom.player.subject import Subject
from minekit.classroom.results.verdicts import NotReached, Undetermined
from minekit.classroom.rules.terms import Rule
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step

NO_MORE = (
    "it reads on when there is nothing left to read, as after Ctrl-D, or Ctrl-Z on Windows. In "
    "Java, call System.exit(0) before a read if the Scanner's hasNext() is false. In Python, "
    "catch the EOFError that input() raises, and call sys.exit()"
)


def end_of_input(subject: Subject, record: Record) -> None:
    tried = 0
    for reach in _prompts(subject, record):
        with suppress(Undetermined):
            if (step := reach()) and step.waits:
                ended, tried = step.type(None), tried + 1
                if ended.state is not State.EXITED or breakdown(ended):
                    raise failure(ended, "it stops quietly when the input ends", cause=NO_MORE)
    if not tried:
        raise NotReached("it never waits for input")
    record.said[Rule.END_OF_INPUT] = f"it stops without a trace or a loop, at {tried} prompts"


def _prompts(subject: Subject, record: Record) -> Iterator[Callable[[], Step | None]]:
    def in_a_move(lines: int) -> Step:
        start = fit_deal(subject, record.habits).start
        return make(start.dialect.open[:-1][:lines], start.step, (2, 2))

    def at_the_end() -> Step | None:
        lost = lost_game(subject, record.habits)
        return lost.turns[-1].game.step if lost else None

    yield partial(subject.start, BOARD, anew=True)
    yield lambda: begin(subject, known_set_up(subject), BOARD, anew=True)
    yield from (partial(in_a_move, lines) for lines in range(4))
    yield at_the_end
