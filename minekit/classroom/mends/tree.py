"""A program's source as a tree that looks the same in each language.

A node's kinds are the Java compiler's names, such as `If` and `Binary`, and its roles: `Statement`
in a block, the `First` or `Last` of those, the `Test` of an if or a loop, a `LoopTest`, a `Value`
that is passed, stored or compared, the `Declaration` of a name, a `Branch` without braces, and a
literal that is a whole `Number` or a plain `String`.
"""

import re
from bisect import insort
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

LOOPS = "WhileLoop DoWhileLoop ForLoop EnhancedForLoop"
JUMPS = "Break Continue Return"
NAMES = "Identifier MemberSelect"
TAKE_VALUES = "ArrayAccess Assignment Binary MethodInvocation NewArray NewClass Return Variable"


class Syntax(NamedTuple):
    """How a language writes what every language has. Each {} is filled in."""

    both: str
    either: str
    negation: str
    statement: str
    guarded: str  # a test, and the one statement that depends on it
    nothing: str
    printing: str
    dice: str  # a pattern for a call that gives a random number
    fuel: str  # the function that counts the rounds of a loop
    not_code: re.Pattern[str]  # finds a string, or a `comment`


@dataclass(eq=False)
class Source:
    tree: "Tree"
    name: str
    text: str
    code: str  # the same, but with spaces for comments and _ for each letter of a string

    def place_of(self, offset: int) -> str:
        line = self.text.count("\n", 0, offset) + 1
        return f"{self.name}:{line}"


@dataclass(eq=False)
class Node:
    source: Source
    outer: list["Node"]  # those that it lies in, from its parent to the whole file
    kinds: set[str]
    start: int
    end: int
    type: str = ""
    name: str = ""  # that it declares or uses
    parts: list["Node"] = field(default_factory=list)

    def add(self, kinds: str, start: int, end: int) -> "Node":
        """Give it a new part. Its parts stay in the order of the text."""
        part = Node(self.source, [self, *self.outer], set(kinds.split()), start, end)
        insort(self.parts, part, key=lambda each: each.start)
        self.tree.nodes.append(part)
        return part

    @property
    def parent(self) -> "Node":
        """The whole file is its own."""
        return self.outer[0] if self.outer else self

    @property
    def tree(self) -> "Tree":
        return self.source.tree

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def code(self) -> str:
        return self.source.code[self.start : self.end]

    @property
    def lead(self) -> str:
        """Give what stands before it on its line."""
        return self.source.text[self.source.text.rfind("\n", 0, self.start) + 1 : self.start]

    @property
    def indent(self) -> str:
        return self.lead[: len(self.lead) - len(self.lead.lstrip())]

    def is_a(self, kinds: str) -> bool:
        """Tell whether it has any of these kinds, which have spaces between them."""
        return not self.kinds.isdisjoint(kinds.split())

    def up(self, kinds: str) -> "Node":
        """Give the nearest node of these kinds around it, or else the whole file."""
        *inner, whole = self, *self.outer
        return next((node for node in inner if node.is_a(kinds)), whole)

    def inside(self, kinds: str) -> list["Node"]:
        found = [self] if self.is_a(kinds) else []
        for part in self.parts:
            found += part.inside(kinds)
        return found

    def beside(self, steps: int) -> list["Node"]:
        """Give the part of its parent that is so many places after it, if there is one."""
        place = self.parent.parts.index(self) + steps
        return self.parent.parts[place : place + 1] if place >= 0 else []

    @cached_property
    def own_names(self) -> set[str]:
        """Give the names on its first line."""
        end = self.start + len(self.text.partition("\n")[0])
        return {node.name for node in self.inside(f"{NAMES} Variable") if node.start < end}


class Tree:
    """All the files of a program. `words` are messages that it may be meant to print."""

    def __init__(self, syntax: Syntax, words: list[str]) -> None:
        self.syntax, self.words = syntax, words
        self.nodes: list[Node] = []
        self.files: list[Node] = []
        self._of_kind: dict[str, list[Node]] = defaultdict(list)

    def add_file(self, name: str, text: str) -> Node:
        source = Source(self, name, text, self.syntax.not_code.sub(_blank, text))
        self.files.append(Node(source, [], set(), 0, len(text)))
        return self.files[-1]

    def finish(self) -> None:
        """Give each node the roles that follow from its place."""
        for node in self.nodes:
            node.kinds |= _roles(node)
            for kind in node.kinds:
                self._of_kind[kind].append(node)

    def all(self, kinds: str) -> list[Node]:
        return [node for kind in kinds.split() for node in self._of_kind[kind]]


def names_of(nodes: Iterable[Node]) -> list[str]:
    return [node.name for node in nodes]


def types_of(nodes: Iterable[Node]) -> list[str]:
    return [node.type for node in nodes]


def strings_in(tree: Tree, printed: str) -> list[Node]:
    """Give the strings of the source that are a part of these words, with the longest first."""
    words = {each: each.text[1:-1].replace("\\n", "").strip() for each in tree.all("Literal")}
    found = [each for each in words if len(words[each]) > 3 and words[each] in printed]
    return sorted(found, key=lambda each: -len(words[each]))


def _blank(found: re.Match[str]) -> str:
    if found["comment"]:
        return re.sub(r"[^\n]", " ", found[0])
    return found[0][0] + "_" * (len(found[0]) - 2) + found[0][-1]


def _roles(node: Node) -> set[str]:
    parent = node.parent
    roles = {"Value"} if parent.is_a(TAKE_VALUES) else set()
    if node.is_a("Test") and parent.is_a(LOOPS):
        roles.add("LoopTest")
    if node.is_a("ExpressionStatement") and parent.is_a("If"):
        roles.add("Branch")
    if node.is_a("Statement"):
        if node is parent.parts[0]:
            roles.add("First")
        if node is parent.parts[-1]:
            roles.add("Last")
    if node.is_a("Literal"):
        if node.text.isdecimal():
            roles.add("Number")
        if node.text.startswith(("'", '"')):
            roles.add("String")
    return roles
