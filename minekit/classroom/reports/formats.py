"""Marks for other programs: JSON and a spreadsheet."""

import json

from minekit.classroom.reports.evidence import evidence_text
from minekit.classroom.reports.spreadsheet import as_csv, as_text_cell
from minekit.classroom.reports.text import decided_text, documents_text, notes_on, score_notes
from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.verdicts import FAIL, PASS, UNKNOWN
from minekit.messages import printable


def as_json(everyone: list[Grade]) -> str:
    return json.dumps({"submissions": [_submission(grade) for grade in everyone]}, indent=2) + "\n"


def _submission(grade: Grade) -> dict[str, object]:
    name, number, late, _ = grade.hand_in.student or (None, None, None, 0)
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
        "comment": "\n".join(grade.comments),
        "needs": grade.obstacles,
        "sandbox": grade.author.result.sandbox,
    }
    return always | {key: value for key, value in optional.items() if value}


def _check(graded: GradedItem, grade: Grade) -> dict[str, object]:
    fields: dict[str, object] = {
        "id": graded.item.id,
        "status": graded.status,
        "evidence": evidence_text(graded, grade),
    }
    if mend := graded.found.evidence.mend:
        fields["cause_at"] = mend.place
    if graded.is_decided:
        fields |= {"found": graded.found.status, "decided": graded.decided}
    return fields


def as_sheet(overview: Overview, everyone: list[Grade]) -> str:
    """Write marks.csv: who, what they got, what still needs the teacher, and then why."""
    items = everyone[0].scheme.items if everyone else overview.roster.scheme.items
    titles = ["name", "id", "score", "max_score", "late", "needs"]
    titles += [as_text_cell(item.id) for item in items]
    titles += ["passed", "unknown", "out of", "decided", "comment", "documents", "notes"]
    titles += ["student", "full_name"]
    rows = [_sheet_row(grade, overview.needs(grade) or grade.obstacles) for grade in everyone]
    return as_csv([titles, *rows])


def _sheet_row(grade: Grade, needs: list[str]) -> list[object]:
    student, number, *_ = grade.hand_in.student or (grade.hand_in.name, "")
    row: list[object] = [as_text_cell(grade.full_name or grade.hand_in.name), as_text_cell(number)]
    row += ["" if grade.obstacles else f"{grade.score:g}", f"{grade.max_score:g}"]
    row += ["late" if grade.timing == FAIL else "", as_text_cell("; ".join(needs))]
    row += map(_item_cell, grade.items)
    row += [grade.count(PASS), grade.count(UNKNOWN), len(grade.counted)]
    decided = [f"{each.item.id}: {decided_text(each)}" for each in grade.items if each.is_decided]
    texts = [
        ". ".join(decided + score_notes(grade)),
        " ".join("\n".join(grade.comments).splitlines()),
        documents_text(grade),
        "; ".join(notes_on(grade)),
        student,
        grade.full_name,
    ]
    return row + [as_text_cell(text) for text in texts]


def _item_cell(graded: GradedItem) -> str:
    if not graded.item.is_by_hand:
        return graded.status
    return "" if graded.status == UNKNOWN else f"{graded.earned:g}"
