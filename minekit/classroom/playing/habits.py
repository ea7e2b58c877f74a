"""Finding what a program does where the rules are silent: what a move opens, and what wins."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.subject import Subject, fact
from minekit.classroom.playing.deals import Deal, deal, numbers_given
from minekit.classroom.playing.endings import sayings
from minekit.classroom.playing.transcripts import Transcript, play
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
from minekit.classroom.rules.ways import WAYS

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
    habits, has_flags = opening_habits(subject), learn(subject).flag is not None
    for way in dict.fromkeys(WAYS[subject.assignment.win] + WAYS["any"]):
        if has_flags or way.script is clear:
            end = _as_far_as_it_goes(subject, habits, way.script).turns[-1]
            if (is_won := end.outcome is Outcome.WON) or (
                end.outcome is not Outcome.GOES_ON and not end.stop
            ):
                habits = habits._replace(way=way, wins=(end.game,) if is_won else ())
                return habits._replace(flags_win=not has_flags or _flags_win(subject, habits))
            if end.stop:
                break
    return habits


def _as_far_as_it_goes(subject: Subject, habits: Habits, script: Script) -> Transcript:
    games = []
    for dealt in islice(full_deals(subject), TRIES):
        games.append(game := play(dealt, habits, script(dealt.position)))
        is_won = game.turns[-1].outcome is Outcome.WON
        if is_won or not game.stop or game.game.step.hangs:
            break
    if not games:
        raise Blocked(Rule.DIGITS, "no board was found with a few safe squares to open")
    return games[-1]


def _flags_win(subject: Subject, habits: Habits) -> bool:
    """It may look for the win only at the move after the last flag."""
    game = _as_far_as_it_goes(subject, habits, lambda at: flag_the_mines(at) + clear(at)[-1:])
    return subject.rules.flags_are_guesses or not game.turns[-1].goes_on
