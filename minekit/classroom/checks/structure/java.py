"""The structure of a Java program, from its compiled classes."""

import re

from minekit.classroom.checks.structure.classes import (
    ABOUT_MINES,
    Call,
    class_like,
    constant_for_mines,
    lacks,
    listed,
)
from minekit.classroom.languages import classfile
from minekit.classroom.languages.classfile import ClassFile, Member, Reference
from minekit.classroom.results.verdicts import Undetermined

CALLS = range(classfile.INVOKE_VIRTUAL, classfile.INVOKE_INTERFACE + 1)


class JavaStructure:
    def __init__(self, classes: list[ClassFile], source: str) -> None:
        self._all, self._source = classes, source  # a .jar has no source
        self.classes = {_simple(code.name): code for code in classes}
        self.mains = {_simple(code.name): code for code in classes if code.methods_named("main")}

    def calls_from(self, main: str) -> list[Call]:
        """Give what main calls, also through its class's other methods and static initialiser."""
        code, names = self.mains[main], ["main", "<clinit>"]
        references, calls = code.references(), set[Reference]()
        for name in names:
            for place in code.instructions(code.methods_named(name)):
                if code.body[place] in CALLS:
                    calls.add(references[code.number(place + 1)])
            names += {call.name for call in calls if call.owner == code.name}.difference(names)
        return sorted((_simple(call.owner), call.name) for call in calls)

    def is_public(self, game: str, method: str) -> bool:
        methods = [each for code in self._family(game) for each in code.methods_named(method)]
        return any(each.access & classfile.PUBLIC for each in methods)

    def grid_names(self) -> dict[str, str]:
        """Name the game and the square, if one of its classes holds a grid of another."""
        names = {}
        for code in self._all:
            for _, held in _grids(code.fields):
                if held in self.classes:
                    names = {"game": _simple(code.name), "square": held}
        return names

    def grid_of_mines(self, game: str, square: str) -> str:
        fields = self._fields(game)
        for name, held in _grids(fields):
            if held.lower() == square.lower():
                return f"{game} has {square}[][] {name}"
        class_like(square, self.classes)
        raise lacks(f"a field of type {square}[][] in {game}", _listed(fields))

    def display_char(self, square: str) -> str:
        fields = [field for field in self._fields(square) if not field.access & classfile.STATIC]
        for field in fields:
            if field.descriptor in ("C", "Ljava/lang/Character;"):
                return f"{square} has char {field.name}"
        raise lacks(f"a field of type char in {square}", _listed(fields))

    def named_constant(self, mines: int) -> str:
        names, set_later = [], []
        for code in self._all:
            for field in code.fields:
                if field.access & classfile.FINAL:
                    if _value(code, field) == mines:
                        names.append(field.name)
                    elif field.descriptor == "I" and _value(code, field) is None:
                        set_later.append(field.name)
        in_a_method = rf"\bfinal\s+\w+\s+(\w+)\s*=\s*{mines}\s*;"
        names += re.findall(in_a_method, self._source)
        # The compiler puts the value in its place, so only the source shows that it is used.
        unused = [name for name in names if self._mentions(name) == 1]
        if unused == names and ABOUT_MINES.search(" ".join(set_later)):
            raise Undetermined("a final field for the mines gets its value as the program runs")
        return constant_for_mines(names, unused, mines, "a final int")

    def uses_random(self) -> str:
        creates = "it creates a java.util.Random"
        used = {call[:2] for code in self._all for call in code.references().values()}
        if ("java/util/Random", "<init>") in used:
            return creates
        others = sorted(
            f"{_simple(owner)}.{name}"
            for owner, name in used
            if re.match("java.*(?i:random|shuffle)", owner + name)
        )
        raise lacks(creates, f"it uses {others[0]}" if others else "it does not")

    def _mentions(self, name: str) -> int:
        return len(re.findall(rf"\b{re.escape(name)}\b", self._source))

    def _fields(self, name: str) -> list[Member]:
        return [field for code in self._family(name) for field in code.fields]

    def _family(self, name: str) -> list[ClassFile]:
        """Give the class, and those of the program's that it inherits from."""
        family = [self.classes[class_like(name, self.classes)]]
        others = {code.name: code for code in self._all}
        while family[-1].parent in others:
            family.append(others.pop(family[-1].parent))
        return family


def _grids(fields: list[Member]) -> list[tuple[str, str]]:
    """Name each array of two dimensions, and the class of what it holds."""
    return [(f.name, _simple(f.descriptor[3:-1])) for f in fields if f.descriptor.startswith("[[L")]


def _value(code: ClassFile, field: Member) -> int | None:
    if "ConstantValue" not in field.attributes or field.descriptor not in "BSIJ":
        return None
    return int.from_bytes(code.pool[code.number(field.attributes["ConstantValue"])][1], "big")


def _simple(name: str) -> str:
    return re.split("[/$]", name)[-1]


def _listed(fields: list[Member]) -> str:
    return listed([field.name for field in fields], "field", "fields")
