"""Telling a win from a loss without knowing the language: a loss is what a proved mine brings."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from boardgame import Square
from minekit.classroom.flag.flags import Flag, every_flag, flag
from minekit.classroom.flag.game import Game
from minekit.classroom.flag.survey import Look, Survey, full_surveys, signs, surveys, whole_surveys
from minekit.classroom.lab import Lab, fact
from minekit.classroom.reading.endings import declares_a_win, verdicts_in
from minekit.classroom.reading.text import without_figures

Words = frozenset[str]


class Ending(Enum):
    WON = "the game is won"
    LOST = "the game is lost"
    SILENT = "the game ends without a word"
    UNCLEAR = "the game ends, but not clearly in a win or a loss"
    BROKEN = "it crashes or hangs"
    GOES_ON = "the game goes on"


class Play(NamedTuple):
    """Right moves, up to the end of the game or of the moves."""

    survey: Survey
    last: Look
    safe_left: int  # that the last move cannot have opened
    mines_left: int  # without a flag
    flag: Flag | None = None

    @property
    def end(self) -> Game:
        return self.last.after

    @property
    def is_early(self) -> bool:
        return self.safe_left > 0 and self.mines_left > 0


@fact
def losses(lab: Lab) -> list[Look]:
    looks = (
        look for survey in surveys(lab) for look in survey.looks if look.square in survey.mined
    )
    return [look for look in looks if look.after.is_over]


@fact
def usual_words(lab: Lab) -> Words:
    """What it says while a game goes on."""
    looks = (look for survey in surveys(lab) for look in survey.looks)
    games = [look.after for look in looks if not look.after.is_over]
    if found := flag(lab):
        games += [survey.start.play(found.move, min(survey.mined)) for survey in surveys(lab)[:2]]
    return _words(line for game in games if not game.is_over for line in game.said)


@fact
def _loss_lines(lab: Lab) -> tuple[Words, Words]:
    """Every line of any loss, without its figures; and the lines that all have to the letter."""
    said = [frozenset(look.after.said) for look in losses(lab)] or [frozenset()]
    return _words(frozenset().union(*said)), frozenset.intersection(*said)


def _words(lines: Iterable[str]) -> Words:
    return frozenset(map(without_figures, lines))


def is_a_mine(lab: Lab, look: Look) -> bool:
    """Without a second try: an ending must be in the words of a loss."""
    is_usual = _words(look.after.said) <= _loss_lines(lab)[0] | usual_words(lab)
    return look.sign in signs(lab).mine and (is_usual or not look.after.is_over)


def unlike_a_loss(lab: Lab, game: Game) -> Ending:
    """How a game ended on a right move, by what no loss says."""
    text, words = "\n".join(game.said), _words(game.said) - usual_words(lab)
    if not game.is_over:
        return Ending.WON if words and declares_a_win(text) else Ending.GOES_ON
    loss_words, loss_lines = _loss_lines(lab)
    new = "\n".join(line for line in game.said if without_figures(line) in words - loss_words)
    if game.is_broken:
        return Ending.WON if verdicts_in(new)[0] else Ending.BROKEN
    if new:
        return Ending.LOST if verdicts_in(new, plainly=True) == (False, True) else Ending.WON
    own = loss_words - usual_words(lab)
    if any(_words([line]) <= _words(game.said) for line in loss_lines.difference(game.said)):
        return (
            Ending.WON if verdicts_in(text) != (False, True) else Ending.LOST
        )  # only a score differs
    if own and not words:
        return Ending.SILENT
    if words < own and not verdicts_in(text)[1]:  # it only asks to play again
        return (
            Ending.SILENT
            if verdicts_in("\n".join(own))[1] and not verdicts_in(text)[0]
            else Ending.UNCLEAR
        )
    return Ending.LOST if verdicts_in(text, plainly=True) == (False, True) else Ending.UNCLEAR


def is_a_win(lab: Lab, game: Game) -> bool:
    """For a move that might rightly lose, or be refused: it takes the very words of a win."""
    if _win_lines(lab) & {*game.said, *_words(game.said)}:
        return not _loss_only(lab) & _words(game.said)
    new = [line for line in game.said if without_figures(line) not in usual_words(lab)]
    return game.is_over and verdicts_in("\n".join(new), plainly=True) == (True, False)


@fact
def _win_lines(lab: Lab) -> Words:
    said = [frozenset(game.said) for game in wins(lab)]
    if not said:
        return frozenset()
    words = frozenset.intersection(*map(_words, said)) - _loss_lines(lab)[0] - usual_words(lab)
    lost = {line for look in losses(lab) for line in (*look.after.said, *look.before.said)}
    return words or frozenset.intersection(*said) - lost


@fact
def _loss_only(lab: Lab) -> Words:
    won = _words(line for game in wins(lab) for line in game.said)
    return _loss_lines(lab)[0] - won - usual_words(lab)


def wins(lab: Lab) -> list[Game]:
    return [play.end for play in plays(lab) if unlike_a_loss(lab, play.end) is Ending.WON]


# ---- Playing well ----


@fact
def plays(lab: Lab) -> list[Play]:
    """Each board with all its mines, cleared in the way that this program wants."""
    first, *others = full_surveys(lab)
    best = best_play(lab, first)
    return [best, *(like(lab, best, survey, n) for n, survey in enumerate(others[:7], 1))]


@fact
def short_plays(lab: Lab) -> list[Play]:
    others = [survey for survey in whole_surveys(lab) if survey not in full_surveys(lab)]
    others = [survey for survey in others if not survey.floods_a_mine]
    return [clear(lab, survey) for survey in others[:3]]


def best_play(lab: Lab, survey: Survey) -> Play:
    """With no flags if that ends the game; or with flags last, or first."""
    play = clear(lab, survey)
    if unlike_a_loss(lab, play.end) is not Ending.GOES_ON or not (first := flag(lab)):
        return play
    for kind in _kinds_of_flag(lab, first):
        for flags_first in (False, True):
            play = clear(lab, survey, 0, kind, flags_first)
            if unlike_a_loss(lab, play.end) is not Ending.GOES_ON:
                return play
    return clear(lab, survey, 0, first)


def _kinds_of_flag(lab: Lab, first: Flag) -> Iterator[Flag]:
    yield first
    yield from every_flag(lab)[1:]


def like(lab: Lab, model: Play, survey: Survey, order: int = 0) -> Play:
    play = clear(lab, survey, order, model.flag)
    if model.flag and not play.end.is_over and model.end.is_over:
        play = clear(lab, survey, order, model.flag, flags_first=True)
    return play


def clear(
    lab: Lab, survey: Survey, order: int = 0, kind: Flag | None = None, flags_first: bool = False
) -> Play:
    game, flagged = survey.start, 0
    last = Look(survey.first, game, game)
    safe, mines = safe_order(survey, order), sorted(survey.mined) if kind else []
    for square in mines + safe if flags_first else safe + mines:
        if square not in game.view and unlike_a_loss(lab, game) is Ending.GOES_ON:
            is_flag = kind is not None and square in survey.mined
            last = Look(
                square,
                game,
                game.play(kind.move, square) if kind and is_flag else game.open(square),
            )
            game, flagged = last.after, flagged + is_flag
    return Play(survey, last, _safe_left(lab, survey, last), len(survey.mined) - flagged, kind)


def safe_order(survey: Survey, order: int = 0) -> list[Square]:
    """The zeros first or, for an odd `order`, late. Last come numbers that no flood can reach."""

    def rank(square: Square) -> tuple[bool, bool]:
        block = [square, *survey.start.drawing.around(square)]
        is_beyond_floods = all(survey.digits.get(other) != 0 for other in block)
        return is_beyond_floods, (survey.digits[square] == 0) == bool(order % 2)

    return sorted(survey.covered(survey.start), key=rank)


def _safe_left(lab: Lab, survey: Survey, last: Look) -> int:
    """The last board may show everything, so a sound flood is reckoned instead where it can be."""
    opened = last.after.view.keys() if _opens_too_much(lab) else _reach(survey, last.square)
    if _opens_too_much(lab) and not last.after.drew:
        return 0
    return len(set(survey.covered(last.before)) - opened)


@fact
def _opens_too_much(lab: Lab) -> bool:
    return any(
        look.after.view.keys() - look.before.view.keys() - _reach(survey, look.square)
        for survey in surveys(lab)
        for look in survey.looks
        if survey.is_whole and not look.after.is_over
    )


def _reach(survey: Survey, start: Square) -> set[Square]:
    reached, waiting = {start}, [start]
    while waiting:
        if survey.digits.get(square := waiting.pop()) == 0:
            waiting += (more := set(survey.start.drawing.around(square)) - reached)
            reached |= more
    return reached
