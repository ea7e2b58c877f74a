"""From what the teacher asks for to an entry of the ledger. Each function raises UsageError."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from minekit.classroom.results.decision import (
    MOST_POINTS,
    Decision,
    Kind,
    Mended,
    Ruling,
    Standing,
    is_points,
    standing_of,
)
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.ledger import Entry, Ledger
from minekit.classroom.results.naming import find_student
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.scheme import EVERY_UNKNOWN, ON_TIME, Scheme
from minekit.classroom.results.verdicts import FAIL, UNKNOWN
from minekit.messages import UsageError, none_of, quoted

LONGEST_COMMENT = 10_000
THE_CLASS = "the class"


@dataclass(frozen=True)
class Change:
    """What is None stays as it was. A ruling or a telling of None is taken away."""

    clear: bool = False
    rulings: dict[str, Ruling | None] = field(default_factory=dict)
    adjust: float | None = None
    comment: str | None = None
    same_as: str | None = None  # an id or a name; "" for nobody
    overwrite: bool = False
    leave: bool | None = None
    told: dict[str, str | None] = field(default_factory=dict)
    takes_the_draft: bool = False
    is_seen: bool = False
    mended: Mended | None = None


def about_one(overview: Overview, grade: Grade, change: Change) -> Entry:
    """Its rulings are on the work that is graded afterwards, which may be a new partner's."""
    _check(grade, change)
    said: list[tuple[Kind, Any, tuple[str, ...]]] = []
    if change.clear:
        said.append((Kind.CLEAR, None, ()))
        partner = None if grade.standing.same_as else grade.partner
        grade = replace(grade, standing=Standing(), partner=partner)
    if change.same_as is not None:
        grade = _following(overview, grade, change.same_as)
        said.append((Kind.SAME_AS, grade.standing.same_as, ()))
    said += [(kind, value, ()) for kind, value in _plain_parts(grade, change)]
    said += [(Kind.TOLD, text, (option,)) for option, text in change.told.items()]
    decisions = [Decision(grade.key, grade.work, *each) for each in said]
    decisions += _rulings(grade, change.rulings)
    seen = Decision(grade.key, grade.work, Kind.SEEN)
    return overview.ledger.new_entry(grade.title, decisions or [seen])


def about_the_class(overview: Overview, rulings: dict[str, Ruling]) -> Entry:
    """Of those who handed in nothing, it touches only `--fail unknown`, which gives them 0."""
    _check_rulings(overview.roster.scheme, {**rulings})
    decisions = []
    for grade in overview.people.values():
        if grade.partner or grade.standing.same_as:
            continue
        if grade.work:
            decisions += _rulings(grade, {**rulings})
        elif rulings.get(EVERY_UNKNOWN) == FAIL and not overview.is_left_alone(grade):
            decisions += _rulings(grade, {EVERY_UNKNOWN: FAIL})
    if not decisions:
        raise UsageError("nobody has a check that this would decide")
    return overview.ledger.new_entry(THE_CLASS, decisions, rulings)


def removal_of(overview: Overview, grade: Grade) -> Entry:
    if not grade.hand_in.address:
        raise UsageError(f"{grade.title} handed in nothing; decide --leave takes them off the list")
    return overview.ledger.new_entry(grade.title, [Decision(grade.key, grade.work, Kind.REMOVE)])


def taking_back(ledger: Ledger, entry: Entry | None) -> Entry:
    if entry is None:
        raise UsageError("there is no decision to take back")
    if entry.number in ledger.taken_back:
        by = ledger.taken_back[entry.number]
        raise UsageError(f"entry {entry.number} has been taken back already, by entry {by}")
    return ledger.new_entry(entry.about, takes_back=entry.number)


def number_in(what: str, text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise UsageError(f"{what} takes a number such as 2 or 1.5, not {quoted(text)}") from None


def _plain_parts(grade: Grade, change: Change) -> Iterator[tuple[Kind, Any]]:
    if change.adjust is not None:
        yield Kind.ADJUST, change.adjust
    if change.comment is not None:
        yield Kind.COMMENT, change.comment
    if change.leave is not None:
        yield Kind.LEAVE, change.leave
    if change.overwrite:  # only the mark that the teacher saw, and none that is entered later
        yield Kind.REPLACE, grade.seat.mark if grade.seat else ""
    if change.mended:
        yield Kind.MENDED, list(change.mended)
    if change.takes_the_draft:
        yield Kind.DRAFT, None


def _rulings(grade: Grade, given: dict[str, Ruling | None]) -> list[Decision]:
    """What is said of one check wins over what is said of every unknown."""
    by_hand = {item.id for item in grade.scheme.items if item.is_by_hand}
    items: dict[tuple[Kind, Ruling | None], list[str]] = {}
    for name in _unknown(grade) if EVERY_UNKNOWN in given else []:
        if name not in given:
            items.setdefault((Kind.VERDICT, given[EVERY_UNKNOWN]), []).append(name)
    for name, ruling in given.items():
        if name != EVERY_UNKNOWN:
            kind = Kind.BY_HAND if name in by_hand else Kind.VERDICT
            items.setdefault((kind, ruling), []).append(name)
    return [Decision(grade.key, grade.work, *said, tuple(names)) for said, names in items.items()]


def _unknown(grade: Grade) -> list[str]:
    """The checks that were played and not proved or, if nothing was handed in, every item."""
    played = grade.author.result.verdicts
    unknown = [each.item.id for each in grade.items if each.status == UNKNOWN]
    return [name for name in unknown if name in played or not grade.work]


def _check(grade: Grade, change: Change) -> None:
    if change.adjust is not None and not is_points(change.adjust):
        raise UsageError(f"an adjustment must be from -{MOST_POINTS} to {MOST_POINTS}")
    if len(change.comment or "") > LONGEST_COMMENT:
        raise UsageError(f"a comment may have {LONGEST_COMMENT} characters")
    if change.mended and EVERY_UNKNOWN in change.rulings:
        raise UsageError("what is unknown of a mended copy is known only once it has been marked")
    _check_rulings(grade.scheme, change.rulings)


def _check_rulings(scheme: Scheme, rulings: dict[str, Ruling | None]) -> None:
    points = {item.id: item.points for item in scheme.items}
    for name, ruling in rulings.items():
        known = [*points, ON_TIME, EVERY_UNKNOWN] if isinstance(ruling, str) else list(points)
        if ruling is not None and name not in known:
            raise UsageError(none_of(name, known))
        if isinstance(ruling, int | float) and not 0 <= ruling <= points[name]:
            raise UsageError(f"{name} can have 0 to {points[name]:g} points, not {ruling:g}")


def _following(overview: Overview, grade: Grade, who: str) -> Grade:
    """The grade as it will be with this partner or, if none is named, with nobody."""
    partner = find_student(overview, who) if who else None
    followed = partner
    while followed:
        if followed.key == grade.key:
            raise UsageError(f"{grade.title} cannot have the grade of someone who has theirs")
        followed = followed.partner
    if partner and not partner.work:
        raise UsageError(f"{partner.title} handed in nothing either")
    groups = grade.seat.groups if grade.seat and not grade.seat.own else ()
    new = replace(grade, partner=partner or (overview.people[groups[0]] if groups else None))
    decisions = overview.ledger.decisions_on(grade.key) if grade.standing else []
    standing = standing_of(decisions, new.work)
    return replace(new, standing=replace(standing, same_as=partner.key if partner else ""))
