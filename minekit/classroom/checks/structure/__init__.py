"""The checks of how a program is built.

Each language has a reader with the same methods. It gives the facts about the classes, which are
judged here. What the languages write differently, such as a constant, it judges itself.
"""

from collections.abc import Iterator
from functools import partial

from minekit.classroom.checks.check import BOTH, GUESS, check
from minekit.classroom.checks.structure.classes import CREATES, lacks, lacks_classes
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
    structure, names = _structure(player.build), player.assignment.classes
    main, game, square, method = names["main"], names["game"], names["square"], names.get("method")
    if missing := [name for name in (main, game, square) if name not in ("", *structure.classes)]:
        raise lacks_classes(missing, structure.classes)
    if main and main not in structure.mains:
        raise lacks(f"main is in {main}", "it is not")
    if main and game and method:
        yield Held(f"it has the three, and {_main_runs(structure, main, game, method)}")
    else:
        yield Held("it has them")


def _main_runs(structure: Structure, main: str, game: str, method: str) -> str:
    runs, calls = f"main creates a {game} and calls {method}()", structure.calls_from(main)
    if (game, CREATES) not in calls:
        raise lacks(runs, "it creates none")
    if {(game, method), ("Runnable", method)}.isdisjoint(calls):
        raise lacks(runs, f"it does not call {game}'s {method}()")
    if not structure.is_public(game, method):
        raise lacks(f"{method}() is public", "it is not")
    return runs


@of_the_source("grid-of-mines")
def grid_of_mines(player: Player) -> Iterator[Observation]:
    """The game holds a two-dimensional array of squares."""
    structure = _structure(player.build)
    game, square = _name("game", player, structure), _name("square", player, structure)
    yield Held(structure.grid_of_mines(game, square))


@of_the_source("display-char")
def display_char(player: Player) -> Iterator[Observation]:
    """A square has a field for the character that it shows."""
    structure = _structure(player.build)
    yield Held(structure.display_char(_name("square", player, structure)))


@of_the_source("named-constant")
def named_constant(player: Player) -> Iterator[Observation]:
    """The number of mines is a named constant."""
    yield Held(_structure(player.build).named_constant(player.assignment.mines))


@of_the_source("uses-random")
def uses_random(player: Player) -> Iterator[Observation]:
    """It uses java.util.Random or, in Python, the random module."""
    yield Held(_structure(player.build).uses_random())


def names_in(build: Build) -> dict[str, str]:
    """Give those of an assignment's names that the program has something for."""
    if not (build.classes or build.modules):
        return {}
    structure = _structure(build)
    names = structure.grid_names()
    if structure.mains:
        names["main"] = next(iter(structure.mains))
        for owner, method in structure.calls_from(names["main"]):
            if owner == names.get("game") and method != CREATES:
                names["method"] = method
    return names


def _name(role: str, player: Player, structure: Structure) -> str:
    """Where the assignment takes any name, it is the program's own."""
    return player.assignment.classes[role] or structure.grid_names().get(role, "")


def _structure(build: Build) -> Structure:
    if build.classes:
        return JavaStructure(build.classes, build.code)
    if build.modules:
        return PythonStructure(build.modules)
    raise Undetermined("a --command has no source to read")
