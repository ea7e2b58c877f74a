"""Telling a win from a loss in any language: a loss is what a proved mine brings."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.moves import asked, asks
from minekit.classroom.dialect.subject import Subject, fact
from minekit.classroom.playing.deals import Deal, deal, trusted_picture
from minekit.classroom.playing.sweeping import first_sweeps, mine_signs, sign_of, sweep
from minekit.classroom.reading.last_words import verdicts_in
from minekit.classroom.reading.text import says, without_figures
from minekit.classroom.reading.words import ONLY_A_WIN
from minekit.classroom.rules.game import pattern_of
from minekit.classroom.rules.position import Position
from minekit.classroom.rules.terms import Outcome
from minekit.classroom.running.steps import Step
from minekit.model import Square

Words = frozenset[str]
MoveOn = Callable[[Game, Square], Game]
Choice = Callable[[Position], list[Square]]
BOARDS, RIGHT_MOVES = 2, 12
STATED = {(True, False): Outcome.WON, (False, True): Outcome.LOST, (True, True): Outcome.BOTH}


class Sayings(NamedTuple):
    usual: Words  # while a game goes on, without figures
    lost: Words  # in any loss and at no other time, without figures
    always_lost: Words  # in every loss, to the letter
    losses: list[Game]

    def is_after_a_loss(self, step: Step) -> bool:
        """Tell whether it asks what it asks when a game is lost."""
        return any(asks(step, asked(loss.step)) for loss in self.losses if loss.step.waits)


def words_of(lines: Iterable[str]) -> Words:
    return frozenset(map(without_figures, lines))


@fact
def sayings(subject: Subject) -> Sayings:
    """In the assignment's dialect, a few moves show its words. Otherwise it takes whole boards."""
    dialect, swept = learn(subject), []
    if dialect.is_fixed and not (dialect.is_assigned and trusted_picture(subject)):
        swept = [game for _, moves in first_sweeps(subject) for game in moves]
    wrong = [game for game in swept if sign_of(game) in mine_signs(subject)]
    right = [game for game in swept if game.square in game.opened]
    for board in range(BOARDS):
        if dealt := deal(subject, board):
            right += sweep(dealt.start, dealt.position.safe()[:RIGHT_MOVES])
        if dialect.flag:
            right += _one_move(deal(subject, board), Game.flag, Position.mines)
            if dialect.flag.can_lose:
                wrong += _one_move(deal(subject, board), Game.flag, Position.safe)
        wrong += _one_move(deal(subject, board), Game.open, Position.mines)
    usual = words_of(line for game in right if not game.is_over for line in game.said)
    losses = [game for game in wrong if game.is_over and (game.drew or not game.is_mid_move)]
    said = [frozenset(game.said) for game in losses] or [frozenset()]
    lost = words_of(frozenset().union(*said)) - usual
    return Sayings(usual, lost, frozenset.intersection(*said), losses)


def _one_move(dealt: Deal | None, move: MoveOn, squares: Choice) -> list[Game]:
    """Make the move on the first of these squares. Without a seed, that uses the deal up."""
    return [move(dealt.start, each) for each in squares(dealt.position)[:1]] if dealt else []


def unusual(game: Game) -> Words:
    return words_of(game.said) - sayings(game.subject).usual


def _stated(game: Game) -> Outcome | None:
    """Find an ending that is stated in the assignment's own words."""
    messages, text = game.subject.assignment.messages, "\n".join(game.said)
    won, lost = (says(rf"(?m)^\W*{pattern_of(messages[n])}\W*$", text) for n in ("won", "lost"))
    return STATED.get((won, lost))


def outcome(game: Game) -> Outcome:
    """Give what came of a right move. A win is an ending in words that no loss has."""
    text = "\n".join(game.said)
    if stated := _stated(game):
        return stated
    if not game.is_over:
        return Outcome.WON if says(ONLY_A_WIN, text) and unusual(game) else Outcome.GOES_ON
    known, words = sayings(game.subject), unusual(game)
    new = "\n".join(line for line in game.said if without_figures(line) in words - known.lost)
    if game.is_broken:
        return Outcome.WON if verdicts_in(new)[0] else Outcome.BROKEN
    if game.is_mid_move and (game.view or not game.drew):
        return Outcome.UNCLEAR
    if new:
        return Outcome.LOST if _says_only_lost(new) else Outcome.WON
    if words_of(known.always_lost.difference(game.said)) & words_of(game.said):  # a score differs
        return Outcome.LOST if verdicts_in(text) == (False, True) else Outcome.WON
    # A loss says more than it does now, when it at most asks to play again.
    if words < known.lost and not any(verdicts_in(text)):
        is_missed = not words or verdicts_in("\n".join(known.lost))[1]
        return Outcome.SILENT if is_missed else Outcome.UNCLEAR
    return Outcome.LOST if _says_only_lost(text) else Outcome.UNCLEAR


def _says_only_lost(text: str) -> bool:
    return verdicts_in(text, plainly=True) == (False, True)


def outcome_of_a_risk(game: Game, wins: Sequence[Game]) -> Outcome:
    """Give what came of a move that may rightly lose or be refused. A win needs a win's words."""
    if stated := _stated(game):
        return stated
    if not game.is_over and all(map(_stated, wins)):
        return Outcome.GOES_ON
    only_won, only_lost = _words_of_a_win(game.subject, wins)
    words, new = words_of(game.said), "\n".join(sorted(unusual(game)))
    says_won, says_lost = verdicts_in(new, plainly=True)[0], verdicts_in(new)[1]
    is_news = verdicts_in("\n".join(unusual(game) - sayings(game.subject).lost), plainly=True)
    if only_won & {*game.said, *words} or (game.is_at_its_end and is_news == (True, False)):
        return Outcome.BOTH if only_lost & words else Outcome.WON
    if not game.is_over:
        return Outcome.GOES_ON
    if says_won:
        return Outcome.BOTH if says_lost else Outcome.UNCLEAR
    return Outcome.BROKEN if game.is_broken and not says_lost else Outcome.LOST


def _words_of_a_win(subject: Subject, wins: Sequence[Game]) -> tuple[Words, Words]:
    """Give what every win says and no loss does; and what only a loss says."""
    known, said = sayings(subject), [frozenset(game.said) for game in wins]
    if not said:
        return frozenset(), known.lost
    won = frozenset.intersection(*map(words_of, said)) - known.lost - known.usual
    if not won:  # only a score differs
        others = {line for game in known.losses for line in game.said + game.was.said}
        won = frozenset.intersection(*said) - others
    return won, known.lost - words_of(frozenset().union(*said))
