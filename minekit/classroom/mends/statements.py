"""Finders that move a statement, or add one that was left out, or add a part to a test."""

import re
from collections.abc import Callable, Iterable, Iterator

from minekit.classroom.mends.edits import Finder, Splice, Splices, after, before, removed, replaced
from minekit.classroom.mends.names import fits_at, is_a_member, other_numbers, twins_of, visible
from minekit.classroom.mends.tree import JUMPS, LOOPS, NAMES, Node

SIMPLE = "ExpressionStatement Assignment CompoundAssignment"
OPPOSITES = {"true": "false", "false": "true", "True": "False", "False": "True"}

# ---- Moving ----


def _moved(statement: Node, put: Callable[[Node, str], Splice], beside: Node) -> Splices:
    text = statement.text.replace(f"\n{statement.indent}", f"\n{beside.indent}")
    return removed(statement), put(beside, text)


def _outer(statement: Node) -> list[Node]:
    assert statement.parent
    outer = statement.parent.up("Statement Method")
    return [outer] if outer.is_a("Statement") and not outer.is_a("Method Class") else []


def out_to_after(statement: Node) -> list[Splices]:
    return [_moved(statement, after, outer) for outer in _outer(statement)]


def out_to_before(statement: Node) -> list[Splices]:
    return [_moved(statement, before, outer) for outer in _outer(statement)]


def into_the_block_above(statement: Node) -> list[Splices]:
    ends = [end for above in statement.beside(-1) for end in above.inside("Last")]
    return [_moved(statement, after, end) for end in ends if _outer(end) == statement.beside(-1)]


def into_the_loop_below(statement: Node) -> list[Splices]:
    """A variable may be declared in front of the loop, and used only in it."""
    assert statement.parent
    later = [each for each in statement.parent.parts if each.start > statement.start]
    loops = [each for each in later if each.is_a(LOOPS)]
    starts = [start for loop in loops for start in loop.inside("First")[:1]]
    return [_moved(statement, before, start) for start in starts]


def past_its_neighbour(statement: Node) -> list[Splices]:
    down = [_moved(statement, after, each) for each in statement.beside(1) + statement.beside(2)]
    return down + [_moved(statement, before, each) for each in statement.beside(-2)]


# ---- Adding a statement ----


def adding(put: Callable[[Node, str], Splice], texts: Callable[[Node], Iterable[str]]) -> Finder:
    """Put each statement that the function gives before or after the node."""

    def find(node: Node) -> list[Splices]:
        return [(put(node, node.tree.syntax.statement.format(text)),) for text in texts(node)]

    return find


def jumps(last: Node) -> list[str]:
    if last.is_a(JUMPS) or not _outer(last):
        return []
    return ["return", "break", "continue"] if last.up(f"{LOOPS} Case").parent else ["return"]


def _first_value(declaration: Node) -> str:
    """Give the text of the value that a variable is declared with."""
    whole = declaration if declaration.is_a("Variable") else declaration.parent
    assert whole
    found = re.match(r"[^=(]*=(?!=)\s*(.*?);?$", whole.text, re.S)
    return found[1] if found else {"int": "0", "boolean": "false"}.get(declaration.type, "")


def _variables(place: Node) -> list[Node]:
    """Give the first declaration of each variable that can be set at this place."""
    fields = [each for each in place.up("Class").inside("MemberSelect") if each.is_a("Declaration")]
    declared = [each for each in visible(place) + fields if not each.is_a("Method")]
    first = {each.name: each for each in reversed(declared)}
    return [each for each in first.values() if not each.name.isupper() and _first_value(each)]


def _target(variable: Node) -> str:
    return variable.name if variable.is_a("Variable") else variable.text


def _settings(variable: Node) -> list[Node]:
    """Give the expressions and statements that set it."""
    found = variable.tree.all("Assignment CompoundAssignment Unary")
    found = [each for each in found if re.search(r"=|\+\+|--", each.code)]
    return [each for each in found if each.parts[0].name == variable.name]


def resets(first: Node) -> list[str]:
    """Set a variable back at the start of a method, or of a round of a loop."""
    if not first.parent or not first.parent.parent or first.parent.parent.is_a("If Try Catch"):
        return []
    changing = [each for each in _variables(first) if not _is_a_counter(each)]
    return [f"{_target(each)} = {_first_value(each)}" for each in changing]


def first_resets(first: Node) -> list[str]:
    """Set back a field that grows, and that only its constructor sets."""
    code, fields = "\n".join(each.code for each in first.tree.files), []
    for each in filter(is_a_member, _variables(first)):
        methods = {s.up("Method").name for s in _settings(each) if s.is_a("Assignment")}
        grows = re.search(rf"\b{each.name}\s*(\+\+|--|[-+]=|\.add\(|\.append\()", code)
        fields += [_target(each)] if grows and methods <= {"<init>", "__init__"} else []
    return [text for text in resets(first) if text.partition(" ")[0] in fields]


def _is_a_counter(variable: Node) -> bool:
    return bool(variable.parent and variable.parent.is_a(f"{LOOPS} Method"))


def _updates(variable: Node) -> list[str]:
    name, value = _target(variable), _first_value(variable)
    if value in OPPOSITES:
        return [f"{name} = {OPPOSITES[value]}", f"{name} = {value}"]
    return [f"{name} += 1", f"{name} -= 1"] if value.isdecimal() or value.isupper() else []


def updates(place: Node) -> list[str]:
    return [text for each in _variables(place) for text in _updates(each)]


def first_updates(place: Node) -> list[str]:
    """Change a variable that starts at zero or as a truth value, and that nothing changes."""
    starters = [each for each in _variables(place) if _first_value(each) in ("0", *OPPOSITES)]
    return [_updates(each)[0] for each in starters if _never_changes(each)]


def _never_changes(variable: Node) -> bool:
    return all(each.code.endswith(f"= {_first_value(variable)}") for each in _settings(variable))


def first_calls(place: Node) -> Iterator[str]:
    """Call a method that nothing calls, on an object that is at hand."""
    used = {each.name for each in place.tree.all(NAMES)}
    for method in place.tree.all("Method"):
        if method.name not in used and re.fullmatch(r"(?!main$|toString$)[a-z]\w*", method.name):
            for receiver in _receivers(method, place):
                yield from (f"{receiver}{method.name}({each})" for each in _arguments(method))


def _receivers(method: Node, place: Node) -> list[str]:
    owner = method.up("Class")
    members = {each.name for each in owner.inside("Declaration") if is_a_member(each)}
    uses = [each for each in place.up("Method").inside("MemberSelect") if each.name in members]
    found = [f"{use.parts[0].text}." for use in uses if fits_at(use, place)]
    return list(dict.fromkeys(["", *found] if owner in place.around() else found))


def _arguments(method: Node) -> list[str]:
    taken = [each for each in method.parts if each.is_a("Variable") and each.name != "self"]
    if [each.type for each in taken] == ["boolean"]:
        return ["true", "false"]
    return [", ".join(each.name for each in taken)]


def missing_messages(place: Node) -> list[str]:
    source = "\n".join(each.text for each in place.tree.all("Literal"))
    missing = [
        words
        for words in place.tree.words
        if words not in source and words[1:] and "{" not in words
    ]
    return [place.tree.syntax.printing.format(words) for words in missing]


def copies(place: Node) -> list[str]:
    """Give the short statements that the same file has elsewhere."""
    others = [each for each in place.up("").inside(SIMPLE) if each.is_a("Statement")]
    short = [each for each in others if "\n" not in each.text and fits_at(each, place)]
    return [each.text.rstrip(";") for each in short]


# ---- Adding to a test ----


def _comparisons(node: Node) -> list[Node]:
    found = [each for each in node.inside("Binary") if re.search("[<>]|[=!]=", each.code)]
    return [each for each in found if not re.search(r"&&|\|\||\b(and|or)\b", each.code)]


def _joined(test: Node, parts: Iterable[str]) -> list[Splices]:
    """Each new part goes in front, where it can keep the rest from crashing."""
    if test.parent and test.parent.is_a("ForLoop"):
        return []
    test = test.parts[0] if test.is_a("Parenthesized") else test
    forms = test.tree.syntax.both, test.tree.syntax.either
    new = [part for part in parts if part not in test.text]
    return [(replaced(test, form.format(part, test.text)),) for part in new for form in forms]


def twin_part(test: Node) -> list[Splices]:
    """Test the twin as well: `col` beside `row`."""
    parts = []
    for each in _comparisons(test):
        for name in each.inside("Identifier"):
            twins = [twin for twin in twins_of(name) if twin not in each.own_names]
            parts += [re.sub(rf"\b{name.name}\b", twin, each.text) for twin in twins]
    return _joined(test, parts)


def other_bound(test: Node) -> list[Splices]:
    """Test the other end of a range."""
    parts = []
    for each in _comparisons(test):
        value, low = each.parts[0].text, ["0", "1"]
        high = [n for literal in test.up("").inside("Literal")[:40] for n in other_numbers(literal)]
        high = [number for number in dict.fromkeys(high) if number not in ("0", "1", "2", "3")]
        parts += [f"{value} {sign} {n}" for sign in ("<", ">=") for n in low if ">" in each.code]
        parts += [f"{value} {sign} {n}" for sign in ("<", ">=") for n in low if "<" in each.code]
        parts += [f"{value} {sign} {n}" for sign in ("<", "<=", ">", ">=") for n in high[:3]]
    return _joined(test, parts)


def _questions(place: Node) -> list[str]:
    """Give what the program's other tests ask, and the opposite of each."""
    asked = []
    for test in place.tree.all("Test"):
        calls = [each for each in test.inside("MethodInvocation") if each.type in ("boolean", "")]
        asked += [each.text for each in _comparisons(test) + calls if fits_at(each, place)]
    return asked + [place.tree.syntax.negation.format(each) for each in asked]


def other_part(test: Node) -> list[Splices]:
    return _joined(test, _questions(test))
