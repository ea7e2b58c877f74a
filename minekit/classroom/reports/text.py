"""Short texts about a grade, and the table of a class."""

from minekit.classroom.reports.views import ADVICE, NOT_KNOWN, PART, status_of
from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN
from minekit.messages import printable

SIGNS = {PASS: ".", FAIL: "F", PART: "F", UNKNOWN: "?", NOT_KNOWN: "?", ABSENT: "-", ADVICE: "i"}


def summary(grade: Grade) -> str:
    parts = [f"{grade.count(PASS)} of {len(grade.counted)} pass"]
    parts += [f"{grade.count(s)} {s}" for s in (FAIL, UNKNOWN, ABSENT) if grade.count(s)]
    return ", ".join(parts)


def decided_text(graded: GradedItem) -> str:
    """Give what the teacher decided, beside what was found."""
    decided, item = graded.decided, graded.item
    if decided is None:
        return ""
    text = (
        f"decided {decided}" if isinstance(decided, str) else f"gave {decided:g} of {item.points:g}"
    )
    found = "" if item.is_by_hand else f"; the checker found {graded.found.status}"
    return f"the teacher {text}{found}"


def score_notes(grade: Grade, is_for_them: bool = False) -> list[str]:
    """Give what goes into the score besides its items.

    They are told nothing personal of a partner.
    """
    notes, adjustment = [], grade.adjustment
    if is_for_them and grade.standing.same_as:
        is_the_same = grade.partner and grade.partner.score == grade.score
        said = "have the same grade as" if is_the_same else "are marked on the same work as"
        notes.append(f"you {said} your partner")
        adjustment = grade.standing.adjust or 0
    elif grade.partner:
        notes.append(f"marked as {grade.partner.title}")
    if grade.author.standing.mended and not is_for_them and not grade.awaits_marking:
        notes.append("the copy that the teacher mended is marked")
    if grade.penalty:
        notes.append(f"late: {grade.penalty:g} off")
    elif grade.scheme.late_penalty and grade.on_time.decided == PASS:
        notes.append("the teacher counts it as on time")
    if off := grade.turned_down:
        notes.append(f"what passes only on our mended copy does not count: {off:g} off")
    if adjustment:
        notes.append(f"the teacher adjusted the score by {adjustment:+g}")
    return notes


def documents_text(grade: Grade) -> str:
    kinds = grade.author.hand_in.documents.items()
    return "; ".join(f"{kind}: {', '.join(files) or 'none found'}" for kind, files in kinds)


def notes_on(grade: Grade) -> list[str]:
    return [*grade.author.hand_in.notes, *grade.author.result.notes]


def facts_of(grade: Grade, with_all: bool = True) -> list[str]:
    """Say how the program was played, and what there is to note about it."""
    named = [("Played as", grade.author.result.played_as), ("Documents", documents_text(grade))]
    named = named if with_all else []
    named += [("Note", note) for note in notes_on(grade)]
    return [f"{name}: {words}" for name, words in named if words]


def class_table(everyone: list[Grade]) -> str:
    lines = ["The class (. pass, F fail, ? unknown, - absent, i advice), and its points so far"]
    lines += ["| " * index + each.item.id for index, each in enumerate(everyone[0].checks)]
    for grade in everyone:
        signs = " ".join(SIGNS[status_of(graded)] for graded in grade.checks)
        count = f"{grade.score:2g}/{grade.max_score:g}"
        has_a_ruling = any(each.is_decided for each in grade.items)
        sign = " (decided)" if has_a_ruling or grade.adjustment or grade.partner else ""
        lines.append(f"{signs}  {count}  {printable(grade.title)}{sign}")
    return "\n".join(lines)
