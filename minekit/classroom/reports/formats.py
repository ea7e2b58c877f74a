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
from minekit.classroom.results.scores import Line, Marks
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN
from minekit.messages import printable

LONGEST_CELL = 30_000  # Excel's holds little more


def as_json(everyone: list[Marks]) -> str:
    return json.dumps({"submissions": [_submission(marks) for marks in everyone]}, indent=2) + "\n"


def _submission(marks: Marks) -> dict[str, object]:
    name, number, late = marks.hand_in.student or (None, None, None)
    always = {
        "name": printable(marks.hand_in.name),
        "student": name and printable(name),
        "id": number,
        "late": True if marks.timing == FAIL else late,
        "score": marks.score,
        "max_score": marks.max_score,
        "checks": [_check(line, marks) for line in marks.checks],
    }
    optional = {
        "played_as": marks.author.result.played_as,
        "notes": [printable(note) for note in notes_on(marks) + score_notes(marks)],
        "full_name": printable(marks.full_name),
        "documents": marks.author.hand_in.documents,
        "by_hand": {
            line.item.id: None if line.status == UNKNOWN else line.earned
            for line in marks.lines
            if line.item.is_by_hand
        },
        "comment": marks.decision.comment,
        "sandbox": marks.author.result.sandbox,
    }
    return always | {key: value for key, value in optional.items() if value}


def _check(line: Line, marks: Marks) -> dict[str, object]:
    fields = {"id": line.item.id, "status": line.status, "evidence": evidence_text(line, marks)}
    if line.decided is None:
        return {**fields}
    return {**fields, "found": line.found.status, "decided": line.decided}


def as_text_cell(text: str) -> str:
    """A spreadsheet would run some text as a formula."""
    text = printable(text[:LONGEST_CELL])
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_csv(everyone: list[Marks]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    ids = [item.id for item in everyone[0].scheme.checks]
    writer.writerow(["name", *ids, "passed", "unknown", "out of"])
    for marks in everyone:
        statuses = [line.status for line in marks.checks]
        counts = [marks.count(PASS), marks.count(UNKNOWN), len(marks.counted)]
        writer.writerow([as_text_cell(marks.hand_in.name), *statuses, *counts])
    return text.getvalue()


def as_sheet(overview: Overview) -> str:
    """marks.csv. New columns go at the end, since scripts read it by position too."""
    scheme, text = overview.roster.scheme, io.StringIO()
    writer = csv.writer(text)
    ids = [item.id for item in scheme.checks]
    by_hand = [as_text_cell(item.id) for item in scheme.items if item.is_by_hand]
    first = ["student", "id", "late", "score", "max_score", "unknown", *ids, "notes"]
    writer.writerow([*first, "full_name", "decided", "comment", "documents", "needs", *by_hand])
    for marks in overview.everyone:
        writer.writerow(_sheet_row(marks, overview.needs(marks)))
    return text.getvalue()


def _sheet_row(marks: Marks, needs: list[str]) -> list[object]:
    name, number, _ = marks.hand_in.student or (marks.hand_in.name, "", None)
    row: list[object] = [as_text_cell(name), number, "late" if marks.timing == FAIL else ""]
    row += ["" if marks.is_partial else f"{marks.score:g}", f"{marks.max_score:g}"]
    row += [marks.count(UNKNOWN), *(line.status for line in marks.checks)]
    decided = [
        f"{line.item.id}: {decided_text(line)}" for line in marks.lines if decided_text(line)
    ]
    texts = [
        "; ".join(notes_on(marks)),
        marks.full_name,
        ". ".join(decided + score_notes(marks)),
        " ".join(marks.decision.comment.splitlines()),
        documents_text(marks),
        "; ".join(needs),
    ]
    row += map(as_text_cell, texts)
    by_hand = [line for line in marks.lines if line.item.is_by_hand]
    return row + ["" if line.status == UNKNOWN else f"{line.earned:g}" for line in by_hand]


def as_gradescope(everyone: list[Marks]) -> str:
    (marks,) = everyone
    output = "\n".join([summary(marks), *map(printable, notes_on(marks))])
    tests = [_gradescope_test(line, marks) for line in marks.checks]
    return json.dumps({"output": output, "output_format": "text", "tests": tests}, indent=2) + "\n"


def _gradescope_test(line: Line, marks: Marks) -> dict[str, object]:
    """Gradescope has no status for unknown, so the output says that it needs a teacher."""
    preface = "unknown, so to be marked by a teacher: " if line.status == UNKNOWN else ""
    return {
        "name": line.item.id,
        "score": line.earned,
        "max_score": 0 if line.status == ABSENT else line.item.points,
        "status": "passed" if line.status in (PASS, ABSENT) else "failed",
        "output": preface + evidence_text(line, marks),
        "output_format": "text",
    }


FORMATS: dict[str, Callable[[list[Marks]], str]] = {
    "table": as_table,
    "json": as_json,
    "csv": as_csv,
    "gradescope": as_gradescope,
}
