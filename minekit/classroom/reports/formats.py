"""Marks for other programs: JSON, CSV, a spreadsheet and Gradescope's results."""

import csv
import io
import json
from collections.abc import Callable

from minekit.classroom.reports.evidence import evidence_text
from minekit.classroom.reports.overview import Overview
from minekit.classroom.reports.text import (
    as_table,
    decided_text,
    documents_text,
    notes_on,
    score_notes,
    summary,
)
from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN
from minekit.messages import printable

LONGEST_CELL = 30_000  # Excel's holds little more


def as_json(everyone: list[Grade]) -> str:
    return json.dumps({"submissions": [_submission(grade) for grade in everyone]}, indent=2) + "\n"


def _submission(grade: Grade) -> dict[str, object]:
    name, number, late = grade.hand_in.student or (None, None, None)
    always = {
        "name": printable(grade.hand_in.name),
        "student": name and printable(name),
        "id": number,
        "late": True if grade.timing == FAIL else late,
        "score": grade.score,
        "max_score": grade.max_score,
        "checks": [_check(graded, grade) for graded in grade.checks],
    }
    optional = {
        "played_as": grade.author.result.played_as,
        "notes": [printable(note) for note in notes_on(grade) + score_notes(grade)],
        "full_name": printable(grade.full_name),
        "documents": grade.author.hand_in.documents,
        "by_hand": {
            graded.item.id: None if graded.status == UNKNOWN else graded.earned
            for graded in grade.items
            if graded.item.is_by_hand
        },
        "comment": grade.decision.comment,
        "sandbox": grade.author.result.sandbox,
    }
    return always | {key: value for key, value in optional.items() if value}


def _check(graded: GradedItem, grade: Grade) -> dict[str, object]:
    fields = {
        "id": graded.item.id,
        "status": graded.status,
        "evidence": evidence_text(graded, grade),
    }
    if graded.decided is None:
        return {**fields}
    return {**fields, "found": graded.found.status, "decided": graded.decided}


def as_text_cell(text: str) -> str:
    """A spreadsheet would run some text as a formula."""
    text = printable(text[:LONGEST_CELL])
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_csv(everyone: list[Grade]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    ids = [item.id for item in everyone[0].scheme.checks]
    writer.writerow(["name", *ids, "passed", "unknown", "out of"])
    for grade in everyone:
        statuses = [graded.status for graded in grade.checks]
        counts = [grade.count(PASS), grade.count(UNKNOWN), len(grade.counted)]
        writer.writerow([as_text_cell(grade.hand_in.name), *statuses, *counts])
    return text.getvalue()


def as_sheet(overview: Overview) -> str:
    """marks.csv. New columns go at the end, since scripts read it by position too."""
    scheme, text = overview.roster.scheme, io.StringIO()
    writer = csv.writer(text)
    ids = [item.id for item in scheme.checks]
    by_hand = [as_text_cell(item.id) for item in scheme.items if item.is_by_hand]
    first = ["student", "id", "late", "score", "max_score", "unknown", *ids, "notes"]
    writer.writerow([*first, "full_name", "decided", "comment", "documents", "needs", *by_hand])
    for grade in overview.everyone:
        writer.writerow(_sheet_row(grade, overview.needs(grade)))
    return text.getvalue()


def _sheet_row(grade: Grade, needs: list[str]) -> list[object]:
    name, number, _ = grade.hand_in.student or (grade.hand_in.name, "", None)
    row: list[object] = [as_text_cell(name), number, "late" if grade.timing == FAIL else ""]
    row += ["" if grade.is_partial else f"{grade.score:g}", f"{grade.max_score:g}"]
    row += [grade.count(UNKNOWN), *(graded.status for graded in grade.checks)]
    decided = [
        f"{graded.item.id}: {decided_text(graded)}"
        for graded in grade.items
        if decided_text(graded)
    ]
    texts = [
        "; ".join(notes_on(grade)),
        grade.full_name,
        ". ".join(decided + score_notes(grade)),
        " ".join(grade.decision.comment.splitlines()),
        documents_text(grade),
        "; ".join(needs),
    ]
    row += map(as_text_cell, texts)
    by_hand = [graded for graded in grade.items if graded.item.is_by_hand]
    return row + ["" if graded.status == UNKNOWN else f"{graded.earned:g}" for graded in by_hand]


def as_gradescope(everyone: list[Grade]) -> str:
    (grade,) = everyone
    output = "\n".join([summary(grade), *map(printable, notes_on(grade))])
    tests = [_gradescope_test(graded, grade) for graded in grade.checks]
    return json.dumps({"output": output, "output_format": "text", "tests": tests}, indent=2) + "\n"


def _gradescope_test(graded: GradedItem, grade: Grade) -> dict[str, object]:
    """Gradescope has no status for unknown, so the output says that it needs a teacher."""
    preface = "unknown, so to be marked by a teacher: " if graded.status == UNKNOWN else ""
    return {
        "name": graded.item.id,
        "score": graded.earned,
        "max_score": 0 if graded.status == ABSENT else graded.item.points,
        "status": "passed" if graded.status in (PASS, ABSENT) else "failed",
        "output": preface + evidence_text(graded, grade),
        "output_format": "text",
    }


FORMATS: dict[str, Callable[[list[Grade]], str]] = {
    "table": as_table,
    "json": as_json,
    "csv": as_csv,
    "gradescope": as_gradescope,
}
