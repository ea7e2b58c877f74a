"""The one function that gives grades: from the results, the ledger and the assignment."""

from collections.abc import Mapping, Sequence

from minekit.classroom.results.files import Roster
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.ledger import Ledger
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.result import HandIn, Result, Student, free_stem
from minekit.classroom.results.seat import NO_SEAT, Seat
from minekit.classroom.results.verdicts import FAIL, PASS, UNKNOWN


def grade_class(
    roster: Roster,
    results: Mapping[str, Result],
    ledger: Ledger,
    seats: Sequence[Seat] = (),
    marks: Mapping[str, list[float]] = {},
) -> Overview:
    """It reads no file and no clock, so the order of the teacher's steps cannot matter."""
    grading = _Grading(roster, results, ledger, seats)
    people = {key: grading.grade(key) for key in grading.hand_ins}
    return Overview(roster, ledger, people, grading.seats, marks)


class _Grading:
    def __init__(
        self, roster: Roster, results: Mapping[str, Result], ledger: Ledger, seats: Sequence[Seat]
    ) -> None:
        self.scheme, self.results, self.ledger = roster.scheme, results, ledger
        self._export = roster.exports[-1] if roster.exports else ""
        self.hand_ins = {hand_in.key: hand_in for hand_in in roster.hand_ins}
        self.seats: dict[str, list[Seat]] = {}  # by the key of who sits there
        self._members = {key: seat for seat in reversed(seats) for key in seat.groups}
        self._stems = {hand_in.stem.casefold() for hand_in in roster.hand_ins}
        self._grades: dict[str, Grade] = {}
        for seat in seats:
            for key in seat.own or [self._add_without_work(seat)]:
                self.seats.setdefault(key, []).append(seat)

    def grade(self, key: str) -> Grade:
        if key not in self._grades:
            hand_in, followed = self.hand_ins[key], self._partner(key)
            partner = self.grade(followed) if followed and not self._is_in_a_ring(key) else None
            work = partner.work if partner else hand_in.inputs.work
            self._grades[key] = Grade(
                hand_in,
                self.scheme,
                self.results.get(key, Result()) if hand_in.address else Result(),
                self.ledger.standing_of(key, work),
                self._seat(key),
                self._timing(hand_in),
                partner,
            )
        return self._grades[key]

    def _add_without_work(self, seat: Seat) -> str:
        key = seat.id
        while key in self.hand_ins:  # a Moodle group may have the same number
            key = f"row {key}"
        name = f"{seat.name} ({seat.id})"
        student, stem = Student(seat.name, seat.id, None), free_stem(name, self._stems)
        self.hand_ins[key] = HandIn(key, name, student, stem=stem)
        return key

    def _seat(self, key: str) -> Seat:
        return self.seats.get(key, [NO_SEAT])[0]

    def _partner(self, key: str) -> str:
        """Give whom the teacher named or else, if they have no work of their own, their group."""
        partner = self.ledger.standing_of(key).same_as or self._seat(key).group
        return partner if partner in self.hand_ins else ""

    def _is_in_a_ring(self, key: str) -> bool:
        """Taking an entry back may leave two students following each other."""
        chain = [key]
        while (partner := self._partner(chain[-1])) and partner not in chain:
            chain.append(partner)
        return partner == key

    def _timing(self, hand_in: HandIn) -> str:
        """A worksheet that is older than the work can show that it was late, and no more."""
        if hand_in.student and hand_in.student.late:
            return FAIL
        key = hand_in.key
        seat = self._seat(key) if key in self.seats else self._members.get(key)
        if not (seat and hand_in.is_from_moodle):
            return PASS
        if seat.timing != FAIL and self._export in hand_in.came_after:
            return UNKNOWN
        return seat.timing or PASS
