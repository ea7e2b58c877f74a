"""What the tables of a class ask about it, in the terminal and on the two pages."""

from collections import Counter
from typing import NamedTuple

from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.scheme import Item
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN, Evidence

# In the place of a fail that costs no points, an unknown that costs none, and a fail with some
ADVICE, NOT_KNOWN, PART = "advice", "not-known", "part"
SIGNS = {PASS: "\u2713", FAIL: "\u2717", PART: "\u00bd", UNKNOWN: "?", ABSENT: "\u2013"}
SIGNS |= {ADVICE: "i", NOT_KNOWN: "\u00b7"}
NAMES = {ADVICE: "advice that failed", NOT_KNOWN: "advice that is unknown", PART: "part marks"}


class Total(NamedTuple):
    """How a class did in one item."""

    item: Item
    statuses: Counter[str]
    commonest: list[tuple[str, int]]  # its fault, if several students have it


def status_of(graded: GradedItem) -> str:
    if not graded.item.points:
        return {FAIL: ADVICE, UNKNOWN: NOT_KNOWN}.get(graded.status, graded.status)
    return PART if graded.status == FAIL and graded.earned else graded.status


def with_status(items: list[GradedItem], status: str) -> list[str]:
    return [graded.item.id for graded in items if status_of(graded) == status]


def score_of(grade: Grade) -> str:
    if grade.is_partial or grade.awaits_marking:
        return "no score yet"
    return f"{grade.score:g} of {grade.max_score:g}" + (" so far" if grade.obstacles else "")


def counts_of(overview: Overview) -> str:
    """Say who is counted, so that a reader can see why two numbers differ."""
    everyone, people = overview.everyone, overview.people
    settled = sum(not grade.obstacles for grade in everyone)
    text = f"Students who are counted here: {len(everyone)}"
    text += f" ({settled} with a score, {len(everyone) - settled} still without)."
    if others := len(people) - len(everyone):
        text += f" Others in the gradebook, who handed in nothing: {others}."
    return text


def totals_of(everyone: list[Grade]) -> list[Total]:
    """The item that most students fail comes first."""
    totals = []
    for column in zip(*(grade.items for grade in everyone), strict=True):
        faults = [graded.found.evidence for graded in column if graded.status == FAIL]
        kinds = Counter(kind_of(evidence) for evidence in faults if evidence.expected)
        commonest = [(kind, count) for kind, count in kinds.most_common(1) if count > 1]
        totals.append(Total(column[0].item, Counter(each.status for each in column), commonest))
    return sorted(totals, key=lambda total: -total.statuses[FAIL])


def kind_of(evidence: Evidence) -> str:
    """Give a fault, without what differs from one student to the next."""
    if evidence.actual.startswith("it crashes"):
        return "it crashes"
    wanted, found = evidence.expected.strip('"').partition(" ")[0], evidence.actual.strip('"')
    if wanted.isdecimal() and found.isdecimal():
        is_low = int(found) < int(wanted)
        if evidence.square:
            return "a digit is too low" if is_low else "a digit is too high"
        return "there are too few mines" if is_low else "there are too many mines"
    return f"expected: {evidence.expected}; actual: {evidence.actual}"
