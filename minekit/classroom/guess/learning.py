"""Learning by experiment how to play one program: its turn, its numbering and its hint."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from boardgame import Square
from minekit.classroom.common import no_board
from minekit.classroom.evidence import breakdown
from minekit.classroom.guess.dialect import COORDINATES, Dialect
from minekit.classroom.guess.game import Game, Outcome
from minekit.classroom.lab import Lab, fact
from minekit.classroom.reading.drawing import View, digit_of
from minekit.classroom.reading.endings import verdicts_in
from minekit.classroom.reading.numbering import Numbering, every_numbering, fitting, trial_pair
from minekit.classroom.reading.prompts import HINT, Kind
from minekit.classroom.reading.text import messages_in, says
from minekit.classroom.results.verdicts import Undetermined, Unrepeatable, WrongGame
from minekit.classroom.running.steps import Step

MOST_TRIALS = 60
AGREEING = 4  # moves that must fit a numbering


class Peek(NamedTuple):
    game: Game  # at the next move
    mined: frozenset[Square]
    symbol: str
    steps: tuple[Step, ...]  # in which the hint was shown


class Way(NamedTuple):
    """How to get a hint."""

    word: str = ""  # to type for a coordinate; without one, it is yes to the hint question
    is_asked_later: bool = False  # only after a move
    is_shown_later: bool = False  # only after the next move


@fact
def _dialect(lab: Lab) -> Dialect:
    """With the prompts of the opening, and the drawing."""
    dialect = Dialect()
    game = Game.at_start(dialect, lab.start()).advance()
    if not dialect.drawing and game.at(*COORDINATES):  # it may draw on request, or after a move
        game = Game.at_start(dialect, lab.start()).advance(hint=True)
        for board in range(4):
            if game.goes_on and not dialect.drawing:
                Game.at_start(dialect, lab.start(board)).advance().move((1, 3), False)
    if not dialect.drawing or game.outcome is Outcome.BROKEN:
        raise no_board(game.step, bool(lab.build.arguments))
    return dialect


def opening(lab: Lab, board: int = 0) -> Game:
    """A new run at its first prompt, before the numbering is known."""
    return Game.at_start(_dialect(lab), lab.start(board))


@fact
def dialect(lab: Lab) -> Dialect:
    """With the prompts of a turn and of the end, and the numbering."""
    learnt, first = _dialect(lab), opening(lab).advance()
    assert learnt.drawing
    if not first.goes_on:
        raise Undetermined(f"before the first move, {first.outcome.value}")
    learnt.numbering = _numbering(lab, learnt)
    return learnt


def learn(lab: Lab) -> str:
    """All that the checks take for granted, and a line that sums it up."""
    numbering, way = dialect(lab).numbering, way_to_a_hint(lab)
    hint = f"{way.word} gives the hint" if way and way.word else "the hint is a question"
    hint = hint if way else "the mines were found by replaying"
    crossed = " (what it calls a row is drawn as a column)" * dialect(lab).is_crossed
    return f"{numbering.describe()}{crossed}; {hint}"


def first_move(lab: Lab, board: int, hint: bool = False) -> Game:
    return Game.at_start(dialect(lab), lab.start(board)).advance(hint)


def _numbering(lab: Lab, learnt: Dialect) -> Numbering:
    """What a prompt announces may be untrue, so it is seen which square each pair changes."""
    assert learnt.drawing
    size = learnt.drawing.size
    ways, agreed, steps = every_numbering(size[0]), 0, []
    learnt.numbering = plain = Numbering(size[0])
    _learn_the_turn(lab, plain.square(trial_pair(size, 0)))
    for board in range(MOST_TRIALS):
        pair, start = trial_pair(size, board), opening(lab, board).advance()
        # Some programs show nothing for a safe square, so later trials call a mine too.
        game = start.move(plain.square(pair), is_mine=board >= 8 and not agreed)
        changed = game.view.keys() - start.view.keys()
        if game.goes_on and (fits := fitting(ways, pair, changed)):
            ways, agreed = fits, agreed + 1
            steps.append(game.step)
        if len(ways) == 1 and agreed >= AGREEING:
            if lab.stage.repeats and not all(map(lab.stage.comes_again, steps)):
                raise Unrepeatable
            return ways[0]
    raise Undetermined("no guess could be seen to change the square that it named")


def _learn_the_turn(lab: Lab, square: Square) -> None:
    """Win and lose a first move, so that every prompt is known before any is in doubt."""
    losses: Counter[bool] = Counter()
    for board in range(6):
        for is_mine in (False, True):
            start = opening(lab, board).advance()
            game = _first_guess(start, square, is_mine)
            if game.at(Kind.PLAY) and lab.stage.repeats and _is_asked_each_turn(game):
                game = start.move(square, is_mine)
            losses[is_mine] += not game.goes_on
        if losses[True] > max(2, losses[False]):
            return
    _doubt_the_question(lab, square, losses)


def _first_guess(start: Game, square: Square, is_mine: bool) -> Game:
    """In the flag game, coordinates alone open a square."""
    if start.at(Kind.MINE):
        return start.move(square, is_mine)
    aimed = start.aim(square)
    if aimed.at(Kind.MINE) and len(aimed.view) <= len(start.view):
        return aimed.answer(is_mine).advance()
    if breakdown(aimed.step):
        return aimed.advance()
    raise WrongGame("flag")


def _doubt_the_question(lab: Lab, square: Square, losses: Counter[bool]) -> None:
    """Most squares are safe, so calling them mines should lose more often."""
    start = opening(lab).advance()
    if max(losses.values()) <= 2 and not says(HINT, start.step.text_since()):
        raise WrongGame("flag")  # its question is whether to flag
    asked = (start if start.at(Kind.MINE) else start.aim(square)).prompt
    if asked and losses[False] > 4 > losses[True] and not says(r"mine|bomb|safe", asked.text):
        start.dialect.revise(asked, replace(asked, is_inverted=not asked.is_inverted))


def _is_asked_each_turn(game: Game) -> bool:
    """A question about a new game is not the end, if one answer goes on with the same board."""
    asked = game.prompt
    assert asked
    if any(verdicts_in(game.step.text_since(game.step.before), plainly=True)):
        return False
    for yes in (False, True):
        after = replace(game, playing=False, view={}).answer(yes)
        if after.at(Kind.HINT, *COORDINATES) and (after.view or (game.view and not after.drew)):
            game.dialect.revise(asked, replace(asked, kind=Kind.GO_ON, is_inverted=not yes))
            return True
    return False


# ---- The hint ----


@fact
def way_to_a_hint(lab: Lab) -> Way | None:
    for way in _ways(first_move(lab, 0)):
        for board in range(3):
            found = _peek(lab, first_move(lab, board, _is_asked_first(way)), way)
            if found and found.mined:
                if lab.stage.repeats and not lab.stage.comes_again(found.game.step):
                    raise Unrepeatable
                return way
    return None


def peek(lab: Lab, board: int) -> Peek | None:
    """A new run, after its first hint."""
    way = way_to_a_hint(lab)
    for _ in range(1 if lab.stage.repeats else 8):  # a move before the hint may lose
        if found := way and _peek(lab, first_move(lab, board, _is_asked_first(way)), way):
            return found
    return None


def peek_again(lab: Lab, ending: Game) -> Peek | None:
    """The same in the game that follows this one."""
    way = way_to_a_hint(lab)
    return way and _peek(lab, ending.replay(_is_asked_first(way)), way)


def _is_asked_first(way: Way) -> bool:
    return not (way.word or way.is_asked_later)


def _ways(game: Game) -> Iterator[Way]:
    yield from (Way(), Way(is_asked_later=True), Way(is_shown_later=True))
    for line in dict.fromkeys(messages_in(game.step.text_since())):
        if says(HINT, line):
            named = re.findall(
                r"""['"(\[]([^'"()\[\]\s/]+)['")\]]|(-?\b\d+)\b|\b([b-zB-HJ-Z])\b""", line
            )
            words = ["".join(groups) for groups in named] + re.findall(
                r"(?i)hint|pee?a?k|cheat", line
            )
            yield from map(Way, dict.fromkeys(words))


def _peek(lab: Lab, game: Game, way: Way) -> Peek | None:
    if way.word and game.at(*COORDINATES):
        typed = game.type(way.word, in_doubt=True)
        if not typed.drew or typed.view == game.view:  # it may want the whole pair first
            typed = typed.type(way.word, in_doubt=True) if typed.at(Kind.COLUMN) else typed
        after = replace(typed, view=game.view).advance()
        game = replace(after, view=game.view, hint=tuple(after.step.since(game.step)))
    elif way.is_asked_later or way.is_shown_later:
        if not (moved := _survive(lab, game, way.is_asked_later)):
            return None
        shown = tuple(moved.step.since(game.step)) if game.hint else ()
        game = replace(moved, hint=shown, view={}) if way.is_shown_later else moved
    if not game.hint:
        return None
    for view in (view for step in game.hint for view in game.dialect.views_in(step.text)):
        if symbol := _mine_symbol(lab, view, len(game.drawing.squares)):
            return Peek(game, frozenset(s for s in view if view[s] == symbol), symbol, game.hint)
    return Peek(game, frozenset(), "", game.hint)


def _survive(lab: Lab, game: Game, hint: bool) -> Game | None:
    for square in [(1, 3), (2, 1), (3, 2)][: 3 if lab.stage.repeats else 1]:
        if game.goes_on and (moved := game.move(square, False, hint)).goes_on:
            return moved
    return None


def _mine_symbol(lab: Lab, hint: View, squares: int) -> str | None:
    """The symbol that stands for a mine on a hint, if one stands out."""
    counts = Counter(hint.values())
    rare = [cell for cell, count in counts.items() if 2 * count < squares]
    marks = [c for c in rare if digit_of(c) in (None, 9) or (len(counts) <= 2 and counts[c] > 4)]
    usual = [cell for cell in marks if cell in "BM*X@bmx\N{BOMB}"]
    marks = usual or [cell for cell in marks if cell not in ". -_"]
    return min(marks, key=lambda cell: abs(counts[cell] - lab.assignment.mines), default=None)


def hints_offered(lab: Lab) -> Iterator[Peek]:
    """Whatever came of saying yes to a hint, even if it shows no mines."""
    for way in (Way(), Way(is_asked_later=True)):
        if found := _peek(lab, first_move(lab, 0, _is_asked_first(way)), way):
            yield found
