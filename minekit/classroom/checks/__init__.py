"""The checks. Each is one function in one of these modules, which are in the order of a report."""

from dataclasses import replace
from importlib import import_module
from itertools import chain

from minekit.classroom.checks.check import Check
from minekit.classroom.results.scheme import Item, Scheme
from minekit.classroom.rules.assignment import Assignment, built_in

MODULES = ["board", "counting", "placement", "hint", "squares", "flags", "endings"]
MODULES += ["invalid_input", "replay", "leaving", "set_up", "wording", "structure"]
DEFINED = [vars(import_module(f"{__name__}.{module}")).values() for module in MODULES]
CHECKS = [each for each in chain(*DEFINED) if isinstance(each, Check)]


def checks_of(assignment: Assignment) -> list[Check]:
    """Give those that are run, with the assignment's points. Advice comes last."""
    chosen, game = [], assignment.game
    for check in sorted(CHECKS, key=lambda each: not each.points):
        is_asked = game in check.games and (assignment.is_set or game not in check.only_assigned)
        if check.id == "classes" and game == "flag" and not any(assignment.classes.values()):
            is_asked = False  # its text names none
        if is_asked and check.id not in assignment.leave_out:
            chosen.append(replace(check, points=assignment.points.get(check.id, check.points)))
    return chosen


def scheme_of(assignment: Assignment, name: str) -> Scheme:
    items = [Item(each.id, each.description, each.points) for each in checks_of(assignment)]
    for item, points in assignment.by_hand.items():
        items.append(Item(item, "The teacher marks it.", points, is_by_hand=True))
    penalty = assignment.late_penalty
    if isinstance(penalty, str):
        penalty = round(sum(item.points for item in items) * float(penalty[:-1]) / 100, 6)
    return Scheme(tuple(items), penalty, name, _public_option(assignment), assignment.show_lines)


def _public_option(assignment: Assignment) -> str:
    """Other words do not keep a game from being played under our rules, but another size does."""
    ours = built_in(assignment.game, is_set=True)
    if replace(assignment, leave_out=(), mends=True).terms == ours.terms:
        return f"--assignment={ours.game}"
    return f"--rules={ours.game}" if assignment.spans == ours.spans else ""
