"""The checks of how a guess game is built. Each language has a reader with five methods."""

from minekit.classroom.guess.structure.java import JavaStructure
from minekit.classroom.guess.structure.python import PythonStructure
from minekit.classroom.lab import Lab, check, fact
from minekit.classroom.results.verdicts import Undetermined


@fact
def _structure(lab: Lab) -> JavaStructure | PythonStructure:
    if lab.build.classes:
        return JavaStructure(lab.build.classes, lab.build.code)
    if lab.build.modules:
        return PythonStructure(lab.build.modules)
    raise Undetermined("a --command has no source to read")


@check(
    "classes",
    "It has the three classes; main creates a Boardgame and calls its public run.",
    needs=(),
)
def classes(lab: Lab) -> str:
    return _structure(lab).classes()


@check("grid-of-mines", "Boardgame holds a two-dimensional array of Mine.", needs=())
def grid_of_mines(lab: Lab) -> str:
    return _structure(lab).grid_of_mines()


@check("display-char", "Mine has a field for the character that it shows.", needs=())
def display_char(lab: Lab) -> str:
    return _structure(lab).display_char()


@check("named-constant", "The number of mines is a named constant.", needs=())
def named_constant(lab: Lab) -> str:
    return _structure(lab).named_constant(lab.assignment.mines)


@check("uses-random", "It uses java.util.Random or, in Python, the random module.", needs=())
def uses_random(lab: Lab) -> str:
    return _structure(lab).uses_random()


CHECKS = [classes, grid_of_mines, display_char, named_constant, uses_random]
