"""What is the same in both languages."""

import re
from collections.abc import Collection

from minekit.classroom.results.verdicts import Evidence, Failed, Undetermined

CREATES = "<init>"  # the method that stands for creating an object
ABOUT_MINES = re.compile("(?i)mine|bomb")
ABOUT_A_SIDE = re.compile("(?i)size|row|col|width|height|side|dim")

Call = tuple[str, str]  # a class and its method


def class_like(name: str, classes: Collection[str]) -> str:
    """Other capitals, as in BoardGame, are the fault of the check `classes` alone."""
    if not name:
        raise Undetermined("the assignment names no class for this, and its own could not be found")
    for own in classes:
        if own.lower() == name.lower():
            return own
    raise lacks_classes([name], classes)


def constant_for_mines(names: list[str], unused: list[str], mines: int, kind: str) -> str:
    """Give the constant for the mines, among those that have the right value.

    A side of the board may have that value too.
    """
    for name in sorted(names, key=lambda name: not ABOUT_MINES.search(name)):
        if name not in unused and (ABOUT_MINES.search(name) or not ABOUT_A_SIDE.search(name)):
            return f"{name} is {mines}"
    actual = f"{unused[0]} is never used" if unused else "there is none"
    raise lacks(f"{kind} for the {mines} mines", actual)


def lacks(expected: str, actual: str) -> Failed:
    return Failed(Evidence(expected=expected, actual=actual))


def lacks_classes(names: list[str], classes: Collection[str]) -> Failed:
    own = listed(sorted(classes), "class", "classes")
    return lacks(f"a class {' and a class '.join(names)}", own)


def listed(names: list[str], one: str, several: str) -> str:
    return f"its {several} are {', '.join(names[:12])}" if names else f"it has no {one}"
