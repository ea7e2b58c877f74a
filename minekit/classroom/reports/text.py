"""Marks as plain text: a student's table, the class's, and the feedback to hand back."""

from textwrap import indent

from minekit.classroom.reports.evidence import evidence_text
from minekit.classroom.results.scores import Line, Marks
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN
from minekit.messages import printable

SIGNS = {PASS: ".", FAIL: "F", UNKNOWN: "?", ABSENT: "-"}


def summary(marks: Marks) -> str:
    parts = [f"{marks.count(PASS)} of {len(marks.counted)} pass"]
    parts += [f"{marks.count(s)} {s}" for s in (FAIL, UNKNOWN, ABSENT) if marks.count(s)]
    return ", ".join(parts)


def score_text(marks: Marks) -> str:
    if marks.is_partial:
        return "No score yet, since not every check has been run"
    score = f"Score: {marks.score:g} of {marks.max_score:g}"
    return f"{score}, and an unknown is for your teacher to mark" if marks.open_lines else score


def decided_text(line: Line) -> str:
    """What the teacher decided, beside what was found."""
    if line.decided is None:
        return ""
    if isinstance(line.decided, str):
        decided = f"the teacher decided {line.decided}"
    else:
        decided = f"the teacher gave {line.decided:g} of {line.item.points:g}"
    return decided if line.item.is_by_hand else f"{decided}; the checker found {line.found.status}"


def score_notes(marks: Marks) -> list[str]:
    """What goes into the score besides its lines."""
    notes = []
    if marks.partner:
        notes.append(f"marked as {marks.partner.title}")
    if marks.penalty:
        notes.append(f"late: {marks.penalty:g} off")
    elif marks.scheme.late_penalty and marks.on_time.decided == PASS:
        notes.append("the teacher counts it as on time")
    if marks.adjustment:
        notes.append(f"the teacher adjusted the score by {marks.adjustment:+g}")
    return notes


def documents_text(marks: Marks) -> str:
    kinds = marks.author.hand_in.documents.items()
    return "; ".join(f"{kind}: {', '.join(files) or 'none found'}" for kind, files in kinds)


def notes_on(marks: Marks) -> list[str]:
    return [*marks.author.hand_in.notes, *marks.author.result.notes]


def as_table(everyone: list[Marks]) -> str:
    parts = [student_table(marks) for marks in everyone]
    if len(everyone) > 1:
        parts.append(class_table(everyone))
    return "\n\n".join(parts) + "\n"


def student_table(marks: Marks, address: tuple[str, ...] | None = None) -> str:
    lines, previous = [f"{printable(marks.title)}: {summary(marks)}"], ""
    for line in marks.lines:
        evidence = evidence_text(line, marks, address)
        lines += _entry(line, "(likewise)" if evidence == previous else evidence)
        previous = evidence
    facts = [("played as", marks.author.result.played_as), ("documents", documents_text(marks))]
    facts += [("note", note) for note in score_notes(marks) + notes_on(marks)]
    return "\n".join(lines + [f"  {name}: {printable(text)}" for name, text in facts if text])


def _entry(line: Line, evidence: str) -> list[str]:
    head = f"  {printable(line.item.id):17} {line.status:8}"
    below = indent(evidence, " " * 6)
    if line.decided is not None:
        head += decided_text(line)
        return [head] if line.item.is_by_hand else [head, below]
    if line.status == FAIL:
        return [head.rstrip() if line.item.points else f"{head}(advice only)", below]
    return [head + below.lstrip()]


def class_table(everyone: list[Marks]) -> str:
    lines = ["The class (. pass, F fail, ? unknown, - absent)"]
    lines += ["| " * index + item.id for index, item in enumerate(everyone[0].scheme.checks)]
    for marks in everyone:
        signs = " ".join(SIGNS[line.status] for line in marks.checks)
        count = f"{marks.count(PASS):2}/{len(marks.counted)}"
        is_decided = marks.decision.marks or marks.decision.adjust or marks.partner
        sign = " (decided)" if is_decided else ""
        lines.append(f"{signs}  {count}  {printable(marks.title)}{sign}")
    return "\n".join(lines)


def as_feedback(marks: Marks) -> str:
    """A student has no download, so the commands are for their own folder."""
    parts = [f"{score_text(marks)}."]
    if comment := marks.decision.comment:
        parts.append("\n".join(["From your teacher:", *map(printable, comment.splitlines())]))
    parts.append(student_table(marks, address=(".",)))
    if any(line.found.status == FAIL for line in marks.lines):
        parts.append(
            "Run those commands in your program's folder, after `pip install .` in the checker's."
        )
    return "\n\n".join(parts) + "\n"
