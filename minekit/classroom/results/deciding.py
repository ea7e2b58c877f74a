"""From what the teacher asks for to an entry of the ledger. Each function raises UsageError."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from minekit.classroom.results.decision import (
    MOST_POINTS,
    Decision,
    Kind,
    Mended,
    Ruling,
    is_points,
    standing_of,
)
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.ledger import Entry, Ledger
from minekit.classroom.results.naming import find_student
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.scheme import EVERY_UNKNOWN, MENDS, ON_TIME, Scheme
from minekit.classroom.results.verdicts import FAIL, PASS, UNKNOWN
from minekit.messages import UsageError, none_of, quoted

LONGEST_COMMENT = 10_000
THE_CLASS = "the class"


@dataclass(frozen=True)
class Change:
    """What is None stays as it was. A ruling or a telling of None is taken away."""

    clear: bool = False
    rulings: dict[str, Ruling | None] = field(default_factory=dict)
    adjust: float | None = None  # it is added to their own adjustment
    ends_the_adjustment: bool = False
    comment: str | None = None
    same_as: str | None = None  # an id or a name; "" for nobody
    overwrite: bool = False
    leave: bool | None = None
    told: dict[str, str | None] = field(default_factory=dict)
    takes_the_draft: bool = False
    goes_back: bool = False
    is_seen: bool = False
    mended: Mended | None = None


def about_one(overview: Overview, grade: Grade, change: Change) -> Entry:
    """Its rulings are on the work that is graded afterwards, which may be a new partner's."""
    _check(grade, change)
    ledger = overview.ledger
    if change.same_as:
        change = replace(change, same_as=_partner_named(overview, grade, change.same_as).key)
    if change.clear or change.same_as is not None:
        partner = change.same_as or grade.seat.group
        grade = replace(grade, partner=overview.people[partner] if partner else None)
    decisions = [Decision(grade.key, grade.work, *each) for each in _plain_parts(grade, change)]
    standing = standing_of([*ledger.decisions_on(grade.key), *decisions], grade.work)
    if change.same_as:
        decisions += _giving_way(grade, ledger.ruled_for_the_class(grade.key))
    decisions += _rulings(replace(grade, standing=standing), change.rulings)
    return ledger.new_entry(grade.title, decisions or [Decision(grade.key, grade.work, Kind.SEEN)])


def about_the_class(overview: Overview, rulings: dict[str, Ruling]) -> Entry:
    """Each student gets their share of it, on the work that they have handed in themselves."""
    _check_rulings(overview.roster.scheme, {**rulings})
    decisions = []
    for grade in overview.people.values():
        share = _share(overview, grade, rulings)
        earlier = [name for name in overview.ledger.ruled_for_the_class(grade.key) if name in share]
        decisions += _giving_way(grade, earlier)
        decisions += _rulings(replace(grade, partner=None), share, is_the_class=True)
    if not decisions:
        raise UsageError("nobody has a check that this would decide")
    return overview.ledger.new_entry(THE_CLASS, decisions, rulings)


def _share(overview: Overview, grade: Grade, said: dict[str, Ruling]) -> dict[str, Ruling | None]:
    """Who handed in nothing gets only a word on lateness, and the 0 of `--fail unknown`."""
    share: dict[str, Ruling | None] = {**said}
    has_work = bool(grade.hand_in.inputs.work)
    gets_a_zero = said.get(EVERY_UNKNOWN) == FAIL and not overview.is_left_alone(grade)
    if grade.partner or grade.standing.same_as or not (has_work or gets_a_zero):
        share.pop(EVERY_UNKNOWN, None)
    if has_work:
        return share
    return {name: each for name, each in share.items() if name in (ON_TIME, EVERY_UNKNOWN)}


def left_alone(overview: Overview, rulings: dict[str, Ruling]) -> list[Grade]:
    """Give those whose own ruling, or their partner's, stands in the place of one of these."""
    return [each for each in overview.people.values() if each.own_rulings.keys() & rulings]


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
        return float(re.sub(r",(?=\d\d?\s*$)", ".", text))  # as in 1,5
    except ValueError:
        raise UsageError(f"{what} takes a number such as 2 or 1.5, not {quoted(text)}") from None


def _plain_parts(grade: Grade, change: Change) -> Iterator[tuple[Any, ...]]:
    """Give the kind, the value and any items of each decision that is no ruling."""
    if change.clear:
        yield Kind.CLEAR, None
    if change.same_as is not None:
        yield Kind.SAME_AS, change.same_as
    if change.adjust is not None or change.ends_the_adjustment:
        yield Kind.ADD, change.adjust
    if change.goes_back:
        yield Kind.GO_BACK, None
    if change.comment is not None:
        yield Kind.COMMENT, change.comment
    if change.leave is not None:
        yield Kind.LEAVE, change.leave
    if change.overwrite:  # only the mark that the teacher saw, and none that is entered later
        yield Kind.REPLACE, grade.seat.mark
    if change.mended:
        yield Kind.MENDED, list(change.mended)
    if change.takes_the_draft:
        yield Kind.DRAFT, None
    for option, text in change.told.items():
        yield Kind.TOLD, text, (option,)


def _rulings(
    grade: Grade, given: dict[str, Ruling | None], is_the_class: bool = False
) -> list[Decision]:
    """What is said of one check wins over what is said of every unknown."""
    items: dict[tuple[Kind, Ruling | None], list[str]] = {}
    for name in _unknown(grade) if EVERY_UNKNOWN in given else []:
        if name not in given:
            items.setdefault((Kind.VERDICT, given[EVERY_UNKNOWN]), []).append(name)
    for name, ruling in given.items():
        if name != EVERY_UNKNOWN:
            items.setdefault((_kind(grade, name, ruling, is_the_class), ruling), []).append(name)
    return [
        Decision(grade.key, grade.work, kind, ruling, tuple(names), is_the_class)
        for (kind, ruling), names in items.items()
    ]


def _kind(grade: Grade, name: str, ruling: Ruling | None, is_the_class: bool) -> Kind:
    """Say how long a ruling holds. To excuse late work does not excuse still later work."""
    if name == ON_TIME and not (ruling == PASS and grade.author.timing != PASS):
        return Kind.LASTING
    if any(item.id == name and item.is_by_hand for item in grade.scheme.items):
        return Kind.LASTING
    return Kind.ON_THE_WORK if is_the_class else Kind.VERDICT


def _giving_way(grade: Grade, items: list[str]) -> list[Decision]:
    """Take away their own rulings on these items."""
    return [Decision(grade.key, grade.work, Kind.LASTING, None, tuple(items))] if items else []


def _unknown(grade: Grade) -> list[str]:
    """Give the checks that were played and not proved or, if nothing was handed in, every item."""
    played = grade.author.result.verdicts
    unknown = [each.item.id for each in grade.items if each.status == UNKNOWN]
    return [name for name in unknown if name in played or not grade.work]


def _check(grade: Grade, change: Change) -> None:
    if change.adjust is not None and not is_points(change.adjust):
        raise UsageError(f"an adjustment must be from -{MOST_POINTS} to {MOST_POINTS}")
    if len(change.comment or "") > LONGEST_COMMENT:
        raise UsageError(f"a comment may have {LONGEST_COMMENT} characters")
    if change.goes_back and (grade.partner or not grade.work):
        raise UsageError(f"--go-back: {grade.title} has no work of their own to go back from")
    if change.mended and EVERY_UNKNOWN in change.rulings:
        raise UsageError("what is unknown of a mended copy is known only once it has been marked")
    _check_rulings(grade.scheme, change.rulings)


def _check_rulings(scheme: Scheme, rulings: dict[str, Ruling | None]) -> None:
    points = {item.id: item.points for item in scheme.items}
    for name, ruling in rulings.items():
        known = [*points, ON_TIME, MENDS, EVERY_UNKNOWN] if isinstance(ruling, str) else [*points]
        if ruling is not None and name not in known:
            raise UsageError(none_of(name, known))
        if isinstance(ruling, int | float) and not 0 <= ruling <= points[name]:
            raise UsageError(f"{name} can have 0 to {points[name]:g} points, not {ruling:g}")


def _partner_named(overview: Overview, grade: Grade, who: str) -> Grade:
    partner = find_student(overview, who)
    followed: Grade | None = partner
    while followed:
        if followed.key == grade.key:
            raise UsageError(f"{grade.title} cannot have the grade of someone who has theirs")
        followed = followed.partner
    if not partner.work:
        raise UsageError(f"{partner.title} handed in nothing either")
    return partner
