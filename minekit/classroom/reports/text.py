"""Marks as plain text: a student's table, the class's, and the feedback to hand back."""

from textwrap import indent

from minekit.classroom.reports.evidence import evidence_text
from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN
from minekit.messages import printable

SIGNS = {PASS: ".", FAIL: "F", UNKNOWN: "?", ABSENT: "-"}


def summary(grade: Grade) -> str:
    parts = [f"{grade.count(PASS)} of {len(grade.counted)} pass"]
    parts += [f"{grade.count(s)} {s}" for s in (FAIL, UNKNOWN, ABSENT) if grade.count(s)]
    return ", ".join(parts)


def score_text(grade: Grade) -> str:
    if grade.is_partial:
        return "No score yet, since not every check has been run"
    if grade.obstacles:
        return f"No score yet, since your teacher has still to mark it. So far: {_points(grade)}"
    return f"Score: {_points(grade)}"


def _points(grade: Grade) -> str:
    return f"{grade.score:g} of {grade.max_score:g}"


def decided_text(graded: GradedItem) -> str:
    """What the teacher decided, beside what was found."""
    if graded.decided is None:
        return ""
    if isinstance(graded.decided, str):
        decided = f"the teacher decided {graded.decided}"
    else:
        decided = f"the teacher gave {graded.decided:g} of {graded.item.points:g}"
    return (
        decided if graded.item.is_by_hand else f"{decided}; the checker found {graded.found.status}"
    )


def score_notes(grade: Grade, is_for_them: bool = False) -> list[str]:
    """What goes into the score besides its items. They are told nothing personal of a partner."""
    notes, adjustment = [], grade.adjustment
    if is_for_them and grade.standing.same_as:
        notes.append("you have the same grade as your partner")
        adjustment = grade.standing.adjust
    elif grade.partner:
        notes.append(f"marked as {grade.partner.title}")
    if grade.penalty:
        notes.append(f"late: {grade.penalty:g} off")
    elif grade.scheme.late_penalty and grade.on_time.decided == PASS:
        notes.append("the teacher counts it as on time")
    if adjustment:
        notes.append(f"the teacher adjusted the score by {adjustment:+g}")
    return notes


def documents_text(grade: Grade) -> str:
    kinds = grade.author.hand_in.documents.items()
    return "; ".join(f"{kind}: {', '.join(files) or 'none found'}" for kind, files in kinds)


def notes_on(grade: Grade) -> list[str]:
    return [*grade.author.hand_in.notes, *grade.author.result.notes]


def as_table(everyone: list[Grade]) -> str:
    parts = [student_table(grade) for grade in everyone]
    if len(everyone) > 1:
        parts.append(class_table(everyone))
    return "\n\n".join(parts) + "\n"


def student_table(grade: Grade, is_for_them: bool = False) -> str:
    """A student has no download, so their commands are for their own folder."""
    address = (".",) if is_for_them else None
    lines, previous = [f"{printable(grade.title)}: {summary(grade)}"], ""
    for graded in grade.items:
        evidence = evidence_text(graded, grade, address)
        lines += _entry(graded, "(likewise)" if evidence == previous else evidence)
        previous = evidence
    facts = [("played as", grade.author.result.played_as), ("documents", documents_text(grade))]
    facts += [("note", note) for note in score_notes(grade, is_for_them) + notes_on(grade)]
    return "\n".join(lines + [f"  {name}: {printable(text)}" for name, text in facts if text])


def _entry(graded: GradedItem, evidence: str) -> list[str]:
    head = f"  {printable(graded.item.id):17} {graded.status:8}"
    below = indent(evidence, " " * 6)
    if graded.decided is not None:
        head += decided_text(graded)
        return [head] if graded.item.is_by_hand else [head, below]
    if graded.status == FAIL:
        return [head.rstrip() if graded.item.points else f"{head}(advice only)", below]
    return [head + below.lstrip()]


def class_table(everyone: list[Grade]) -> str:
    lines = ["The class (. pass, F fail, ? unknown, - absent)"]
    lines += ["| " * index + item.id for index, item in enumerate(everyone[0].scheme.checks)]
    for grade in everyone:
        signs = " ".join(SIGNS[graded.status] for graded in grade.checks)
        count = f"{grade.count(PASS):2}/{len(grade.counted)}"
        is_decided = grade.standing.rulings or grade.standing.adjust or grade.partner
        sign = " (decided)" if is_decided else ""
        lines.append(f"{signs}  {count}  {printable(grade.title)}{sign}")
    return "\n".join(lines)


def as_feedback(grade: Grade) -> str:
    parts = [f"{score_text(grade)}."]
    if comment := grade.standing.comment:
        parts.append("\n".join(["From your teacher:", *map(printable, comment.splitlines())]))
    parts.append(student_table(grade, is_for_them=True))
    if any(graded.found.status == FAIL for graded in grade.items):
        parts.append(
            "Run those commands in your program's folder, after `pip install .` in the checker's."
        )
    return "\n\n".join(parts) + "\n"
