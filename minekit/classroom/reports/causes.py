"""The items of a grade, gathered so that one cause is told once."""

from collections.abc import Hashable
from typing import NamedTuple

from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.verdicts import FAIL, UNKNOWN


class Cause(NamedTuple):
    items: list[GradedItem]  # for which the marker found the same
    blocked: list[GradedItem]  # that cannot be checked until it is mended

    @property
    def first(self) -> GradedItem:
        return self.items[0]

    @property
    def hanging(self) -> str:
        """For the teacher, if more than one check hangs on this fault."""
        everything = self.items + self.blocked
        if self.first.found.status != FAIL or len(everything) == 1:
            return ""
        points = sum(graded.item.points for graded in everything)
        return f"{points:g} points hang on this one fault: {names_of(everything)}"


def causes_in(items: list[GradedItem]) -> list[Cause]:
    """By what was found, so that a decision moves no item to another cause."""
    causes: dict[Hashable, Cause] = {}
    for graded in items:
        causes.setdefault(_cause_of(graded), Cause([], [])).items.append(graded)
    for cause in causes.values():
        ids = [graded.item.id for graded in cause.items if graded.found.status == FAIL]
        cause.blocked.extend(each for each in items if each.found.evidence.blocked_by in ids)
    return list(causes.values())


def _cause_of(graded: GradedItem) -> Hashable:
    evidence, status = graded.found.evidence, graded.found.status
    if status == UNKNOWN and not graded.item.is_by_hand:
        return status, evidence.text
    if status != FAIL or not graded.item.points or not evidence.actual:
        return graded.item.id
    if evidence.place:
        return status, evidence.place
    is_about_classes = evidence.expected.startswith("a class ")
    return status, evidence.actual, is_about_classes or evidence.expected, evidence.dialogue


def blocker_of(graded: GradedItem, grade: Grade) -> str:
    """The check whose fault keeps this one from being decided, while that fault stands."""
    name = graded.found.evidence.blocked_by if graded.status == UNKNOWN else ""
    stands = any(each.item.id == name and each.status == FAIL for each in grade.checks)
    return name if stands else ""


def names_of(items: list[GradedItem]) -> str:
    return ", ".join(graded.item.id for graded in items)
