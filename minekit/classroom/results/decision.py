"""What the teacher may say of a student, and what of it stands today."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from minekit.classroom.results.result import Told
from minekit.classroom.results.scheme import ON_TIME

MOST_POINTS = 1000

Ruling = str | float  # pass, fail or points


class Kind(Enum):
    # These three hold only for the work that they were said of.
    MENDED = "mended"  # the teacher's copy is to be marked
    VERDICT = "verdict"
    DRAFT = "draft"  # the draft is to be graded
    # These stay when new work comes.
    BY_HAND = "by-hand"
    ADJUST = "adjust"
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


class Decision(NamedTuple):
    student: str  # their key
    work: str  # the checksum of the work that was being graded; none if nothing was handed in
    kind: Kind
    value: Any = None  # for a ruling or a telling, None takes the earlier one away
    items: tuple[str, ...] = ()  # that are ruled on, or the option that is told


class Mended(NamedTuple):
    checksum: str  # of the teacher's copy
    changes: list[str]  # lines, for the student


@dataclass
class Standing:
    """What a student's decisions come to, for one piece of work."""

    rulings: dict[str, Ruling] = field(default_factory=dict)  # by item
    set_aside: dict[str, Ruling] = field(default_factory=dict)  # those given on other work
    adjust: float = 0
    comment: str = ""
    same_as: str = ""  # the key of a partner
    told: Told = field(default_factory=Told)
    replaces: str | None = None
    is_left: bool = False
    takes_the_draft: bool = False
    mended: Mended | None = None
    was_mended: bool = False  # other work of theirs

    @property
    def mended_checksum(self) -> str:
        return self.mended.checksum if self.mended else ""

    def __bool__(self) -> bool:
        return self != Standing()


def standing_of(decisions: Sequence[Decision], work: str) -> Standing:
    """The decisions are one student's, the oldest first."""
    standing = Standing()
    by_hand = {item for each in decisions if each.kind is Kind.BY_HAND for item in each.items}
    for decision in decisions:
        kind, value = decision.kind, decision.value
        if kind in (Kind.CLEAR, Kind.REMOVE):
            standing = Standing()
        elif kind is Kind.VERDICT and decision.work != work:
            _rule(standing.set_aside, decision)
        elif kind in (Kind.VERDICT, Kind.BY_HAND):
            _rule(standing.rulings, decision)
            _rule(standing.set_aside, decision._replace(value=None))
        elif kind is Kind.MENDED and decision.work != work:
            standing.was_mended = value is not None
        elif kind is Kind.MENDED:  # another program is played, so the verdicts were of other work
            standing.mended, standing.was_mended = value and Mended(*value), False
            for item in sorted(standing.rulings.keys() - by_hand - {ON_TIME}):
                standing.set_aside[item] = standing.rulings.pop(item)
        elif kind is Kind.DRAFT and decision.work == work:
            standing.takes_the_draft = True
        elif kind is Kind.ADJUST:
            standing.adjust = value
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
    return standing


def _rule(rulings: dict[str, Ruling], decision: Decision) -> None:
    for item in decision.items:
        rulings.pop(item, None)
        if decision.value is not None:
            rulings[item] = decision.value


def rulings_text(rulings: dict[str, Ruling]) -> str:
    items_by_ruling: dict[Ruling, list[str]] = {}
    for item, ruling in rulings.items():
        items_by_ruling.setdefault(ruling, []).append(item)
    parts = []
    for ruling, items in items_by_ruling.items():
        said = ruling if isinstance(ruling, str) else f"{ruling:g} points"
        parts.append(f"{said} for {', '.join(items)}")
    return "; ".join(parts)


def is_points(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= MOST_POINTS and math.isfinite(value)
