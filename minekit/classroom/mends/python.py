"""The tree of a Python program, which `ast` gives."""

import ast
import re
import warnings
from itertools import accumulate

from minekit.classroom.mends.tree import Node, Syntax, Tree

SYNTAX = Syntax(
    both="({}) and ({})",
    either="{} or {}",
    negation="not ({})",
    statement="{}",
    guarded="if {}: {}",
    nothing="pass",
    printing='print("{}")',
    dice=r"\b(rand\w+|choices?|sample|shuffle)\(",
    fuel="__burn__",
    not_code=re.compile(r"""(?P<comment>#[^\n]*)|("{3}|'{3}|"|')(?:\\.|[^\\])*?\2""", re.S),
)
KINDS = {
    "Assign": "Assignment",
    "Attribute": "MemberSelect",
    "AugAssign": "CompoundAssignment",
    "BinOp": "Binary",
    "BoolOp": "Binary",
    "Call": "MethodInvocation",
    "ClassDef": "Class",
    "Compare": "Binary",
    "Constant": "Literal",
    "ExceptHandler": "Catch",
    "Expr": "ExpressionStatement",
    "For": "EnhancedForLoop",
    "FunctionDef": "Method Declaration",
    "JoinedStr": "Literal",
    "Name": "Identifier",
    "Subscript": "ArrayAccess",
    "UnaryOp": "Unary",
    "While": "WhileLoop",
    "arg": "Variable Declaration",
}
NAMED_BY = {"Attribute": "attr", "FunctionDef": "name", "Name": "id", "arg": "arg"}
CALLED = "called"  # the type of a function, which is the only one that is known


def tree_of(texts: dict[str, str], words: list[str]) -> Tree:
    """Raises SyntaxError."""
    tree = Tree(SYNTAX, words)
    for name, text in texts.items():
        _NodeMaker(text).add_parts(parsed(text), tree.add_file(name, text))
    tree.finish()
    return tree


def parsed(text: str) -> ast.Module:
    """Raises SyntaxError. Python's warnings about a student's source are not for our user."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        compile(text, "", "exec")  # which refuses more than the parser does, such as a stray break
        return ast.parse(text)


class _NodeMaker:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]

    def _offset(self, line: int, column: int) -> int:
        """Python counts a column in bytes."""
        return self.starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

    def _span(self, first: ast.AST, last: ast.AST) -> tuple[int, int]:
        start, end = vars(first), vars(last)
        return (
            self._offset(start["lineno"], start["col_offset"]),
            self._offset(end["end_lineno"], end["end_col_offset"]),
        )

    def add_parts(self, whole: ast.AST, node: Node) -> None:
        for role, value in ast.iter_fields(whole):
            if role in ("annotation", "returns") or not value:
                continue
            values, parent = value if isinstance(value, list) else [value], node
            if isinstance(values[0], ast.stmt):
                parent = node.add("Block", *self._span(values[0], values[-1]))
            for each in values:
                if hasattr(each, "lineno"):
                    self._add(each, parent, role)
                elif isinstance(each, ast.AST):  # such as a list of parameters, which has no place
                    self.add_parts(each, parent)

    def _add(self, part: ast.AST, parent: Node, role: str) -> None:
        kind, fields = type(part).__name__, vars(part)
        node = parent.add(KINDS.get(kind, kind), *self._span(part, part))
        if kind in NAMED_BY:
            node.name = fields[NAMED_BY[kind]]
        if kind == "FunctionDef" or role == "func":
            node.type = CALLED
        if role == "test":
            node.kinds.add("Test")
        if isinstance(fields.get("ctx"), ast.Store) and node.name:
            node.kinds.add("Declaration")
        if isinstance(part, ast.stmt) and _can_have_a_line_before(node):
            node.kinds.add("Statement")
        if kind != "JoinedStr":
            self.add_parts(part, node)


def _can_have_a_line_before(node: Node) -> bool:
    is_joined = node.lead.strip() or node.text.startswith("elif")
    return not is_joined and not node.is_a("Class Method ImportFrom Global Nonlocal")
