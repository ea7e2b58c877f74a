"""The structure of a Python program, from its syntax tree. A doubt is unknown."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import permutations
from pathlib import Path
from typing import TypeVar

from minekit.classroom.checks.structure.classes import (
    CREATES,
    Call,
    class_like,
    constant_for_mines,
    lacks,
)
from minekit.classroom.results.verdicts import Undetermined

LOOPS = (ast.For, ast.While, ast.ListComp, ast.GeneratorExp)

T = TypeVar("T", bound=ast.AST)


class PythonStructure:
    def __init__(self, modules: list[Path]) -> None:
        self._nodes: list[ast.AST] = []
        for module in sorted(modules, key=lambda module: -len(module.parts)):  # the top ones win
            with suppress(SyntaxError, ValueError, RecursionError):
                self._nodes += ast.walk(ast.parse(module.read_bytes()))
        if not self._nodes:
            raise Undetermined("its source cannot be read")
        self.classes = {node.name: node for node in _only(ast.ClassDef, self._nodes)}
        self.mains = [name for name in self.classes if "main" in self._methods(name)]

    def calls_from(self, main: str) -> list[Call]:
        """Give what main calls, also through its class's other methods."""
        own, called, names = self._methods(main), set(), ["main", "__init__"]
        for name in names:
            if name in own:
                called |= _called_in(ast.walk(own[name])) - {"__init__"}
                names += called.difference(names)
        # A call does not show the class of its object, so it counts for each that has the method.
        calls = [(name, CREATES) for name in called]
        for name in self.classes:
            calls += [(name, method) for method in self._methods(name) if method in called]
        return calls

    def is_public(self, game: str, method: str) -> bool:
        return True

    def grid_names(self) -> dict[str, str]:
        """Name the game and the square, if one of its classes holds a grid of another."""
        names = {}
        for game, square in permutations(self.classes, 2):
            if square in self._called_in_nested_loops(game):
                names = {"game": game, "square": square}
        return names

    def grid_of_mines(self, game: str, square: str) -> str:
        game, square = class_like(game, self.classes), class_like(square, self.classes)
        if square in self._called_in_nested_loops(game):
            return f"{game} creates a {square} in two nested loops"
        if square in _called_in(self._nodes):
            raise Undetermined(f"it creates {square} objects, but not plainly in a grid in {game}")
        raise lacks(f"{game} holds rows of {square} objects", f"no {square} is ever created")

    def display_char(self, square: str) -> str:
        square = class_like(square, self.classes)
        named = {name for name, value in _assignments(self._nodes) if _is_a_character(value)}
        fields = list(_assignments(ast.walk(self._whole(square))))
        for name, value in fields:
            if (_is_a_character(value) or _name_of(value) in named) and not name.isupper():
                return f"{square} has the character {name}"
        if all(isinstance(value, ast.Constant) for _, value in fields):
            raise lacks(f"a field for one character in {square}", "there is none")
        raise Undetermined(f"{square}'s fields get their values from elsewhere")

    def named_constant(self, mines: int) -> str:
        names = [
            name
            for name, value in _assignments(self._nodes)
            if name.isupper() and isinstance(value, ast.Constant) and value.value == mines
        ]
        read = {_name_of(n) for n in self._nodes if isinstance(getattr(n, "ctx", None), ast.Load)}
        unused = [name for name in names if name not in read]
        return constant_for_mines(names, unused, mines, "a name in capitals")

    def uses_random(self) -> str:
        imports = [node for node in self._nodes if isinstance(node, ast.Import | ast.ImportFrom)]
        imported = {
            alias.asname or alias.name
            for node in imports
            for alias in node.names
            if getattr(node, "module", alias.name) == "random"
        }
        used = {node.id for node in _only(ast.Name, self._nodes)}
        if imported & {"*", *used}:
            return "it uses the random module"
        raise lacks("it uses the random module", "it does not")

    def _methods(self, name: str) -> dict[str, ast.FunctionDef]:
        methods = _only(ast.FunctionDef, self._whole(name).body)
        return {method.name: method for method in methods}

    def _whole(self, name: str) -> ast.Module:
        """Give the statements of a class, after those that it inherits from the program's own."""
        family, others = [self.classes[name]], dict(self.classes)
        statements: list[ast.stmt] = []
        for node in family:
            statements = node.body + statements
            for parent in map(_name_of, node.bases):
                if parent in others:
                    family.append(others.pop(parent))
        return ast.Module(statements, [])

    def _called_in_nested_loops(self, name: str) -> set[str]:
        called = set()
        for outer in _only(LOOPS, ast.walk(self.classes[name])):
            for inner in _only(LOOPS, ast.walk(outer))[1:]:  # the first is the outer one
                called |= _called_in(ast.walk(inner))
        return called


def _only(kind: type[T] | tuple[type[T], ...], nodes: Iterable[ast.AST]) -> list[T]:
    return [node for node in nodes if isinstance(node, kind)]


def _name_of(node: ast.AST) -> str:
    if isinstance(node, ast.Name):
        return node.id
    return node.attr if isinstance(node, ast.Attribute) else ""


def _called_in(nodes: Iterable[ast.AST]) -> set[str]:
    return {_name_of(call.func) for call in _only(ast.Call, nodes)}


def _assignments(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, ast.expr]]:
    """Give each name with its value. A parameter's default counts as one."""
    for node in nodes:
        if isinstance(node, ast.AnnAssign) and node.value:
            yield _name_of(node.target), node.value
        elif isinstance(node, ast.arguments):
            for parameter, default in zip(node.args[::-1], node.defaults[::-1], strict=False):
                yield parameter.arg, default
        elif isinstance(node, ast.Assign):
            for target in node.targets:
                if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                    yield from zip(map(_name_of, target.elts), node.value.elts, strict=False)
                else:
                    yield _name_of(target), node.value


def _is_a_character(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str) and len(node.value) == 1
