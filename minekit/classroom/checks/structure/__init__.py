"""The checks of how a program is built. Each language has a reader with the same methods."""

from collections.abc import Callable, Collection

from minekit.classroom.checks.structure.classes import Names
from minekit.classroom.checks.structure.java import JavaStructure
from minekit.classroom.checks.structure.python import PythonStructure
from minekit.classroom.languages.submission import Build
from minekit.classroom.results.verdicts import (
    FAIL,
    PASS,
    UNKNOWN,
    Evidence,
    Failed,
    Undetermined,
    Verdict,
)
from minekit.classroom.rules.assignment import Assignment

Structure = JavaStructure | PythonStructure
READINGS: dict[str, Callable[[Structure, Assignment], str]] = {
    "classes": lambda structure, _: structure.classes(),
    "grid-of-mines": lambda structure, _: structure.grid_of_mines(),
    "display-char": lambda structure, _: structure.display_char(),
    "named-constant": lambda structure, assignment: structure.named_constant(assignment.mines),
    "uses-random": lambda structure, _: structure.uses_random(),
}


def verdicts(build: Build, assignment: Assignment, ids: Collection[str]) -> list[Verdict]:
    """For those of these checks that need no play."""
    return [Verdict(name, *_read(build, assignment, name)) for name in READINGS if name in ids]


def _read(build: Build, assignment: Assignment, name: str) -> tuple[str, Evidence]:
    try:
        names = assignment.classes
        if name != "classes" and not all(names.values()):  # where any name will do, it is theirs
            own = names_in(build)
            names = {role: given or own.get(role, "") for role, given in names.items()}
        return PASS, Evidence(READINGS[name](_structure(build, Names(**names)), assignment))
    except Failed as failure:
        return FAIL, failure.evidence
    except Undetermined as doubt:
        return UNKNOWN, doubt.evidence


def names_in(build: Build) -> dict[str, str]:
    is_readable = build.classes or build.modules
    return _structure(build, Names("", "", "")).own_names() if is_readable else {}


def _structure(build: Build, names: Names) -> Structure:
    if build.classes:
        return JavaStructure(build.classes, build.code, names)
    if build.modules:
        return PythonStructure(build.modules, names)
    raise Undetermined("a --command has no source to read")
