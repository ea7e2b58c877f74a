"""The checks of both games, in the order of a report."""

from dataclasses import replace

from minekit.classroom.checks import (
    board,
    flags,
    hint,
    invalid_input,
    outcomes,
    prompts,
    replay,
    squares,
    structure,
    wording,
)
from minekit.classroom.checks.check import Check
from minekit.classroom.results.scheme import Item, Scheme
from minekit.classroom.rules.assignment import Assignment

CHECKS = [
    board.starts,
    board.board_size,
    board.mine_count,
    board.random_placement,
    hint.hint,
    squares.digits,
    squares.flood,
    flags.flag_,
    flags.shows_mine,
    outcomes.win,
    outcomes.no_early_win,
    outcomes.lose,
    invalid_input.invalid_input,
    replay.replay,
    replay.quit_,
    prompts.size_prompt,
    prompts.mines_prompt,
    wording.wording,
    invalid_input.end_of_input,
    outcomes.three_chances,
    flags.counter,
    *structure.CHECKS,
]


def checks_of(assignment: Assignment) -> list[Check]:
    own = [check for check in CHECKS if assignment.game in check.descriptions]
    chosen = [check for check in own if assignment.game not in check.assigned]
    if assignment.is_set:
        chosen += [check for check in own if assignment.game in check.assigned]
    return [replace(each, points=assignment.points.get(each.id, each.points)) for each in chosen]


def scheme_of(assignment: Assignment, name: str) -> Scheme:
    game = assignment.game
    items = [Item(each.id, each.descriptions[game], each.points) for each in checks_of(assignment)]
    for item, points in assignment.by_hand.items():
        items.append(Item(item, "The teacher marks it.", points, is_by_hand=True))
    penalty = assignment.late_penalty
    if isinstance(penalty, str):
        penalty = round(sum(item.points for item in items) * float(penalty[:-1]) / 100, 6)
    return Scheme(tuple(items), penalty, name)
