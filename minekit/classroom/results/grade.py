"""One student's grade, item by item."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from minekit.classroom.results.decision import Ruling, Standing
from minekit.classroom.results.result import HandIn, Result
from minekit.classroom.results.scheme import MENDS, ON_TIME, Item, Scheme
from minekit.classroom.results.seat import NO_SEAT, Seat
from minekit.classroom.results.verdicts import FAIL, PASS, UNKNOWN, Evidence, Verdict

MOST_HANGING = 1 / 4  # of the maximum, that one fault may cost before the teacher is asked
NOTHING_HANDED_IN = "nothing was handed in"
NOT_PLAYED = "it has not been checked: mark the class again, without --only"
BY_HAND = "it is for the teacher to mark"
TOLD = "it has not been marked as you told or mended it: mark the class again"
DRAFT = "it is a draft, which they did not submit; decide --accept-draft grades it"
GOING_BACK = "you chose to go back to earlier work: mark the download that has it"
MAY_BE_LATE = (
    "the worksheet does not show that this work was on time; give check a fresh one, or decide "
    "--pass on-time or --fail on-time"
)
TO_CONFIRM = (
    "it brings back over a quarter of the points. Look at the edit, and decide --pass mends or "
    "--fail mends"
)
NOT_REACHED = (
    "not reached: over a quarter of the points hang on the fault in {}. Mend a copy, or decide "
    "--fail unknown"
)
CUT_SHORT = (
    "time ran out in the search for mends, which may bring points back: mark the class again"
)
NO_PARTNER = "the partner whose grade you gave them is not in the class, or has theirs"


class GradedItem(NamedTuple):
    item: Item
    found: Verdict
    decided: Ruling | None = None

    @property
    def is_decided(self) -> bool:
        return self.decided is not None

    def is_left_as(self, status: str) -> bool:
        """Tell whether that is what was found, and the teacher has not decided the item."""
        return self.decided is None and self.found.status == status

    @property
    def status(self) -> str:
        if self.decided is None:
            return self.found.status
        if isinstance(self.decided, str):
            return self.decided
        if self.decided > self.item.points:  # the item has since been given fewer points
            return UNKNOWN
        return PASS if self.decided == self.item.points else FAIL

    @property
    def earned(self) -> float:
        if self.status == FAIL and isinstance(self.decided, int | float):
            return self.decided
        return self.item.points if self.status == PASS else 0


@dataclass(frozen=True, eq=False)
class Grade:
    hand_in: HandIn
    scheme: Scheme
    result: Result
    standing: Standing = field(default_factory=Standing)
    seat: Seat = NO_SEAT
    timing: str = PASS  # whether it was on time; UNKNOWN if the gradebook does not settle it
    partner: "Grade | None" = None  # whose grade this follows
    only: tuple[str, ...] = ()  # the checks to show, if not all; the score is the same

    @property
    def key(self) -> str:
        return self.hand_in.key

    @property
    def full_name(self) -> str:
        """Give their name as the gradebook has it."""
        return self.seat.name

    @property
    def work(self) -> str:
        """Give the checksum of the work that is graded."""
        return self.author.hand_in.inputs.work

    @property
    def title(self) -> str:
        """Give the name to show to people."""
        student = self.hand_in.student
        return (
            f"{self.full_name} ({student.id})" if self.full_name and student else self.hand_in.name
        )

    @property
    def author(self) -> "Grade":
        """Say whose work was played."""
        return self.partner.author if self.partner else self

    @cached_property
    def items(self) -> list[GradedItem]:
        return [
            GradedItem(item, self._found(item), self._rulings.get(item.id))
            for item in self.scheme.items
        ]

    @cached_property
    def checks(self) -> list[GradedItem]:
        shown = self.only or [item.id for item in self.scheme.checks]
        return [graded for graded in self.items if graded.item.id in shown]

    @cached_property
    def counted(self) -> list[GradedItem]:
        """Give the checks that carry points."""
        return [graded for graded in self.checks if graded.item.points]

    @property
    def on_time(self) -> GradedItem:
        item = Item(ON_TIME, "It was handed in on time.", 0)
        found = Verdict(ON_TIME, self.author.timing, Evidence(MAY_BE_LATE))
        return GradedItem(item, found, self._rulings.get(ON_TIME))

    @property
    def penalty(self) -> float:
        return self.scheme.late_penalty if self.on_time.status == FAIL else 0

    @cached_property
    def brought_back(self) -> list[GradedItem]:
        """Give the checks that earn their points only on a copy which the marker has mended."""
        on_a_copy = [each for each in self.items if each.found.evidence.mended]
        return [each for each in on_a_copy if each.is_left_as(PASS) and each.item.points]

    @property
    def points_brought_back(self) -> float:
        return sum(each.item.points for each in self.brought_back)

    @property
    def mends(self) -> GradedItem:
        item = Item(MENDS, "What passes on the marker's mended copy counts.", 0)
        status = UNKNOWN if self._is_much(self.brought_back) else PASS
        found = Verdict(MENDS, status, Evidence(TO_CONFIRM))
        return GradedItem(item, found, self._rulings.get(MENDS))

    @property
    def turned_down(self) -> float:
        """Give the points that are lost because the teacher does not accept the marker's mends."""
        return self.points_brought_back if self.mends.status == FAIL else 0

    @property
    def adjustment(self) -> float:
        """It is their own if they have one, and otherwise their partner's."""
        own = self.standing.adjust
        if self.partner and (own is None or self.standing.adds_to_the_partners):
            return (own or 0) + self.partner.adjustment
        return own or 0

    @property
    def comments(self) -> list[str]:
        """A group's comment is for each member. That of any other partner is personal."""
        group = self.partner.comments if self.partner and not self.standing.same_as else []
        return [*group, self.standing.comment] if self.standing.comment else group

    @cached_property
    def score(self) -> float:
        earned = sum(graded.earned for graded in self.items)
        return round(max(0, earned + self.adjustment - self.penalty - self.turned_down), 6)

    @cached_property
    def max_score(self) -> float:
        """It is the same for everyone, so what is absent earns nothing."""
        return round(sum(item.points for item in self.scheme.items), 6)

    @cached_property
    def open_items(self) -> list[GradedItem]:
        """While there is one, there is no grade."""
        items = [graded for graded in self.items if graded.item.points] + [self.mends]
        if self.scheme.late_penalty:
            items.append(self.on_time)
        return [each for each in items if each.status == UNKNOWN and self._needs_the_teacher(each)]

    def blocker_of(self, graded: GradedItem) -> GradedItem | None:
        """Give the failed check whose fault kept this one from being reached, if there is one."""
        passed = []
        while graded.is_left_as(UNKNOWN) and graded not in passed:
            passed.append(graded)
            graded = self._by_id.get(graded.found.evidence.blocked_by, graded)
        return graded if passed and graded.status == FAIL else None

    def hanging_on(self, fault: GradedItem) -> list[GradedItem]:
        """Give the checks that earn nothing through one fault: those it fails or blocks."""
        place = fault.found.evidence.place
        same = [e for e in self.items if e is fault or (place and e.found.evidence.place == place)]
        failed = [each for each in same if each.status == FAIL]
        return failed + [each for each in self.items if self.blocker_of(each) in failed]

    def _needs_the_teacher(self, unknown: GradedItem) -> bool:
        """The teacher decides what the marker doubts, and a fault that costs a great deal."""
        fault = self.blocker_of(unknown)
        return fault is None or self._is_much(self.hanging_on(fault))

    def _is_much(self, items: list[GradedItem]) -> bool:
        return sum(each.item.points for each in items) > self.max_score * MOST_HANGING

    @property
    def is_partial(self) -> bool:
        """Some checks were never run, so not even a score so far means anything."""
        verdicts = self.author.result.verdicts
        return not all(each.is_decided or each.item.id in verdicts for each in self.counted)

    @property
    def awaits_marking(self) -> bool:
        """The teacher has told the marker something, or mended the work, since this result."""
        used, standing = self.author.result.inputs, self.author.standing
        return standing.told.over(used.told) != used.told or standing.mended_checksum != used.mended

    @property
    def is_a_draft(self) -> bool:
        """Tell whether it is a draft that the teacher has not said to grade."""
        if self.standing.takes_the_draft:
            return False
        if self.standing.same_as and self.partner:
            return self.partner.is_a_draft
        return bool(self.work and self.seat.is_draft)

    @cached_property
    def obstacles(self) -> list[str]:
        """Say why this is no grade yet."""
        if self.standing.same_as and not self.partner:
            return [NO_PARTNER]
        if self.open_items and not self.author.hand_in.address:
            return [NOTHING_HANDED_IN]
        ids_by_cause = defaultdict(list)
        for graded in self.open_items:
            ids_by_cause[_cause(graded, self.blocker_of(graded))].append(graded.item.id)
        reasons = [DRAFT] if self.is_a_draft else []
        if any(each.is_left_as(FAIL) and each.found.evidence.is_cut_short for each in self.counted):
            reasons.append(CUT_SHORT)
        if self.awaits_marking:
            reasons.append(TOLD)
        if self.work and self.work == self.author.standing.turned_down:
            reasons.append(GOING_BACK)
        return reasons + [f"{_subject(ids)} {cause}" for cause, ids in ids_by_cause.items()]

    def count(self, status: str) -> int:
        return self._statuses[status]

    @cached_property
    def _statuses(self) -> Counter[str]:
        return Counter(graded.status for graded in self.counted)

    @cached_property
    def _by_id(self) -> dict[str, GradedItem]:
        return {graded.item.id: graded for graded in self.items}

    def _found(self, item: Item) -> Verdict:
        author = self.author
        if verdict := author.result.verdicts.get(item.id):
            return self._unless_paid_for(verdict)
        if not author.hand_in.address:
            return Verdict(item.id, UNKNOWN, Evidence(NOTHING_HANDED_IN))
        return Verdict(item.id, UNKNOWN, Evidence(BY_HAND if item.is_by_hand else NOT_PLAYED))

    def _unless_paid_for(self, verdict: Verdict) -> Verdict:
        """Checks that one mend puts right have one fault, which costs the points of the first."""
        mend, verdicts = verdict.evidence.mend, self.author.result.verdicts
        if not mend:
            return verdict
        broken = [name for name, each in verdicts.items() if each.evidence.mend == mend]
        items = [item for item in self.scheme.items if item.id in broken]
        first = min(items, key=lambda item: not item.points)
        if first.id == verdict.id:
            return verdict
        mended = (*verdict.evidence.mended, mend.place)
        return Verdict(verdict.id, PASS, Evidence(f"it has the fault of {first.id}", mended=mended))

    @cached_property
    def own_rulings(self) -> dict[str, Ruling]:
        """Give those on this student and, where there is none, on their partner."""
        return (self.partner.own_rulings if self.partner else {}) | self.standing.rulings

    @cached_property
    def _rulings(self) -> dict[str, Ruling]:
        """The order among decisions is their own, then their partner's, then the class's."""
        return self.author.standing.class_rulings | self.own_rulings


def _cause(graded: GradedItem, blocker: GradedItem | None) -> str:
    if blocker:
        return NOT_REACHED.format(blocker.item.id)
    if graded.decided is not None:
        return f"worth less than the {graded.decided:g} points that you gave"
    if graded.item.is_by_hand:
        return "for you to mark"
    if graded.item.id == MENDS:
        return f"waiting for you: {TO_CONFIRM}"
    return "unknown: " + graded.found.evidence.text.partition("\n")[0].rstrip(":")


def _subject(ids: list[str]) -> str:
    if len(ids) == 1:
        return "the marker's mend is" if ids == [MENDS] else f"{ids[0]} is"
    return f"{', '.join(ids)} are" if len(ids) <= 4 else f"{len(ids)} checks are"
