"""A graded class: what each row of the gradebook gets, and who still needs the teacher."""

from functools import cached_property

from minekit.classroom.results.decision import Ruling, rulings_text, standing_of
from minekit.classroom.results.files import Marks, Roster
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.ledger import Ledger
from minekit.classroom.results.scheme import EVERY_UNKNOWN, MENDS, ON_TIME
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
        seats: dict[str, list[Seat]] | None,
        marks: Marks,
    ) -> None:
        """`people` has those who handed in nothing too. `seats` is None without a gradebook."""
        self.roster, self.ledger, self.people = roster, ledger, people
        self.has_gradebook, self.seats = seats is not None, seats or {}
        self._marks = marks

    @property
    def cells(self) -> dict[str, float]:
        """Give what the gradebook gets, on its own scale."""
        return self._filled[0]

    @property
    def withheld(self) -> dict[str, str]:
        """Give the reason why a row gets nothing."""
        return self._filled[1]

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
        if grade.standing.is_left:
            return True
        return bool(seat and (seat.is_excused or (seat.is_unassigned and not grade.work)))

    def unseen(self, grade: Grade) -> list[str]:
        """Give what was decided before their present work came, unless you have looked at that
        since.
        """
        last = self.ledger.last_about(grade.key)
        has_looked = last and last.decisions[-1].work == grade.work
        reasons = []
        if grade.standing.set_aside and not has_looked:
            said = rulings_text(grade.standing.set_aside)
            reasons.append(f"their work is new, so this was set aside: {said}")
        if grade.standing.was_mended and not has_looked:
            reasons.append("their work is new, so the copy that you mended was set aside")
        if missed := self._missed(grade, last.number if last and has_looked else 0):
            reasons.append(f"their work came after you gave the class {rulings_text(missed)}")
        return reasons

    def notes(self) -> list[str]:
        notes = list(self.roster.notes)
        for key in self.ledger.students():
            entry = self.ledger.last_about(key)
            if entry and key not in self.people and standing_of(self.ledger.decisions_on(key), ""):
                notes.append(f"your decisions about {entry.about} are kept, but they have no row")
        if self.roster.scheme.late_penalty and not self._tells_lateness():
            notes.append(
                f"nothing tells who was late, so only decide --fail {ON_TIME} takes the penalty"
            )
        if any(self.seats[key][0].maximum is None for key in self.cells):
            notes.append("the gradebook gives the column no maximum, so it gets plain points")
        return notes

    @cached_property
    def _filled(self) -> tuple[dict[str, float], dict[str, str]]:
        cells, withheld = {}, {}
        followed = {grade.partner.key for grade in self.people.values() if grade.partner}
        for key, grade in self.people.items() if self.has_gradebook else []:
            if key in self.seats or key not in followed:  # a group's members have the rows
                try:
                    cells[key] = self._cell(grade)
                except NoGrade as reason:
                    withheld[key] = str(reason)
        return cells, withheld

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
        for number, rulings in self._for_the_class if grade.work and not grade.partner else []:
            said |= rulings if number > since else {}
        for name in (EVERY_UNKNOWN, *grade.standing.set_aside):
            said.pop(name, None)
        undecided = [each for each in [*grade.items, grade.on_time] if said and not each.is_decided]
        statuses = {each.item.id: each.status for each in undecided}
        return {name: each for name, each in said.items() if statuses.get(name, each) != each}

    def _tells_lateness(self) -> bool:
        if any(seat.timing for seats in self.seats.values() for seat in seats):
            return True
        return any(h.student and h.student.late is not None for h in self.roster.hand_ins)

    def _cell(self, grade: Grade) -> float:
        """Raises NoGrade."""
        seat = self._only_seat(grade)
        if grade.obstacles or seat.obstacle:
            raise NoGrade(grade.obstacles[0] if grade.obstacles else seat.obstacle)
        if not grade.max_score:
            raise NoGrade("no check that they were marked on is worth points")
        if grade.score > grade.max_score and not seat.allows_extra:
            raise NoGrade("their score is above the maximum, which Moodle does not take")
        cell = round(grade.score * (seat.maximum or grade.max_score) / grade.max_score, 2)
        is_ours = seat.mark_value in self._marks.get(grade.key, [])
        may_replace = is_ours or self.roster.overwrite or grade.standing.replaces == seat.mark
        if seat.mark and seat.mark_value != cell and not may_replace:
            mark = quoted(seat.mark)
            raise NoGrade(
                f"they have the mark {mark} already; --overwrite replaces it with {cell:g}"
            )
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
