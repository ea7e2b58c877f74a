"""Java: its tree, which the compiler gives, and the mistakes that belong to it."""

import re
from collections.abc import Iterator

from minekit.classroom.languages.java import NOT_CODE, JavaBuild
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
    one_of,
    replaced,
    swap,
    where,
    whole,
)
from minekit.classroom.mends.statements import adding
from minekit.classroom.mends.tree import LOOPS, Node, Source, Syntax, Tree

SYNTAX = Syntax(
    both="{} && ({})",
    either="{} || {}",
    negation="!({})",
    statement="{};",
    nothing="",
    printing='System.out.println("{}")',
    fuel="minekit.Fixed.burn",
)
STRING, SCANNER = "java.lang.String", "java.util.Scanner"


def tree_of(build: JavaBuild, texts: dict[str, str], words: list[str]) -> Tree:
    """The compiler gives one line for each node, with the outer ones first."""
    tree, path = Tree(SYNTAX, words), list[Node]()
    for line in build.nodes():
        name, depth, kinds, start, end, kind_of_value, own_name = line.split("\t")
        if depth == "0":
            source = Source(tree, name, texts[name], NOT_CODE.sub(_blank, texts[name]))
        del path[int(depth) :]
        place = source, path[-1] if path else None, set(kinds.split()), int(start), int(end)
        path.append(tree.add(Node(*place, kind_of_value, own_name)))
    tree.finish()
    return tree


def _blank(found: re.Match[str]) -> str:
    if found["comment"]:
        return re.sub(r"[^\n]", " ", found[0])
    return found[0][0] + "_" * (len(found[0]) - 2) + found[0][-1]


def _compares_strings(node: Node) -> bool:
    return node.type == "boolean" and all(part.type == STRING for part in node.parts)


def _equals(node: Node) -> list[str]:
    left, right = (part.text for part in node.parts)
    return [f"{'!' if '!=' in node.code else ''}{left}.equals({right})"]


def _is_a_body(node: Node) -> bool:
    return bool(node.parent and node.parent.is_a(f"If {LOOPS}"))


def _braces(statement: Node) -> Iterator[Splices]:
    """Give an if or a loop without braces the statements that follow it, too."""
    body = statement.parts[-1]
    for last in [] if body.is_a("Block") else statement.beside(1) + statement.beside(2):
        opening = Splice(statement.start, statement.start, "")
        yield opening, Splice(body.start, body.start, "{"), Splice(last.end, last.end, "}")


def _looks_longer(node: Node) -> bool:
    """Tell whether the next statement is indented as if it belonged to this one."""
    return node.is_a("Statement") and any(len(n.lead) > len(node.lead) for n in node.beside(1))


def _hides_a_field(variable: Node) -> bool:
    fields = [each.name for each in variable.up("Class").parts if each.is_a("Variable")]
    return variable.is_a("Statement") and variable.name in fields


def _reads(place: Node) -> list[str]:
    scanners = [each.name for each in names.visible(place) if each.type == SCANNER]
    reads = re.search(r"\.(next|nextInt|hasNextInt)\(\)", place.up("Method").code)
    return [f"{scanner}.nextLine()" for scanner in scanners if reads]


def _reads_a_token(statement: Node) -> bool:
    return not statement.inside("Block") and bool(re.search(r"\.next(Int)?\(\)", statement.code))


def _is_a_field(variable: Node) -> bool:
    return names.is_a_member(variable) and "final" not in variable.code


def _adds_chars(node: Node) -> bool:
    return "+" in node.code and all(part.type == "char" for part in node.parts)


def _meets_a_char(number: Node) -> bool:
    return any(each.type == "char" for each in number.up("Statement Variable").inside("Value"))


def _as_a_digit(value: Node) -> list[Splices]:
    forms = {"int": ["'0' + {}", "{} - '0'"], "char": ["{} - '0'"]}.get(value.type, [])
    return [(replaced(value, f"({form.format(value.text)})"),) for form in forms]


FROM_A_CHAR = "A char is not the digit that it shows: the char '3' has the number 51."
LEFT_OVER = "Something that was typed is still unread after this line, and is met again later."
STRINGS = where(_compares_strings, one_of(_equals))
CASE = any_of(
    swap(r"\.equals\b", ".equalsIgnoreCase"),
    swap(r"\.next(Line)?\(\)", "{0}.toLowerCase()", "{0}.toUpperCase()"),
)
OWN = [
    Mistake(
        KNOWN,
        "Method",
        swap(r"\b(tostring|ToString)\b", "toString"),
        "Java looks for a method that is spelt otherwise, so this one is never used.",
    ),
    Mistake(
        KNOWN,
        "Binary",
        where(_adds_chars, whole('"" + {0}')),
        "Two chars are added as numbers, and are not joined.",
    ),
    Mistake(
        KNOWN,
        "Binary",
        STRINGS,
        "This asks whether two strings are one object, not whether they have the same letters.",
    ),
    Mistake(
        KNOWN,
        "MethodInvocation",
        swap(r"\.equals\('(.)'\)", '.equals("{1}")'),
        "A String never equals a char.",
    ),
    Mistake(
        KNOWN,
        "Test",
        swap(r"(?<![=!<>+-])=(?!=)", "=="),
        "This test sets a variable, where it should compare it.",
    ),
    Mistake(
        KNOWN,
        "Assignment",
        swap(r"=([-+])", "{1}="),
        "The two signs of this operator are in the wrong order.",
    ),
    Mistake(
        KNOWN,
        "Assignment",
        swap(r"^(\w+) *= *(\1(\+\+|--))$", "{2}"),
        "This stores the old value again, so the count never moves.",
    ),
    Mistake(
        KNOWN,
        "EmptyStatement",
        where(_is_a_body, whole("")),
        "A semicolon ends this if or loop, so the block below does not belong to it.",
    ),
    Mistake(
        KNOWN / 2,
        f"If {LOOPS}",
        where(_looks_longer, _braces),
        "Without braces, only one statement belongs to this if or loop.",
    ),
    Mistake(
        KNOWN,
        "Variable",
        where(_hides_a_field, swap(r"^[^=]*\b(\w+\s*=)", "this.{1}", "{1}")),
        "This declares a new variable, which hides the field of the same name.",
    ),
    Mistake(
        KNOWN,
        "Assignment",
        swap(r"^(\w+)\s*=\s*\1$", "this.{0}"),
        "This gives a variable its own value, so the field never changes.",
    ),
    Mistake(
        KNOWN,
        "Assignment",
        swap(r"^(\w+)\s*=\s*this\.\1$", "this.{1} = {1}"),
        "The two sides of this assignment have changed places.",
    ),
    Mistake(
        KNOWN / 2,
        "Variable",
        where(_is_a_field, swap(r"\bstatic\b", "")),
        "A static field is shared by all objects, and outlives each of them.",
    ),
    Mistake(
        KNOWN,
        "Binary",
        swap(r"\(int\)\s*(Math\.random\(\)\s*\*\s*[\w.]+)", "(int) ({1})"),
        "The cast comes before the multiplication, so the result is always 0.",
    ),
    Mistake(
        KNOWN,
        "NewClass",
        swap(r"Random\(.+\)", "Random()"),
        "With a fixed seed, the numbers are the same on every run.",
    ),
    Mistake(
        KNOWN,
        "MethodInvocation",
        swap(r"Arrays\.fill\((.+), *(new .+)\)", "java.util.Arrays.setAll({1}, i_ -> {2})"),
        "This makes one object, and every place shares it.",
    ),
    Mistake(
        KNOWN,
        "Value TypeCast",
        lambda node: _as_a_digit(node.parts[-1]) if node.code.startswith("(char)") else [],
        FROM_A_CHAR,
    ),
    Mistake(COMMON, "Value", where(lambda node: "charAt" in node.code, _as_a_digit), FROM_A_CHAR),
    Mistake(COMMON, "Literal", where(_meets_a_char, swap(r"^\d$", "'{0}'")), FROM_A_CHAR),
    Mistake(
        COMMON,
        "Literal",
        where(lambda node: node.text[1:2].isdecimal(), swap("^'(.)'$", "{1}")),
        FROM_A_CHAR,
    ),
    Mistake(
        COMMON,
        "Binary",
        where(lambda node: node.type == STRING, swap(r"(?<=\+ )\w+ *\+ *1\b", "({0})")),
        "After a string, + joins numbers and does not add them.",
    ),
    Mistake(KNOWN / 2, "Statement", where(_reads_a_token, adding(after, _reads)), LEFT_OVER),
    Mistake(COMMON, "Last", adding(after, _reads), LEFT_OVER),
    Mistake(
        COMMON,
        "MethodInvocation",
        swap(r"\.next(Line)?\(\)", ".next()", ".nextLine()"),
        "This reads too little of what was typed, or too much.",
    ),
    Mistake(
        RARE * 2,
        "MethodInvocation",
        swap(r"\.print(ln)?\(", ".print(", ".println("),
        "A line ends in the wrong place here.",
    ),
    Mistake(
        COMMON / 2,
        "MethodInvocation",
        CASE,
        "Capitals and small letters are different here, and should count as the same.",
    ),
    Mistake(
        KNOWN / 2,
        "Catch",
        swap(r"^catch *\([^)]* (\w+)\)", "catch (RuntimeException {1})"),
        "This catches another kind of exception than the one that is thrown.",
    ),
    Mistake(
        COMMON,
        "If",
        swap(r"\belse\s+(?=if\b)", ""),
        "This else skips a test that must be made in any case.",
    ),
    Mistake(
        COMMON,
        "If",
        where(
            lambda node: any(each.is_a("If") for each in node.beside(-1)), swap("^if", "else if")
        ),
        "This test is made even when the one above it held.",
    ),
    Mistake(
        RARE * 2,
        "Binary",
        swap(r"(?<=&& )[^&|]+\|\|[^&|]+|[^&|]+\|\|[^&|]+(?= &&)", "({0})"),
        "Without brackets, 'and' is worked out before 'or'.",
    ),
]
TABLE = OWN + table.TABLE
