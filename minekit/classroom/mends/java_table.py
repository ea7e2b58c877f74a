"""The mistakes that belong to Java."""

import re
from collections.abc import Iterator

from minekit.classroom.mends import conditions, names, statements, table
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
from minekit.classroom.mends.finders import adding, any_of, matching, one_of, swap, where, whole
from minekit.classroom.mends.tree import LOOPS, Node, types_of

STRING, SCANNER = "java.lang.String", "java.util.Scanner"


def _compares_strings(node: Node) -> bool:
    return node.type == "boolean" and types_of(node.parts) == [STRING, STRING]


def _equals(node: Node) -> list[str]:
    left, right = node.parts
    return [f"{'!' if '!=' in node.code else ''}{left.text}.equals({right.text})"]


def _braces(statement: Node) -> Iterator[Splices]:
    """Give an if or a loop without braces the statements that follow it, too."""
    body, at_its_line = statement.parts[-1], inserted(statement, statement.start, "")
    if not body.is_a("Block"):
        for last in statements.next_two(statement):
            yield at_its_line, inserted(body, body.start, "{"), inserted(last, last.end, "}")


def _looks_longer(node: Node) -> bool:
    """Tell whether the next statement is indented as if it belonged to this one."""
    return node.is_a("Statement") and any(len(n.lead) > len(node.lead) for n in node.beside(1))


def _hides_a_field(variable: Node) -> bool:
    fields = [each.name for each in variable.up("Class").parts if each.is_a("Variable")]
    return variable.is_a("Statement") and variable.name in fields


def _reads(place: Node) -> list[str]:
    if not re.search(r"\.(next|nextInt|hasNextInt)\(\)", place.up("Method").code):
        return []
    return [f"{scanner}.nextLine()" for scanner in names.of_type(SCANNER, names.visible(place))]


def _reads_a_token(statement: Node) -> bool:
    return not statement.inside("Block") and bool(re.search(r"\.next(Int)?\(\)", statement.code))


def _another_round(statement: Node) -> list[str]:
    """Take a round of a for loop again, if what this statement stores by chance is there."""
    loop = statement.parent.parent
    if not (loop.is_a("ForLoop") and re.search(statement.tree.syntax.dice, loop.code)):
        return []
    again = f"{{ {loop.parts[0].name}--; continue; }}"
    return [f"if ({place} == {value}) {again}" for place, value in conditions.stores(statement)]


def _is_a_field(variable: Node) -> bool:
    return names.is_a_member(variable) and "final" not in variable.code


def _adds_chars(node: Node) -> bool:
    return "+" in node.code and types_of(node.parts) == ["char", "char"]


def _meets_a_char(number: Node) -> bool:
    return "char" in types_of(number.up("Statement Variable").inside("Value"))


def _digits(value: Node) -> list[str]:
    if "'0'" in value.text:
        return []
    to_a_char, from_a_char = f"('0' + {value.text})", f"({value.text} - '0')"
    return {"int": [to_a_char, from_a_char], "char": [from_a_char]}.get(value.type, [])


AS_A_DIGIT = one_of(_digits)
WHAT_IS_CAST = matching(r"^\(char\)", lambda cast: AS_A_DIGIT(cast.parts[-1]))
FILL_EACH = swap(r"Arrays\.fill\((.+), *(new .+)\)", "java.util.Arrays.setAll({1}, i_ -> {2})")
ADD_FIRST = swap(r"(?<=\+ )\w+ *\+ *1\b", "({0})")
ANY_CASE = any_of(
    swap(r"\.equals\b", ".equalsIgnoreCase"),
    swap(r"\.next(Line)?\(\)", "{0}.toLowerCase()", "{0}.toUpperCase()"),
)

MISTAKES: Table = {
    "Java looks for a method that is spelt otherwise, so this one is never used.": [
        (KNOWN, "Method", swap(r"\b(tostring|ToString)\b", "toString")),
    ],
    "Two chars are added as numbers, and are not joined.": [
        (KNOWN, "Binary", where(_adds_chars, whole('"" + {0}'))),
    ],
    "This asks whether two strings are one object, not whether they have the same letters.": [
        (KNOWN, "Binary", where(_compares_strings, one_of(_equals))),
    ],
    table.EMPTY: [
        (KNOWN / 4, "MethodInvocation", swap(r"^(.+)(\.charAt\(0\))$", '({1} + " "){2}'))
    ],
    "A String never equals a char.": [
        (KNOWN, "MethodInvocation", swap(r"\.equals\('(.)'\)", '.equals("{1}")')),
    ],
    "This test sets a variable, where it should compare it.": [
        (KNOWN, "Test", swap(r"(?<![=!<>+-])=(?!=)", "==")),
    ],
    table.SIGNS: [(KNOWN, "Assignment", swap(r"=([-+])", "{1}="))],
    "This stores the old value again, so the count never moves.": [
        (KNOWN, "Assignment", swap(r"^(\w+) *= *(\1(\+\+|--))$", "{2}")),
    ],
    "This place may have been filled already. It is counted all the same, so too few are filled.": [
        (KNOWN / 2, "Statement", adding(before, _another_round)),
    ],
    "A semicolon ends this if or loop, so the block below does not belong to it.": [
        (KNOWN, "EmptyStatement", where(lambda node: node.parent.is_a(f"If {LOOPS}"), whole(""))),
    ],
    "Without braces, only one statement belongs to this if or loop.": [
        (KNOWN / 2, f"If {LOOPS}", where(_looks_longer, _braces)),
    ],
    "This declares a new variable, which hides the field of the same name.": [
        (KNOWN, "Variable", where(_hides_a_field, swap(r"^[^=]*\b(\w+\s*=)", "this.{1}", "{1}"))),
    ],
    "This gives a variable its own value, so the field never changes.": [
        (KNOWN, "Assignment", swap(r"^(\w+)\s*=\s*\1$", "this.{0}")),
    ],
    "The two sides of this assignment have changed places.": [
        (KNOWN, "Assignment", swap(r"^(\w+)\s*=\s*this\.\1$", "this.{1} = {1}")),
    ],
    "A static field is shared by all objects, and outlives each of them.": [
        (KNOWN / 2, "Variable", where(_is_a_field, swap(r"\bstatic\b", ""))),
    ],
    "The cast comes before the multiplication, so the result is always 0.": [
        (KNOWN, "Binary", swap(r"\(int\)\s*(Math\.random\(\)\s*\*\s*[\w.]+)", "(int) ({1})")),
    ],
    "With a fixed seed, the numbers are the same on every run.": [
        (KNOWN, "NewClass", swap(r"Random\(.+\)", "Random()")),
    ],
    "This makes one object, and every place shares it.": [(KNOWN, "MethodInvocation", FILL_EACH)],
    "A char is not the digit that it shows: the char '3' has the number 51.": [
        (KNOWN, "Value TypeCast", WHAT_IS_CAST),
        (COMMON, "Value", matching("charAt", AS_A_DIGIT)),
        (COMMON, "Number", where(_meets_a_char, swap(r"^\d$", "'{0}'"))),
        (COMMON, "String", where(lambda node: node.text[1].isdecimal(), swap("^'(.)'$", "{1}"))),
    ],
    "After a string, + joins numbers and does not add them.": [
        (COMMON, "Binary", where(lambda node: node.type == STRING, ADD_FIRST)),
    ],
    "Something that was typed is still unread after this line, and is met again later.": [
        (KNOWN / 2, "Statement", where(_reads_a_token, adding(after, _reads))),
        (COMMON, "Last", adding(after, _reads)),
    ],
    "This reads too little of what was typed, or too much.": [
        (COMMON, "MethodInvocation", swap(r"\.next(Line)?\(\)", ".next()", ".nextLine()")),
    ],
    table.LINE_END: [
        (RARE * 2, "MethodInvocation", swap(r"\.print(ln)?\(", ".print(", ".println(")),
    ],
    table.CAPITALS: [(COMMON / 2, "MethodInvocation", ANY_CASE)],
    table.CATCH: [
        (KNOWN / 2, "Catch", swap(r"^catch *\([^)]* (\w+)\)", "catch (RuntimeException {1})")),
    ],
    "This else skips a test that must be made in any case.": [
        (COMMON, "If", swap(r"\belse\s+(?=if\b)", "")),
    ],
    table.NO_ELSE: [(COMMON, "If", where(table.follows_an_if, swap("^if", "else if")))],
    table.BRACKETS: [
        (RARE * 2, "Binary", swap(r"(?<=&& )[^&|]+\|\|[^&|]+|[^&|]+\|\|[^&|]+(?= &&)", "({0})")),
    ],
}
