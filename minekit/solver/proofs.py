"""The simplest proof that some square is safe or a mine."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from minekit.solver.counting import components, tally
from minekit.solver.errors import Budget, ImpossiblePosition, TooHard
from minekit.solver.odds import weigh
from minekit.solver.position import Knowledge, Move, Number, numbers_by_cell, tight_pairs

WORK = 600_000
MOST_TARGETS = 12


class Proof(NamedTuple):
    """These numbers, with the count of mines left if `uses_total`, settle this cell."""

    cell: int
    is_mine: bool
    numbers: tuple[Number, ...]
    uses_total: bool = False


def local_proof(numbers: Sequence[Number]) -> Proof | None:
    """Prove it by one number, or else by two. A safe square comes first, since it brings news."""
    proofs = [Proof(min(n.cells), n.need > 0, (n,)) for n in numbers if n.need in (0, len(n.cells))]
    if not proofs:
        proofs = [_by_two(more, fewer) for more, fewer in tight_pairs(numbers)]
    return min(proofs, key=lambda proof: proof.is_mine, default=None)


def _by_two(more: Number, fewer: Number) -> Proof:
    if safe := fewer.cells - more.cells:
        return Proof(min(safe), False, (more, fewer))
    return Proof(min(more.cells - fewer.cells), True, (more, fewer))


def smallest_proof(position: Knowledge, safe: int, mined: int) -> Proof:
    """Among these certain squares, prove the one that takes the fewest numbers."""
    numbers, grid = position.numbers(), position.grid
    targets = [Move(cell, False) for cell in grid.cells(safe)]
    targets += [Move(cell, True) for cell in grid.cells(mined)]
    frontier = numbers_by_cell(numbers)
    targets.sort(key=lambda target: target.cell not in frontier)
    proofs = [Proof(*targets[0], tuple(numbers), True)]  # everything together is always enough
    reasoner = _Reasoner(position)
    with suppress(TooHard):
        if reasoner.holds(bare := proofs[0]._replace(numbers=())):
            return bare
        for cell, is_mine in targets[:MOST_TARGETS]:
            proofs.append(reasoner.shrunk(reasoner.grown(Proof(cell, is_mine, ()), numbers)))
    return min(proofs, key=lambda proof: len(proof.numbers) + proof.uses_total)


class _Reasoner:
    def __init__(self, position: Knowledge) -> None:
        self.position, self.budget = position, Budget(WORK)

    def holds(self, proof: Proof) -> bool:
        """Suppose the opposite, and see that no layout is left."""
        numbers = [Number(-1, int(not proof.is_mine), frozenset([proof.cell])), *proof.numbers]
        self.budget.spend(20 + 5 * len(numbers))
        if not proof.uses_total:
            return not tally(components(numbers)[0], self.budget).ways
        try:
            weigh(numbers, self.position, self.budget)
        except ImpossiblePosition:
            return True
        return False

    def grown(self, proof: Proof, numbers: Sequence[Number]) -> Proof:
        """Add numbers outwards from the cell, a ring at a time, until they are enough."""
        reached, rest = {proof.cell}, list(numbers)
        while ring := [number for number in rest if number.cells & reached]:
            self.budget.spend(len(rest))
            rest = [number for number in rest if not number.cells & reached]
            reached.update(*(number.cells for number in ring))
            proof = proof._replace(numbers=(*proof.numbers, *ring))
            if self.holds(proof):
                return proof
        return proof._replace(numbers=(*proof.numbers, *rest), uses_total=True)

    def shrunk(self, proof: Proof) -> Proof:
        """Drop each number that can be done without, the farthest first."""
        for number in reversed(proof.numbers):
            smaller = proof._replace(numbers=tuple(n for n in proof.numbers if n is not number))
            if self.holds(smaller):
                proof = smaller
        return proof
