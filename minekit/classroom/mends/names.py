"""The program's own names, numbers and words that could stand in the place of one."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

from minekit.classroom.mends.edits import Splices, inserted, replaced
from minekit.classroom.mends.tree import NAMES, Node, names_of

BY_ONE = re.compile(r"[-+] *1$")
NEVER_NAMED = re.compile(r"[_<]|(main|toString)$")  # it is unused on purpose, or called for us


def is_a_member(declaration: Node) -> bool:
    return declaration.is_a("MemberSelect") or declaration.parent.up("Class Method").is_a("Class")


def may_be_a_number(node: Node) -> bool:
    """A value in Python has no known type."""
    return node.type in ("int", "")


@lru_cache(maxsize=1024)
def visible(node: Node) -> list[Node]:
    """Give the declarations whose bare names can be used at this node."""
    around = {node, *node.outer}
    return [
        each
        for each in node.tree.all("Declaration")
        if _scope(each) in around
        and (each.start < node.start or not _scope(each).up("Method").name)
    ]


@lru_cache(maxsize=1024)
def _scope(declaration: Node) -> Node:
    """Java ends a variable with its block, and Python with its function."""
    if declaration.is_a("MemberSelect"):
        return declaration
    return declaration.up("Method") if declaration.is_a("Identifier") else declaration.parent


def of_type(wanted: str, declarations: list[Node]) -> list[str]:
    """Give the names of those that have this type."""
    return [each.name for each in declarations if each.type == wanted]


def fits_at(node: Node, place: Node) -> bool:
    """Tell whether each variable in the node can be used at that place."""
    own = set(names_of(visible(node))) & set(names_of(node.inside("Identifier")))
    return own <= set(names_of(visible(place)))


def others(node: Node) -> list[str]:
    """Give the names of the same type that could stand here."""
    if node.is_a("MemberSelect"):
        declared = list(filter(is_a_member, node.tree.all("Declaration")))
    else:
        declared = visible(node)
    names = of_type(node.type, declared)
    return [name for name in names if name != node.name] if node.name in names else []


def twins(node: Node) -> list[str]:
    """Twins, such as `row` and `col`, are named on one line, or are spelt much alike."""
    lines = re.findall(rf"(?m)^.*\b{re.escape(node.name)}\b.*", node.source.code)
    beside, names = set(re.findall(r"\w+", "\n".join(lines))), others(node)
    return [name for name in names if name in beside] + get_close_matches(node.name, names)


def missing_twins(node: Node) -> list[str]:
    """Give a twin that its line lacks, for a name that the line has twice."""
    line = node.lead + node.source.text[node.end :].partition("\n")[0]
    words = re.findall(r"\w+", line)
    if words.count(node.name) < 2 or words[0] == "for":
        return []
    return [name for name in twins(node) if name not in words]


def unused(node: Node) -> list[str]:
    used = {each.name for each in node.tree.all(NAMES) if not each.is_a("Declaration")}
    return [name for name in others(node) if name not in used and not NEVER_NAMED.match(name)]


def less_another(node: Node) -> list[str]:
    """Take another number off a sum that is compared with something."""
    is_compared = node.parent.is_a("Binary") and re.search("[<>=]", node.parent.code)
    if is_compared and node.is_a("Binary") and may_be_a_number(node):
        return [f"{node.text} - {name}" for name in of_type(node.type, visible(node))]
    return []


def result_kept(statement: Node) -> list[Splices]:
    """Store what a method of the program's own returns."""
    call, methods = statement.parts[0], statement.tree.all("Method")
    with_a_result = [each.name for each in methods if re.search(r"return [^;\n]", each.code)]
    if not call.is_a("MethodInvocation") or call.parts[0].name not in with_a_result:
        return []
    names = of_type(call.type, visible(call))
    return [(inserted(call, call.start, f"{name} = "),) for name in names]


# ---- Pairs ----


def _operands(node: Node) -> list[Node]:
    """Give the arguments of a call, the two indices of a grid, or the sides of an operator."""
    if node.is_a("ArrayAccess"):
        is_a_grid = node.parts[0].is_a("ArrayAccess")
        return node.parts[0].parts[1:] + node.parts[1:] if is_a_grid else []
    return node.parts[1:] if node.is_a("MethodInvocation") else node.parts


def _pairs(node: Node) -> list[tuple[Node, Node]]:
    return [(one, other) for one, other in pairwise(_operands(node)) if one.type == other.type]


def exchanged(node: Node) -> Iterator[Splices]:
    for one, other in _pairs(node):
        if one.text != other.text:
            yield replaced(one, other.text), replaced(other, one.text)


def told_apart(node: Node) -> Iterator[Splices]:
    """Give one of two equal names its twin, as in `grid[row][row]`."""
    for one, other in _pairs(node):
        if one.text == other.text and one.is_a("Identifier") and not one.name.isupper():
            yield from ((replaced(each, twin),) for each in (other, one) for twin in twins(each))


def own_counter(name: Node) -> list[str]:
    """Give the counter of a for loop, if its test or its step has another variable."""
    loop = name.up("Block ForLoop")
    is_first = name.parent.is_a("LoopTest Unary") and name is name.parent.parts[0]
    return [loop.parts[0].name] if is_first and loop.is_a("ForLoop") else []


def both_one_off(node: Node) -> Iterator[Splices]:
    for one, other in _pairs(node):
        first, second = one.text, other.text
        if BY_ONE.search(first) and BY_ONE.search(second):
            yield replaced(one, BY_ONE.sub("", first)), replaced(other, BY_ONE.sub("", second))
        elif may_be_a_number(one):
            yield replaced(one, f"{first} - 1"), replaced(other, f"{second} - 1")
            yield replaced(one, f"{first} + 1"), replaced(other, f"{second} + 1")


def other_pair(node: Node) -> Iterator[Splices]:
    """Put two variables that were declared one after the other in the place of two names."""
    declared = dict.fromkeys(each.name for each in visible(node) if not is_a_member(each))
    for one, other in _pairs(node):
        for first, second in pairwise(declared):
            if first in others(one) and second in others(other):
                yield replaced(one, first), replaced(other, second)


# ---- Numbers and words ----


def next_numbers(number: Node) -> list[str]:
    return [str(int(number.text) + 1), str(int(number.text) - 1)]


def numbers(place: Node) -> list[str]:
    """Give the numbers that the program has anywhere, and the constants that it has here."""
    constants = [each for each in visible(place) if each.name.isupper() and may_be_a_number(each)]
    return [each.text for each in place.tree.all("Number")] + names_of(constants)


def other_signs(string: Node) -> list[str]:
    """Give other strings of one letter for one of those."""
    if not re.fullmatch(r"(.).\1", string.text):
        return []
    quote, own = string.text[0], string.text[1]
    signs = [own.swapcase(), *(each.text[1:-1] for each in string.tree.all("String"))]
    return [f"{quote}{sign}{quote}" for sign in signs + string.tree.words if len(sign) == 1]


def due_words(string: Node) -> list[str]:
    """Give the messages that are much like this string, unless it is a part of one already."""
    said = string.text[1:-1].strip()
    if any(said in words for words in string.tree.words):
        return []
    due = get_close_matches(said, unsaid(string), cutoff=0.5)
    return [string.text.replace(said, words) for words in due]


def unsaid(place: Node) -> list[str]:
    """Give the messages that the program has nowhere."""
    said = "\n".join(each.text for each in place.tree.all("Literal"))
    return [each for each in place.tree.words if each[1:] and "{" not in each and each not in said]


def missing_words(string: Node) -> list[str]:
    return [f'"{words}"' for words in unsaid(string)]


def other_words(string: Node) -> list[str]:
    return [f'"{words}"' for words in string.tree.words if words[1:] and "{" not in words]


def other_spellings(string: Node) -> list[str]:
    """Give the program's strings that differ from this word only in their capitals."""
    others = [each.text for each in string.tree.all("String")]
    return [text for text in others if text.lower() == string.text.lower() and len(text) > 3]
