"""The structure of a Java program, from its compiled classes."""

import re

from minekit.classroom.checks.structure.classes import (
    Names,
    class_like,
    constant_for_mines,
    expect_the_classes,
    lacks,
)
from minekit.classroom.languages import classfile
from minekit.classroom.languages.classfile import ClassFile, Member, Reference
from minekit.classroom.results.verdicts import Undetermined

CALLS = range(classfile.INVOKE_VIRTUAL, classfile.INVOKE_INTERFACE + 1)


class JavaStructure:
    def __init__(self, classes: list[ClassFile], source: str, names: Names) -> None:
        self._all, self._source = classes, source  # a .jar has no source
        self._by_name, self._names = {_simple(code.name): code for code in classes}, names

    def own_names(self) -> dict[str, str]:
        """Give those of the assignment's that it has something for."""
        mains = [code for code in self._all if any(each.name == "main" for each in code.methods)]
        names = {"main": _simple(mains[0].name)} if mains else {}
        for code in self._all:
            for field in code.fields:
                held = re.fullmatch(r"\[\[L(.*);", field.descriptor)
                if held and _simple(held[1]) in self._by_name:
                    names |= {"game": _simple(code.name), "square": _simple(held[1])}
        calls = sorted(call[:2] for code in mains[:1] for call in _calls_from_main(code))
        for owner, name in calls:
            if _simple(owner) == names.get("game") and name != "<init>":
                names["method"] = name
        return names

    def classes(self) -> str:
        main, game, _, method = names = self._names
        expect_the_classes(names, self._by_name)
        if main and not any(each.name == "main" for each in self._by_name[main].methods):
            raise lacks(f"main is in {main}", "it is not")
        if not (main and game and method):
            return "it has them"
        calls = {(_simple(call.owner), call.name) for call in _calls_from_main(self._by_name[main])}
        if (game, "<init>") not in calls:
            raise lacks(names.runs, "it creates none")
        if not calls & {(game, method), ("Runnable", method)}:
            raise lacks(names.runs, f"it does not call {method}()")
        methods = [m for code in self._family(game) for m in code.methods if m.name == method]
        if not any(each.access & classfile.PUBLIC for each in methods):
            raise lacks(f"{method}() is public", "it is not")
        return f"it has the three, and {names.runs}"

    def grid_of_mines(self) -> str:
        _, game, square, _ = self._names
        fields = [field for code in self._family(game) for field in code.fields]
        for field in fields:
            if re.fullmatch(rf"\[\[L(.*[/$])?{square};", field.descriptor, re.IGNORECASE):
                return f"{game} has {square}[][] {field.name}"
        class_like(square, self._by_name)
        raise lacks(f"a field of type {square}[][] in {game}", _listed(fields))

    def display_char(self) -> str:
        square = self._names.square
        fields = [field for code in self._family(square) for field in code.fields]
        own = [field for field in fields if not field.access & classfile.STATIC]
        for field in own:
            if field.descriptor in ("C", "Ljava/lang/Character;"):
                return f"{square} has char {field.name}"
        raise lacks(f"a field of type char in {square}", _listed(own))

    def named_constant(self, mines: int) -> str:
        finals = [
            (code, f) for code in self._all for f in code.fields if f.access & classfile.FINAL
        ]
        names = [field.name for code, field in finals if _value(code, field) == mines]
        names += re.findall(
            rf"\bfinal\s+\w+\s+(\w+)\s*=\s*{mines}\s*;", self._source
        )  # in a method
        # The compiler puts the value in its place, so only the source shows that it is used.
        used = [
            name for name in names if len(re.findall(rf"\b{re.escape(name)}\b", self._source)) != 1
        ]
        set_later = [f for c, f in finals if f.descriptor == "I" and _value(c, f) is None]
        if not used and any(re.search("(?i)mine|bomb", field.name) for field in set_later):
            raise Undetermined("a final field for the mines gets its value as the program runs")
        return constant_for_mines(names, used, mines, "a final int")

    def uses_random(self) -> str:
        used = {call[:2] for code in self._all for call in code.references().values()}
        if ("java/util/Random", "<init>") in used:
            return "it creates a java.util.Random"
        others = sorted(
            f"{_simple(owner)}.{name}"
            for owner, name in used
            if re.search("(?i)random|shuffle", owner + name) and owner.startswith("java")
        )
        raise lacks(
            "it creates a java.util.Random", f"it uses {others[0]}" if others else "it does not"
        )

    def _family(self, name: str) -> list[ClassFile]:
        family = [class_like(name, self._by_name)]
        for code in family:
            family += [
                other for other in self._all if other.name == code.parent and other not in family
            ]
        return family


def _calls_from_main(program: ClassFile) -> set[Reference]:
    """Give what main calls, also through its class's other methods and static initialiser."""
    references, calls, names = program.references(), set(), ["main", "<clinit>"]
    for name in names:
        for method in (method for method in program.methods if method.name == name):
            places = (
                place for place in program.instructions(method) if program.body[place] in CALLS
            )
            calls |= {references[program.number(place + 1)] for place in places}
        names += {call.name for call in calls if call.owner == program.name}.difference(names)
    return calls


def _value(code: ClassFile, field: Member) -> int | None:
    if "ConstantValue" not in field.attributes or field.descriptor not in "BSIJ":
        return None
    return int.from_bytes(code.pool[code.number(field.attributes["ConstantValue"])][1], "big")


def _simple(name: str) -> str:
    return re.split("[/$]", name)[-1]


def _listed(fields: list[Member]) -> str:
    return (
        f"its fields are {', '.join(field.name for field in fields[:12])}"
        if fields
        else "it has no field"
    )
