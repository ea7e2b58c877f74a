"""Perfect play when few layouts are left: try every move against every layout."""

from typing import NamedTuple

from minekit.solver.errors import Budget
from minekit.solver.position import Knowledge, Move, numbers_by_cell


class _Split(NamedTuple):
    """The layouts that a move survives, and those again by what it then shows."""

    move: Move
    survivors: int
    parts: list[int]


class _Best(NamedTuple):
    wins: int
    move: Move


def best_move(position: Knowledge, may_call_mines: bool, budget: Budget) -> Move:
    """Give the move that goes on to win in the most layouts."""
    cells = position.grid.cells(position.unknown)
    layouts = _layouts(position, cells, budget)
    splits = []
    for place, cell in enumerate(cells):
        around = sum(1 << i for i, other in enumerate(cells) if other - cell in position.grid.steps)
        by_digit, mined = [0] * 9, 0  # sets of layouts, with a bit for each
        for index, layout in enumerate(layouts):
            if layout >> place & 1:
                mined |= 1 << index
            else:
                by_digit[(layout & around).bit_count()] |= 1 << index
        splits.append(_Split(Move(cell, False), sum(by_digit), [part for part in by_digit if part]))
        if may_call_mines:
            splits.append(_Split(Move(cell, True), mined, [mined]))
    budget.spend(len(cells) * len(layouts) // 4)
    endgame, every = _Endgame(budget), (1 << len(layouts)) - 1
    best = endgame.best(every, splits)
    # Calling a likely mine can always wait, but where it costs nothing it is the natural move.
    call = max(splits, key=lambda s: (s.survivors != every, s.survivors.bit_count(), s.move))
    if call.move.is_mine and endgame.wins(call.survivors, splits) == best.wins:
        return call.move
    return best.move


def _layouts(position: Knowledge, cells: list[int], budget: Budget) -> list[int]:
    """Give every layout of the unknown cells, with a bit for each cell."""
    numbers = position.numbers()
    touching = numbers_by_cell(numbers)
    bits = {cell: 1 << place for place, cell in enumerate(cells)}
    rules = [(sum(bits[cell] for cell in number.cells), number.need) for number in numbers]
    undecided = (1 << len(cells)) - 1
    total = (undecided, position.mines_left)
    layouts = [0]
    for cell in sorted(cells, key=lambda cell: touching.get(cell, [len(numbers)])):
        undecided ^= bits[cell]
        layouts += [layout | bits[cell] for layout in layouts]
        budget.spend(len(layouts) // 2)
        for mask, need in [total, *(rules[index] for index in touching.get(cell, ()))]:
            fewest = need - (mask & undecided).bit_count()
            layouts = [
                layout for layout in layouts if fewest <= (layout & mask).bit_count() <= need
            ]
    return layouts


class _Endgame:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.known: dict[int, int] = {}

    def wins(self, layouts: int, splits: list[_Split]) -> int:
        """Say in how many of these layouts the best play wins."""
        if layouts & (layouts - 1) == 0:
            return 1
        if layouts not in self.known:
            self.known[layouts] = self.best(layouts, splits).wins
        return self.known[layouts]

    def best(self, layouts: int, splits: list[_Split]) -> _Best:
        self.budget.spend(5 + len(splits))
        useful, risky = [], []
        for split in splits:
            if survivors := split.survivors & layouts:
                parts = [part & layouts for part in split.parts if part & layouts]
                if survivors == layouts and len(parts) > 1:  # free knowledge never hurts
                    return _Best(sum([self.wins(part, splits) for part in parts]), split.move)
                if survivors != layouts:
                    useful.append(split)
                    risky.append((survivors.bit_count(), split.move, parts))
        risky.sort(reverse=True)
        most, (_, chosen, _) = 1, risky[0]
        for hope, move, parts in risky:
            if len(parts) == 1:  # it tells nothing new, so can as well wait until nothing is left
                continue
            for part in parts:
                if hope <= most:
                    break
                hope -= part.bit_count() - self.wins(part, useful)
            if hope > most:
                most, chosen = hope, move
        return _Best(most, chosen)
