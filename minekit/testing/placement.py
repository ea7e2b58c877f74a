"""How a board places its own mines. That rests on chance, so these are plain loops over seeds.

A sound board fails each of these less than once in a billion times, for each size. Sound means that
each square gets at least half of its share of the mines, and that no one layout comes up more than
three times in four.
"""

import math
from collections import Counter
from collections.abc import Iterator

from minekit.model import Square
from minekit.testing.faults import Breach, side_by_side
from minekit.testing.searching import Example, Search, apart_from_the_caller
from minekit.testing.trial import Size

FALSE_ALARM = 1e-9
LIKELIEST_LAYOUT = 0.75


@apart_from_the_caller()
def boards_differ(search: Search) -> None:
    """Each deal has the same first move, or that alone could make them differ."""
    boards = 1 + math.ceil(math.log(FALSE_ALARM) / math.log(LIKELIEST_LAYOUT))
    for size in search.sizes:
        first = search.deal(size, 0, first_move=(0, 0))
        has_a_choice = len(first.layout.squares) - len(first.spared) > len(first.layout.mines)
        others = (search.deal(size, seed, first_move=(0, 0)) for seed in range(1, boards))
        if has_a_choice and all(other.layout == first.layout for other in others):
            raise first.fault(f"Boards should differ, but {boards} in a row have the same mines.")


@apart_from_the_caller()
def every_square_gets_mined(search: Search) -> None:
    for size in search.sizes:
        needed, misses = _deals_needed(size), Counter[Square]()
        unmined = set(search.deal(size, 0).layout.squares)
        # A square that every first move spares is never judged, so the loop needs an end.
        for seed in range(10 * needed):
            trial = search.deal(size, seed)
            if not (unmined := unmined - trial.layout.mines):
                break
            misses.update(unmined - trial.spared)
            square = max(sorted(unmined), key=misses.__getitem__)
            if misses[square] == needed:
                cause = f"Any square should get a mine, but {square} has none on {needed} boards."
                picture = trial.layout.draw(lambda s: "!" if s in unmined else ".")  # noqa: B023
                raise Breach(f"{cause}\n\n{side_by_side({'never mined (!)': picture})}")


def beside_each_mine(search: Search) -> Iterator[Example]:
    """Deal until each square has been a mine, and give the safe squares beside it."""
    for size in search.sizes:
        unmined = set(search.deal(size, 0).layout.squares)
        for seed in range(_deals_needed(size)):
            layout = search.deal(size, seed).layout
            beside = {square for mine in unmined & layout.mines for square in layout.around(mine)}
            yield size, seed, sorted(beside - layout.mines)
            if not (unmined := unmined - layout.mines):
                break


def _deals_needed(size: Size) -> int:
    """Give so many that chance will not leave any of the squares without a mine."""
    squares = size[0] * size[1]
    return math.ceil(math.log(FALSE_ALARM / squares) / math.log(1 - size[2] / squares / 2))
