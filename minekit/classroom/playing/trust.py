"""Whether the reading of a program explains it. Everything that rests on its mines asks here."""

import re

from minekit.classroom.dialect.aim import ONE_OFF, misaimed
from minekit.classroom.dialect.assigned import sizes_due
from minekit.classroom.dialect.failures import Seen, visible
from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.subject import Subject, fact
from minekit.classroom.playing.deals import Deal, deal, played_deals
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
    for fault in _of_another_size(subject) + shown_at_the_start(subject):
        # Mines may lie in a part of the board that is not drawn.
        played = played_deals(subject)
        if not played or any(
            each.unsure or each.misfits or not each.has_them_all for each in played
        ):
            raise fault
    if not any(deal(subject, board) for board in range(3)):
        turn = first_turn(subject, 0)
        square = turn.dialect.numbering.square(trial_pair(turn.drawing.size, 0))
        raise _no_first_move(turn.open(square))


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
        if not moves or (moves[-1].has_ended):
            raise Undetermined("no seed fixes its boards, and play does not agree with its hint")


def _of_another_size(subject: Subject) -> list[Seen]:
    game = first_turn(subject, 0)
    due = sizes_due(subject, game.dialect.set_up)
    if game.drawing.size in due or not (has_choices(subject) or subject.assignment.fixes("rows")):
        return []
    sizes = size_text(due[-1]), size_text(game.drawing.size)
    return [game.failure(*sizes, rule=subject.rules.size_rule)]


def shown_at_the_start(subject: Subject) -> list[Seen]:
    """Give a square that is not covered when the assignment's first move is asked for, if any."""
    game = first_turn(subject, 0)
    if not (game.view and game.dialect.is_assigned):
        return []
    expected, square = "every square is covered at the start", min(game.view)
    return [
        game.failure(expected, visible(game.view[square]), square, rule=subject.rules.cover_rule)
    ]


def size_text(size: tuple[int, int]) -> str:
    return "{} rows of {}".format(*size)


def has_choices(subject: Subject) -> bool:
    """Tell whether we typed a number to set it up, so that what comes may be our own doing."""
    lines = learn(subject).set_up
    return any(re.search(r"\d", line.word) and not yes_and_no_in(line.prompt) for line in lines)


def _no_first_move(game: Game) -> Seen:
    actual, rule = "no move changes the board", Rule.DIGITS
    if game.has_ended:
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
    raise Blocked(Rule.DIGITS, "on most boards, some square neither opens nor loses")


def numbers_of_mines(subject: Subject, boards: int = FEWEST_BOARDS) -> list[int]:
    return [len(dealt.mines) for dealt in counted(subject, boards)]


@fact
def is_one_board(subject: Subject) -> bool:
    """A protected first move may shift a few mines, and dense boards share many by chance."""
    first, *others = [dealt.mines for dealt in counted(subject)]
    density = len(first) / len(learn(subject).drawing.squares)
    return all(len(mines & first) > len(first) * (0.6 + 0.4 * density) for mines in others)
