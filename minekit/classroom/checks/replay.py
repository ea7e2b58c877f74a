"""Trials of what follows a game: another, or the end of the program."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from minekit.classroom.checks.counting import enough_boards, fit_deals, is_one_board
from minekit.classroom.checks.outcomes import lost_game, won_game
from minekit.classroom.player.assigned import expect_it_taken
from minekit.classroom.player.deals import Deal, checked, deal_at
from minekit.classroom.player.dialect import Dialect
from minekit.classroom.player.failures import breakdown, failure, visible
from minekit.classroom.player.game import Game, game_at, new_game
from minekit.classroom.player.learning import learn
from minekit.classroom.player.loop import OF_THE_ENDING, Match, play
from minekit.classroom.player.moves import asked, asks, way_into
from minekit.classroom.player.record import Habits, Record
from minekit.classroom.player.setting_up import begin
from minekit.classroom.player.subject import Subject, fact
from minekit.classroom.reading.offers import highlighted_in, yes_and_no_in
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import END_WORDS, NOT_NEEDED, PLAY
from minekit.classroom.results.verdicts import Absent, NotReached, Undetermined
from minekit.classroom.rules.position import Position, opening
from minekit.classroom.rules.terms import Action, Rule, Situation
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step

Lines = tuple[str, ...]
MOST_QUESTIONS = 3  # between the end of a game and the set-up of the next
SECOND_DIGITS, CONTROLS = 8, 6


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
    return is_asked and dialect.view_in([step]) is not None and not _offers(step)


def _offers(step: Step) -> bool:
    return bool(yes_and_no_in(step.text)) and says(PLAY, asked(step))


def _answers(step: Step) -> list[str]:
    if announced := yes_and_no_in(step.text):
        return list(dict.fromkeys([*announced, *(answer.lower() for answer in announced)]))
    return list(dict.fromkeys([*highlighted_in(asked(step))[:6], *END_WORDS]))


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
    is_offered = _offers(end.step) and not end.is_broken
    if (not games and (is_offered or must)) or (is_offered and not _yes_plays(found, end.step)):
        raise failure(found[0].step, f"after {ending.name}, yes gives a new game", "it does not")
    if games and found[0].lines and yes_and_no_in(end.step.text) and not subject.rules.must_replay:
        _expect_an_exit(subject, record, ending)
    return bool(games)


def _yes_plays(found: list[Lead], step: Step) -> bool:
    yes = (yes_and_no_in(step.text) or ("y",))[0].lower()
    return any(lead.step.waits and lead.lines[0].lower() == yes for lead in found)


def _second_game(subject: Subject, habits: Habits, ending: Ending) -> tuple[Deal, Game]:
    """The deal that ended, and the game that follows it."""
    lead = next(lead for lead in leads(subject, habits, ending) if lead.step.waits)
    if not (first := ending.play(subject, habits)):
        raise NotReached("no answer after a game led to another")
    end = first.turns[-1].game
    since = end.step if lead.lines else end.step.before
    return first.deal, game_at(subject, end.dialect, after(end.step, lead.lines), since)


def _expect_a_new_game(subject: Subject, record: Record, ending: Ending) -> None:
    habits, name = record.habits, ending.name
    is_covered = not new_game(subject, learn(subject), 0).view
    counts = {len(dealt.mines) for dealt in enough_boards(subject)}
    is_one = is_one_board(subject)
    first, game = _second_game(subject, habits, ending)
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


def quit_(subject: Subject, record: Record) -> None:
    with record.trying(Rule.QUIT):
        _decline(subject, record)
    habits = record.habits
    asking = [each for each in (LOSS, WIN) if any(x.lines for x in leads(subject, habits, each))]
    if not asking:
        raise NotReached("it does not ask whether to play again")
    for ending in asking:
        _expect_an_exit(subject, record, ending)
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


def way_out(subject: Subject, habits: Habits, ending: Ending) -> Lead:
    """The answers that end the program or, if none does, the last that were tried."""
    found = leads(subject, habits, ending)
    broken = [lead for lead in found if not lead.step.waits]
    return ([lead for lead in broken if lead.is_an_exit] + broken + found[1:2] + found)[0]


def _expect_an_exit(subject: Subject, record: Record, ending: Ending) -> None:
    if not (lead := way_out(subject, record.habits, ending)).is_an_exit:
        raise failure(lead.step, "no ends the program")


def _expect_an_exit_from_a_second_game(subject: Subject, habits: Habits, ending: Ending) -> None:
    """A game that restarts by calling itself must be left twice."""
    lines, found = way_out(subject, habits, ending).lines, leads(subject, habits, ending)
    if not learn(subject).flag or not any(lead.step.waits for lead in found):
        return
    _, game = _second_game(subject, habits, ending)
    for square in game.drawing.squares[9:14]:
        game = game if game.is_over else game.flag(square)
    if not game.is_over or game.is_mid_move or not game.step.waits:
        return
    if not (lead := Lead(lines, after(game.step, lines))).is_an_exit:
        raise failure(lead.step, "no ends the program")
