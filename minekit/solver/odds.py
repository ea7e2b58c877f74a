"""Exact mine probabilities: the components' tallies, tied together by the total of mines."""

from collections.abc import Sequence
from math import comb, nextafter, prod
from operator import mul
from typing import NamedTuple

from minekit.solver.counting import Tally, components, tally
from minekit.solver.errors import Budget, ImpossiblePosition
from minekit.solver.position import Knowledge, Number, read_view

Tallies = dict[tuple[Number, ...], Tally]  # kept by a caller that solves many like positions


class Odds(NamedTuple):
    """The chance of a mine on each cell of the frontier, and on any other unknown cell."""

    frontier: dict[int, float]
    elsewhere: float
    free: int  # the unknown cells that touch no number
    weight: int  # of all layouts, in which `unit` stands for the ways to lay `unit_mines` there
    unit: int
    unit_mines: int

    def layouts(self) -> int:
        return self.weight * comb(self.free, self.unit_mines) // self.unit

    def of(self, cell: int) -> float:
        return self.frontier.get(cell, self.elsewhere)


def probabilities(view: Sequence[Sequence[str]], mines: int) -> list[list[float | None]]:
    """Give the exact chance of a mine on each square of a view, or None on an open square.

    `-`, `?` and `F` are covered, `B` is a known mine, and a digit or `.` is open. `mines` is the
    total, with those shown as `B`. Raises ImpossiblePosition, or TooHard past the budget of work.
    """
    position = read_view(view, mines).settled()
    grid, odds = position.grid, odds_of(position, Budget())
    kinds = grid.digits(position.opened + 2 * position.mined + 3 * position.unknown)
    chances = list(map({"0": 0.0, "1": None, "2": 1.0, "3": odds.elsewhere}.get, kinds))
    for cell, chance in odds.frontier.items():
        chances[cell] = chance
    return [chances[start : start + grid.columns] for start in range(0, grid.length, grid.stride)]


def certain(position: Knowledge, odds: Odds) -> tuple[int, int]:
    """Give the masks of the unknown squares that are surely safe, and surely mines."""
    grid, masks = position.grid, []
    for sure in (0, 1):
        mask = grid.mask([cell for cell, chance in odds.frontier.items() if chance == sure])
        if odds.free and odds.elsewhere == sure:
            mask |= position.unknown ^ grid.mask(odds.frontier)
        masks.append(mask)
    return masks[0], masks[1]


def odds_of(position: Knowledge, budget: Budget, kept: Tallies | None = None) -> Odds:
    frontier = (position.grid.spread(position.unknown) & position.opened).bit_count()
    budget.spend(50 + position.grid.length // 10 + frontier * (5 + frontier // 100))
    return weigh(position.numbers(), position, budget, kept)


def weigh(
    numbers: Sequence[Number], position: Knowledge, budget: Budget, kept: Tallies | None = None
) -> Odds:
    """Give the odds that follow from just these numbers and the count of mines left."""
    kept = {} if kept is None else kept
    tallies = []
    for component in components(numbers):
        if component not in kept:
            kept[component] = tally(component, budget)
        tallies.append(kept[component])
    free, spare = position.unknown.bit_count(), position.mines_left
    for part in tallies:
        if not part.ways:
            raise ImpossiblePosition("its numbers contradict each other")
        free -= sum(map(len, part.boxes))
        spare -= part.fewest
    return _combine(tallies, free, spare, budget)


def _combine(tallies: list[Tally], free: int, spare: int, budget: Budget) -> Odds:
    """Share out the `spare` mines, those beyond each component's fewest, in every possible way."""
    span = sum([len(part.ways) - 1 for part in tallies])
    budget.spend(span * len(tallies) * (1 + span // 100) ** 2 // 2)
    outside, unit, unit_mines = _ways_outside(free, spare, span)
    # futures[i][k]: the ways to finish, once the components before i have taken k spare mines.
    varied = [part for part in tallies if len(part.ways) > 1]
    futures = [outside]
    for part in reversed(varied):
        after, size = futures[-1], len(part.ways)
        futures.append([_dot(part.ways, after[k : k + size]) for k in range(len(after) - size + 1)])
    (total,) = futures.pop()
    if not total:
        raise ImpossiblePosition("its numbers and covered squares do not fit that total of mines")
    frontier: dict[int, float] = {}
    past = [1]
    for part in varied:
        after = futures.pop()
        weights = [_dot(past, after[k:]) for k in range(len(part.ways))]
        _add_chances(frontier, part, weights)
        past = _convolve(past, part.ways)
    fixed = [part for part in tallies if len(part.ways) == 1]
    for part in fixed:
        _add_chances(frontier, part, [1])
    mines_outside = sum([ways * outside[k] * (spare - k) for k, ways in enumerate(past)])
    elsewhere = _chance(mines_outside, total * free) if free else 0.0
    weight = total * prod([part.ways[0] for part in fixed])
    return Odds(frontier, elsewhere, free, weight, unit, unit_mines)


def _ways_outside(free: int, spare: int, span: int) -> tuple[list[int], int, int]:
    """Give comb(free, spare - k) for each k up to span, scaled, since only ratios matter.

    Also returns the first that is not zero, and the mines that it stands for.
    """
    first, last = max(0, spare - free), min(span, spare)
    ways = [0] * (span + 1)
    unit = value = prod(range(free - spare + first + 1, free - spare + last + 1))
    for k in range(first, last + 1):
        ways[k] = value
        value = value * (spare - k) // (free - spare + k + 1)
    return ways, unit, spare - first


def _add_chances(frontier: dict[int, float], part: Tally, weights: list[int]) -> None:
    total = _dot(part.ways, weights)
    for box, sums in zip(part.boxes, part.sums, strict=True):
        chance = _chance(_dot(sums, weights), total * len(box))
        for cell in box:
            frontier[cell] = chance


def _chance(part: int, whole: int) -> float:
    """Divide, but never round to 0 or 1, since those mean certainty."""
    chance = part / whole
    return nextafter(chance, 0.5) if chance in (0, 1) and 0 < part < whole else chance


def _dot(one: list[int], other: list[int]) -> int:
    return sum(map(mul, one, other))


def _convolve(one: list[int], other: list[int]) -> list[int]:
    result = [0] * (len(one) + len(other) - 1)
    for i, a in enumerate(one):
        for j, b in enumerate(other):
            result[i + j] += a * b
    return result
