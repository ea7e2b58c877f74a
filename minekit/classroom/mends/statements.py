"""The places where a statement may belong, and the statements that may have been left out."""

import re
from collections.abc import Callable, Iterator
from itertools import product

from minekit.classroom.mends.names import NEVER_NAMED, fits_at, is_a_member, unsaid, visible
from minekit.classroom.mends.tree import JUMPS, LOOPS, NAMES, Node, names_of, types_of

SIMPLE = "ExpressionStatement Assignment CompoundAssignment"
SETTINGS = "Assignment CompoundAssignment Unary"
CONSTRUCTORS = {"<init>", "__init__"}
OPPOSITES = {"true": "false", "false": "true", "True": "False", "False": "True"}

# ---- Places ----


def outer(statement: Node) -> list[Node]:
    """Give the statement that it lies in, if its method has one."""
    found = statement.parent.up("Statement Method")
    return [found] if found.is_a("Statement") else []


def next_two(statement: Node) -> list[Node]:
    return statement.beside(1) + statement.beside(2)


def ends_above(statement: Node) -> list[Node]:
    """Give the end of each block of the statement above."""
    above = statement.beside(-1)
    return [end for each in above for end in each.inside("Last") if outer(end) == above]


def loops_below(statement: Node) -> Iterator[Node]:
    """Give the start of each, since a variable may be declared before the loop that needs it."""
    block = statement.parent.parts
    for later in block[block.index(statement) + 1 :]:
        if later.is_a(LOOPS):
            yield from later.inside("First")[:1]


# ---- Setting a variable ----


def _variables(place: Node) -> list[Node]:
    """Give the first declaration of each variable that can be set at this place."""
    fields = [each for each in place.up("Class").inside("MemberSelect") if each.is_a("Declaration")]
    first = {
        each.name: each for each in reversed(visible(place) + fields) if not each.is_a("Method")
    }
    return [each for each in first.values() if not each.name.isupper() and _first_value(each)]


def _first_value(variable: Node) -> str:
    """Give the text of the value that it is declared with."""
    whole = variable if variable.is_a("Variable") else variable.parent
    found = re.match(r"[^=(]*=(?!=)\s*(.*?);?$", whole.text, re.S)
    return found[1] if found else {"int": "0", "boolean": "false"}.get(variable.type, "")


def _target(variable: Node) -> str:
    return variable.name if variable.is_a("Variable") else variable.text


def _settings(variable: Node, kinds: str) -> list[Node]:
    """Give the expressions and statements of these kinds that set it."""
    return [
        each
        for each in variable.tree.all(kinds)
        if each.parts[0].name == variable.name and re.search(r"=|\+\+|--", each.code)
    ]


def resets(first: Node, is_wanted: Callable[[Node], object] = bool) -> list[str]:
    """Set a variable back at the start of a method, or of a round of a loop."""
    if first.parent.parent.is_a("If Try Catch"):
        return []
    return [
        f"{_target(each)} = {_first_value(each)}"
        for each in _variables(first)
        if not each.parent.is_a(f"{LOOPS} Method") and is_wanted(each)  # no counter or parameter
    ]


def first_resets(first: Node) -> list[str]:
    return resets(first, _only_grows)


def forgotten_resets(first: Node) -> list[str]:
    """Set a variable back in a block that sets others back."""
    due, done = resets(first), {each.text.rstrip(";") for each in first.parent.parts}
    is_a_constructor = first.up("Method").name in CONSTRUCTORS
    if is_a_constructor or done.isdisjoint(due):
        return []
    return [each for each in resets(first, is_a_member) if each not in done and "(" not in each]


def _only_grows(variable: Node) -> bool:
    """Tell whether it is a field that grows, and that only its constructor sets."""
    if not is_a_member(variable):
        return False
    growth = rf"\b{variable.name}\s*(\+\+|--|[-+]=|\.add\(|\.append\()"
    grows = any(re.search(growth, file.code) for file in variable.tree.files)
    methods = {each.up("Method").name for each in _settings(variable, "Assignment")}
    return grows and methods <= CONSTRUCTORS


def updates(place: Node) -> Iterator[str]:
    for variable in _variables(place):
        yield from _updates(variable)


def _updates(variable: Node) -> list[str]:
    name, value = _target(variable), _first_value(variable)
    if value in OPPOSITES:
        return [f"{name} = {OPPOSITES[value]}", f"{name} = {value}"]
    return [f"{name} += 1", f"{name} -= 1"] if value.isdecimal() or value.isupper() else []


def first_updates(place: Node) -> list[str]:
    return [_updates(each)[0] for each in _variables(place) if _never_changes(each)]


def _never_changes(variable: Node) -> bool:
    """Tell whether it starts at zero or as a truth value, and nothing gives it another."""
    if variable.parent.is_a("Method"):  # a parameter gets its value from the caller
        return False
    value = _first_value(variable)
    settings = _settings(variable, SETTINGS)
    return value in ("0", *OPPOSITES) and all(each.code.endswith(f"= {value}") for each in settings)


# ---- Other statements ----


def jumps(last: Node) -> list[str]:
    if last.is_a(JUMPS) or not outer(last):
        return []
    can_break = last.up(f"{LOOPS} Case").is_a(f"{LOOPS} Case")
    return ["return", "break", "continue"] if can_break else ["return"]


def first_calls(place: Node) -> Iterator[str]:
    """Call a method that nothing calls, on an object that is at hand."""
    used = set(names_of(place.tree.all(NAMES)))
    for method in place.tree.all("Method"):
        if method.name not in used and not NEVER_NAMED.match(method.name):
            for receiver, arguments in product(_receivers(method, place), _arguments(method)):
                yield f"{receiver}{method.name}({arguments})"


def _receivers(method: Node, place: Node) -> Iterator[str]:
    owner = method.up("Class")
    if owner in place.outer:
        yield ""
    members = {each.name for each in owner.inside("Declaration") if is_a_member(each)}
    for use in place.up("Method").inside("MemberSelect"):
        if use.name in members and fits_at(use, place):
            yield f"{use.parts[0].text}."


def _arguments(method: Node) -> list[str]:
    taken = [each for each in method.parts if each.is_a("Variable") and each.name != "self"]
    return ["true", "false"] if types_of(taken) == ["boolean"] else [", ".join(names_of(taken))]


def missing_messages(place: Node) -> list[str]:
    return list(map(place.tree.syntax.printing.format, unsaid(place)))


def copies(place: Node) -> Iterator[str]:
    """Give the short statements that the same file has elsewhere."""
    for each in place.outer[-1].inside(SIMPLE):
        if each.is_a("Statement") and "\n" not in each.text and fits_at(each, place):
            yield each.text.rstrip(";")


def fresh_values(last: Node) -> list[str]:
    """Work out a variable of a loop's test again, if nothing in the loop uses it."""
    loop = last.parent.parent
    if not loop.is_a("WhileLoop"):
        return []
    tested = loop.own_names - set(names_of(last.parent.inside(NAMES)))
    stale = [each for each in _variables(loop) if each.name in tested and not is_a_member(each)]
    return [f"{each.name} = {_first_value(each)}" for each in stale]
