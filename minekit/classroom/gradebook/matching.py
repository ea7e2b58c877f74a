"""The rows of a gradebook as seats, each with the submissions that claim it."""

from collections import defaultdict

from minekit.classroom.gradebook.book import NUMBER, Gradebook, StudentRow, Unclear
from minekit.classroom.results.result import HandIn
from minekit.classroom.results.seat import Seat
from minekit.messages import quoted

EXCUSED, UNASSIGNED = "EX", "N/A"


def seats(book: Gradebook, hand_ins: list[HandIn]) -> list[Seat]:
    own, groups, by_id, unseated = defaultdict(list), defaultdict(list), defaultdict(list), []
    for row in book.rows:
        by_id[row.id].append(row)
    for hand_in in hand_ins:
        if student := hand_in.student:
            rows = [row for row in by_id[student.id] if book.is_own_row(student, row)]
            for row in rows:
                own[row.record].append(hand_in.key)
            if not rows:
                unseated.append((student, hand_in.key))
    members = book.members([student for student, _ in unseated])
    for student, key in unseated:
        for row in members.get(student, []):
            groups[row.record].append(key)
    return [_seat(book, row, own[row.record], groups[row.record]) for row in book.rows]


def _seat(book: Gradebook, row: StudentRow, own: list[str], groups: list[str]) -> Seat:
    mark = row.cell(book.column)
    try:
        maximum, obstacle = _maximum(book, row), ""
    except Unclear as cause:
        maximum, obstacle = None, str(cause)
    return Seat(
        row.id,
        row.name,
        row.record,
        tuple(own),
        tuple(groups),
        timing=book.timing(row),
        is_draft=book.is_draft(row),
        is_excused=mark.upper() == EXCUSED,
        is_unassigned=mark.upper() == UNASSIGNED,
        mark="" if mark == "-" else mark,
        mark_value=_number(mark),
        maximum=maximum,
        allows_extra=book.allows_extra,
        obstacle="their grade is locked in Moodle" if book.is_locked(row) else obstacle,
    )


def _maximum(book: Gradebook, row: StudentRow) -> float | None:
    """Give None if the file has none. Raises Unclear."""
    if len(row.cells) <= book.column:
        raise Unclear("their row stops short of the column")
    text = book.maximum(row)
    if text and _number(text) is None:
        raise Unclear(f"the column's maximum, {quoted(text)}, is not a number")
    if _number(text) == 0:
        raise Unclear(
            "the column's maximum is 0, as for extra credit; in the export, put what full marks "
            "are worth in its place"
        )
    return _number(text)


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None
