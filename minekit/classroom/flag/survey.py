"""Finding a board's mines by replaying it: a square that ends the game is a mine."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from boardgame import Square
from minekit.classroom.evidence import breakdown
from minekit.classroom.flag.game import Game
from minekit.classroom.flag.learning import first_move
from minekit.classroom.lab import Lab, fact
from minekit.classroom.reading.drawing import View, digit_of
from minekit.classroom.results.verdicts import Undetermined

BOARDS = 8  # that are read whole
SIGN_BOARDS = 6
MOST_FIRST_MOVES = 12
ENDED, STUCK = "the game ends", "nothing happens"


class Look(NamedTuple):
    square: Square
    before: Game
    after: Game

    @property
    def sign(self) -> str:
        """What came of opening the square."""
        if self.after.is_over:
            words = sorted({re.sub(r"\d+|\b\w\b", "", line) for line in self.after.said})
            return breakdown(self.after.step) or " ".join([ENDED, *words])
        return self.after.view.get(self.square, STUCK)


class Signs(NamedTuple):
    mine: frozenset[str]
    zero: str


class Survey(NamedTuple):
    start: Game  # after a first move, which may be what lays the mines
    first: Square
    looks: list[Look]
    mined: frozenset[Square]
    digits: dict[Square, int]  # of the safe squares, as it shows them
    unsure: frozenset[Square]

    @property
    def is_whole(self) -> bool:
        return len(self.mined) + len(self.digits) == len(self.start.drawing.squares)

    @property
    def has_a_wrong_digit(self) -> bool:
        return any(self.true_digit(s) not in (None, digit) for s, digit in self.digits.items())

    @property
    def floods_a_mine(self) -> bool:
        """Then it cannot be cleared as a sound board is, and that is a fault of digits or flood."""
        safe = [
            look for look in self.looks if look.square not in self.mined and not look.after.is_over
        ]
        return any(self.mined & look.after.view.keys() - look.before.view.keys() for look in safe)

    def true_digit(self, square: Square) -> int | None:
        """The true digit, if all that touches the square is known."""
        around = self.start.drawing.around(square)
        known = all(other in self.mined or other in self.digits for other in around)
        return sum(other in self.mined for other in around) if known else None

    def covered(self, game: Game) -> list[Square]:
        """The safe squares that are still to be opened."""
        return [square for square in sorted(self.digits) if square not in game.view]


def opened(start: Game, shuffle: int, alone: bool = False) -> tuple[Game, Square] | None:
    """The game after a first move that is safe and, if asked, opens one square alone."""
    squares = start.drawing.squares
    for square in random.Random(shuffle).sample(squares, min(len(squares), MOST_FIRST_MOVES)):
        if square not in start.view and not start.is_over:
            game = start.open(square)
            own, shown = game.view.get(square), game.view.values()
            is_clean = all(cell == own or digit_of(cell) is not None for cell in shown)
            has_a_digit = any(digit_of(cell) is not None for cell in shown)
            is_wanted = not (game.is_over or (alone and len(game.view) > len(start.view) + 1))
            if is_wanted and own and has_a_digit and (is_clean or digit_of(own) is not None):
                return game, square
    return None


def look_at(
    start: Game, squares: Iterable[Square], verify: bool = True, each: bool = False
) -> list[Look]:
    """Open those not seen yet, or `each`. Whenever the game ends, go on from the start."""
    looks, game, seen = [], start, set(start.view)
    for square in squares:
        if each or square not in seen:
            game = start if square in game.view else game
            looks.append(Look(square, game, game.open(square)))
            game = start if looks[-1].after.is_over else looks[-1].after
            seen.update(_safely_shown(game.view))
    return _verified(start, looks) if verify else looks


def _safely_shown(view: View) -> Iterator[Square]:
    return (square for square, cell in view.items() if digit_of(cell) is not None)


def _verified(start: Game, looks: list[Look]) -> list[Look]:
    """A win ends the game too. So an ending that is first, or unusual, is tried again by itself."""
    endings = [look for look in looks if look.after.is_over]
    usual = Counter(look.after.said for look in endings[1:]).most_common(1)
    doubted = [
        look
        for look in endings
        if look is endings[0] or (look.after.said, len(endings) > 2) != (usual[0][0], True)
    ]
    again = [Look(look.square, start, start.open(look.square)) for look in doubted]
    return [look for look in looks if look not in doubted] + again


@fact
def _looks(lab: Lab, board: int) -> tuple[Game, Square, list[Look]] | None:
    if not (found := opened(first_move(lab, board), board)):
        return None
    return *found, look_at(found[0], found[0].drawing.squares)


@fact
def signs(lab: Lab) -> Signs:
    """Most endings mean a mine, but on a sparse board one move can win. The digits decide."""
    boards = [found for board in range(SIGN_BOARDS) if (found := _looks(lab, board))]
    seen = Counter(look.sign for _, _, looks in boards for look in looks)
    seen.update(cell for start, _, _ in boards for cell in start.view.values())
    others = [sign for sign, _ in seen.most_common() if not _is_digit(sign)]
    endings = [sign for sign in others if sign.startswith(ENDED)]

    def error(mine: set[str]) -> int:
        total = 0
        for start, _, looks in boards:
            mined = {look.square for look in looks if look.sign in mine}
            for square, cell in _cells(start, looks).items():
                count = sum(other in mined for other in start.drawing.around(square))
                total += abs((digit_of(cell) or 0) - count) if _is_digit(cell) else 0
        return total

    mine: set[str] = set()
    for sign in endings:
        mine |= {sign} if error(mine | {sign}) < error(mine) else set()
    mine = mine or set(endings[:1])  # its digits are wrong too
    for sign in others:
        mine |= {sign} if 2 * error(mine | {sign}) < error(mine) else set()
    symbols = [sign for sign in others if sign not in mine and len(sign) <= 3]
    return Signs(frozenset(mine), symbols[0] if symbols and "0" not in seen else "0")


def _is_digit(sign: str) -> bool:
    return len(sign) <= 3 and digit_of(sign) is not None


def _cells(start: Game, looks: list[Look]) -> View:
    cells = dict(start.view)
    for look in looks:
        cells |= {} if look.after.is_over else look.after.view
    return cells


def survey_of(lab: Lab, start: Game, first: Square, looks: list[Look]) -> Survey:
    known = signs(lab)
    mined = frozenset(look.square for look in looks if look.sign in known.mine)
    won = {s: end.view[s] for s, _, end in looks if end.is_over and end.drew and s in end.view}
    cells = won | _cells(start, looks)
    shown = {s: 0 if cell == known.zero else digit_of(cell) for s, cell in cells.items()}
    digits = {s: digit for s, digit in shown.items() if digit is not None and s not in mined}
    unsure = frozenset({*shown, *(look.square for look in looks)} - mined - digits.keys())
    return Survey(start, first, looks, mined, digits, unsure)


def surveys(lab: Lab, wanted: int = BOARDS) -> list[Survey]:
    return _surveys(lab, wanted)


@fact
def _surveys(lab: Lab, wanted: int) -> list[Survey]:
    """Boards that were read whole. If a single safe square is left, its win looks like a mine."""
    found: dict[int, Survey] = {}
    for board in range(3 * wanted):
        survey = _survey(lab, board, False)
        if survey and survey.mined and len(survey.covered(survey.start)) + len(survey.unsure) > 1:
            found[board] = survey
        if len(found) == wanted or (found and lab.stage.is_short_of_time):
            break
    if not found:
        raise Undetermined("no square could be shown to be a mine")
    # A mine that no digit counts can be flooded with no trace, but for a board that seems short.
    most = max(len(survey.mined) for survey in found.values())
    is_doubted = any(survey.has_a_wrong_digit for survey in found.values())
    return [
        (_survey(lab, board, True) if is_doubted or len(survey.mined) < most else None) or survey
        for board, survey in found.items()
    ]


@fact
def _survey(lab: Lab, board: int, each: bool) -> Survey | None:
    return read_board(lab, first_move(lab, board), board, each)


def read_board(lab: Lab, start: Game, shuffle: int, each: bool = False) -> Survey | None:
    """With `each`, no square is taken as safe for being open: a false zero may have flooded it."""
    if not (found := (each and opened(start, shuffle, alone=True)) or opened(start, shuffle)):
        return None
    squares = [square for square in start.drawing.squares if square not in found[0].view]
    survey = survey_of(lab, *found, look_at(found[0], squares, each=each))
    if survey.has_a_wrong_digit and not each:
        return read_board(lab, start, shuffle, each=True)
    return survey


def whole_surveys(lab: Lab, wanted: int = BOARDS) -> list[Survey]:
    boards = surveys(lab, wanted)
    if found := [survey for survey in boards if survey.is_whole]:
        return found
    survey = surveys(lab)[0]
    look = next((look for look in survey.looks if look.square in survey.unsure), None)
    example = f", as at {look.after.name(look.square)}, where {_told(look.sign)}" if look else ""
    raise Undetermined(f"on every board, some square could not be told from a mine{example}")


def _told(sign: str) -> str:
    return ENDED if sign.startswith(ENDED) else sign if len(sign) > 3 else f"it shows '{sign}'"


def full_surveys(lab: Lab) -> list[Survey]:
    """Those with all their mines, since a board that is short of some is mine-count's fault."""
    counts = Counter(len(survey.mined) for survey in whole_surveys(lab))
    is_capped = counts[max(counts)] > 1 or len(counts) <= 3
    full = [s for s in whole_surveys(lab) if len(s.mined) == max(counts) or not is_capped]
    if sound := [survey for survey in full if not survey.floods_a_mine]:
        return sound
    raise Undetermined("on every board, a flood opens a mine")
