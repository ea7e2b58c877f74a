"""The checks of how a guess game is built. Each language has a reader with five methods."""

from collections.abc import Callable

from minekit.classroom.checks.check import Check, Judge, check
from minekit.classroom.checks.structure.java import JavaStructure
from minekit.classroom.checks.structure.python import PythonStructure
from minekit.classroom.player.subject import Subject, fact
from minekit.classroom.results.verdicts import Undetermined


def _check(name: str, description: str) -> Callable[[Judge], Check]:
    return check(name, guess=description, assigned=("guess",), plays=False)


@fact
def _structure(subject: Subject) -> JavaStructure | PythonStructure:
    if subject.build.classes:
        return JavaStructure(subject.build.classes, subject.build.code)
    if subject.build.modules:
        return PythonStructure(subject.build.modules)
    raise Undetermined("a --command has no source to read")


@_check("classes", "It has the three classes; main creates a Boardgame and calls its public run.")
def classes(subject: Subject) -> str:
    return _structure(subject).classes()


@_check("grid-of-mines", "Boardgame holds a two-dimensional array of Mine.")
def grid_of_mines(subject: Subject) -> str:
    return _structure(subject).grid_of_mines()


@_check("display-char", "Mine has a field for the character that it shows.")
def display_char(subject: Subject) -> str:
    return _structure(subject).display_char()


@_check("named-constant", "The number of mines is a named constant.")
def named_constant(subject: Subject) -> str:
    return _structure(subject).named_constant(subject.assignment.mines)


@_check("uses-random", "It uses java.util.Random or, in Python, the random module.")
def uses_random(subject: Subject) -> str:
    return _structure(subject).uses_random()


CHECKS = [classes, grid_of_mines, display_char, named_constant, uses_random]
