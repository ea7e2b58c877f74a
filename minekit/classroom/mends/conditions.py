"""The tests, and the parts of tests, that a program may have left out."""

import re
from collections.abc import Iterator

from minekit.classroom.mends.edits import Splices, before, removed
from minekit.classroom.mends.names import fits_at, numbers, twins
from minekit.classroom.mends.tree import Node

LOW_BOUNDS = ["< 0", "< 1", ">= 0", ">= 1"]


def _comparisons(test: Node) -> Iterator[Node]:
    for each in test.inside("Binary"):
        is_joined = re.search(r"&&|\|\||\b(and|or)\b", each.code)
        if re.search("[<>]|[=!]=", each.code) and not is_joined:
            yield each


def of_twins(test: Node) -> Iterator[str]:
    """Test the twin as well: `col` beside `row`."""
    for comparison in _comparisons(test):
        for name in comparison.inside("Identifier"):
            for twin in twins(name):
                if twin not in comparison.own_names:
                    yield re.sub(rf"\b{name.name}\b", twin, comparison.text)


def other_bounds(test: Node) -> Iterator[str]:
    """Test the other end of a range."""
    large = [each for each in dict.fromkeys(numbers(test)) if each not in ("0", "1", "2", "3")]
    high = [f"{sign} {number}" for sign in ("<", "<=", ">", ">=") for number in large[:3]]
    for comparison in _comparisons(test):
        for bound in LOW_BOUNDS + high if re.search("[<>]", comparison.code) else high:
            yield f"{comparison.parts[0].text} {bound}"


def _asked_in(tests: list[Node], place: Node) -> list[str]:
    """Give what these tests ask, as far as it can be asked at that place, and the opposites."""
    asked = []
    for test in tests:
        uses = [each for each in test.inside("MethodInvocation MemberSelect") if _is_asked(each)]
        asked += [each.text for each in [*_comparisons(test), *uses] if fits_at(each, place)]
    return asked + [place.tree.syntax.negation.format(each) for each in asked]


def _is_asked(use: Node) -> bool:
    return use.type in ("boolean", "") and use.parent.is_a("Test Binary Unary If")


def asked_nearby(place: Node) -> list[str]:
    return _asked_in(place.up("Method").inside("Test"), place)


def asked_elsewhere(place: Node) -> list[str]:
    return _asked_in(place.tree.all("Test"), place)


def stores(block: Node) -> Iterator[tuple[str, str]]:
    """Give each place that gets a literal in this block, as it would be read, with that literal."""
    for literal in block.inside("Literal"):
        statement, value = literal.up("Statement").text.rstrip(";"), re.escape(literal.text)
        if stored := re.fullmatch(rf"(\w+[.[][^=]+?)\s*=\s*{value}", statement):
            yield stored[1], literal.text
        elif setter := re.fullmatch(rf"(.+\.)set(\w+)\({value}\)", statement):
            yield from ((f"{setter[1]}{verb}{setter[2]}()", literal.text) for verb in ("get", "is"))


def done_already(test: Node) -> Iterator[str]:
    """Compare each place that the method stores in with the values that such a place gets."""
    method = test.up("Method")
    pairs = list(stores(method))
    for target in [each.parts[0] for each in method.inside("Assignment")]:
        if target.is_a("ArrayAccess"):
            grid = target.text.partition("[")[0] + "["
            pairs += [(target.text, v) for at, v in stores(test.outer[-1]) if at.startswith(grid)]
    for place, value in pairs:
        yield from (f"{place} == {value}", f"{place} != {value}")


def counted_once(count: Node) -> Iterator[Splices]:
    """Count only if what the same block stores is not there yet."""
    if re.search(r"(\+\+|--|[-+]=? 1);?$", count.code):
        for place, value in stores(count.parent):
            guarded = count.tree.syntax.guarded.format(f"{place} != {value}", count.text)
            yield removed(count), before(count.parent.parts[0], guarded)


def ways_out(statement: Node) -> list[str]:
    """Give tests that return early from a method which calls itself."""
    method = statement.parent.parent
    if not method.is_a("Method") or method.code.count(f"{method.name}(") < 2:
        return []
    guarded = statement.tree.syntax.guarded
    return [guarded.format(test, "return") for test in done_already(statement)]
