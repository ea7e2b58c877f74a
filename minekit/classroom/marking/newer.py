"""Which of two pieces of a student's work counts: the newer, unless the teacher went back."""

from minekit.classroom.marking.kept import KeptClass
from minekit.classroom.results.result import HandIn


def replaces(given: HandIn, marked: HandIn, kept: KeptClass) -> bool:
    """Tell whether the work that is given takes the place of that which is marked."""
    is_the_same = given.inputs.work == marked.inputs.work
    turned_down = kept.ledger.standing_of(marked.key).turned_down
    if marked.inputs.work == turned_down:
        return True
    if given.inputs.work == turned_down:
        return False
    if given.upload and marked.upload and given.upload != marked.upload:
        return given.upload > marked.upload
    return is_the_same or not kept.folder.copies.has_had(given)


def latest_of_each(given: list[HandIn]) -> list[int]:
    """Give the places in the list that are left once a student's earlier uploads are left out."""
    latest: dict[str, int] = {}
    for hand_in in given:
        if hand_in.student:
            latest[hand_in.student.id] = max(hand_in.upload, latest.get(hand_in.student.id, 0))
    return [
        place
        for place, hand_in in enumerate(given)
        if not hand_in.student or hand_in.upload in (0, latest[hand_in.student.id])
    ]
