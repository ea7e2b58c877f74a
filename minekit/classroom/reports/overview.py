"""A whole class: everyone's marks, their grades, and who still needs the teacher."""

from collections import defaultdict
from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import TypeVar

from minekit.classroom.gradebook.cells import cell_for, is_excused
from minekit.classroom.gradebook.matching import Seat, seats
from minekit.classroom.gradebook.sites import Gradebook, NoGrade, StudentRow
from minekit.classroom.results.decision import LEAVE, Decision
from minekit.classroom.results.files import Roster
from minekit.classroom.results.folder import free_stem
from minekit.classroom.results.grade import NOTHING_HANDED_IN, Grade, GradedItem
from minekit.classroom.results.result import HandIn, Result, Student
from minekit.classroom.results.scheme import ON_TIME
from minekit.classroom.results.verdicts import FAIL, PASS

T = TypeVar("T")

CHANGED = "their work has changed since you decided; the decision stands"
TOLD = "it has not been marked as you told it: mark the class again"


class Overview:
    def __init__(
        self,
        roster: Roster,
        results: Mapping[str, Result],
        decisions: Mapping[str, Decision],
        book: Gradebook | None,
    ) -> None:
        self.roster, self.decisions, self.book = roster, decisions, book
        self._results = results
        self._hand_ins = {hand_in.key: hand_in for hand_in in roster.hand_ins}
        self._stems = {hand_in.stem.casefold() for hand_in in roster.hand_ins}
        self.seats: dict[str, list[Seat]] = defaultdict(list)  # by the key of who sits there
        for seat in seats(book, roster.hand_ins) if book else []:
            for key in seat.own or [self._add_without_work(seat.row)]:
                self.seats[key].append(seat)
        self.people: dict[str, Grade] = {}  # those who handed in nothing too
        self.people = {key: self._grade(key) for key in self._hand_ins}
        self.cells: dict[str, str] = {}
        self.withheld: dict[str, str] = {}  # why the gradebook has no grade of ours for them
        self._needs: dict[str, list[str]] = {}
        self._followed = {m.partner.hand_in.key for m in self.people.values() if m.partner}
        for key, grade in self.people.items() if book else []:
            self._fill(key, grade)

    def with_decision(self, key: str, decision: Decision) -> "Overview":
        """Unless it can touch someone else, only this student is worked out again."""
        old, decisions = self.people[key].decision, {**self.decisions, key: decision}
        if key in self._followed or (old.same_as, old.row) != (decision.same_as, decision.row):
            return Overview(self.roster, self._results, decisions, self.book)
        new = copy(self)
        new.decisions, new._needs = decisions, _without(self._needs, key)
        new.cells, new.withheld = _without(self.cells, key), _without(self.withheld, key)
        new.people = {**self.people, key: replace(self.people[key], decision=decision)}
        if self.book:
            new._fill(key, new.people[key])
        return new

    @property
    def everyone(self) -> list[Grade]:
        """Who is in the reports: those who handed something in, or about whom you decided."""
        return [grade for grade in self.people.values() if grade.hand_in.address or grade.decision]

    def needs(self, grade: Grade) -> list[str]:
        """Why this student needs the teacher. What is open for a partner is listed under them."""
        key = grade.hand_in.key
        if key not in self._needs:
            self._needs[key] = self._reasons(key, grade)
        return self._needs[key]

    def _reasons(self, key: str, grade: Grade) -> list[str]:
        is_settled = grade.decision.row == LEAVE or self._is_excused(key)
        reasons = [] if grade.partner or is_settled else obstacles(grade)
        if key in self.withheld and not is_settled and not obstacles(grade):
            reasons.append(self.withheld[key])
        if grade.work_has_changed:
            reasons.append(CHANGED)
        known = {ON_TIME, *(item.id for item in grade.scheme.items)}
        for name in sorted(grade.decision.marks.keys() - known):
            reasons.append(f"you decided {name}, which the assignment no longer has")
        if grade.decision.same_as and not grade.partner:
            reasons.append(f"their partner, {grade.decision.same_as}, is no longer in the class")
        return reasons

    def waiting(self) -> list[tuple[Grade, list[str]]]:
        pairs = [(grade, self.needs(grade)) for grade in self.people.values()]
        return [(grade, reasons) for grade, reasons in pairs if reasons]

    def notes(self) -> list[str]:
        notes, scheme = list(self.roster.notes), self.roster.scheme
        for key, decision in self.decisions.items():
            if key not in self.people:
                who = decision.name or key
                notes.append(f"your decision about {who} is kept, but they are not in the class")
        if scheme.late_penalty and not self._tells_lateness():
            notes.append(
                f"nothing tells who was late, so only decide --fail {ON_TIME} takes the penalty"
            )
        return notes

    def _tells_lateness(self) -> bool:
        if self.book and any(self.book.timing(row) for row in self.book.rows):
            return True
        return any(h.student and h.student.late is not None for h in self.roster.hand_ins)

    def _add_without_work(self, row: StudentRow) -> str:
        key = row.id
        while key in self._hand_ins:  # a Moodle group may have the same number
            key = f"row {key}"
        name = f"{row.name} ({row.id})"
        student, stem = Student(row.name, row.id, None), free_stem(name, self._stems)
        self._hand_ins[key] = HandIn(key, name, student, stem=stem)
        return key

    def _grade(self, key: str, following: tuple[str, ...] = ()) -> Grade:
        if key not in self.people:
            hand_in, decision = self._hand_ins[key], self.decisions.get(key, Decision())
            seat = next(iter(self.seats.get(key, [])), None)
            groups = seat.groups if seat and not seat.own else []
            other = decision.same_as or next(iter(groups), "")
            is_usable = other in self._hand_ins and other not in (key, *following)
            self.people[key] = Grade(
                hand_in,
                self.roster.scheme,
                self._results.get(key, Result()),
                decision,
                seat.row.name if seat else "",
                self._timing(hand_in),
                self._grade(other, (key, *following)) if is_usable else None,
            )
        return self.people[key]

    def _timing(self, hand_in: HandIn) -> str:
        if hand_in.student and hand_in.student.late:
            return FAIL
        own = self.seats.get(hand_in.key) or [
            seat for each in self.seats.values() for seat in each if hand_in.key in seat.groups
        ]
        return (self.book.timing(own[0].row) if self.book and own else None) or PASS

    def _is_excused(self, key: str) -> bool:
        book = self.book
        return bool(book and any(is_excused(book, seat.row) for seat in self.seats.get(key, [])))

    def _fill(self, key: str, grade: Grade) -> None:
        if key not in self.seats and key in self._followed:
            return  # a group, whose members have the rows
        try:
            self.cells[key] = self._cell_or_reason(key, grade)
        except NoGrade as reason:
            self.withheld[key] = str(reason)

    def _cell_or_reason(self, key: str, grade: Grade) -> str:
        assert self.book
        if key not in self.seats:
            raise NoGrade("there is no row for them")
        seat, *more = self.seats[key]
        if self._is_excused(key):
            raise NoGrade("they are excused")
        if grade.decision.row == LEAVE:
            raise NoGrade("you decided so")
        if more:
            raise NoGrade("they have more than one row")
        claims = [claim for claim in seat.own + seat.groups if not self._is_set_aside(claim, key)]
        if len(claims) > 1 and not grade.decision.same_as:
            raise NoGrade("they have more than one submission; decide --leave the others")
        if reasons := obstacles(grade):
            raise NoGrade(reasons[0])
        return cell_for(self.book, seat.row, grade, self.roster.overwrite)

    def _is_set_aside(self, claim: str, key: str) -> bool:
        return claim != key and self.people[claim].decision.row == LEAVE


def _without(table: dict[str, T], key: str) -> dict[str, T]:
    rest = dict(table)
    rest.pop(key, None)
    return rest


def obstacles(grade: Grade) -> list[str]:
    """Why these marks are no grade yet."""
    if grade.open_items and not grade.author.hand_in.address:
        return [NOTHING_HANDED_IN]
    by_cause = defaultdict(list)
    for graded in grade.open_items:
        by_cause[_cause(graded)].append(graded.item.id)
    reasons = [f"{_subject(ids)} {cause}" for cause, ids in by_cause.items()]
    return [TOLD, *reasons] if grade.awaits_marking else reasons


def _cause(graded: GradedItem) -> str:
    if graded.decided is not None:
        return f"worth less than the {graded.decided:g} points that you gave"
    if graded.item.is_by_hand:
        return "for you to mark"
    return "unknown: " + graded.found.evidence.text.partition("\n")[0].rstrip(":")


def _subject(ids: list[str]) -> str:
    if len(ids) == 1:
        return f"{ids[0]} is"
    return f"{', '.join(ids)} are" if len(ids) <= 4 else f"{len(ids)} checks are"
