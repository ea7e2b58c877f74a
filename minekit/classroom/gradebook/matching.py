"""Which rows of a gradebook belong to which submission."""

from collections import defaultdict
from typing import NamedTuple

from minekit.classroom.gradebook.sites import Gradebook, StudentRow
from minekit.classroom.results.result import HandIn


class Seat(NamedTuple):
    """A row, with the keys of the submissions that claim it."""

    row: StudentRow
    own: list[str]
    groups: list[str]


def seats(book: Gradebook, hand_ins: list[HandIn]) -> list[Seat]:
    every = {row.record: Seat(row, [], []) for row in book.rows}
    by_id = defaultdict(list)
    for row in book.rows:
        by_id[row.id].append(row)
    unseated = []
    for hand_in in hand_ins:
        if student := hand_in.student:
            rows = [row for row in by_id[student.id] if book.is_own_row(student, row)]
            for row in rows:
                every[row.record].own.append(hand_in.key)
            if not rows:
                unseated.append((student, hand_in.key))
    members = book.members([student for student, _ in unseated])
    for student, key in unseated:
        for row in members.get(student, []):
            every[row.record].groups.append(key)
    return list(every.values())
