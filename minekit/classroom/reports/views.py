"""What the templates of report.html and the review page ask about a class."""

from collections import Counter
from typing import NamedTuple

from minekit.classroom.reports.text import documents_text, notes_on, score_notes
from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.scheme import Item
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN, Evidence

ADVICE = "advice"  # in place of a fail or an unknown that costs no points
SIGNS = {PASS: "\u2713", FAIL: "\u2717", UNKNOWN: "?", ADVICE: "i", ABSENT: "\u2013"}


class Total(NamedTuple):
    """How a class did in one item."""

    item: Item
    statuses: Counter[str]
    commonest: list[tuple[str, int]]  # its fault, if several students have it


def status_of(graded: GradedItem) -> str:
    return ADVICE if not graded.item.points and graded.status in (FAIL, UNKNOWN) else graded.status


def with_status(group: list[GradedItem], status: str) -> list[str]:
    return [graded.item.id for graded in group if status_of(graded) == status]


def score_of(grade: Grade) -> str:
    if grade.is_partial:
        return "no score yet"
    return f"{grade.score:g} of {grade.max_score:g}" + (" so far" if grade.obstacles else "")


def facts_of(grade: Grade) -> list[str]:
    named = [
        ("Played as", grade.author.result.played_as),
        ("Documents", documents_text(grade)),
        *(("Note", note) for note in score_notes(grade) + notes_on(grade)),
    ]
    return [f"{name}: {words}" for name, words in named if words]


def counts_of(overview: Overview) -> str:
    """So that a reader can see why two numbers differ."""
    everyone, people = overview.everyone, overview.people
    settled = sum(not grade.obstacles for grade in everyone)
    text = f"Students in marks.csv, and in the counts by check: {len(everyone)}"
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
    """A fault, without what differs from one student to the next."""
    if evidence.actual.startswith("it crashes"):
        return "it crashes"
    wanted, found = evidence.expected.strip('"').partition(" ")[0], evidence.actual.strip('"')
    if wanted.isdecimal() and found.isdecimal():
        is_low = int(found) < int(wanted)
        if evidence.square:
            return "a digit is too low" if is_low else "a digit is too high"
        return "there are too few mines" if is_low else "there are too many mines"
    return f"expected: {evidence.expected}; actual: {evidence.actual}"
