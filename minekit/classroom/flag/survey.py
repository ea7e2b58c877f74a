"""Finding a board's mines by replaying it: a square that ends the game is a mine."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from boardgame import Square
from minekit.classroom.evidence import breakdown
from minekit.classroom.flag.game import Game
from minekit.classroom.flag.learning import dialect, first_move
from minekit.classroom.lab import Lab, fact
from minekit.classroom.reading.drawing import View, digit_of
from minekit.classroom.verdicts import Undetermined

BOARDS, LARGE_BOARDS, LARGE = 12, 8, 200  # boards that are read whole; fewer over 200 squares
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
            return breakdown(self.after.step) or ENDED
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

    def true_digit(self, square: Square) -> int | None:
        """The true digit, if all that touches the square is known."""
        around = self.start.drawing.around(square)
        known = all(other in self.mined or other in self.digits for other in around)
        return sum(other in self.mined for other in around) if known else None

    def covered(self, game: Game) -> list[Square]:
        """The safe squares that are still to be opened."""
        return [square for square in sorted(self.digits) if square not in game.view]


def opened(start: Game, shuffle: int) -> tuple[Game, Square] | None:
    """The game after a first move that is safe, and that leaves something to do."""
    squares = start.drawing.squares
    for square in random.Random(shuffle).sample(squares, min(len(squares), MOST_FIRST_MOVES)):
        if square not in start.view and not start.is_over:
            game = start.open(square)
            own, shown = game.view.get(square), game.view.values()
            is_clean = all(cell == own or digit_of(cell) is not None for cell in shown)
            has_a_digit = any(digit_of(cell) is not None for cell in shown)
            if not game.is_over and own and has_a_digit and (is_clean or digit_of(own) is not None):
                return game, square
    return None


def look_at(start: Game, squares: Iterable[Square], verify: bool = True) -> list[Look]:
    """Open each square that has not been seen. Whenever the game ends, go on from the start."""
    looks, game, seen = [], start, set(start.view)
    for square in squares:
        if square not in seen:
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
        if look is endings[0] or (look.after.said, len(endings) > 3) != (usual[0][0], True)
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
    """An ending is a mine. So is any other sign that makes the digits come right."""
    boards = [found for board in range(4) if (found := _looks(lab, board))]
    seen = Counter(sign for _, _, looks in boards for sign in (look.sign for look in looks))
    seen.update(cell for start, _, _ in boards for cell in start.view.values())
    others = [sign for sign, _ in seen.most_common() if sign != ENDED and not _is_digit(sign)]

    def wrong(mine: frozenset[str]) -> int:
        total = 0
        for start, _, looks in boards:
            mined = {look.square for look in looks if look.sign in mine}
            for square, cell in _cells(start, looks).items():
                count = sum(other in mined for other in start.drawing.around(square))
                total += _is_digit(cell) and digit_of(cell) != count
        return total

    mine = frozenset([ENDED])
    for sign in others:
        if 2 * wrong(mine | {sign}) < wrong(mine):
            mine |= {sign}
    symbols = [sign for sign in others if sign not in mine and len(sign) <= 3]
    return Signs(mine, symbols[0] if symbols and "0" not in seen else "0")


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
    shown = {
        s: 0 if cell == known.zero else digit_of(cell) for s, cell in _cells(start, looks).items()
    }
    digits = {s: digit for s, digit in shown.items() if digit is not None and s not in mined}
    unsure = frozenset({*shown, *(look.square for look in looks)} - mined - digits.keys())
    return Survey(start, first, looks, mined, digits, unsure)


@fact
def surveys(lab: Lab, wanted: int = 0) -> list[Survey]:
    """Boards that were read whole. If a single safe square is left, its win looks like a mine."""
    wanted = wanted or (LARGE_BOARDS if len(dialect(lab).drawing.squares) > LARGE else BOARDS)
    found: list[Survey] = []
    for board in range(3 * wanted):
        survey = _survey(lab, board)
        if survey and survey.mined and len(survey.covered(survey.start)) + len(survey.unsure) > 1:
            found.append(survey)
        if len(found) == wanted or (found and lab.stage.is_short_of_time):
            break
    if not found:
        raise Undetermined("no square could be shown to be a mine")
    return found


@fact
def _survey(lab: Lab, board: int) -> Survey | None:
    looks = _looks(lab, board)
    return survey_of(lab, *looks) if looks else None


def whole_surveys(lab: Lab, wanted: int = 0) -> list[Survey]:
    boards = surveys(lab, wanted) if wanted else surveys(lab)
    if found := [survey for survey in boards if survey.is_whole]:
        return found
    survey = surveys(lab)[0]
    look = next((look for look in survey.looks if look.square in survey.unsure), None)
    example = f", as at {look.after.name(look.square)}, where {_told(look.sign)}" if look else ""
    raise Undetermined(f"on every board, some square could not be told from a mine{example}")


def _told(sign: str) -> str:
    return sign if len(sign) > 3 else f"it shows '{sign}'"


def full_surveys(lab: Lab) -> list[Survey]:
    """Those with all their mines, since a board that is short of some is mine-count's fault."""
    counts = Counter(len(survey.mined) for survey in whole_surveys(lab))
    is_capped = counts[max(counts)] > 1 or len(counts) <= 3
    return [s for s in whole_surveys(lab) if len(s.mined) == max(counts) or not is_capped]
