"""Marks as a table, JSON, CSV or Gradescope's results, and as one student's feedback."""

import csv
import io
import json
from collections.abc import Callable
from textwrap import indent

from minekit.classroom.verdicts import ABSENT, FAIL, PASS, UNKNOWN, Marks, Verdict
from minekit.messages import printable

SIGNS = {PASS: ".", FAIL: "F", UNKNOWN: "?", ABSENT: "-"}


def evidence_of(verdict: Verdict) -> str:
    return "\n".join(printable(line.expandtabs(4)) for line in verdict.evidence.split("\n"))


def _ids(everyone: list[Marks]) -> list[str]:
    return [verdict.id for verdict in everyone[0].verdicts]


def summary(marks: Marks) -> str:
    counts = f"{marks.count(PASS)} of {len(marks.counted)} pass"
    return counts + "".join(
        f", {marks.count(s)} {s}" for s in (FAIL, UNKNOWN, ABSENT) if marks.count(s)
    )


def as_table(everyone: list[Marks]) -> str:
    parts = [_student_table(marks) for marks in everyone]
    return "\n\n".join(parts + ([class_table(everyone)] if len(everyone) > 1 else [])) + "\n"


def _student_table(marks: Marks) -> str:
    lines, previous = [f"{printable(marks.name)}: {summary(marks)}"], ""
    for verdict in marks.verdicts:
        head, evidence = f"  {verdict.id:17} {verdict.status:8}", evidence_of(verdict)
        if verdict.status == FAIL:
            advice = "(advice only)" if not verdict.points else ""
            lines += [f"{head}{advice}".rstrip(), indent(evidence, " " * 6)]
        else:
            lines.append(
                head
                + ("(likewise)" if evidence == previous else evidence.replace("\n", "\n      "))
            )
        previous = evidence
    lines += [f"  played as: {printable(marks.understood)}"] * bool(marks.understood)
    return "\n".join(lines + [f"  note: {printable(note)}" for note in marks.notes])


def class_table(everyone: list[Marks]) -> str:
    lines = ["The class (. pass, F fail, ? unknown, - absent)"]
    lines += ["| " * index + name for index, name in enumerate(_ids(everyone))]
    for marks in everyone:
        signs = " ".join(SIGNS[verdict.status] for verdict in marks.verdicts)
        lines.append(
            f"{signs}  {marks.count(PASS):2}/{len(marks.counted)}  {printable(marks.name)}"
        )
    return "\n".join(lines)


def as_json(everyone: list[Marks]) -> str:
    def submission(marks: Marks) -> dict[str, object]:
        checks = [
            {"id": v.id, "status": v.status, "evidence": evidence_of(v)} for v in marks.verdicts
        ]
        optional = {"played_as": marks.understood, "notes": list(map(printable, marks.notes))}
        notes = {name: value for name, value in optional.items() if value}
        name, number, late = marks.student or (None, None, None)
        student = {"student": name and printable(name), "id": number, "late": late}
        scores = {"score": marks.score, "max_score": marks.max_score}
        return {"name": printable(marks.name), **student, **scores, "checks": checks, **notes}

    return json.dumps({"submissions": [submission(marks) for marks in everyone]}, indent=2) + "\n"


def as_text_cell(text: str) -> str:
    """A spreadsheet would run some text as a formula."""
    return "'" * printable(text).lstrip().startswith(("=", "+", "-", "@")) + printable(text)


def as_feedback(marks: Marks) -> str:
    """A student has no download, so the commands are for their own folder."""
    table = _student_table(marks).replace(f" {printable(marks.address)} ", " . ")
    pending = ", and an unknown is for your teacher to mark" * bool(marks.count(UNKNOWN))
    where = "in your program's folder, after `pip install .` in the checker's"
    advice = f"\n\nRun those commands {where}." * ("to see it again" in table)
    return f"Score: {marks.score:g} of {marks.max_score:g}{pending}.\n\n{table}{advice}\n"


def as_csv(everyone: list[Marks]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["name", *_ids(everyone), "passed", "unknown", "out of"])
    for marks in everyone:
        name = as_text_cell(marks.name)
        counts = [marks.count(PASS), marks.count(UNKNOWN), len(marks.counted)]
        writer.writerow([name, *(verdict.status for verdict in marks.verdicts), *counts])
    return text.getvalue()


def as_gradescope(everyone: list[Marks]) -> str:
    (marks,) = everyone
    output = "\n".join([summary(marks), *map(printable, marks.notes)])
    tests = [_gradescope_test(verdict) for verdict in marks.verdicts]
    return json.dumps({"output": output, "output_format": "text", "tests": tests}, indent=2) + "\n"


def _gradescope_test(verdict: Verdict) -> dict[str, object]:
    """Gradescope has no status for unknown, so the output says that it needs a teacher."""
    points = 0 if verdict.status == ABSENT else verdict.points
    preface = "unknown, so to be marked by a teacher: " if verdict.status == UNKNOWN else ""
    return {
        "name": verdict.id,
        "score": points if verdict.status == PASS else 0,
        "max_score": points,
        "status": "passed" if verdict.status in (PASS, ABSENT) else "failed",
        "output": preface + evidence_of(verdict),
        "output_format": "text",
    }


FORMATS: dict[str, Callable[[list[Marks]], str]] = {
    "table": as_table,
    "json": as_json,
    "csv": as_csv,
    "gradescope": as_gradescope,
}
