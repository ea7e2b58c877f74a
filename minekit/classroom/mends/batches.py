"""Many edits of a Java program in one copy, since javac takes most of its time to start.

A method gets its body once for each of its edits, and the number of the edition chooses one:
`{ if (minekit.Fixed.is(7)) { edited } else { as it was } }`.
"""

import re
from collections import defaultdict

from minekit.classroom.mends.edits import Edit, Splice, replaced, text_with
from minekit.classroom.mends.tree import Node

CHOICE, CHOICES = "\nif (minekit.Fixed.is({})) ", re.compile(r"minekit\.Fixed\.is\((\d+)\)")


def body_of(edit: Edit) -> Node | None:
    """Give the body of the outermost method that holds the whole edit, if one does."""
    for method in reversed(edit.node.outer):
        if method.is_a("Method"):
            body = method.parts[-1]
            is_inside = all(body.start < each.start < body.end for each in edit.changes)
            return body if is_inside else None
    return None


def together(edits: dict[int, Edit], fuel: list[Splice]) -> list[Splice]:
    """Give the changes that put these edits in, each under the number of its edition."""
    copies: dict[Node, str] = defaultdict(str)
    for edition, edit in edits.items():
        body = body_of(edit)
        assert body
        copies[body] += f"{CHOICE.format(edition)}{text_with(body, [*fuel, *edit.changes])} else"
    changes = []
    for body, edited in copies.items():
        # javac would tell of a missing return at the method's end, where no edit is to blame.
        last = "" if body.parent.type.endswith("void") else "throw new Error();"
        changes.append(replaced(body, f"{{ if (true) {edited} {text_with(body, fuel)} {last} }}"))
    return changes


def blamed(texts: dict[str, str], errors: list[tuple[str, int]]) -> set[int]:
    """Give the editions in which javac found these errors. Each error is a file and a line."""
    editions: set[int] = set()
    for file, line in errors:
        above = "\n".join(texts.get(file, "").split("\n")[:line])
        editions.update(map(int, CHOICES.findall(above)[-1:]))
    return editions
