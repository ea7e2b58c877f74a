"""The checks of how a program is built. Each language has a reader with the same methods."""

from collections.abc import Iterator
from functools import partial

from minekit.classroom.checks.check import BOTH, GUESS, check
from minekit.classroom.checks.structure.classes import Names
from minekit.classroom.checks.structure.java import JavaStructure
from minekit.classroom.checks.structure.python import PythonStructure
from minekit.classroom.languages.submission import Build
from minekit.classroom.observations import Held, Observation
from minekit.classroom.playing.player import Player
from minekit.classroom.results.verdicts import Undetermined

Structure = JavaStructure | PythonStructure
of_the_source = partial(check, games=GUESS, only_assigned=BOTH, plays=False)


@of_the_source("classes", games=BOTH)
def has_the_classes(player: Player) -> Iterator[Observation]:
    """It has the assignment's classes; main creates a game and runs it."""
    yield Held(_structure(player.build, Names(**player.assignment.classes)).classes())


@of_the_source("grid-of-mines")
def grid_of_mines(player: Player) -> Iterator[Observation]:
    """The game holds a two-dimensional array of squares."""
    yield Held(_as_named(player).grid_of_mines())


@of_the_source("display-char")
def display_char(player: Player) -> Iterator[Observation]:
    """A square has a field for the character that it shows."""
    yield Held(_as_named(player).display_char())


@of_the_source("named-constant")
def named_constant(player: Player) -> Iterator[Observation]:
    """The number of mines is a named constant."""
    yield Held(_as_named(player).named_constant(player.assignment.mines))


@of_the_source("uses-random")
def uses_random(player: Player) -> Iterator[Observation]:
    """It uses java.util.Random or, in Python, the random module."""
    yield Held(_as_named(player).uses_random())


def names_in(build: Build) -> dict[str, str]:
    is_readable = build.classes or build.modules
    return _structure(build, Names("", "", "")).own_names() if is_readable else {}


def _as_named(player: Player) -> Structure:
    """Where the assignment takes any name, it is the program's own."""
    names = player.assignment.classes
    own = {} if all(names.values()) else names_in(player.build)
    return _structure(player.build, Names(**{k: v or own.get(k, "") for k, v in names.items()}))


def _structure(build: Build, names: Names) -> Structure:
    if build.classes:
        return JavaStructure(build.classes, build.code, names)
    if build.modules:
        return PythonStructure(build.modules, names)
    raise Undetermined("a --command has no source to read")
