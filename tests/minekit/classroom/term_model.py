"""What each student's grade should be. It shares no code with the marker."""

from dataclasses import dataclass, field
from typing import NamedTuple

CHECKS = 19  # that the guess assignment has, each worth a point unless it is `win`
PENALTY, STYLE = 2, 4


class Work(NamedTuple):
    fails: str
    unknown: str
    version: int
    is_late: bool


@dataclass
class Term:
    win: int = 1  # what that check is worth
    work: dict = field(default_factory=dict)  # as it was last marked, by student
    entries: list = field(default_factory=list)  # each a list of (student, what, value, work)

    def last(self, student, what, work=None):
        """The teacher's last word on this, whatever the work unless one is given."""
        found = None
        for who, about, value, on in (each for entry in self.entries for each in entry):
            if who == student and about == "clear":
                found = None
            elif (who, about) == (student, what) and on in (None, work):
                found = value
        return found

    def chain(self, student):
        """The student, whom they follow, and so on. It is empty if that leads nowhere."""
        chain = [student]
        while partner := self.last(chain[-1], "same-as"):
            if partner in chain:
                return []
            chain.append(partner)
        return chain

    def graded_work(self, student):
        chain = self.chain(student)
        return self.work.get(chain[-1], "nothing") if chain else None

    def share(self, student, item):
        """Of an item's points, from 0 to 1, or None while it is open."""
        work = self.graded_work(student)
        for each in self.chain(student):
            if (said := self.last(each, item, work)) is not None:
                return said
        if work in (None, "nothing") or item in ("style", work.unknown):
            return None
        return item != work.fails

    def grade(self, student):
        worth = {"win": self.win, "digits": 1, "the rest": CHECKS - 2, "style": STYLE}
        shares = {item: self.share(student, item) for item in worth}
        if None in shares.values():
            return None
        score = sum(worth[item] * shares[item] for item in worth)
        score += sum(self.last(each, "adjust") or 0 for each in self.chain(student))
        is_late = getattr(self.graded_work(student), "is_late", False)
        return max(0, score - PENALTY * is_late)

    def every_unknown_fails(self, student):
        work = self.graded_work(student)
        items = ["win", "digits", *(["the rest", "style"] if work == "nothing" else [])]
        return [(student, item, 0, work) for item in items if self.share(student, item) is None]
