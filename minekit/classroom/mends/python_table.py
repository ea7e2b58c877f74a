"""The mistakes that belong to Python."""

import re
from collections.abc import Iterator

from minekit.classroom.mends import names, table
from minekit.classroom.mends.edits import (
    COMMON,
    KNOWN,
    RARE,
    Splices,
    Table,
    after,
    before,
    inserted,
)
from minekit.classroom.mends.finders import (
    adding,
    any_of,
    matching,
    one_of,
    swap,
    swap_all,
    where,
    whole,
)
from minekit.classroom.mends.python import CALLED
from minekit.classroom.mends.tree import NAMES, Node, names_of


def _is_not_called(node: Node) -> bool:
    methods = names_of(node.tree.all("Method"))
    return node.type != CALLED and node.name in (*methods, "lower", "upper", "strip", "isdigit")


def _is_a_field(node: Node) -> bool:
    return node.name in names_of(node.up("Class").inside("MemberSelect"))


def _as_a_global(name: Node) -> Iterator[Splices]:
    method, declared = name.up("Method"), name.outer[-1].inside("Declaration")
    outside = [each.name for each in declared if not each.up("Method").name]
    if name.is_a("Declaration") and name.name in outside and method.name:
        first = method.inside("Statement")[0]
        yield inserted(name, name.start, ""), before(first, f"global {name.name}")


def _owes_a_result(last: Node) -> bool:
    """Tell whether it returns nothing, though a caller uses what its method returns."""
    calls = [each for each in last.tree.all("MethodInvocation") if each.is_a("Value Test")]
    name = last.up("Method").name
    return bool(name) and name in [each.parts[0].name for each in calls] and not last.is_a("Return")


def _results(last: Node) -> list[str]:
    method = last.up("Method")
    own = [each.name for each in names.visible(last) if each.up("Method") is method]
    words = [each.text for each in last.tree.all("String") if each.parent.is_a("Test")]
    return [f"return {name}" for name in [*own, *words, "True", "False"] if name != "self"]


def _ends_a_method(last: Node) -> bool:
    return last.parent.parent.is_a("Method")


def _has_a_value(statement: Node) -> bool:
    return statement.is_a("ExpressionStatement") and not statement.code.startswith("print")


def _not_below_zero(test: Node) -> list[str]:
    grids = re.findall(r"\[([^][]+)\]\[([^][]+)\]", test.text)
    return [f"min({row}, {column}) >= 0 and ({test.text})" for row, column in grids]


def _is_a_limit(node: Node) -> bool:
    return node.type != CALLED and bool(re.match(r"(random\.)?(range|rand\w+)\(", node.parent.code))


EACH_COMPARED = swap(
    r"([\w.()]+) (==|!=) ([\"']_*[\"']) (or|and) ([\"']_*[\"'])",
    "{1} in ({3}, {5})",
    "{1} not in ({3}, {5})",
)
EQUALS = any_of(swap(r"\bis not(?! None)", "!="), swap(r"\bis\b(?! not| None)", "=="))
NOT_IN = any_of(swap(r"\bnot in\b", "in"), swap(r"(?<!not )\bin\b", "not in"))
COPIED = swap(r"(?<=[=n] )([\w.]+?)(\.copy\(\)|\[:\])?$", "[list(each_) for each_ in {1}]")
OTHER_DICE = any_of(swap(r"randint\(", "randrange("), swap(r"randrange\((?=.*,)", "randint("))
CONVERTED = where(lambda node: node.type != CALLED, whole("int({0})", "str({0})"))
UNQUOTED = where(lambda node: node.text[1:-1].isdecimal(), swap(r"^.(.+).$", "{1}"))
RETURNED = where(_owes_a_result, adding(after, _results))
ANY_CASE = any_of(
    matching(r"^input\(", whole("{0}.lower()", "{0}.upper()")),
    swap(r"\.(lower|upper)\b", ".lower", ".upper"),
)

MISTAKES: Table = {
    "Braces in a plain string are printed as they stand.": [
        (KNOWN, "String", where(lambda node: re.match(r".*{\w", node.text), whole("f{0}"))),
    ],
    "In Python, this sign does not mean 'to the power of'.": [(KNOWN, "Binary", swap(r"\^", "**"))],
    "This can pick the same thing twice.": [
        (KNOWN, "MethodInvocation", swap(r"\bchoices\(", "sample(")),
    ],
    "This returns nothing, where an answer is needed.": [
        (COMMON, "Return", swap("^return$", "return True", "return False")),
    ],
    "An index below 0 counts from the other end, and does not fail.": [
        (COMMON, "Test", swap_all(r"(?<![<=] )\b[a-z_]\w* <(?!=)", "0 <= {0}")),
        (COMMON * 2, "Test", one_of(_not_below_zero)),
    ],
    table.EMPTY: [(COMMON, "ArrayAccess", swap(r"\[0\]$", "[:1]"))],
    "Any string that is not empty counts as true.": [
        (COMMON, "Test", where(lambda node: node.is_a("MethodInvocation"), whole('{0} == "y"'))),
    ],
    "This compares two values, where it should store one.": [
        (KNOWN, "ExpressionStatement", swap(r"^([^=(]+)==", "{1}=")),
    ],
    "Each side of 'or' and 'and' is a test of its own, and a string alone counts as true.": [
        (KNOWN, "Binary", EACH_COMPARED),
    ],
    "An empty answer is in every string, too.": [
        (KNOWN, "Binary", swap(r"\bin ([\"'])(_)(_)\1", "in ({1}{2}{1}, {1}{3}{1})")),
    ],
    "This asks whether two things are the same object, and not whether they are equal.": [
        (KNOWN, "Binary", EQUALS),
    ],
    table.WRONG_WAY: [(COMMON / 2, "Binary", NOT_IN)],
    table.SIGNS: [(KNOWN, "Assignment", swap(r"=([-+])", "{1}="))],
    "This names a method, and does not call it.": [
        (KNOWN, NAMES, where(_is_not_called, whole("{0}()"))),
    ],
    "This is a variable of the method's own, and not the field of the same name.": [
        (KNOWN / 2, "Identifier", where(_is_a_field, whole("self.{0}"))),
    ],
    "This makes a variable of the function's own, and leaves the one outside as it is.": [
        (KNOWN, "Identifier", _as_a_global),
    ],
    "This makes one list or object, and every place shares it.": [
        (KNOWN, "Binary", swap(r"^\[(.+)\] *\* *([\w.]+)$", "[{1} for _ in range({2})]")),
    ],
    "This is the same grid under another name, and not a copy of it.": [
        (RARE * 2, "Assignment Return", COPIED),
    ],
    "This gives the character with that code, and not the digit.": [
        (KNOWN, "MethodInvocation", swap(r"^chr\(", "str(")),
    ],
    "One of Python's random functions includes its upper limit, and the other does not.": [
        (KNOWN / 2, "MethodInvocation", OTHER_DICE),
    ],
    "This division gives a float, where a whole number is needed.": [
        (KNOWN, "Binary", swap(r"(?<!/)/(?!/)", "//")),
    ],
    "This range begins or ends one step off.": [
        (COMMON, "Value", where(_is_a_limit, table.BY_ONE))
    ],
    "Text and numbers are mixed up here: the text '3' is not the number 3.": [
        (COMMON, "MethodInvocation", matching(r"^input\(", whole("int({0})"))),
        (COMMON, "Assignment", lambda assignment: CONVERTED(assignment.parts[-1])),
        (RARE * 1.5, "Value", CONVERTED),
        (COMMON / 2, "Literal", any_of(swap(r"^\d$", '"{0}"'), UNQUOTED)),
    ],
    table.CAPITALS: [(COMMON / 2, "MethodInvocation", ANY_CASE)],
    "A result is worked out here, and never returned.": [
        (KNOWN / 2, "Last", where(_has_a_value, where(_owes_a_result, whole("return {0}")))),
        (KNOWN, "Last", where(_ends_a_method, RETURNED)),
        (RARE, "Last", RETURNED),
    ],
    table.CATCH: [
        (KNOWN / 2, "Catch", swap(r"^except \w+", "except (ValueError, IndexError)")),
    ],
    "This elif skips a test that must be made in any case.": [(COMMON, "If", swap("^elif", "if"))],
    table.NO_ELSE: [(COMMON, "If", where(table.follows_an_if, swap("^if", "elif")))],
    table.LINE_END: [(COMMON / 2, "MethodInvocation", swap(r"^(print\(.+)\)$", '{1}, end=" ")'))],
    table.BRACKETS: [(RARE * 2, "Binary", swap(r"(?<=and ).+ or .+|.+ or .+(?= and)", "({0})"))],
}
