"""Marks as plain text: a student's table, the class's, and the feedback to hand back."""

from textwrap import indent, wrap

from minekit.classroom.reports.causes import Cause, causes_in, hanging_text, names_of
from minekit.classroom.reports.evidence import WIDTH, evidence_text
from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN
from minekit.messages import printable

PART = "part"  # in place of a fail that the teacher gave some points
SIGNS = {PASS: ".", FAIL: "F", UNKNOWN: "?", ABSENT: "-"}


def summary(grade: Grade) -> str:
    parts = [f"{grade.count(PASS)} of {len(grade.counted)} pass"]
    parts += [f"{grade.count(s)} {s}" for s in (FAIL, UNKNOWN, ABSENT) if grade.count(s)]
    return ", ".join(parts)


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
        is_the_same = grade.partner and grade.partner.score == grade.score
        said = "have the same grade as" if is_the_same else "are marked on the same work as"
        notes.append(f"you {said} your partner")
        adjustment = grade.standing.adjust or 0
    elif grade.partner:
        notes.append(f"marked as {grade.partner.title}")
    if grade.author.standing.mended and not is_for_them:
        notes.append("the copy that the teacher mended is marked")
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


def student_table(grade: Grade) -> str:
    lines = [f"{printable(grade.title)}: {summary(grade)}"]
    for cause in causes_in(grade.items):
        lines += _entries(cause, grade)
    facts = [("played as", grade.author.result.played_as), ("documents", documents_text(grade))]
    facts += [("note", note) for note in score_notes(grade) + notes_on(grade)]
    return "\n".join(lines + [f"  {name}: {printable(text)}" for name, text in facts if text])


def _entries(cause: Cause, grade: Grade) -> list[str]:
    first, blocker = cause.first, grade.blocker_of(cause.first)
    if blocker and not any(graded.is_decided for graded in cause.items):
        line = f"unknown until {blocker.item.id} is mended: {names_of(cause.items)}"
        return [printable(f"  {line}")]
    heads = [_head(graded) for graded in cause.items]
    text = "" if first.item.is_by_hand and first.is_decided else evidence_text(first, grade)
    if len(heads) == 1 and first.status != FAIL and not first.is_decided:
        said, _, text = text.partition("\n")
        heads = wrap(said, WIDTH, initial_indent=heads[0], subsequent_indent=" " * len(heads[0]))
    below = [text, printable(hanging_text(cause, grade))]
    return [*map(str.rstrip, heads), *(indent(each, " " * 6) for each in below if each)]


def _head(graded: GradedItem) -> str:
    head = f"  {printable(graded.item.id):17} {status_text(graded):8}{decided_text(graded)}"
    return head + ("(advice only)" if graded.status == FAIL and not graded.item.points else "")


def status_text(graded: GradedItem) -> str:
    return PART if graded.status == FAIL and graded.earned else graded.status


def _sign(graded: GradedItem) -> str:
    return "i" if graded.status == FAIL and not graded.item.points else SIGNS[graded.status]


def class_table(everyone: list[Grade]) -> str:
    lines = ["The class (. pass, F fail, ? unknown, - absent, i advice)"]
    lines += ["| " * index + each.item.id for index, each in enumerate(everyone[0].checks)]
    for grade in everyone:
        signs = " ".join(_sign(graded) for graded in grade.checks)
        count = f"{grade.count(PASS):2}/{len(grade.counted)}"
        is_decided = (
            any(each.is_decided for each in grade.items) or grade.adjustment or grade.partner
        )
        sign = " (decided)" if is_decided else ""
        lines.append(f"{signs}  {count}  {printable(grade.title)}{sign}")
    return "\n".join(lines)
