"""What each student's grade should be. It shares no code with the marker."""

from dataclasses import dataclass, field
from typing import NamedTuple

CHECKS = 19  # that the guess assignment has, each worth a point unless it is `win`
STYLE = 4
NOTHING = "nothing"  # in the place of work


class Work(NamedTuple):
    fails: str
    unknown: str
    version: int
    is_late: bool


class Said(NamedTuple):
    student: str
    what: str
    value: object = None
    on: object = None  # the work that it holds for, if not for any
    is_the_class: bool = False
    outlasts_a_mend: bool = True


@dataclass
class Term:
    site: str
    win: int = 1  # what that check is worth
    penalty: int = 2
    work: dict = field(default_factory=dict)  # as it was last marked, by student
    had: set = field(default_factory=set)  # all work that was ever marked
    played: dict = field(default_factory=dict)  # the mended copy that was last marked, by student
    worksheet: dict = field(default_factory=dict)  # the work that Moodle knew of, by student
    after_the_worksheet: set = field(default_factory=set)  # students
    entries: list = field(default_factory=list)  # each a list of what was said at one stroke

    # ---- Marking ----

    def take(self, student, work):
        if self.counts(student, work) and work != self.work.get(student):
            self.work[student] = work
            self.had.add(work)
            self.after_the_worksheet.add(student)

    def counts(self, student, work):
        marked, turned_down = self.work.get(student), self.last(student, "go-back")
        if marked in (None, turned_down):
            return True
        if work == turned_down:
            return False
        return work.version > marked.version if self.site == "canvas" else work not in self.had

    def play(self, students):
        self.played |= {student: self.mended(student) for student in students}

    # ---- The ledger ----

    def said(self, student, what, work=None, is_the_class=False):
        """Give all that the teacher said of this and that still holds, the oldest first."""
        found = []
        for each in (each for entry in self.entries for each in entry if each.student == student):
            if each.what == "clear" and not is_the_class:
                found = []
            elif each.what == "mended" and each.on == work and what != "mended":
                found = [earlier for earlier in found if earlier.outlasts_a_mend]
            elif (each.what, each.is_the_class) == (what, is_the_class) and each.on in (None, work):
                found.append(each)
        return found

    def last(self, student, what, work=None, is_the_class=False):
        said = self.said(student, what, work, is_the_class)
        return said[-1].value if said else None

    def mended(self, student):
        return self.last(student, "mended", self.work.get(student))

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
        return self.work.get(chain[-1], NOTHING) if chain else None

    # ---- Grades ----

    def share(self, student, item):
        """Give the share of an item's points, from 0 to 1, or None while it is open."""
        work, chain = self.graded_work(student), self.chain(student)
        words = [self.last(each, item, work) for each in chain]
        words += [self.last(each, item, work, is_the_class=True) for each in chain[-1:]]
        for word in words:
            if word is not None:
                return word
        if item == "on-time" and chain:
            return self.timing(chain[-1])
        if work in (None, NOTHING) or item == "style":
            return None
        if self.played.get(chain[-1]):
            return 1  # the teacher's copy has no fault
        return None if item == work.unknown else item != work.fails

    def timing(self, student):
        """Give 1 for work that is on time, 0 for late work, and None if nothing shows which."""
        work, known = self.work.get(student), self.worksheet.get(student)
        if self.site != "moodle" or not work:
            return not (work and work.is_late)
        if known and known.is_late:
            return 0
        return 1 if known and student not in self.after_the_worksheet else None

    def adjustment(self, student):
        for each in self.chain(student):
            if own := self.said(each, "adjust"):
                return sum(said.value for said in own)
        return 0

    def awaits_marking(self, student):
        author = self.chain(student)[-1]
        is_going_back = author in self.work and self.last(author, "go-back") == self.work[author]
        return is_going_back or self.played.get(author) != self.mended(author)

    @property
    def maximum(self):
        return CHECKS - 1 + self.win + STYLE

    def grade(self, student):
        worth = {"win": self.win, "digits": 1, "the rest": CHECKS - 2, "style": STYLE}
        shares = {item: self.share(student, item) for item in [*worth, "on-time"]}
        if None in shares.values() or self.awaits_marking(student):
            return None
        score = sum(worth[item] * shares[item] for item in worth) + self.adjustment(student)
        return max(0, score - (0 if shares["on-time"] else self.penalty))

    def every_unknown_fails(self, student):
        work = self.graded_work(student)
        items = ["win", "digits", *(["the rest", "style"] if work == NOTHING else [])]
        unknown = [item for item in items if self.share(student, item) is None]
        return [Said(student, item, 0, work, outlasts_a_mend=False) for item in unknown]
