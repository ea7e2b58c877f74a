"""Finding what a program does where the rules are silent: what a move opens, and what wins."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.subject import Subject, fact
from minekit.classroom.playing.deals import Deal, deal, numbers_given
from minekit.classroom.playing.endings import sayings
from minekit.classroom.playing.transcripts import play
from minekit.classroom.playing.trust import counted, numbers_of_mines, trust
from minekit.classroom.playing.turns import Habits, Turn
from minekit.classroom.results.verdicts import Blocked
from minekit.classroom.rules.game import Effect
from minekit.classroom.rules.position import (
    Script,
    Squares,
    all_but_one,
    clear,
    flag_the_mines,
    zeros,
)
from minekit.classroom.rules.spreads import SPREADS, Spread
from minekit.classroom.rules.terms import Outcome, Rule
from minekit.classroom.rules.ways import CLEARING, WAYS

MOST_BOARDS, ZERO_BOARDS = 60, 12
TRIES = 4  # boards on which a game is tried, if a fault is in its way


def any_deals(subject: Subject) -> Iterator[Deal]:
    """Give the deals in turn, even those whose mines are not all known."""
    trust(subject)
    sayings(subject)  # without a seed, finding them later would end the game that needs them
    yield from filter(None, map(partial(deal, subject), range(MOST_BOARDS)))


def full_deals(subject: Subject) -> Iterator[Deal]:
    """Give the deals that a sound game can be won on. Some boards may be short of mines."""
    counts = set(numbers_of_mines(subject))
    full = max(counts & numbers_given(subject) or counts)
    if not full:
        has_digits = any(dealt.misfits for dealt in counted(subject))
        raise Blocked(Rule.LOSE if has_digits else Rule.MINE_COUNT, "no square is a mine")
    for dealt in any_deals(subject):
        if len(dealt.mines) == full and dealt.is_whole and dealt.position.safe_left > 2:
            yield dealt


@fact
def opened_squares(subject: Subject) -> list[Turn]:
    """Give moves that show what opens with a square. It deals on until an inner zero was opened."""
    turns: list[Turn] = []
    for number, dealt in enumerate(islice(any_deals(subject), ZERO_BOARDS)):
        game = play(dealt, Habits(), (all_but_one if number < 2 else zeros)(dealt.position))
        turns += filter(shows_a_spread, game.turns)
        if game.game.step.hangs or (number and any(map(is_an_inner_zero, turns))):
            break
    return turns


def is_an_inner_zero(turn: Turn) -> bool:
    return not turn.count and len(turn.deal.layout.around(turn.square)) == 8


@fact
def opening_habits(subject: Subject) -> Habits:
    """Of the ways in which a move may spread, it has the one that explains the most moves."""
    turns = opened_squares(subject)
    if all(len(turn.game.changed) <= 1 for turn in turns):
        return Habits()
    spread = max(SPREADS, key=lambda each: sum(turn.opened == _due(each, turn) for turn in turns))
    return Habits(spread, overshoots=any(turn.opened - _due(spread, turn) for turn in turns))


def shows_a_spread(turn: Turn) -> bool:
    """A first move may open more than a later one would, to give the player a start."""
    return turn.due.effect is Effect.OPENS and turn.goes_on and not turn.is_first


def _due(spread: Spread, turn: Turn) -> Squares:
    return spread(turn.before._replace(opened=frozenset()), turn.square) - turn.before.opened


@fact
def habits_of(subject: Subject) -> Habits:
    """Its way to win is the first way of playing well that ends a game. The assigned ones lead."""
    habits = opening_habits(subject)
    ways = WAYS[subject.assignment.win] + WAYS["any"] if learn(subject).flag else [CLEARING]
    for way in dict.fromkeys(ways):
        end = _last_turn(subject, habits, way.script)
        if end.outcome is Outcome.WON:
            habits = habits._replace(wins=(end.game,))
        elif end.stop:
            break
        if end.outcome is not Outcome.GOES_ON:
            return habits._replace(way=way, flags_win=_flags_win(subject, habits))
    return habits


def _last_turn(subject: Subject, habits: Habits, script: Script) -> Turn:
    """Play the script as far as it goes, on another board if a fault stops it."""
    end = None
    for dealt in islice(full_deals(subject), TRIES):
        end = play(dealt, habits, script(dealt.position)).turns[-1]
        if end.outcome is Outcome.WON or not end.stop or end.game.step.hangs:
            break
    if not end:
        raise Blocked(Rule.DIGITS, "no board was found with a few safe squares to open")
    return end


def _flags_win(subject: Subject, habits: Habits) -> bool:
    """It may look for the win only at the move after the last flag."""
    if subject.rules.flags_are_guesses or not learn(subject).flag:
        return True
    return not _last_turn(subject, habits, lambda at: flag_the_mines(at) + clear(at)[-1:]).goes_on
