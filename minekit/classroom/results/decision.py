"""What the teacher may say of a student, and what of it stands today."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from minekit.classroom.results.result import Told
from minekit.classroom.results.scheme import ON_TIME

MOST_POINTS = 1000

Ruling = str | float  # pass, fail or points


class Kind(Enum):
    # These hold only for the work that they were said of.
    MENDED = "mended"  # the teacher's copy is to be marked
    VERDICT = "verdict"  # it ends when that work is mended, too
    ON_THE_WORK = "on-the-work"  # a verdict that holds for a mended copy as well
    DRAFT = "draft"  # the draft is to be graded
    # These stay when new work comes.
    LASTING = "by-hand"  # a ruling on an item that is marked by hand, or on lateness
    GO_BACK = "go-back"  # earlier work is to be marked in the place of this
    ADD = "add"  # to their own adjustment, which None takes away
    ADJUST = "adjust"  # of version 1: their whole adjustment, on top of their partner's
    COMMENT = "comment"
    SAME_AS = "same-as"
    TOLD = "told"
    REPLACE = "replace"  # this mark in the gradebook
    LEAVE = "leave"  # their row, or if the value is false, fill it as any other
    # These end all that came before.
    CLEAR = "clear"
    REMOVE = "remove"
    # It only says that the teacher has looked at this work.
    SEEN = "seen"


RULINGS = (Kind.VERDICT, Kind.ON_THE_WORK, Kind.LASTING)


class Decision(NamedTuple):
    student: str  # their key
    work: str  # the checksum of the work that was being graded; none if nothing was handed in
    kind: Kind
    value: Any = None  # for a ruling or a telling, None takes the earlier one away
    items: tuple[str, ...] = ()  # that are ruled on, or the option that is told
    is_the_class: bool = False  # their share of a ruling for the class; their own comes first


class Mended(NamedTuple):
    checksum: str  # of the teacher's copy
    changes: list[str]  # lines, for the student


@dataclass
class Standing:
    """What a student's decisions come to, for one piece of work."""

    rulings: dict[str, Ruling] = field(default_factory=dict)  # their own, by item
    class_rulings: dict[str, Ruling] = field(default_factory=dict)
    set_aside: dict[str, Ruling] = field(default_factory=dict)  # those given on other work
    adjust: float | None = None
    adds_to_the_partners: bool = False  # as an adjustment of version 1 does
    comment: str = ""
    same_as: str = ""  # the key of a partner
    told: Told = field(default_factory=Told)
    replaces: str | None = None
    is_left: bool = False
    takes_the_draft: bool = False
    mended: Mended | None = None
    was_mended: bool = False  # other work of theirs
    turned_down: str = ""  # the checksum of the work from which the teacher went back

    @property
    def mended_checksum(self) -> str:
        return self.mended.checksum if self.mended else ""

    def __bool__(self) -> bool:
        return self != Standing()


def standing_of(decisions: Sequence[Decision], work: str) -> Standing:
    """The decisions are one student's, the oldest first."""
    standing = Standing()
    mends = [n for n, each in enumerate(decisions) if (each.kind, each.work) == (Kind.MENDED, work)]
    for place, decision in enumerate(decisions):
        if decision.kind is Kind.REMOVE:
            standing = Standing()
        elif decision.kind is Kind.CLEAR:
            standing = Standing(class_rulings=standing.class_rulings)
        elif decision.kind in RULINGS:
            _rule(standing, decision, work, is_mended_since=place < max(mends, default=0))
        else:
            _note(standing, decision, work)
    return standing


def _rule(standing: Standing, decision: Decision, work: str, is_mended_since: bool) -> None:
    for item in decision.items:
        is_of_another_copy = is_mended_since and decision.kind is Kind.VERDICT and item != ON_TIME
        rulings = standing.class_rulings if decision.is_the_class else standing.rulings
        if is_of_another_copy or (decision.work != work and decision.kind is not Kind.LASTING):
            rulings = standing.set_aside
        standing.set_aside.pop(item, None)
        rulings.pop(item, None)
        if decision.value is not None:
            rulings[item] = decision.value


def _note(standing: Standing, decision: Decision, work: str) -> None:
    kind, value = decision.kind, decision.value
    if kind is Kind.MENDED and decision.work != work:
        standing.was_mended = True
    elif kind is Kind.MENDED:
        standing.mended, standing.was_mended = Mended(*value), False
    elif kind is Kind.DRAFT and decision.work == work:
        standing.takes_the_draft = True
    elif kind is Kind.GO_BACK:
        standing.turned_down = decision.work
    elif kind is Kind.ADD and value is None:
        standing.adjust, standing.adds_to_the_partners = None, False
    elif kind is Kind.ADD:
        standing.adjust = round((standing.adjust or 0) + value, 6)
    elif kind is Kind.ADJUST:
        standing.adjust, standing.adds_to_the_partners = value or None, bool(value)
    elif kind is Kind.COMMENT:
        standing.comment = value
    elif kind is Kind.SAME_AS:
        standing.same_as = value
    elif kind is Kind.TOLD:
        standing.told = standing.told._replace(**dict.fromkeys(decision.items, value))
    elif kind is Kind.REPLACE:
        standing.replaces, standing.is_left = value, False
    elif kind is Kind.LEAVE:
        standing.replaces, standing.is_left = None, value


def rulings_text(rulings: dict[str, Ruling]) -> str:
    items_by_ruling: dict[Ruling, list[str]] = {}
    for item, ruling in rulings.items():
        items_by_ruling.setdefault(ruling, []).append(item)
    parts = []
    for ruling, items in items_by_ruling.items():
        said = ruling if isinstance(ruling, str) else f"{ruling:g} points"
        parts.append(f"{said} for {', '.join(items)}")
    return "; ".join(parts)


def is_points(value: Any, lowest: float = -MOST_POINTS) -> bool:
    return type(value) in (int, float) and lowest <= value <= MOST_POINTS
