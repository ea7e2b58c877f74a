"""Where the answers at the end of a game lead: to another game, or out of the program."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from minekit.classroom.checks.outcomes import lost_game, won_game
from minekit.classroom.player.deals import Deal
from minekit.classroom.player.dialect import Dialect
from minekit.classroom.player.failures import breakdown, failure
from minekit.classroom.player.game import Game, game_at
from minekit.classroom.player.loop import Match
from minekit.classroom.player.moves import asked, asks, way_into
from minekit.classroom.player.record import Habits
from minekit.classroom.player.subject import Subject, fact
from minekit.classroom.reading.offers import highlighted_in, yes_and_no_in
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import END_WORDS, PLAY
from minekit.classroom.results.verdicts import NotReached
from minekit.classroom.rules.terms import Situation
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step

Lines = tuple[str, ...]
MOST_QUESTIONS = 3  # between the end of a game and the set-up of the next


class Ending(NamedTuple):
    name: str
    situation: Situation
    play: Callable[[Subject, Habits], Match | None]


LOSS = Ending("a loss", Situation.GAME_AFTER_A_LOSS, lost_game)
WIN = Ending("a win", Situation.GAME_AFTER_A_WIN, won_game)


class Lead(NamedTuple):
    """Where some answers lead from the end of a game: to a first move, or out of the program."""

    lines: Lines
    step: Step

    @property
    def is_an_exit(self) -> bool:
        return self.step.state is State.EXITED and not breakdown(self.step)


@fact
def leads(subject: Subject, habits: Habits, ending: Ending) -> list[Lead]:
    return list(_leads(subject, habits, ending, ()))


def _leads(subject: Subject, habits: Habits, ending: Ending, lines: Lines) -> Iterator[Lead]:
    if not (match := ending.play(subject, habits)):
        return
    end = match.turns[-1].game
    dialect, step = end.dialect, after(end.step, lines)
    if not step.waits or _is_a_first_turn(dialect, step):
        yield Lead(lines, step)
        return
    earlier = step.since(end.step.before)[:-1]
    known = [line.word for line in dialect.set_up + dialect.asides if asks(step, line.prompt)]
    is_a_number = bool(known) and known[0].isdecimal() and int(known[0]) > 4
    if any(asks(step, asked(each)) for each in earlier[-1:] if not is_a_number):
        return  # the answer was refused
    others = [] if is_a_number or len(lines) >= MOST_QUESTIONS else _answers(step)
    games = exits = 0
    for answer in dict.fromkeys([*known[:1], *others[: 12 // (len(lines) + 1)]]):
        if len(lines) < len(dialect.set_up) + MOST_QUESTIONS and not (games and exits):
            for lead in _leads(subject, habits, ending, (*lines, answer)):
                games, exits = games + lead.step.waits, exits + (not lead.step.waits)
                yield lead


def after(step: Step, lines: Lines) -> Step:
    for line in lines:
        step = step.type(line)
    return step


def _is_a_first_turn(dialect: Dialect, step: Step) -> bool:
    """A first move may have a question of its own before it, once the board is drawn."""
    if dialect.asks_for_a_move(step):
        return True
    is_asked = way_into(dialect.first, step) is not None and not dialect.is_at_the_menu(step)
    return is_asked and dialect.view_in([step]) is not None and not offers_a_game(step)


def offers_a_game(step: Step) -> bool:
    return bool(yes_and_no_in(step.text)) and says(PLAY, asked(step))


def _answers(step: Step) -> list[str]:
    if announced := yes_and_no_in(step.text):
        return list(dict.fromkeys([*announced, *(answer.lower() for answer in announced)]))
    return list(dict.fromkeys([*highlighted_in(asked(step))[:6], *END_WORDS]))


def second_game(subject: Subject, habits: Habits, ending: Ending) -> tuple[Deal, Game]:
    """The deal that ended, and the game that follows it."""
    lead = next(lead for lead in leads(subject, habits, ending) if lead.step.waits)
    if not (first := ending.play(subject, habits)):
        raise NotReached("no answer after a game led to another")
    end = first.turns[-1].game
    since = end.step if lead.lines else end.step.before
    return first.deal, game_at(subject, end.dialect, after(end.step, lead.lines), since)


def way_out(subject: Subject, habits: Habits, ending: Ending) -> Lead:
    """The answers that end the program or, if none does, the last that were tried."""
    found = leads(subject, habits, ending)
    broken = [lead for lead in found if not lead.step.waits]
    return ([lead for lead in broken if lead.is_an_exit] + broken + found[1:2] + found)[0]


def expect_an_exit(lead: Lead) -> None:
    if not lead.is_an_exit:
        raise failure(lead.step, "no ends the program")
