"""How a board places its own mines, judged over many deals.

A sound board fails each of these less than once in a billion times, for each size. Sound means that
each square gets at least half of its share of the mines, and that no one layout comes up more than
three times in four.
"""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from minekit.model import Layout, Square
from minekit.testing.faults import Fault, draw_mines, side_by_side

FALSE_ALARM = 1e-9
LIKELIEST_LAYOUT = 0.75


class Deal(NamedTuple):
    layout: Layout
    spared: frozenset[Square] = frozenset()  # a first move may keep these clear


def boards_differ(deals: Iterator[Deal]) -> None:
    """The deals must all have the same first move, or that alone could make them differ."""
    first = next(deals)
    if len(first.layout.squares) - len(first.spared) <= len(first.layout.mines):
        return  # there is no other way to lay them
    more = math.ceil(math.log(FALSE_ALARM) / math.log(LIKELIEST_LAYOUT))
    if all(deal.layout == first.layout for deal in islice(deals, more)):
        drawn = side_by_side({"the mines": draw_mines(first.layout)})
        raise Fault(
            f"Boards should differ, but {more + 1} in a row have the same mines.\n\n{drawn}"
        )


def every_square_gets_mined(deals: Iterator[Deal], mines: int) -> None:
    first = next(deals).layout
    needed = deals_needed(len(first.squares), mines)
    unmined = set(first.squares) - first.mines
    misses = Counter[Square]()
    # A square that every first move spares is never judged, so the search needs an end.
    for deal in islice(deals, 10 * needed):
        unmined -= deal.layout.mines
        if not unmined:
            return
        misses.update(unmined - deal.spared)
        square = max(sorted(unmined), key=lambda square: misses[square])
        if misses[square] == needed:
            cause = f"Any square should get a mine, but {square} has none on {needed} boards."
            raise Fault(f"{cause}\n\n{_draw_unmined(first, unmined)}")


def _draw_unmined(layout: Layout, unmined: set[Square]) -> str:
    return side_by_side({"never mined (!)": layout.draw(lambda s: "!" if s in unmined else ".")})


def deals_needed(squares: int, mines: int) -> int:
    """So many that chance will not leave any of the squares without a mine."""
    half_share = mines / squares / 2
    return math.ceil(math.log(FALSE_ALARM / squares) / math.log(1 - half_share))
