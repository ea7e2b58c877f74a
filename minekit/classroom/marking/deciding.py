"""The teacher's word on a student: checked, kept, and carried into every report."""

import unicodedata
from dataclasses import dataclass, field, replace

from minekit.classroom.reports.overview import Overview
from minekit.classroom.reports.publishing import publish, read_overview
from minekit.classroom.results.decision import MOST_POINTS, Decision, is_points
from minekit.classroom.results.folder import Folder
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.result import Told
from minekit.classroom.results.scheme import EVERY_UNKNOWN, ON_TIME
from minekit.classroom.results.verdicts import UNKNOWN
from minekit.messages import UsageError, quoted

LONGEST_COMMENT = 10_000


@dataclass(frozen=True)
class Change:
    """What is None stays as it was. A mark of None goes back to what was found."""

    clear: bool = False
    marks: dict[str, str | float | None] = field(default_factory=dict)
    adjust: float | None = None
    comment: str | None = None
    same_as: str | None = None  # an id or a name; "" for nobody
    row: str | None = None
    told: Told = field(default_factory=Told)
    forget_told: bool = False  # so that `told` is all that the marker is told


def decide(folder: Folder, who: str, change: Change) -> tuple[Overview, Grade]:
    """Raises UsageError, and then changes nothing."""
    with folder.editing():
        before = read_overview(folder)
        grade = find_student(before, who)
        after = record(folder, before, grade.hand_in.key, changed(before, grade, change))
        if grade.decision.comment not in after.decisions[grade.hand_in.key].comment:
            folder.notify(f"this replaces your comment: {grade.decision.comment}")
        publish(folder, after)
    return after, after.people[grade.hand_in.key]


def record(folder: Folder, before: Overview, key: str, decision: Decision) -> Overview:
    """Call it while the folder is held for editing."""
    after = before.with_decision(key, decision)
    folder.keep_decisions(dict(after.decisions))
    return after


def number_in(what: str, text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise UsageError(f"{what} takes a number such as 2 or 1.5, not {quoted(text)}") from None


def find_student(overview: Overview, who: str) -> Grade:
    """By their id or their whole name, in any order, or else by a part that only they have."""
    people, wanted = list(overview.people.values()), _words(who)
    names = {grade: [_words(name) for name in _names(grade)] for grade in people}
    by_id = [m for m in people if m.hand_in.student and m.hand_in.student.id == who]
    by_key = [m for m in people if m.hand_in.key == who]
    whole = [m for m in people if wanted in names[m]]
    partly = [m for m in people if any(set(wanted) <= set(name) for name in names[m])]
    found = by_key or by_id or (wanted and (whole or partly))
    if not found:
        where = "" if overview.book else "; with --gradebook, those who handed in nothing are known"
        raise UsageError(f"nobody has the id or name {quoted(who)}{where}")
    if len(found) > 1:
        choices = "; ".join(f"{m.hand_in.key} for {m.title}" for m in found[:5])
        raise UsageError(f"{quoted(who)} could be several students: give {choices}")
    return found[0]


def _names(grade: Grade) -> list[str]:
    student = grade.hand_in.student
    return [grade.title, grade.hand_in.name, grade.full_name, student.name if student else ""]


def _words(name: str) -> list[str]:
    name = unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'")
    return sorted(name.translate(str.maketrans(",/\\()", "     ")).split())


def changed(overview: Overview, grade: Grade, change: Change) -> Decision:
    """Raises UsageError."""
    old = Decision() if change.clear else grade.decision
    if change.adjust is not None and not is_points(change.adjust):
        raise UsageError(f"an adjustment must be from -{MOST_POINTS} to {MOST_POINTS}")
    if len(change.comment or "") > LONGEST_COMMENT:
        raise UsageError(f"a comment may have {LONGEST_COMMENT} characters")
    given = {name: getattr(change, name) for name in ("adjust", "comment", "row")}
    if change.same_as is not None:
        given["same_as"] = _partner(overview, grade, change.same_as) if change.same_as else ""
    return replace(
        old,
        **{name: value for name, value in given.items() if value is not None},
        marks=_new_marks(replace(grade, decision=old), change.marks),
        told=change.told if change.forget_told else change.told.over(old.told),
        name=grade.title,
        work=grade.hand_in.inputs.work,
    )


def _new_marks(grade: Grade, given: dict[str, str | float | None]) -> dict[str, str | float]:
    """What is said of one check wins over what is said of every unknown."""
    new: dict[str, str | float | None] = dict(grade.decision.marks)
    for name, mark in given.items():
        if mark is not None:
            _check_mark(grade, name, mark)
    if EVERY_UNKNOWN in given:
        played, has_work = grade.author.result.verdicts, grade.author.hand_in.address
        lines = [graded for graded in grade.items if graded.item.id in played or not has_work]
        unknown = [graded.item.id for graded in lines if graded.status == UNKNOWN]
        new |= dict.fromkeys(unknown, given[EVERY_UNKNOWN])
    new |= given
    return {name: mark for name, mark in new.items() if mark is not None and name != EVERY_UNKNOWN}


def _check_mark(grade: Grade, name: str, mark: str | float) -> None:
    points = {item.id: item.points for item in grade.scheme.items}
    known = [*points, ON_TIME, EVERY_UNKNOWN] if isinstance(mark, str) else list(points)
    if name not in known:
        raise UsageError(f"{quoted(name)} is none of {', '.join(known)}")
    if not isinstance(mark, str) and not 0 <= mark <= points[name]:
        raise UsageError(f"{name} can have 0 to {points[name]:g} points, not {mark:g}")


def _partner(overview: Overview, grade: Grade, who: str) -> str:
    partner = find_student(overview, who)
    followed: Grade | None = partner
    while followed:
        if followed is grade:
            raise UsageError(f"{grade.title} cannot have the mark of someone who has theirs")
        followed = followed.partner
    if not partner.author.hand_in.address:
        raise UsageError(f"{partner.title} handed in nothing either")
    return partner.hand_in.key
