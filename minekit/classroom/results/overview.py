"""A graded class: what each row of the gradebook gets, and who still needs the teacher."""

from collections.abc import Mapping
from functools import cached_property

from minekit.classroom.results.decision import Ruling, rulings_text
from minekit.classroom.results.files import Roster
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.ledger import Ledger
from minekit.classroom.results.scheme import MENDS, ON_TIME
from minekit.classroom.results.seat import Seat
from minekit.messages import quoted

UNASSIGNED = (
    "Canvas shows N/A, so it is not assigned to them, or is anonymous and not yet posted; "
    "export the gradebook again once that is mended"
)


class NoGrade(Exception):
    """Why a row gets none."""


class Overview:
    def __init__(
        self,
        roster: Roster,
        ledger: Ledger,
        people: dict[str, Grade],
        seats: dict[str, list[Seat]],
        marks: Mapping[str, list[float]],
    ) -> None:
        """`people` has those who handed in nothing too. Without a gradebook, nobody has a seat."""
        self.roster, self.ledger, self.people = roster, ledger, people
        self.has_gradebook, self.seats, self._marks = bool(seats), seats, marks
        self.cells: dict[str, float] = {}  # what the gradebook gets, on its own scale
        self.withheld: dict[str, str] = {}  # the reason why a row gets nothing
        if self.has_gradebook:
            self._fill()

    @cached_property
    def everyone(self) -> list[Grade]:
        """Give those who handed something in, or about whom the teacher decided."""
        return [grade for grade in self.people.values() if grade.hand_in.address or grade.standing]

    def needs(self, grade: Grade) -> list[str]:
        """Say why this student needs the teacher."""
        return self._needs[grade.key]

    def waiting(self) -> list[tuple[Grade, list[str]]]:
        return [(self.people[key], reasons) for key, reasons in self._needs.items() if reasons]

    def is_left_alone(self, grade: Grade) -> bool:
        """Tell whether nobody expects a grade for them."""
        seat = grade.seat
        return grade.standing.is_left or seat.is_excused or (seat.is_unassigned and not grade.work)

    def unseen(self, grade: Grade) -> list[str]:
        """Give what was decided before their present work came, unless you have looked since."""
        last, standing = self.ledger.last_about(grade.key), grade.standing
        looked_at = last.number if last and last.decisions[-1].work == grade.work else 0
        reasons = []
        if standing.set_aside and not looked_at:
            said = rulings_text(standing.set_aside)
            reasons.append(f"their work is new, so this was set aside: {said}")
        if standing.was_mended and not looked_at:
            reasons.append("their work is new, so the copy that you mended was set aside")
        if reasons and (kept := _still_counting(grade)):
            reasons.append(f"the new work has {', and '.join(kept)}")
        if missed := self._missed(grade, looked_at):
            reasons.append(f"their work came after you gave the class {rulings_text(missed)}")
        return reasons

    def notes(self) -> list[str]:
        notes = list(self.roster.notes)
        for key in self.ledger.students():
            entry = self.ledger.last_about(key)
            if entry and key not in self.people and self.ledger.standing_of(key):
                notes.append(f"your decisions about {entry.about} are kept, but they have no row")
        if self.roster.scheme.late_penalty and not self._tells_lateness():
            notes.append(
                f"nothing tells who was late, so only decide --fail {ON_TIME} takes the penalty"
            )
        if any(self.people[key].seat.maximum is None for key in self.cells):
            notes.append("the gradebook gives the column no maximum, so it gets plain points")
        return notes

    def _fill(self) -> None:
        followed = {grade.partner.key for grade in self.people.values() if grade.partner}
        for key, grade in self.people.items():
            if key in self.seats or key not in followed:  # a group's members have the rows
                try:
                    self.cells[key] = self._cell(grade)
                except NoGrade as reason:
                    self.withheld[key] = str(reason)

    @cached_property
    def _needs(self) -> dict[str, list[str]]:
        return {key: self._reasons(grade) for key, grade in self.people.items()}

    def _reasons(self, grade: Grade) -> list[str]:
        reasons = []
        if not self.is_left_alone(grade):
            # What is open for a partner too is listed under them.
            theirs = grade.partner.obstacles if grade.partner else []
            reasons += [reason for reason in grade.obstacles if reason not in theirs]
            if grade.key in self.withheld and not grade.obstacles:
                reasons.append(self.withheld[grade.key])
        known = {ON_TIME, MENDS, *(item.id for item in grade.scheme.items)}
        for name in sorted(grade.standing.rulings.keys() - known):
            reasons.append(f"you decided {name}, which the assignment no longer has")
        return reasons + self.unseen(grade)

    @cached_property
    def _for_the_class(self) -> list[tuple[int, dict[str, Ruling]]]:
        entries = self.ledger.standing
        return [(entry.number, entry.for_the_class) for entry in entries if entry.for_the_class]

    def _missed(self, grade: Grade, since: int) -> dict[str, Ruling]:
        """Give rulings for the class that would change this grade, had its work been there."""
        said: dict[str, Ruling] = {}
        for number, rulings in self._for_the_class:
            if number > since:
                said |= rulings
        if grade.partner or not (said and grade.work):
            return {}
        items = [*grade.items, grade.on_time]
        found = {each.item.id: each.status for each in items if not each.is_decided}
        for name in grade.standing.set_aside:
            found.pop(name, None)
        return {name: each for name, each in said.items() if found.get(name, each) != each}

    def _tells_lateness(self) -> bool:
        if any(seat.timing for seats in self.seats.values() for seat in seats):
            return True
        return any(h.student and h.student.late is not None for h in self.roster.hand_ins)

    def _cell(self, grade: Grade) -> float:
        """Raises NoGrade."""
        seat = self._only_seat(grade)
        if grade.obstacles:
            raise NoGrade(grade.obstacles[0])
        if seat.obstacle:
            raise NoGrade(seat.obstacle)
        if not grade.max_score:
            raise NoGrade("no check that they were marked on is worth points")
        if grade.score > grade.max_score and not seat.allows_extra:
            raise NoGrade("their score is above the maximum, which Moodle does not take")
        cell = round(grade.score * (seat.maximum or grade.max_score) / grade.max_score, 2)
        is_ours = seat.mark_value in self._marks.get(grade.key, [])
        may_replace = is_ours or self.roster.overwrite or grade.standing.replaces == seat.mark
        if seat.mark and seat.mark_value != cell and not may_replace:
            remedy = f"--overwrite replaces it with {cell:g}"
            raise NoGrade(f"they have the mark {quoted(seat.mark)} already; {remedy}")
        return cell

    def _only_seat(self, grade: Grade) -> Seat:
        """Raises NoGrade."""
        if grade.key not in self.seats:
            raise NoGrade("there is no row for them")
        seat, *more = self.seats[grade.key]
        if seat.is_excused:
            raise NoGrade("they are excused")
        if seat.is_unassigned:
            raise NoGrade(UNASSIGNED)
        if grade.standing.is_left:
            raise NoGrade("you decided so")
        if more:
            raise NoGrade("they have more than one row")
        claims = [key for key in seat.own + seat.groups if not self.people[key].standing.is_left]
        if len(claims) > 1 and not grade.standing.same_as:
            raise NoGrade("they have more than one submission; decide --leave the others")
        return seat


def _still_counting(grade: Grade) -> list[str]:
    """Name what the teacher may not have meant for new work."""
    kept = []
    if grade.standing.adjust:
        kept.append(f"your earlier adjustment of {grade.standing.adjust:+g}")
    if grade.standing.comment:
        kept.append("your earlier comment")
    if grade.penalty:
        kept.append(f"{grade.penalty:g} off for being late")
    return kept
