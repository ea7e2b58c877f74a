"""Choosing a guess when nothing is certain. The safest square is not always the best."""

from contextlib import suppress
from heapq import nsmallest
from typing import NamedTuple

from minekit.solver import endgame
from minekit.solver.errors import Budget, ImpossiblePosition, TooHard
from minekit.solver.grid import bit
from minekit.solver.odds import Odds, Tallies, odds_of
from minekit.solver.position import Knowledge, Move, numbers_by_cell

ENDGAME_LAYOUTS = 1500
ENDGAME_CELLS = 60
ENDGAME_WORK = 300_000
LOOKAHEAD_WORK = 500_000
NEARLY_AS_SAFE = 0.88  # a candidate has at least this share of the best chance to survive
MOST_CANDIDATES = 16
FREE_CANDIDATES = 6  # of the cells that touch no number
PROGRESS_BONUS = 0.05
SECOND_BEST_SHARE = 0.2


class _CandidateMove(NamedTuple):
    safety: float  # the chance to survive it
    move: Move


def best_guess(position: Knowledge, odds: Odds, may_call_mines: bool) -> Move:
    """Give the guess most likely to lead to a win. No unknown square of the position is certain."""
    if position.unknown.bit_count() <= ENDGAME_CELLS and odds.layouts() <= ENDGAME_LAYOUTS:
        with suppress(TooHard):
            return endgame.best_move(position, may_call_mines, Budget(ENDGAME_WORK))
    if (cell := _forced_coin_toss(position)) is not None:
        return Move(cell, False)
    candidates = _candidates(position, odds, may_call_mines)
    best, best_score = candidates[0].move, 0.0
    look = _Lookahead(position, odds, may_call_mines)
    with suppress(TooHard):
        for safety, move in candidates:
            if safety * (1 + PROGRESS_BONUS) <= best_score:
                break
            if (score := look.score(move, safety, best_score)) > best_score:
                best, best_score = move, score
    return best


def _forced_coin_toss(position: Knowledge) -> int | None:
    """Give one of two cells with at most one mine, which nothing else will ever tell apart.

    That risk must be taken some time, and taken now it may at least bring news.
    """
    grid, numbers = position.grid, position.numbers()
    touching = numbers_by_cell(numbers)
    for cell, indices in touching.items():
        for other in (cell + 1, cell + grid.stride):
            if touching.get(other) == indices and any(numbers[i].need == 1 for i in indices):
                witnesses = grid.spread(bit(cell)) ^ grid.spread(bit(other))
                if not witnesses & ~position.mined:
                    return cell
    return None


def _candidates(position: Knowledge, odds: Odds, may_call_mines: bool) -> list[_CandidateMove]:
    """Give the moves worth a closer look, safest first."""
    grid = position.grid
    around = grid.digits(grid.count(position.unknown))
    near = grid.digits(grid.count(grid.mask(odds.frontier)))

    def promise(cell: int) -> int:
        """Few unknown neighbours, or few that are off the frontier, make a telling number."""
        return 2 * int(around[cell]) - int(near[cell]) * 2 + (near[cell] != "0")

    free = [cell for cell in grid.cells(position.unknown) if cell not in odds.frontier]
    cells = [*sorted(odds.frontier, key=promise), *nsmallest(FREE_CANDIDATES, free, key=promise)]
    every = [_CandidateMove(1 - odds.of(cell), Move(cell, False)) for cell in cells]
    if may_call_mines:
        every += [_CandidateMove(odds.of(cell), Move(cell, True)) for cell in cells]
    every.sort(key=lambda candidate: -candidate.safety)
    good = [each for each in every if each.safety >= NEARLY_AS_SAFE * every[0].safety]
    others = [c for c in good[MOST_CANDIDATES:] if c.move.cell not in odds.frontier]
    return good[:MOST_CANDIDATES] + others


class _Lookahead:
    """Scores a move by the chance to survive both it and the move after."""

    def __init__(self, position: Knowledge, odds: Odds, may_call_mines: bool) -> None:
        self.position, self.odds, self.may_call_mines = position, odds, may_call_mines
        self.budget = Budget(LOOKAHEAD_WORK)
        self.kept: Tallies = {}
        self.layouts = 0

    def score(self, move: Move, safety: float, to_beat: float) -> float:
        self.budget.spend(self.position.grid.length * 10)  # a huge board has huge counts
        self.layouts = self.layouts or self.odds.layouts()
        unseen, survival, progress, outcomes = safety, 0.0, 0.0, 0
        for outcome in self._outcomes(move):
            at_best = (survival + unseen) * (1 + PROGRESS_BONUS * (progress + unseen))
            if unseen < 1e-12 or at_best <= to_beat:
                break
            try:
                odds = odds_of(outcome, self.budget, self.kept)
            except ImpossiblePosition:
                continue
            chance, next_safety = odds.layouts() / self.layouts, self._safety(outcome, odds)
            unseen, outcomes = unseen - chance, outcomes + 1
            survival += chance * next_safety
            progress += chance * (next_safety == 1)
        if outcomes == 1 and unseen < 1e-12 and not move.is_mine:
            return survival / 2  # its digit is known beforehand, so it tells nothing
        return survival * (1 + PROGRESS_BONUS * progress)

    def _outcomes(self, move: Move) -> list[Knowledge]:
        position, (cell, is_mine) = self.position, move
        if is_mine:
            return [position.knowing(0, bit(cell))]
        block = position.grid.spread(bit(cell))
        known = (block & position.mined).bit_count()
        digits = range(known, known + (block & position.unknown).bit_count())
        return [position.showing(bit(cell), digit * bit(cell)) for digit in digits]

    def _safety(self, position: Knowledge, odds: Odds) -> float:
        """The chance to survive the next move. Having a good second choice counts a little."""
        chances = [*odds.frontier.values(), *[odds.elsewhere] * min(2, odds.free)]
        risks = [min(c, 1 - c) if self.may_call_mines else c for c in chances if c < 1]
        if not risks or min(risks) == 0:
            return 1.0
        best, second = (nsmallest(2, risks) * 2)[:2]
        return 1 - best - SECOND_BEST_SHARE * (second - best)


def rough_guess(position: Knowledge) -> Move:
    """Give the cell whose neediest number needs least, if the odds are too hard to count."""
    density = position.mines_left / position.unknown.bit_count()
    risks: dict[int, float] = {}
    for number in position.numbers():
        for cell in number.cells:
            risks[cell] = max(risks.get(cell, 0), number.need / len(number.cells))
    cells = position.grid.cells(position.unknown)
    return Move(min(cells, key=lambda cell: risks.get(cell, density)), False)
