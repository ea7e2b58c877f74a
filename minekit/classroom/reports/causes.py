"""The items of a grade, gathered so that one cause is told once."""

from collections.abc import Hashable

from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.verdicts import FAIL, UNKNOWN

Cause = list[GradedItem]  # for which the marker found the same


def causes_in(items: list[GradedItem]) -> list[Cause]:
    """Group them by what was found, so that a decision moves no item to another cause."""
    causes: dict[Hashable, Cause] = {}
    for graded in items:
        causes.setdefault(_cause_of(graded), []).append(graded)
    return list(causes.values())


def hanging_text(cause: Cause, grade: Grade) -> str:
    """Say which points hang on this fault, if more than one check does."""
    hanging = grade.hanging_on(cause[0]) if cause[0].status == FAIL else []
    counted = [graded for graded in hanging if graded.item.points]
    if len(hanging) < 2 or not counted:
        return ""
    points = sum(graded.item.points for graded in counted)
    hang = "point hangs" if points == 1 else "points hang"
    return f"{points:g} {hang} on this one fault: {names_of(counted)}"


def _cause_of(graded: GradedItem) -> Hashable:
    evidence, status = graded.found.evidence, graded.found.status
    if status == UNKNOWN and not graded.item.is_by_hand:
        return status, evidence.blocked_by or evidence.text
    if status != FAIL or not graded.item.points or not evidence.actual:
        return graded.item.id
    if line := evidence.mend or evidence.place:
        return status, line
    is_about_classes = evidence.expected.startswith("a class ")
    return status, evidence.actual, is_about_classes or evidence.expected, evidence.dialogue


def names_of(items: list[GradedItem]) -> str:
    return ", ".join(graded.item.id for graded in items)
