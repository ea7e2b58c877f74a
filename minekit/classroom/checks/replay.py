"""The trial of playing again."""

from functools import partial
from itertools import islice

from minekit.classroom.checks.after_a_game import (
    LOSS,
    WIN,
    Ending,
    Lead,
    expect_an_exit,
    leads,
    offers_a_game,
    second_game,
    way_out,
)
from minekit.classroom.checks.counting import enough_boards, fit_deals, is_one_board
from minekit.classroom.player.assigned import expect_it_taken
from minekit.classroom.player.deals import Deal, checked, deal_at
from minekit.classroom.player.failures import failure, visible
from minekit.classroom.player.game import Game, new_game
from minekit.classroom.player.learning import learn
from minekit.classroom.player.loop import OF_THE_ENDING, Match, play
from minekit.classroom.player.moves import asks
from minekit.classroom.player.record import Habits, Record
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.offers import yes_and_no_in
from minekit.classroom.reading.text import messages_in
from minekit.classroom.results.verdicts import Absent, NotReached, Undetermined
from minekit.classroom.rules.position import Position, opening
from minekit.classroom.rules.terms import Action, Rule
from minekit.classroom.running.steps import Step

SECOND_DIGITS, CONTROLS = 8, 6


def replay(subject: Subject, record: Record) -> None:
    habits, dialect = record.habits, learn(subject)
    ends = {ending: ending.play(subject, habits) for ending in (LOSS, WIN)}
    for ending, rule in ((LOSS, Rule.LOSE), (WIN, Rule.WIN)):
        if (
            not ends[ending]
            and any(ends.values())
            and not (record.is_news(rule) and record.is_news(Rule.NO_EARLY_WIN))
        ):
            record.waived.add(ending.situation)  # no game of this program ends in that way
    if not any(ends.values()):
        raise NotReached("no game could be brought to an end")
    replayed = [each for each, match in ends.items() if match and _replays(subject, record, each)]
    if not replayed and not dialect.is_assigned:
        steps = [match.turns[-1].game.step for match in ends.values() if match]
        if any(step.waits and not messages_in(step.text) for step in steps):
            raise Undetermined("after a game it waits for an answer, but asks no question")
        raise Absent("whatever is answered when a game ends, it exits")
    for ending, match in ends.items():
        if ending in replayed:
            _expect_a_new_game(subject, record, ending)
            record.seen[ending.situation] += 1
        elif match:
            record.waived.add(ending.situation)


def _replays(subject: Subject, record: Record, ending: Ending) -> bool:
    """A game may leave the replay out, if its rules let it. One that is offered must work."""
    match, found = ending.play(subject, record.habits), leads(subject, record.habits, ending)
    assert match
    end, games = match.turns[-1].game, [lead for lead in found if lead.step.waits]
    must = subject.rules.must_replay or end.dialect.is_assigned
    if end.dialect.is_assigned and end.dialect.is_fixed and end.step.waits:
        for word in yes_and_no_in(end.step.text) or ():
            expect_it_taken(end.step, word)
    if not found:
        raise Undetermined("no answer after a game led to another, or to the end")
    if (must or end.is_broken) and not found[0].lines:
        actual = "it goes on without asking" if games else "it exits"
        raise failure(end.step, f"after {ending.name}, it asks whether to play again", actual)
    is_offered = offers_a_game(end.step) and not end.is_broken
    if (not games and (is_offered or must)) or (is_offered and not _yes_plays(found, end.step)):
        step = end.step.type(_yes_at(end.step)) if end.dialect.is_fixed else found[0].step
        raise failure(step, f"after {ending.name}, yes gives a new game", "it does not")
    if games and found[0].lines and yes_and_no_in(end.step.text) and not subject.rules.must_replay:
        expect_an_exit(way_out(subject, record.habits, ending))
    return bool(games)


def _yes_at(step: Step) -> str:
    return (yes_and_no_in(step.text) or ("y",))[0]


def _yes_plays(found: list[Lead], step: Step) -> bool:
    yes = _yes_at(step).lower()
    return any(lead.step.waits and lead.lines[0].lower() == yes for lead in found)


def _expect_a_new_game(subject: Subject, record: Record, ending: Ending) -> None:
    habits, name = record.habits, ending.name
    is_covered = not new_game(subject, learn(subject), 0).view
    counts = {len(dealt.mines) for dealt in enough_boards(subject)}
    is_one = is_one_board(subject)
    first, game = second_game(subject, habits, ending)
    if game.view and is_covered:
        square = min(game.view)
        expected = f"{visible(game.drawing.covering(square))} on a new board, after {name}"
        raise game.failure(expected, visible(game.view[square]), square)
    if not (second := deal_at(subject, game)):
        expected = f"after {name}, a new game can be played"
        raise game.open((1, 1)).failure(expected, "no move opens a square")
    if second.mines == first.mines and checked(subject, second).mines == first.mines and not is_one:
        wrong = f"other mines after {name}", "the same as in the game before"
        raise second.start.failure(*wrong, None, second.mines, subject.rules.redeal_rule)
    if len(counts) == 1 and len(second.mines) not in counts and _has_the_same_set_up(game):
        second = checked(subject, second)
        if second.is_whole and len(second.mines) not in counts:
            wrong = f"{min(counts)} mines on a new board", str(len(second.mines))
            raise second.start.failure(*wrong, None, second.mines)
    if second.is_whole and second.position.safe_left > 2:
        _expect_it_to_be_won(subject, record, second, f"{name}, in the next game")


def _expect_it_to_be_won(subject: Subject, record: Record, second: Deal, after: str) -> None:
    """Even where first games can end wrongly, these moves may end them rightly."""
    script = partial(_to_win, habits=record.habits)
    match = play(record, Rule.REPLAY, second, script, after=after)
    wrong = [(turn, each) for turn, each in match.differences if each.rule in OF_THE_ENDING]
    if not wrong or not record.is_news(Rule.REPLAY):
        return
    firsts = [
        Match(dealt, record.habits).play(script(dealt.position))
        for dealt in islice(fit_deals(subject, record.habits), CONTROLS)
    ]
    if record.habits.promised_count in (None, len(second.mines)) and not any(
        each.differences for each in firsts
    ):
        turn, difference = wrong[0]
        raise turn.game.failure(f"after {after}: {difference.expected}", difference.actual)


def _to_win(position: Position, habits: Habits) -> list[Action]:
    """A count or a digit that is kept from the last game shows here."""
    some = opening(position.safe_order()[::-1][1:SECOND_DIGITS])
    return some + (habits.way(position) if habits.way else [])


def _has_the_same_set_up(game: Game) -> bool:
    typed = [step for step in game.step.since() if step.before and step.typed]
    return all(
        step.typed in [each.word for each in game.dialect.set_up]
        for step in typed
        if any(step.before and asks(step.before, line.prompt) for line in game.dialect.set_up)
    )
