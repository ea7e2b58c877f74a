"""Python: its tree, which `ast` gives, and the mistakes that belong to it."""

import ast
import re
import warnings
from collections.abc import Iterator
from itertools import accumulate

from minekit.classroom.mends import names, table
from minekit.classroom.mends.edits import (
    COMMON,
    KNOWN,
    RARE,
    Mistake,
    Splice,
    Splices,
    after,
    any_of,
    before,
    matching,
    swap,
    swap_all,
    where,
    whole,
)
from minekit.classroom.mends.statements import adding
from minekit.classroom.mends.tree import NAMES, Node, Source, Syntax, Tree

SYNTAX = Syntax(
    both="{} and ({})",
    either="{} or {}",
    negation="not ({})",
    statement="{}",
    nothing="pass",
    printing='print("{}")',
    fuel="__burn__",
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
NOT_CODE = re.compile(r"""#[^\n]*|("{3}|'{3}|"|')(?:\\.|[^\\])*?\1""", re.S)
CALLED = "called"  # the type of a function, which is the only one that is known


def tree_of(texts: dict[str, str], words: list[str]) -> Tree:
    """Raises SyntaxError."""
    tree = Tree(SYNTAX, words)
    for name, text in texts.items():
        _Reader(Source(tree, name, text, NOT_CODE.sub(_blank, text))).read()
    tree.finish()
    return tree


def parsed(text: str) -> ast.Module:
    """Raises SyntaxError. Python's warnings about a student's source are not for our user."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        compile(text, "", "exec")  # which refuses more than the parser does, such as a stray break
        return ast.parse(text)


def _blank(found: re.Match[str]) -> str:
    return (
        found[0][0] + "_" * (len(found[0]) - 2) + found[0][-1] if found[1] else " " * len(found[0])
    )


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source, self.lines = source, source.text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]

    def read(self) -> None:
        file = self._add(None, set(), 0, len(self.source.text))
        self._parts(parsed(self.source.text), file)

    def _add(self, parent: Node | None, kinds: set[str], start: int, end: int) -> Node:
        return self.source.tree.add(Node(self.source, parent, kinds, start, end))

    def _offset(self, line: int, column: int) -> int:
        """Python counts a column in bytes."""
        return self.starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

    def _span(self, first: ast.AST, last: ast.AST) -> tuple[int, int]:
        start, end = vars(first), vars(last)
        return (
            self._offset(start["lineno"], start["col_offset"]),
            self._offset(end["end_lineno"], end["end_col_offset"]),
        )

    def _parts(self, whole: ast.AST, node: Node) -> None:
        for role, value in ast.iter_fields(whole):
            values = [each for each in _listed(value) if isinstance(each, ast.AST)]
            if role in ("annotation", "returns"):
                continue
            parent = node
            if values and isinstance(values[0], ast.stmt):
                parent = self._add(node, {"Block"}, *self._span(values[0], values[-1]))
            for each in values:
                self._part(each, parent, role)

    def _part(self, part: ast.AST, parent: Node, role: str) -> None:
        if not hasattr(part, "lineno"):  # such as a list of parameters, which has no place
            self._parts(part, parent)
            return
        kind, fields = type(part).__name__, vars(part)
        node = self._add(parent, set(KINDS.get(kind, kind).split()), *self._span(part, part))
        node.name = str(fields.get("id") or fields.get("attr") or fields.get("arg") or "")
        if kind == "FunctionDef" or role == "func":
            node.name, node.type = fields.get("name", node.name), CALLED
        if role == "test":
            node.kinds.add("Test")
        if isinstance(fields.get("ctx"), ast.Store) and node.name:
            node.kinds.add("Declaration")
        if isinstance(part, ast.stmt) and _can_have_a_line_before(node):
            node.kinds.add("Statement")
        if kind != "JoinedStr":
            self._parts(part, node)


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _can_have_a_line_before(node: Node) -> bool:
    is_joined = node.lead.strip() or node.text.startswith("elif")
    return not is_joined and not node.is_a("Class Method ImportFrom Global Nonlocal")


def _has_braces(string: Node) -> bool:
    return re.match(r"[\"'].*{\w", string.text) is not None


def _is_not_called(node: Node) -> bool:
    methods = [each.name for each in node.tree.all("Method")]
    return node.type != CALLED and node.name in (*methods, "lower", "upper", "strip", "isdigit")


def _is_a_field(node: Node) -> bool:
    return any(each.name == node.name for each in node.up("Class").inside("MemberSelect"))


def _as_a_global(name: Node) -> Iterator[Splices]:
    outside = [each for each in name.up("").inside("Declaration") if not each.up("Method").name]
    is_outside = name.name in [each.name for each in outside]
    if name.is_a("Declaration") and is_outside and name.up("Method").name:
        first = name.up("Method").inside("Statement")[0]
        yield Splice(name.start, name.start, ""), before(first, f"global {name.name}")


def _results(last: Node) -> list[str]:
    calls = [each for each in last.tree.all("MethodInvocation") if each.is_a("Value Test")]
    is_wanted = any(each.parts[0].name == last.up("Method").name != "" for each in calls)
    if last.is_a("Return") or not is_wanted:
        return []
    own = [each.name for each in names.visible(last) if each.up("Method") is last.up("Method")]
    return [f"return {name}" for name in [*own, "True", "False"] if name != "self"]


def _ends_a_method(last: Node) -> bool:
    return bool(last.parent and last.parent.parent and last.parent.parent.is_a("Method"))


def _is_in_a_range(node: Node) -> bool:
    return bool(node.parent and re.match(r"(random\.)?(range|rand\w+)\(", node.parent.code))


RETURN = "A result is worked out here, and never returned."
TEXT = "Text and numbers are mixed up here: the text '3' is not the number 3."
SHARED = "This makes one list or object, and every place shares it."
AN_ARGUMENT = where(lambda node: node.type != CALLED and _is_in_a_range(node), table.BY_ONE)
CONVERTED = where(lambda node: node.type != CALLED, whole("int({0})", "str({0})"))
OWN = [
    Mistake(
        KNOWN,
        "Literal",
        where(_has_braces, whole("f{0}")),
        "Braces in a plain string are printed as they stand.",
    ),
    Mistake(
        KNOWN, "Binary", swap(r"\^", "**"), "In Python, this sign does not mean 'to the power of'."
    ),
    Mistake(
        KNOWN,
        "MethodInvocation",
        swap(r"\bchoices\(", "sample("),
        "This can pick the same thing twice.",
    ),
    Mistake(
        COMMON,
        "Return",
        swap("^return$", "return True", "return False"),
        "This returns nothing, where an answer is needed.",
    ),
    Mistake(
        COMMON,
        "Test",
        swap_all(r"(?<![<=] )\b[a-z_]\w* <(?!=)", "0 <= {0}"),
        "An index below 0 counts from the other end, and does not fail.",
    ),
    Mistake(
        COMMON,
        "Test",
        where(lambda node: node.is_a("MethodInvocation"), whole('{0} == "y"')),
        "Any string that is not empty counts as true.",
    ),
    Mistake(
        KNOWN,
        "ExpressionStatement",
        swap(r"^([^=(]+)==", "{1}="),
        "This compares two values, where it should store one.",
    ),
    Mistake(
        KNOWN,
        "Binary",
        swap(
            r"([\w.()]+) (==|!=) ([\"']_*[\"']) (or|and) ([\"']_*[\"'])",
            "{1} in ({3}, {5})",
            "{1} not in ({3}, {5})",
        ),
        "Each side of 'or' and 'and' is a test of its own, and a string alone counts as true.",
    ),
    Mistake(
        KNOWN,
        "Binary",
        swap(r"\bin ([\"'])(_)(_)\1", "in ({1}{2}{1}, {1}{3}{1})"),
        "An empty answer is in every string, too.",
    ),
    Mistake(
        KNOWN,
        "Binary",
        any_of(swap(r"\bis not(?! None)", "!="), swap(r"\bis(?! not| None)", "==")),
        "This asks whether two things are the same object, and not whether they are equal.",
    ),
    Mistake(
        COMMON / 2,
        "Binary",
        any_of(swap(r"\bnot in\b", "in"), swap(r"(?<!not )\bin\b", "not in")),
        table.WRONG_WAY,
    ),
    Mistake(
        KNOWN,
        "Assignment",
        swap(r"=([-+])", "{1}="),
        "The two signs of this operator are in the wrong order.",
    ),
    Mistake(
        KNOWN,
        NAMES,
        where(_is_not_called, whole("{0}()")),
        "This names a method, and does not call it.",
    ),
    Mistake(
        KNOWN / 2,
        "Identifier",
        where(_is_a_field, whole("self.{0}")),
        "This is a variable of the method's own, and not the field of the same name.",
    ),
    Mistake(
        KNOWN,
        "Identifier",
        _as_a_global,
        "This makes a variable of the function's own, and leaves the one outside as it is.",
    ),
    Mistake(
        KNOWN, "Binary", swap(r"^\[(.+)\] *\* *([\w.]+)$", "[{1} for _ in range({2})]"), SHARED
    ),
    Mistake(
        RARE * 2,
        "Assignment Return",
        swap(r"(?<=[=n] )([\w.]+?)(\.copy\(\)|\[:\])?$", "[list(each_) for each_ in {1}]"),
        "This is the same grid under another name, and not a copy of it.",
    ),
    Mistake(
        KNOWN,
        "MethodInvocation",
        swap(r"^chr\(", "str("),
        "This gives the character with that code, and not the digit.",
    ),
    Mistake(
        KNOWN / 2,
        "MethodInvocation",
        any_of(swap(r"randint\(", "randrange("), swap(r"randrange\((?=.*,)", "randint(")),
        "One of Python's random functions includes its upper limit, and the other does not.",
    ),
    Mistake(
        KNOWN,
        "Binary",
        swap(r"(?<!/)/(?!/)", "//"),
        "This division gives a float, where a whole number is needed.",
    ),
    Mistake(COMMON, "Value", AN_ARGUMENT, "This range begins or ends one step off."),
    Mistake(COMMON, "MethodInvocation", matching(r"^input\(", whole("int({0})")), TEXT),
    Mistake(RARE * 1.5, "Value", CONVERTED, TEXT),
    Mistake(
        COMMON / 2,
        "Literal",
        any_of(
            swap(r"^\d$", '"{0}"'),
            where(lambda node: node.text[1:-1].isdecimal(), swap(r"^.(.+).$", "{1}")),
        ),
        TEXT,
    ),
    Mistake(
        COMMON / 2,
        "MethodInvocation",
        any_of(
            matching(r"^input\(", whole("{0}.lower()", "{0}.upper()")),
            swap(r"\.(lower|upper)\b", ".lower", ".upper"),
        ),
        "Capitals and small letters are different here, and should count as the same.",
    ),
    Mistake(
        KNOWN / 2,
        "Last",
        where(
            lambda node: node.is_a("ExpressionStatement") and not node.code.startswith("print"),
            whole("return {0}"),
        ),
        RETURN,
    ),
    Mistake(COMMON * 2, "Last", where(_ends_a_method, adding(after, _results)), RETURN),
    Mistake(RARE, "Last", adding(after, _results), RETURN),
    Mistake(
        KNOWN / 2,
        "Catch",
        swap(r"^except \w+", "except (ValueError, IndexError)"),
        "This catches another kind of error than the one that is raised.",
    ),
    Mistake(
        COMMON, "If", swap("^elif", "if"), "This elif skips a test that must be made in any case."
    ),
    Mistake(
        COMMON,
        "If",
        where(lambda node: any(each.is_a("If") for each in node.beside(-1)), swap("^if", "elif")),
        "This test is made even when the one above it held.",
    ),
    Mistake(
        COMMON / 2,
        "MethodInvocation",
        swap(r"^(print\(.+)\)$", '{1}, end=" ")'),
        "A line ends in the wrong place here.",
    ),
    Mistake(
        RARE * 2,
        "Binary",
        swap(r"(?<=and ).+ or .+|.+ or .+(?= and)", "({0})"),
        "Without brackets, 'and' is worked out before 'or'.",
    ),
]
TABLE = OWN + table.TABLE
