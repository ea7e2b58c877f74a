"""The parts that a test may have left out."""

import re
from collections.abc import Iterator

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


def asked_elsewhere(place: Node) -> list[str]:
    """Give what the program's other tests ask, and the opposite of each."""
    asked = []
    for test in place.tree.all("Test"):
        calls = [each for each in test.inside("MethodInvocation") if each.type in ("boolean", "")]
        asked += [each.text for each in [*_comparisons(test), *calls] if fits_at(each, place)]
    return asked + [place.tree.syntax.negation.format(each) for each in asked]
