"""Fair layouts: with room around the first square and, if asked, with no need to guess."""

from collections.abc import Callable

from minekit.solver.counts import counted
from minekit.solver.errors import Budget, TooHard
from minekit.solver.grid import Grid, Square, bit, grid_of
from minekit.solver.position import Knowledge, Number, from_pairs

WORK = 4_000_000
PASSES = 30  # then a layout that keeps needing repairs is drawn afresh

NextInt = Callable[[int], int]


class TooDense(ValueError):
    """No such layout could be made."""


def fair_layout(
    rows: int, columns: int, mines: int, start: Square, next_int: NextInt, no_guess: bool
) -> list[Square]:
    """Give mines that leave `start` and its neighbours free. Raises TooDense."""
    grid = grid_of(rows, columns)
    maker = _Maker(grid, mines, grid.cell(*start), next_int)
    try:
        layout = maker.without_guesses() if no_guess else maker.draw()
    except TooHard:
        size = f"{counted(rows, 'row')}, {counted(columns, 'column')} and {counted(mines, 'mine')}"
        remedy = "use fewer mines" if mines > 1 else "use a larger board"
        raise TooDense(f"no board of {size} that needs no guess was found: {remedy}") from None
    return [grid.square(cell) for cell in grid.cells(layout)]


def deduce(position: Knowledge, layout: int, budget: Budget) -> tuple[Knowledge, list[Number]]:
    """Play on by one or two numbers at a time. Returns where that stops, and its numbers."""
    grid, digits = position.grid, position.grid.count(layout)
    while True:
        safe, mined = position.obvious()
        budget.spend(5 + grid.length // 50)
        if not (safe or mined):
            numbers = position.numbers()
            budget.spend(20 + 12 * len(numbers) + grid.length // 20)
            safe, mined = from_pairs(grid, numbers)
            if not (safe or mined):
                return position, numbers
        position = position.knowing(0, mined).showing(safe, digits)


class _Maker:
    def __init__(self, grid: Grid, mines: int, start: int, next_int: NextInt) -> None:
        self.grid, self.mines, self.next_int = grid, mines, next_int
        self.start, self.budget = bit(start), Budget(WORK)
        self.allowed = grid.all ^ grid.spread(self.start)
        if mines > self.allowed.bit_count():  # no room for an area, so the start alone is free
            self.allowed = grid.all ^ self.start

    def draw(self) -> int:
        return self._pick(self.mines, self.allowed)

    def without_guesses(self) -> int:
        """A repair changes digits that were used earlier, so only a pass without one is proof."""
        while True:
            layout = self.draw()
            for _ in range(PASSES):
                layout, repaired = self._play(layout)
                if not repaired:
                    return layout

    def _play(self, layout: int) -> tuple[int, bool]:
        """Play the layout from the start, repairing it wherever reasoning gets stuck."""
        grid, opened, known, repaired = self.grid, self.start, 0, False
        while True:
            digits = grid.count(layout) & opened * 15
            position = Knowledge(grid, digits, opened, known, grid.all ^ opened ^ known, self.mines)
            position, numbers = deduce(position, layout, self.budget)
            if position.mines_left in (0, position.unknown.bit_count()):
                return layout, repaired
            layout, repaired = self._repair(layout, position, numbers), True
            opened = (position.opened | position.mined & ~layout) & ~layout
            known = position.mined & layout | position.opened & layout

    def _repair(self, layout: int, position: Knowledge, numbers: list[Number]) -> int:
        grid = self.grid
        if not numbers:  # what is left is walled in by mines, so one of the wall moves inside
            wall = position.mined & grid.spread(position.unknown)
            gap = self._pick(1, wall & grid.spread(position.opened) or wall)
            return layout ^ gap ^ self._pick(1, position.unknown & ~layout)
        unseen = position.unknown & ~grid.spread(position.opened)
        for _ in range(1 + len(numbers) // 40):  # a large board is stuck in many places at once
            two = [numbers[self.next_int(len(numbers))] for _ in range(2)]
            cells = grid.mask(min(two, key=lambda number: len(number.cells)).cells)
            layout = self._make_obvious(layout, cells, unseen, position)
        return layout

    def _make_obvious(self, layout: int, cells: int, unseen: int, position: Knowledge) -> int:
        """Empty the cells of mines or fill them, trading with squares that show in no digit yet."""
        mined, empty = cells & layout, cells & ~layout
        # Emptying alone would crowd the rest of the board, until nothing could be repaired there.
        crowded = (unseen & layout).bit_count() * self.allowed.bit_count() > (
            1.1 * self.mines * unseen.bit_count()
        )
        for others in (unseen, position.unknown & ~cells, self.allowed & ~cells):
            trades = [(mined, others & ~layout), (empty, others & layout)]
            for changed, partners in trades[::-1] if crowded and self.next_int(4) else trades:
                if changed.bit_count() <= partners.bit_count():
                    return layout ^ changed ^ self._pick(changed.bit_count(), partners)
        raise TooHard

    def _pick(self, count: int, mask: int) -> int:
        """Give a mask of `count` of the mask's squares, at random."""
        grid, size = self.grid, mask.bit_count()
        self.budget.spend(10 + grid.length // 20 + 2 * count)
        if count * 50 < size and size * 20 > grid.length:  # a few of many: no need to list them
            digits, picked = grid.digits(mask), set[int]()
            while len(picked) < count:
                if digits[cell := self.next_int(grid.length)] == "1":
                    picked.add(cell)
            return grid.mask(picked)
        cells = grid.cells(mask)
        self.budget.spend(size // 5)
        for i in range(count):
            j = i + self.next_int(size - i)
            cells[i], cells[j] = cells[j], cells[i]
        return grid.mask(cells[:count])
