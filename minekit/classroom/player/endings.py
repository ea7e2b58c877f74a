"""Telling a win from a loss in any language: a loss is what a proved mine brings."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from minekit.classroom.player.deals import deal, read_deal
from minekit.classroom.player.game import Game
from minekit.classroom.player.subject import Subject, fact
from minekit.classroom.player.sweeping import first_sweeps, mine_signs, sign_of
from minekit.classroom.reading.last_words import declares_a_win, verdicts_in
from minekit.classroom.reading.text import without_figures

Words = frozenset[str]
BOARDS = 2


class Outcome(Enum):
    WON = "the game is won"
    LOST = "the game is lost"
    SILENT = "the game ends without a word"
    UNCLEAR = "the game ends, but not clearly in a win or a loss"
    BROKEN = "it crashes or hangs"
    GOES_ON = "the game goes on"


class Sayings(NamedTuple):
    usual: Words  # while a game goes on, without figures
    lost: Words  # in any loss and at no other time, without figures
    always_lost: Words  # in every loss, to the letter
    losses: list[Game]


def words_of(lines: Iterable[str]) -> Words:
    return frozenset(map(without_figures, lines))


@fact
def sayings(subject: Subject) -> Sayings:
    right: list[Game] = []
    wrong: list[Game] = []
    for board in range(BOARDS):
        if (dealt := read_deal(subject, board)) and dealt.mines:
            right += dealt.moves
        for is_right, flags in ((True, True), (False, True), (False, False)):
            if game := _one_move(subject, board, is_right, flags):
                (right if is_right else wrong).append(game)
    if right and right[0].dialect.is_fixed:
        swept = [game for _, moves in first_sweeps(subject).values() for game in moves]
        wrong += [game for game in swept if sign_of(game) in mine_signs(subject)]
    usual = words_of(line for game in right if not game.is_over for line in game.said)
    losses = [game for game in wrong if game.is_over and not game.is_mid_move]
    said = [frozenset(game.said) for game in losses] or [frozenset()]
    lost = words_of(frozenset().union(*said)) - usual
    return Sayings(usual, lost, frozenset.intersection(*said), losses)


def _one_move(subject: Subject, board: int, is_right: bool, flags: bool) -> Game | None:
    dealt = deal(subject, board)
    if not dealt or not dealt.mines or not dealt.safe():
        return None
    if not flags:
        return dealt.start.open(dealt.mine())
    if flag := dealt.start.dialect.flag:
        if is_right:
            return dealt.start.flag(dealt.mine())
        if flag.can_lose:
            return dealt.start.flag(dealt.safe()[0])
    return None


def unusual(subject: Subject, game: Game) -> Words:
    return words_of(game.said) - sayings(subject).usual


def outcome(subject: Subject, game: Game) -> Outcome:
    """What came of a right move. A win is an ending in words that no loss has."""
    known, words, text = sayings(subject), unusual(subject, game), "\n".join(game.said)
    if not game.is_over:
        return Outcome.WON if words and declares_a_win(text) else Outcome.GOES_ON
    new = "\n".join(line for line in game.said if without_figures(line) in words - known.lost)
    if game.is_broken:
        return Outcome.WON if verdicts_in(new)[0] else Outcome.BROKEN
    if game.is_mid_move and game.view:
        return Outcome.UNCLEAR
    if new:
        return Outcome.LOST if _says_only_lost(new) else Outcome.WON
    if words_of(known.always_lost.difference(game.said)) & words_of(game.said):  # a score differs
        return Outcome.LOST if verdicts_in(text) == (False, True) else Outcome.WON
    if known.lost and not words:
        return Outcome.SILENT
    if words < known.lost and verdicts_in(text) == (False, False):  # it only asks to play again
        return Outcome.SILENT if verdicts_in("\n".join(known.lost))[1] else Outcome.UNCLEAR
    return Outcome.LOST if _says_only_lost(text) else Outcome.UNCLEAR


def _says_only_lost(text: str) -> bool:
    return verdicts_in(text, plainly=True) == (False, True)
