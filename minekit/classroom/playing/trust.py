"""Whether the reading of a program explains it. Everything that rests on its mines asks here."""

import re

from minekit.classroom.dialect.aim import ONE_OFF, misaimed
from minekit.classroom.dialect.assigned import sizes_due
from minekit.classroom.dialect.failures import Seen, visible
from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.subject import Subject, fact
from minekit.classroom.playing.deals import Deal, deal, numbers_given, played_deals
from minekit.classroom.playing.endings import outcome
from minekit.classroom.playing.sweeping import first_turn, sweep
from minekit.classroom.reading.numbering import trial_pair
from minekit.classroom.reading.offers import yes_and_no_in
from minekit.classroom.results.verdicts import Blocked, Undetermined
from minekit.classroom.rules.game import Effect
from minekit.classroom.rules.terms import Outcome, Rule

FEWEST_BOARDS = 8
HARDLY_ANY = 0.1  # of the digits


@fact
def trust(subject: Subject) -> None:
    """Raise what keeps the reading from being trusted: a fault of the program's, or a doubt."""
    dialect = learn(subject)
    if not dialect.is_fixed:
        _trust_the_hint(subject)
    elif dialect.is_assigned:
        _trust_the_prompts(subject)
    else:
        _trust_what_was_learnt(played_deals(subject))


def _trust_the_prompts(subject: Subject) -> None:
    """The assignment's prompts are believed, so what does not fit them is the program's fault."""
    for fault in misaimed(subject):
        if fault.evidence.cause == ONE_OFF:  # some squares cannot be named at all
            raise fault
    for fault in odd_first_board(subject):
        played = played_deals(subject)
        if not played or not all(map(_is_explained, played)):
            raise fault
    if not any(deal(subject, board) for board in range(3)):
        turn = first_turn(subject, 0)
        square = turn.dialect.numbering.square(trial_pair(turn.drawing.size, 0))
        raise _no_first_move(turn.open(square))


def _is_explained(dealt: Deal) -> bool:
    """Mines may lie in a part of the board that is not drawn."""
    has_them_all = len(dealt.mines) in numbers_given(dealt.start.subject)
    return has_them_all and not dealt.unsure and not dealt.misfits


def _trust_what_was_learnt(played: list[Deal]) -> None:
    if not any(each.mines for each in played):
        raise Undetermined("no move was seen to lose, so its mines could not be found")
    digits = sum(len(each.counts) for each in played)
    if digits - sum(each.misfits for each in played) < HARDLY_ANY * digits:
        raise Undetermined("hardly a digit agrees with the mines, so its board may be misread")


def _trust_the_hint(subject: Subject) -> None:
    """Without a seed, the hint is the only witness. What it shows as safe must not lose."""
    for board in range(2):
        dealt = deal(subject, board)
        moves = sweep(dealt.start, dealt.position.safe()[: len(dealt.mines) - 1]) if dealt else []
        if not moves or (moves[-1].is_over and not moves[-1].is_broken):
            raise Undetermined("no seed fixes its boards, and play does not agree with its hint")


@fact
def odd_first_board(subject: Subject) -> list[Seen | Undetermined]:
    """Give what is wrong with the board that the assignment's first move is made on."""
    game, faults = first_turn(subject, 0), []
    if not game.dialect.is_assigned:
        return []
    due = sizes_due(subject, game.dialect.set_up)
    if game.drawing.size not in due and (has_choices(subject) or subject.assignment.fixes("rows")):
        sizes = size_text(due[-1]), size_text(game.drawing.size)
        faults.append(game.failure(*sizes, rule=subject.rules.size_rule))
    if game.view:
        expected, square = "every square is covered at the start", min(game.view)
        rule = subject.rules.cover_rule
        faults.append(game.failure(expected, visible(game.view[square]), square, rule=rule))
    return faults


def size_text(size: tuple[int, int]) -> str:
    return "{} rows of {}".format(*size)


def has_choices(subject: Subject) -> bool:
    """Tell whether we typed a number to set it up, so that what comes may be our own doing."""
    lines = [line for line in learn(subject).set_up if not yes_and_no_in(line.prompt or "")]
    return any(re.search(r"\d", line.word) for line in lines)


def _no_first_move(game: Game) -> Seen | Undetermined:
    actual, rule = "no move changes the board", Rule.DIGITS
    if game.is_over and not game.is_broken:
        actual = "every first move ends the game"
        rule = Rule.LOSE if outcome(game) is Outcome.LOST else Rule.NO_EARLY_WIN
    elif not game.drew:
        actual = "no board is drawn after any move"
    elif game.changed:
        actual = "no first move opens the square that it names"
    return game.failure(Effect.OPENS.value, actual, game.square, rule=rule)


@fact
def counted_deal(subject: Subject, board: int) -> Deal | None:
    """Give a deal whose mines are all known. Unless seeds fix the boards, it cannot be played."""
    trust(subject)
    dealt = deal(subject, board)
    return dealt if dealt and dealt.is_whole else None


def counted(subject: Subject, wanted: int = FEWEST_BOARDS) -> list[Deal]:
    found: list[Deal] = []
    for board in range(3 * wanted):
        if dealt := counted_deal(subject, board):
            found.append(dealt)
        if len(found) == wanted:
            return found
        if board == FEWEST_BOARDS and not found:
            break
    raise Blocked(Rule.DIGITS.value, "on most boards, some square neither opens nor loses")


@fact
def is_one_board(subject: Subject) -> bool:
    """A protected first move may shift a few mines, and dense boards share many by chance."""
    first, *others = [dealt.mines for dealt in counted(subject)]
    density = len(first) / len(learn(subject).drawing.squares)
    return all(len(mines & first) > len(first) * (0.6 + 0.4 * density) for mines in others)
