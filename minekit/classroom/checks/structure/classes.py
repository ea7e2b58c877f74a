"""What is the same in both languages."""

import re
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from minekit.classroom.results.verdicts import Evidence, Failed, Undetermined

T = TypeVar("T")


class Names(NamedTuple):
    """As the assignment has them. An empty one is not required."""

    main: str
    game: str
    square: str
    method: str = ""

    @property
    def runs(self) -> str:
        return f"main creates a {self.game} and calls {self.method}()"


def lacks(expected: str, actual: str) -> Failed:
    return Failed(Evidence(expected=expected, actual=actual))


def expect_the_classes(names: Names, classes: Mapping[str, object]) -> None:
    if missing := [name for name in names[:3] if name and name not in classes]:
        raise lacks(f"a class {' and a class '.join(missing)}", _listed(classes))


def class_like(name: str, classes: Mapping[str, T]) -> T:
    """Other capitals, as in BoardGame, are the fault of `classes` alone."""
    if not name:
        raise Undetermined("the assignment names no class for this, and its own could not be found")
    for own, found in classes.items():
        if own.lower() == name.lower():
            return found
    raise lacks(f"a class {name}", _listed(classes))


def constant_for_mines(names: list[str], used: list[str], mines: int, kind: str) -> str:
    """Give the constant for the mines, among those that have the right value.

    A side of the board may have that value too.
    """
    about_mines = [name for name in used if re.search("(?i)mine|bomb", name)]
    others = [
        name for name in used if not re.search("(?i)size|row|col|width|height|side|dim", name)
    ]
    if likeliest := about_mines or others:
        return f"{likeliest[0]} is {mines}"
    unused = [name for name in names if name not in used]
    raise lacks(
        f"{kind} for the {mines} mines", f"{unused[0]} is never used" if unused else "there is none"
    )


def _listed(classes: Mapping[str, object]) -> str:
    return f"its classes are {', '.join(sorted(classes)[:12])}" if classes else "it has no class"
