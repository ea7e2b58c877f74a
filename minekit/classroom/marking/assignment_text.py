"""An assignment as the TOML that a teacher edits, with a comment on each part."""

import tomlkit
from tomlkit.items import Table

from minekit.classroom.checks import checks_of
from minekit.classroom.marking.assignment_file import as_values
from minekit.classroom.rules.assignment import Assignment

BY_HAND_EXAMPLES = {"guess": ["style"], "flag": ["design", "test-log", "teamwork-log"]}
COMMENTS = {
    "game": "Give this file to --assignment. What you delete stays as it is here.",
    "rows": "One number is fixed. In the flag game, a pair is the range that it must ask for.",
    "late_penalty": 'Taken off a late submission: points, or a share of the maximum such as "10%".',
    "messages": 'What `wording` requires. {braces} stand for any number, and "" for any words.',
    "points": "What each check is worth. With 0 it is only advice.",
    "by_hand": "What only a person can mark, and its points. `minekit decide --points` gives them.",
}


def as_toml(assignment: Assignment) -> str:
    values = as_values(assignment) | {"points": _points(assignment)}
    values["by_hand"] = _by_hand(assignment)
    document = tomlkit.document()
    for name, value in values.items():
        if isinstance(value, dict):
            value = tomlkit.item(value).comment(COMMENTS[name])
        elif name in COMMENTS:
            document.add(tomlkit.nl())
            document.add(tomlkit.comment(COMMENTS[name]))
        document[name] = value
    return tomlkit.dumps(document).lstrip()


def _points(assignment: Assignment) -> Table:
    table = tomlkit.table()
    for check in checks_of(assignment):
        table[check.id] = tomlkit.item(check.points).comment(check.description)
    return table


def _by_hand(assignment: Assignment) -> Table:
    table = tomlkit.table()
    table.update(assignment.by_hand)
    for name in [] if assignment.by_hand else BY_HAND_EXAMPLES[assignment.game]:
        table.add(tomlkit.comment(f"{name} = 2"))
    return table
