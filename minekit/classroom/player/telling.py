"""The forms of move that a teacher tells, such as "dig {column},{row}"."""

from collections.abc import Iterator
from string import Formatter

from minekit.classroom.player.moves import Line, Move
from minekit.classroom.results.result import Told
from minekit.messages import UsageError, quoted

SEPARATOR = "|"  # between lines
NAMES = ("row", "column", "ROW", "COLUMN")


def check_told(told: Told) -> None:
    """Raises UsageError unless each form can be filled in."""
    for option, text in told._asdict().items():
        if text is not None and ("\n" in text or "\r" in text):
            raise UsageError(f"--{option} takes its lines with {SEPARATOR} between them")
    for option, text in (("open", told.open), ("flag", told.flag), ("first", told.first)):
        if text is not None:
            _check_form(option, text)


def _check_form(option: str, text: str) -> None:
    try:
        fields = [(name, pad, how) for _, name, pad, how in Formatter().parse(text)]
    except ValueError:
        raise UsageError(f"--{option}: a brace in {quoted(text)} has no partner") from None
    for name, pad, how in fields:
        pads = ("", "02", "03") if name in NAMES[:2] else ("",)
        if name is not None and (name not in NAMES or pad not in pads or how):
            known = "{row}, {column}, {ROW}, {COLUMN} and {row:02}"
            raise UsageError(f"--{option}: its braces take only the like of {known}")
    if {name.lower() for name, _, _ in fields if name} != {"row", "column"}:
        raise UsageError(f"--{option} needs both {{row}} and {{column}} in it")


def told_moves(text: str) -> Iterator[Move]:
    """With the coordinates in either order, and with capitals or small letters."""
    names = [name.lower() for _, name, _, _ in Formatter().parse(text) if name]
    seen = set()
    for first in (names[0], "row", "column"):
        for letters in ("AB", "xy"):
            move = tuple(_line(part, first, letters) for part in text.split(SEPARATOR))
            if move not in seen:
                seen.add(move)
                yield move


def _line(text: str, first: str, letters: str) -> Line:
    form = ""
    for literal, name, pad, _ in Formatter().parse(text):
        form += literal.replace("{", "{{").replace("}", "}}")
        if name:
            axis = 0 if name.lower() == first else 1
            field = letters[axis] if name.isupper() else "ab"[axis]
            form += f"{{{field}:0>{pad[1]}}}" if pad else f"{{{field}}}"
    line = Line(None, form)
    return line if line.axes else Line(None, word=form.format())
