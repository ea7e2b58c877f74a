"""One student's grade as Gradescope's results.json. Its fields are in Gradescope's specs.md."""

import json

from minekit.classroom.reports.evidence import evidence_text
from minekit.classroom.reports.text import notes_on, summary
from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.verdicts import PASS, UNKNOWN
from minekit.messages import printable

NOT_YET = "not yet marked"
NO_TOTAL = f"Some checks are {NOT_YET}, so there is no total. Your teacher will mark them."
COLUMN = "Checks not yet marked"  # of the leaderboard, by which the teacher sorts the class


def as_gradescope(grade: Grade) -> str:
    waiting = [graded.item.id for graded in grade.open_items]
    lines = [summary(grade), *([NO_TOTAL] if waiting else []), *map(printable, notes_on(grade))]
    tests = [_test(graded, grade) for graded in grade.checks]
    return json.dumps(results(grade.score, "\n".join(lines), tests, waiting), indent=2) + "\n"


def results(
    score: float, output: str, tests: list[dict[str, object]], waiting: list[str]
) -> dict[str, object]:
    """While a test is hidden, Gradescope shows the student no total."""
    hidden = {"name": "NEEDS THE TEACHER", "visibility": "hidden", "output": ", ".join(waiting)}
    return {
        "score": score,
        "output": output,
        "output_format": "text",
        "tests": [*tests, hidden | {"output_format": "text"}] if waiting else tests,
        "leaderboard": [{"name": COLUMN, "value": len(waiting)}],
    }


def _test(graded: GradedItem, grade: Grade) -> dict[str, object]:
    """A test with neither a score nor a status is shown as neither passed nor failed."""
    name = graded.item.id
    words = {"output": evidence_text(graded, grade), "output_format": "text"}
    if graded.status == UNKNOWN:
        return {"name": f"{name}: {NOT_YET}", **words}
    return {
        "name": name,
        "score": graded.earned,
        "max_score": graded.item.points,
        "status": "passed" if graded.status == PASS else "failed",
        **words,
    }
