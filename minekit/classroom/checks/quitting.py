"""The trial of saying no: to a first game, and to another."""

from minekit.classroom.checks.after_a_game import (
    LOSS,
    WIN,
    Ending,
    Lead,
    after,
    expect_an_exit,
    leads,
    second_game,
    way_out,
)
from minekit.classroom.player.assigned import expect_it_taken
from minekit.classroom.player.failures import breakdown, failure
from minekit.classroom.player.learning import learn
from minekit.classroom.player.moves import asked, asks
from minekit.classroom.player.record import Habits, Record
from minekit.classroom.player.setting_up import begin
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.offers import yes_and_no_in
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import NOT_NEEDED, PLAY
from minekit.classroom.results.verdicts import NotReached
from minekit.classroom.rules.terms import Rule, Situation


def quit_(subject: Subject, record: Record) -> None:
    with record.trying(Rule.QUIT):
        _decline(subject, record)
    habits = record.habits
    asking = [each for each in (LOSS, WIN) if any(x.lines for x in leads(subject, habits, each))]
    if not asking:
        raise NotReached("it does not ask whether to play again")
    for ending in asking:
        expect_an_exit(way_out(subject, habits, ending))
    _expect_an_exit_from_a_second_game(subject, habits, asking[0])
    record.seen[Situation.NO_AT_THE_END] += len(asking)


def _decline(subject: Subject, record: Record) -> None:
    set_up = learn(subject).set_up
    for index, line in enumerate(set_up):
        before = begin(subject, set_up[:index], 0, anew=True)
        announced, prompt = yes_and_no_in(before.text), line.prompt or ""
        if announced and line.word.lower() == announced[0].lower() and not says(NOT_NEEDED, prompt):
            step = before.type(announced[1].lower() if line.word.islower() else announced[1])
            if learn(subject).is_assigned and learn(subject).is_fixed:
                expect_it_taken(before, announced[1])
            starts = asked(step) == asked(begin(subject, set_up[: index + 1], 0, anew=True))
            is_about_playing = learn(subject).is_assigned or says(PLAY, prompt)
            if is_about_playing and (starts or breakdown(step) or asks(step, prompt)):
                raise failure(step, "no ends the program", "a game starts" if starts else "")
            if not step.waits:
                record.seen[Situation.NO_AT_THE_START] += 1
                return
    record.waived.add(Situation.NO_AT_THE_START)


def _expect_an_exit_from_a_second_game(subject: Subject, habits: Habits, ending: Ending) -> None:
    """A game that restarts by calling itself must be left twice."""
    lines, found = way_out(subject, habits, ending).lines, leads(subject, habits, ending)
    if not learn(subject).flag or not any(lead.step.waits for lead in found):
        return
    _, game = second_game(subject, habits, ending)
    for square in game.drawing.squares[9:14]:
        game = game if game.is_over else game.flag(square)
    if not game.is_over or game.is_mid_move or not game.step.waits:
        return
    expect_an_exit(Lead(lines, after(game.step, lines)))
