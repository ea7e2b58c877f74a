"""The fields of a student's page: what each holds by the ledger, and what typing in it means."""

from minekit.classroom.results.deciding import Change, number_in
from minekit.classroom.results.decision import Ruling
from minekit.classroom.results.grade import Grade
from minekit.messages import UsageError

POINTS, RULING = "points-", "ruling-"  # before an item's id


class Conflict(Exception):
    """A field was changed elsewhere. Its arguments are the field, and what it holds now."""


def text_of(grade: Grade, name: str) -> str:
    standing = grade.standing
    if name.startswith((POINTS, RULING)):
        ruling = standing.rulings.get(name.partition("-")[2], "")
        if isinstance(ruling, str):
            return ruling if name.startswith(RULING) else ""
        return f"{ruling:g}"
    row = "leave" if standing.is_left else "" if standing.replaces is None else "replace"
    adjust = "" if standing.adjust is None else f"{standing.adjust:g}"
    texts = {"comment": standing.comment, "adjust": adjust, "same-as": standing.same_as, "row": row}
    if name not in texts:
        raise UsageError("there is no such field")
    return texts[name].replace("\r\n", "\n").replace("\r", "\n")  # as a browser has it


def what_differs(grade: Grade, typed: list[tuple[str, str, str]]) -> dict[str, str]:
    """Take each field's name, its text, and what the page took it to hold. Raises Conflict."""
    texts = {}
    for name, text, seen in typed:
        now = text_of(grade, name)
        if now == text:
            continue
        if now == seen:
            texts[name] = text
        elif name.startswith(RULING):
            item = name.removeprefix(RULING)
            raise UsageError(f"nothing was saved: {item} was decided elsewhere")
        else:
            raise Conflict(name, now)
    return texts


def change_of(grade: Grade, texts: dict[str, str]) -> Change:
    """A button counts for more than the points beside it. Raises UsageError."""
    rulings: dict[str, Ruling | None] = {}
    for name, text in sorted(texts.items()):
        item = name.partition("-")[2]
        if name.startswith(POINTS):
            rulings[item] = number_in(f"the points of {item}", text) if text.strip() else None
        elif name.startswith(RULING):
            rulings[item] = text or None
    adjust, row, partner = texts.get("adjust", ""), texts.get("row"), texts.get("same-as")
    more = None
    if adjust.strip():  # the field shows the sum of their adjustments
        more = number_in("an adjustment", adjust) - (grade.standing.adjust or 0)
    return Change(
        rulings=rulings,
        adjust=more,
        ends_the_adjustment="adjust" in texts and more is None,
        comment=texts.get("comment"),
        same_as=partner and partner.strip(),
        overwrite=row == "replace",
        leave=None if row is None else row == "leave",
    )
