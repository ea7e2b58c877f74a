"""Counting the ways to satisfy a connected set of numbers, without listing them.

Cells that touch the same numbers form a *box*; only how many mines a box holds matters. The boxes
are filled in order. All that the past tells the future is what each number still needs: the
*state*. Ways that reach the same state are added up, which keeps the count from exploding.
"""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from minekit.solver.errors import Budget
from minekit.solver.position import Number, numbers_by_cell

Box = tuple[tuple[int, ...], list[int]]  # the indices of its numbers, and its cells
# State before, state after, mines in the box, ways to lay them. There are millions: hence no class.
Edge = tuple[int, int, int, int]
AFTER = 1
WAYS = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]
FEW_BOXES = 30  # up to here, any reasonable order is quick


class Tally(NamedTuple):
    """The layouts of one component. Entry i of a list is for `fewest + i` mines in all."""

    fewest: int
    ways: list[int]
    boxes: list[list[int]]
    sums: list[list[int]]  # for each box, its mines summed over those ways


class _Order(NamedTuple):
    cost: int
    boxes: list[Box]


def components(numbers: Sequence[Number]) -> list[tuple[Number, ...]]:
    """Split the numbers into sets that share no cell, each in breadth-first order."""
    touching, seen, found = numbers_by_cell(numbers), set(), []
    for start in range(len(numbers)):
        if start not in seen:
            seen.add(start)
            order = [start]
            for index in order:
                for cell in numbers[index].cells:
                    for other in touching.pop(cell, ()):
                        if other not in seen:
                            seen.add(other)
                            order.append(other)
            found.append(tuple([numbers[index] for index in order]))
    return found


def tally(numbers: Sequence[Number], budget: Budget) -> Tally:
    """Count one component. With no layout at all, `ways` is empty."""
    boxes = _ordered_boxes(numbers, budget)
    layers = _edges(numbers, boxes, budget)
    total, layers = _without_dead_ends(layers)
    if not total:
        return Tally(0, [], [], [])
    # A list of counts, one for each number of mines, is packed into one integer of `width`-bit
    # fields. Adding two lists is then +, one more mine is <<, and combining two parts is *.
    width = total.bit_length() + 3
    packed, packed_sums = _sum_paths(layers, width, budget)
    fewest = ((packed & -packed).bit_length() - 1) // width
    shifts, field = range(fewest * width, packed.bit_length(), width), (1 << width) - 1
    ways, *sums = [[value >> shift & field for shift in shifts] for value in (packed, *packed_sums)]
    return Tally(fewest, ways, [cells for _, cells in boxes], sums)


def _ordered_boxes(numbers: Sequence[Number], budget: Budget) -> list[Box]:
    """Give the boxes, in an order that keeps few numbers half filled at any time."""
    grouped: dict[tuple[int, ...], list[int]] = {}
    for cell, indices in numbers_by_cell(numbers).items():
        grouped.setdefault(tuple(indices), []).append(cell)
    boxes = sorted(grouped.items())
    budget.spend(10 * len(boxes))
    if len(boxes) <= FEW_BOXES:
        return boxes
    starts = range(0, len(numbers), len(numbers) // 5 + 1)
    orders = [_greedy_order(boxes, start, budget) for start in (*starts, len(numbers) - 1)]
    return min(orders, key=lambda order: order.cost).boxes


def _greedy_order(boxes: list[Box], start: int, budget: Budget) -> _Order:
    """Always finish the number that brings in fewest new ones. Also guesses the order's cost."""
    waiting: dict[int, dict[tuple[int, ...], list[int]]] = {}
    for indices, cells in boxes:
        for index in indices:
            waiting.setdefault(index, {})[indices] = cells
    begun, order, cost = {start: None}, [], 0

    def newcomers(index: int) -> int:
        return len({other for indices in waiting[index] for other in indices} - begun.keys())

    while begun:
        budget.spend(2 * len(begun))
        for indices, cells in sorted(waiting[min(begun, key=newcomers)].items()):
            order.append((indices, cells))
            for index in indices:
                begun[index] = None
                del waiting[index][indices]
                if not waiting[index]:
                    del begun[index]
            cost += 2 ** len(begun)
    return _Order(cost, order)


def _edges(numbers: Sequence[Number], boxes: list[Box], budget: Budget) -> list[list[Edge]]:
    """Give for each box every way to get from a state before it to a state after it."""
    room = [len(number.cells) for number in numbers]
    # A state has a hexadecimal digit for each number, so 0 is the state in which all are met.
    states = {sum([number.need << 4 * index for index, number in enumerate(numbers)])}
    layers = []
    for indices, cells in boxes:
        size, one_mine, limits, edges = len(cells), 0, [], []
        for index in indices:
            room[index] -= size
            one_mine += 1 << 4 * index
            limits.append((4 * index, room[index]))
        budget.spend(len(states) * (3 + len(numbers) // 50))
        for state in states:
            fewest, most = 0, size
            for shift, room_after in limits:
                need = state >> shift & 15
                if need < most:
                    most = need
                if need - room_after > fewest:
                    fewest = need - room_after
            for mines in range(fewest, most + 1):
                edges.append((state, state - mines * one_mine, mines, WAYS[size][mines]))
        layers.append(edges)
        states = {after for _, after, _, _ in edges}
    return layers


def _without_dead_ends(layers: list[list[Edge]]) -> tuple[int, list[list[Edge]]]:
    """Give the number of layouts, and only the edges that some layout takes."""
    ahead, kept = {0: 1}, []
    for edges in reversed(layers):
        alive = [edge for edge in edges if edge[AFTER] in ahead]
        behind: dict[int, int] = {}
        for before, after, _, ways in alive:
            behind[before] = behind.get(before, 0) + ways * ahead[after]
        ahead = behind
        kept.append(alive)
    return sum(ahead.values()), kept[::-1]


def _sum_paths(layers: list[list[Edge]], width: int, budget: Budget) -> tuple[int, list[int]]:
    """Give the packed ways in all, and for each box the packed sum of its mines."""
    futures = [{0: 1}]  # the ways to finish from each state, from the last box backwards
    for edges in reversed(layers):
        future: dict[int, int] = {}
        for before, after, mines, ways in edges:
            future[before] = future.get(before, 0) + (ways * futures[-1][after] << mines * width)
        futures.append(future)
        budget.spend(len(edges) * (1 + max(future.values()).bit_length() // 2000))
    ((start, total),) = futures.pop().items()
    past, box_sums = {start: 1}, []
    for edges in layers:
        reached: dict[int, int] = {}
        laid: dict[int, int] = {}
        for before, after, mines, ways in edges:
            value = ways * past[before] << mines * width
            reached[after] = reached.get(after, 0) + value
            if mines:
                laid[after] = laid.get(after, 0) + mines * value
        past, future = reached, futures.pop()
        budget.spend(len(laid) * (1 + total.bit_length() // 2000) ** 2 // 2)
        box_sums.append(sum([value * future[state] for state, value in laid.items()]))
    return total, box_sums
