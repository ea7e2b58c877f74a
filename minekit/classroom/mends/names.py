"""Finders that put another of the program's own names, numbers or words in the place of one."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import pairwise

from minekit.classroom.mends.edits import Splice, Splices, replaced
from minekit.classroom.mends.tree import NAMES, Node


def is_a_member(declaration: Node) -> bool:
    return declaration.is_a("MemberSelect") or bool(
        declaration.parent and declaration.parent.up("Class Method").is_a("Class")
    )


def visible(node: Node) -> list[Node]:
    """Give the declarations whose bare names can be used at this node."""
    around = set(node.around())
    return [
        each
        for each in node.tree.all("Declaration")
        if _scope(each) in around
        and (each.start < node.start or not _scope(each).up("Method").name)
    ]


def _scope(declaration: Node) -> Node:
    """Java ends a variable with its block, and Python with its function."""
    assert declaration.parent
    if declaration.is_a("MemberSelect"):
        return declaration
    return declaration.up("Method") if declaration.is_a("Identifier") else declaration.parent


def fits_at(node: Node, place: Node) -> bool:
    """Tell whether each variable in the node can be used at that place."""
    own = {each.name for each in visible(node)} & {each.name for each in node.inside("Identifier")}
    return own <= {each.name for each in visible(place)}


def _others(node: Node) -> list[str]:
    """Give the names of the same type that could stand here."""
    if node.is_a("MemberSelect"):
        declared = list(filter(is_a_member, node.tree.all("Declaration")))
    else:
        declared = visible(node)
    names = [each.name for each in declared if each.type == node.type]
    return [name for name in names if name != node.name] if node.name in names else []


def _renamed(node: Node, name: str) -> Splices:
    return (Splice(node.end - len(node.name), node.end, name),)


def other_name(node: Node) -> list[Splices]:
    return [_renamed(node, name) for name in _others(node)]


def twins_of(node: Node) -> list[str]:
    """Twins, such as `row` and `col`, are named on one line, or are spelt much alike."""
    lines = [set(re.findall(r"\w+", line)) for line in node.source.code.split("\n")]
    beside = {word for words in lines if node.name in words for word in words}
    others = _others(node)
    return [name for name in others if name in beside] + get_close_matches(node.name, others)


def twin_name(node: Node) -> list[Splices]:
    return [_renamed(node, name) for name in twins_of(node)]


def name_used_twice(node: Node) -> list[Splices]:
    """Find the second name in `grid[row][row]`, or in `count(r, r)`."""
    line = node.lead + node.source.text[node.end :].partition("\n")[0]
    words = re.findall(r"\w+", line)
    missing = [name for name in twins_of(node) if name not in words]
    return [_renamed(node, name) for name in missing] if words.count(node.name) > 1 else []


def less_another(node: Node) -> list[str]:
    """Take another number off one side of a comparison."""
    is_compared = node.parent and node.parent.is_a("Binary") and "==" in node.parent.code
    others = [each.name for each in visible(node) if each.type == node.type and is_compared]
    return [f"{node.text} - {name}" for name in others if node.type in ("int", "")]


def unused_name(node: Node) -> list[Splices]:
    used = {each.name for each in node.tree.all(NAMES) if not each.is_a("Declaration")}
    used.add("_")  # which is unused on purpose
    return [_renamed(node, name) for name in _others(node) if name not in used]


def _operands(node: Node) -> list[Node]:
    """Give the arguments of a call, the two indices of a grid, or the sides of an operator."""
    if node.is_a("ArrayAccess"):
        is_a_grid = node.parts[0].is_a("ArrayAccess")
        return node.parts[0].parts[1:] + node.parts[1:] if is_a_grid else []
    return node.parts[1:] if node.is_a("MethodInvocation NewClass") else node.parts


def _pairs(node: Node) -> list[tuple[Node, Node]]:
    return [pair for pair in pairwise(_operands(node)) if pair[0].type == pair[1].type]


def exchanged(node: Node) -> list[Splices]:
    pairs = [(one, other) for one, other in _pairs(node) if one.text != other.text]
    return [(replaced(one, other.text), replaced(other, one.text)) for one, other in pairs]


def both_one_off(node: Node) -> Iterator[Splices]:
    for pair in _pairs(node):
        if all(re.search(r"[-+] *1$", each.text) for each in pair):
            yield tuple(replaced(each, re.sub(r"[-+] *1$", "", each.text)) for each in pair)
        elif pair[0].type in ("int", ""):
            for sign in "-+":
                yield tuple(replaced(each, f"{each.text} {sign} 1") for each in pair)


def other_pair(node: Node) -> Iterator[Splices]:
    """Put two variables that were declared one after the other in the place of two names."""
    declared = dict.fromkeys(each.name for each in visible(node) if not is_a_member(each))
    for one, other in _pairs(node):
        for first, second in pairwise(declared):
            if first in _others(one) and second in _others(other):
                yield replaced(one, first), replaced(other, second)


def result_kept(statement: Node) -> list[Splices]:
    """Store what a method of the program's own returns."""
    call = statement.parts[0]
    methods = [each for each in call.tree.all("Method") if re.search(r"return [^;\n]", each.code)]
    if not call.is_a("MethodInvocation") or call.parts[0].name not in [m.name for m in methods]:
        return []
    names = [each.name for each in visible(call) if each.type == call.type]
    return [(Splice(call.start, call.start, f"{name} = "),) for name in names]


# ---- Numbers and words ----


def next_numbers(node: Node) -> list[str]:
    return [str(int(node.text) + step) for step in (1, -1)] if node.text.isdecimal() else []


def other_numbers(node: Node) -> list[str]:
    numbers = [each.text for each in node.tree.all("Literal") if each.text.isdecimal()]
    return numbers + constants(node) if node.text.isdecimal() else []


def constants(node: Node) -> list[str]:
    return [each.name for each in visible(node) if each.name.isupper() and each.type == node.type]


def other_signs(node: Node) -> list[str]:
    """Give other strings of one letter for one of those."""
    if not re.fullmatch(r"([\"']).\1", node.text):
        return []
    signs = [each.text[1:-1] for each in node.tree.all("Literal") if each.text[0] in "\"'"]
    signs = [node.text[1].swapcase(), *signs, *node.tree.words]
    return [f"{node.text[0]}{sign}{node.text[0]}" for sign in signs if len(sign) == 1]


def due_words(node: Node) -> list[str]:
    """Give the messages that are much like this string, unless it has one of them already."""
    said = node.text[1:-1].strip()
    if node.text[0] not in "\"'" or said in node.tree.words:
        return []
    due = get_close_matches(said, node.tree.words, cutoff=0.5)
    return [node.text.replace(said, words) for words in due]


def other_words(node: Node) -> list[str]:
    return [f'"{words}"' for words in node.tree.words if node.text[0] in "\"'" and words[1:]]
