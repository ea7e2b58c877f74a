"""Finding how a program sets a flag, and how it takes one back."""

from collections.abc import Iterator
from typing import NamedTuple

from boardgame import Square
from minekit.classroom.flag.game import Game
from minekit.classroom.flag.learning import dialect
from minekit.classroom.flag.moves import Move, vocabulary, with_word
from minekit.classroom.flag.setting_up import MOST_HANGS
from minekit.classroom.flag.survey import Survey, signs, surveys
from minekit.classroom.lab import Lab, fact
from minekit.classroom.reading.drawing import digit_of
from minekit.classroom.reading.text import says
from minekit.classroom.running.hosts import State

FLAG_WORDS = [
    "f",
    "F",
    "flag",
    "m",
    "mark",
    "mine",
    "M",
    "2",
    "y",
    "1",
    "0",
    "!",
    "p",
    "b",
    "yes",
    "*",
    "?",
    "FLAG",
]
UNFLAG_WORDS = ["u", "unflag", "r", "remove", "uf", "unmark", "U", "R", "d", "c", "x", "3"]
# Only to tell "it has none" from "none was found"
SPEAKS_OF_FLAGS = (
    r"flag|\bmar[kcq]|bandei?r|bandier|drapeau|fahne|bayrak|vlag|vlajk"
    r"|\u0444\u043b\u0430\u0433|\u65d7|\uae43\ubc1c"
)
LIKELY = 20  # words that are tried even if nothing speaks of flags
MOST_KINDS = 2  # some programs have a question mark too


class Flag(NamedTuple):
    move: Move
    symbol: str


def may_have_flags(lab: Lab) -> bool:
    start = surveys(lab)[0].start.step
    has_actions = any(line.word for line in dialect(lab).later)
    return has_actions or says(SPEAKS_OF_FLAGS, start.text_since() + start.type("help").text)


def with_targets(lab: Lab) -> tuple[Survey, Square, Square]:
    """A board with a mine, and a covered safe square."""
    survey = max(surveys(lab), key=lambda survey: min(3, len(survey.covered(survey.start))))
    return survey, min(survey.mined), (survey.covered(survey.start) or sorted(survey.mined))[-1]


@fact
def flag(lab: Lab) -> Flag | None:
    return next(_flags(lab), None)


@fact
def every_flag(lab: Lab) -> list[Flag]:
    kinds: dict[str, Flag] = {}
    for found in _flags(lab) if flag(lab) else ():
        kinds.setdefault(found.symbol, found)
        if len(kinds) == MOST_KINDS:
            break
    return list(kinds.values())


def _flags(lab: Lab) -> Iterator[Flag]:
    """A flag marks a mine and a safe square alike, and the game goes on."""
    survey, mine, safe = with_targets(lab)
    words = vocabulary(survey.start.step, FLAG_WORDS)[: None if may_have_flags(lab) else LIKELY]
    for move, game in _tried(survey.start, mine, words):
        symbol = game.view.get(mine)
        is_a_mark = symbol and digit_of(symbol) is None and symbol != signs(lab).zero
        if (
            symbol
            and is_a_mark
            and not game.is_over
            and survey.start.play(move, safe).view.get(safe) == symbol
        ):
            yield Flag(move, symbol)


def unflagged(lab: Lab, flagged: Game, square: Square) -> Game | None:
    """The game once the flag on this square is gone, by the same move or by any other."""
    found, game = flag(lab), flagged
    assert found
    for _ in range(2):  # it may become a question mark first
        if (game := game.play(found.move, square)).is_over:
            break
        if square not in game.view:
            return game
    words = vocabulary(flagged.step, UNFLAG_WORDS)
    others = (game for _, game in _tried(flagged, square, words))
    return next(
        (g for g in (flagged.open(square), *others) if not g.is_over and square not in g.view), None
    )


def _tried(start: Game, square: Square, words: list[str]) -> Iterator[tuple[Move, Game]]:
    hangs = 0
    for move in (move for word in words for move in with_word(start.dialect.later, word)):
        step = start.dialect.make(move, start.step, square)
        view = start.dialect.view_in(step.since(start.step))
        if step.waits and view is not None and view.get(square) != start.view.get(square):
            yield move, start.after(step)
        if (hangs := hangs + (step.state is State.HUNG)) >= MOST_HANGS:
            return
