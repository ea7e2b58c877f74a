"""The structure of a Python program, from its syntax tree. A doubt is unknown."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations
from pathlib import Path

from minekit.classroom.checks.structure.classes import (
    Names,
    class_like,
    constant_for_mines,
    expect_the_classes,
    lacks,
)
from minekit.classroom.results.verdicts import Undetermined

LOOPS = (ast.For, ast.While, ast.ListComp, ast.GeneratorExp)


class PythonStructure:
    def __init__(self, modules: list[Path], names: Names) -> None:
        self._names = names
        self._nodes: list[ast.AST] = []
        for module in sorted(modules, key=lambda module: -len(module.parts)):  # the top ones win
            with suppress(SyntaxError, ValueError, RecursionError):
                self._nodes += ast.walk(ast.parse(module.read_bytes()))
        if not self._nodes:
            raise Undetermined("its source cannot be read")
        self._classes = {node.name: node for node in self._nodes if isinstance(node, ast.ClassDef)}

    def own_names(self) -> dict[str, str]:
        """Give those of the assignment's that it has something for."""
        mains = [name for name, node in self._classes.items() if "main" in _functions(node)]
        names = {"main": mains[0]} if mains else {}
        for game, square in permutations(self._classes, 2):
            if max(_depths_of_calls(self._classes[game], square), default=0) >= 2:
                names |= {"game": game, "square": square}
        if "main" in names and "game" in names:
            called = _called_from_main(self._classes[names["main"]])
            for name in _functions(self._classes[names["game"]]):
                if name in called[2:]:
                    names["method"] = name
        return names

    def classes(self) -> str:
        main, game, _, method = names = self._names
        expect_the_classes(names, self._classes)
        if main and "main" not in _functions(self._classes[main]):
            raise lacks(f"main is in {main}", "it is not")
        if not (main and game and method):
            return "it has them"
        called = _called_from_main(self._classes[main])
        if game not in called:
            raise lacks(names.runs, "it creates none")
        if method not in called or method not in _functions(self._classes[game]):
            raise lacks(names.runs, f"it does not call {game}'s {method}()")
        return f"it has the three, and {names.runs}"

    def grid_of_mines(self) -> str:
        game = class_like(self._names.game, self._classes)
        square = class_like(self._names.square, self._classes).name
        if max(_depths_of_calls(game, square), default=0) >= 2:
            return f"{game.name} creates a {square} in two nested loops"
        if any(square in _called_in(node) for node in self._nodes if isinstance(node, ast.Module)):
            raise Undetermined(
                f"it creates {square} objects, but not plainly in a grid in {game.name}"
            )
        raise lacks(f"{game.name} holds rows of {square} objects", f"no {square} is ever created")

    def display_char(self) -> str:
        square = class_like(self._names.square, self._classes)
        named = {name for name, value in _assignments(self._nodes) if _is_a_character(value)}
        fields = list(_assignments(list(ast.walk(square))))
        for name, value in fields:
            if (_is_a_character(value) or _name_of(value) in named) and not name.isupper():
                return f"{square.name} has the character {name}"
        if all(isinstance(value, ast.Constant) for _, value in fields):
            raise lacks(f"a field for one character in {square.name}", "there is none")
        raise Undetermined(f"{square.name}'s fields get their values from elsewhere")

    def named_constant(self, mines: int) -> str:
        names = [
            name
            for name, value in _assignments(self._nodes)
            if name.isupper() and isinstance(value, ast.Constant) and value.value == mines
        ]
        read = {_name_of(n) for n in self._nodes if isinstance(getattr(n, "ctx", None), ast.Load)}
        return constant_for_mines(
            names, [name for name in names if name in read], mines, "a name in capitals"
        )

    def uses_random(self) -> str:
        imports = [node for node in self._nodes if isinstance(node, ast.Import | ast.ImportFrom)]
        names = {
            alias.asname or alias.name
            for node in imports
            for alias in node.names
            if getattr(node, "module", alias.name) == "random"
        }
        if "*" in names or any(
            isinstance(node, ast.Name) and node.id in names for node in self._nodes
        ):
            return "it uses the random module"
        raise lacks("it uses the random module", "it does not")


def _name_of(node: ast.AST) -> str:
    if isinstance(node, ast.Name):
        return node.id
    return node.attr if isinstance(node, ast.Attribute) else ""


def _functions(node: ast.ClassDef) -> dict[str, ast.FunctionDef]:
    return {member.name: member for member in node.body if isinstance(member, ast.FunctionDef)}


def _called_from_main(node: ast.ClassDef) -> list[str]:
    methods, called = _functions(node), ["main", "__init__"]
    for name in called:
        called += _called_in(methods[name]).difference(called) if name in methods else ()
    return called


def _called_in(node: ast.AST) -> set[str]:
    return {_name_of(call.func) for call in ast.walk(node) if isinstance(call, ast.Call)}


def _depths_of_calls(node: ast.AST, name: str, depth: int = 0) -> Iterator[int]:
    """Say in how many loops each call of this name stands."""
    if isinstance(node, ast.Call) and _name_of(node.func) == name:
        yield depth
    for child in ast.iter_child_nodes(node):
        yield from _depths_of_calls(child, name, depth + isinstance(node, LOOPS))


def _assignments(nodes: list[ast.AST]) -> Iterator[tuple[str, ast.expr]]:
    """Give each name with its value. A parameter's default counts as one."""
    for node in nodes:
        if isinstance(node, ast.AnnAssign) and node.value:
            yield _name_of(node.target), node.value
        elif isinstance(node, ast.arguments):
            yield from zip(
                (arg.arg for arg in reversed(node.args)), reversed(node.defaults), strict=False
            )
        elif isinstance(node, ast.Assign):
            for target in node.targets:
                if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                    yield from zip(map(_name_of, target.elts), node.value.elts, strict=False)
                else:
                    yield _name_of(target), node.value


def _is_a_character(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str) and len(node.value) == 1
