"""The fields of a student's page. Each has a name, and is saved in one way."""

from minekit.classroom.results.deciding import Change, number_in
from minekit.classroom.results.grade import Grade
from minekit.messages import UsageError

POINTS = "points-"  # before an item's id


def text_of(grade: Grade, name: str) -> str:
    """What the field holds, by the ledger."""
    standing = grade.standing
    if name.startswith(POINTS):
        ruling = standing.rulings.get(name.removeprefix(POINTS), "")
        return "" if isinstance(ruling, str) else f"{ruling:g}"
    row = "leave" if standing.is_left else "" if standing.replaces is None else "replace"
    adjust = "" if standing.adjust is None else f"{standing.adjust:g}"
    texts = {"comment": standing.comment, "adjust": adjust, "same-as": standing.same_as, "row": row}
    if name not in texts:
        raise UsageError("there is no such field")
    return texts[name].replace("\r\n", "\n").replace("\r", "\n")  # as a browser has it


def change_of(grade: Grade, name: str, text: str) -> Change:
    """Raises UsageError."""
    if name.startswith(POINTS):
        points = number_in("points", text) if text.strip() else None
        return Change(rulings={name.removeprefix(POINTS): points})
    if name == "adjust" and not text.strip():
        return Change(ends_the_adjustment=True)
    if name == "adjust":  # the field shows the sum of their adjustments
        return Change(adjust=number_in("an adjustment", text) - (grade.standing.adjust or 0))
    if name == "row":
        return Change(leave=text == "leave", overwrite=text == "replace")
    return Change(comment=text) if name == "comment" else Change(same_as=text.strip())
