"""A student's marks: a function of the result, the decision and the scheme."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from minekit.classroom.results.decision import Decision
from minekit.classroom.results.result import HandIn, Result
from minekit.classroom.results.scheme import ON_TIME, Item, Scheme
from minekit.classroom.results.verdicts import FAIL, PASS, UNKNOWN, Evidence, Verdict

NOTHING_HANDED_IN = "nothing was handed in"
NOT_PLAYED = "it has not been checked: mark the class again, without --only"
BY_HAND = "it is for the teacher to mark"


class GradedItem(NamedTuple):
    """One item of a student's marks."""

    item: Item
    found: Verdict
    decided: str | float | None = None

    @property
    def is_decided(self) -> bool:
        return self.decided is not None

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
    decision: Decision = field(default_factory=Decision)
    full_name: str = ""  # as the gradebook has it
    timing: str = PASS  # whether it was on time; UNKNOWN if the gradebook's word is not understood
    partner: "Grade | None" = None  # whose marks these follow

    @property
    def title(self) -> str:
        """The name to show to people."""
        student = self.hand_in.student
        return (
            f"{self.full_name} ({student.id})" if self.full_name and student else self.hand_in.name
        )

    @property
    def author(self) -> "Grade":
        """Whose work was played."""
        return self.partner.author if self.partner else self

    @cached_property
    def items(self) -> list[GradedItem]:
        return [
            GradedItem(item, self._found(item), self._decided(item.id))
            for item in self.scheme.items
        ]

    @cached_property
    def checks(self) -> list[GradedItem]:
        return [graded for graded in self.items if not graded.item.is_by_hand]

    @cached_property
    def counted(self) -> list[GradedItem]:
        """The checks that carry points."""
        return [graded for graded in self.checks if graded.item.points]

    @property
    def on_time(self) -> GradedItem:
        item = Item(ON_TIME, "It was handed in on time.", 0)
        doubt = Evidence("its status in the gradebook may mean that it was late")
        return GradedItem(item, Verdict(ON_TIME, self.author.timing, doubt), self._decided(ON_TIME))

    @property
    def penalty(self) -> float:
        return self.scheme.late_penalty if self.on_time.status == FAIL else 0

    @property
    def adjustment(self) -> float:
        return self.decision.adjust + (self.partner.adjustment if self.partner else 0)

    @cached_property
    def score(self) -> float:
        earned = sum(graded.earned for graded in self.items)
        return round(max(0, earned + self.adjustment - self.penalty), 6)

    @cached_property
    def max_score(self) -> float:
        """It is the same for everyone, so what is absent earns nothing."""
        return round(sum(item.points for item in self.scheme.items), 6)

    @cached_property
    def open_items(self) -> list[GradedItem]:
        """While there is one, there is no grade."""
        items = [graded for graded in self.items if graded.item.points]
        if self.scheme.late_penalty:
            items.append(self.on_time)
        return [graded for graded in items if graded.status == UNKNOWN]

    @property
    def is_partial(self) -> bool:
        """Some checks were never run, so not even a score so far means anything."""
        verdicts = self.author.result.verdicts
        unplayed = [graded for graded in self.checks if graded.item.id not in verdicts]
        return any(graded.decided is None for graded in unplayed if graded.item.points)

    @property
    def awaits_marking(self) -> bool:
        """The teacher has told the marker something since this result."""
        used = self.author.result.inputs.told
        return self.author.decision.told.over(used) != used

    @property
    def work_has_changed(self) -> bool:
        return bool(self.decision) and self.decision.work != self.hand_in.inputs.work

    def count(self, status: str) -> int:
        return sum(graded.status == status for graded in self.checks if graded.item.points)

    def _found(self, item: Item) -> Verdict:
        author = self.author
        if item.id in author.result.verdicts:
            return author.result.verdicts[item.id]
        if not author.hand_in.address:
            return Verdict(item.id, UNKNOWN, Evidence(NOTHING_HANDED_IN))
        return Verdict(item.id, UNKNOWN, Evidence(BY_HAND if item.is_by_hand else NOT_PLAYED))

    def _decided(self, name: str) -> str | float | None:
        if name in self.decision.marks or not self.partner:
            return self.decision.marks.get(name)
        return self.partner._decided(name)
