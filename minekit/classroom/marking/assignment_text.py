"""An assignment as the TOML that a teacher edits, with a comment on each part."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import Table

from minekit.classroom.checks import checks_of
from minekit.classroom.marking.assignment_file import as_values
from minekit.classroom.rules.assignment import Assignment

BY_HAND_EXAMPLES = {"guess": ["style"], "flag": ["design", "test-log", "teamwork-log"]}
COMMENTS = {
    "game": "Give this file to --assignment. What you delete stays as it is here.",
    "rows": "One number is fixed. In the flag game, a pair is the range that it must ask for.",
    "win": 'What must win: marking the "mines", opening the "safe-squares", "both", or "any".',
    "late_penalty": 'Taken off a late submission: points, or a share of the maximum such as "10%".',
    "show_lines": "With false, feedback and Gradescope do not name the line of a fault.",
    "leave_out": 'Checks that are not run, shown or counted, such as ["end-of-input"].',
    "messages": 'What `wording` requires. {braces} stand for any number, and "" for any words.',
    "symbols": 'What `wording` requires a square to show. "" stands for any symbol.',
    "classes": 'The names that the structure checks require. "" requires none.',
    "points": "What each check is worth. With 0 it is only advice.",
    "by_hand": "What only a person can mark, and its points. `minekit decide --points` gives them.",
}
MEANINGS = {
    "symbols.covered": "a square that has not been opened",
    "symbols.zero": "an open square with no mine beside it",
    "symbols.mine": "a mine, in the hint and once it is guessed",
    "symbols.flag": "a flag",
    "classes.main": "has the main method",
    "classes.game": "holds the squares",
    "classes.square": "one square",
    "classes.method": "of the game, which main calls",
}


def as_toml(assignment: Assignment, remarks: Mapping[str, str]) -> str:
    """`remarks` are comments on single values, by keys such as "messages.won"."""
    comments = MEANINGS | {f"points.{each.id}": each.description for each in checks_of(assignment)}
    comments |= remarks
    document = tomlkit.document()
    for name, value in as_values(assignment).items():
        if isinstance(value, dict):
            document[name] = _table(name, value, comments).comment(COMMENTS[name])
            continue
        if name in COMMENTS:
            document.add(tomlkit.nl())
            document.add(tomlkit.comment(COMMENTS[name]))
        document[name] = _item(value, comments.get(name))
    by_hand: Any = document["by_hand"]
    for name in [] if assignment.by_hand else BY_HAND_EXAMPLES[assignment.game]:
        by_hand.add(tomlkit.comment(f"{name} = 2"))
    return tomlkit.dumps(document).lstrip()


def _table(name: str, values: dict[str, Any], comments: Mapping[str, str]) -> Table:
    table = tomlkit.table()
    for key, value in values.items():
        table[key] = _item(value, comments.get(f"{name}.{key}"))
    return table


def _item(value: Any, comment: str | None) -> Any:
    return tomlkit.item(value).comment(comment) if comment else value
