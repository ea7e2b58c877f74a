"""One student's grade as Gradescope's results.json. Its fields are in Gradescope's specs.md."""

import json

from minekit.classroom.reports.feedback import advice_text, fault_text, faults_of, what_was_lost
from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.verdicts import FAIL, PASS, UNKNOWN
from minekit.messages import printable

NOT_YET = "not yet marked"
NO_TOTAL = f"Some checks are {NOT_YET}, so there is no total. Your teacher will mark them."
COLUMN = "Checks not yet marked"  # of the leaderboard, by which the teacher sorts the class


def as_gradescope(grade: Grade) -> str:
    """A check that a fault blocks earns nothing, since the student can mend that and try again."""
    waiting = [each.item.id for each in grade.open_items if not grade.blocker_of(each)]
    score = [NO_TOTAL] if waiting else [f"Score: {grade.score:g} of {grade.max_score:g}."]
    tests = [_test(graded, grade) for graded in grade.checks]
    output = "\n".join(score + what_was_lost(grade))
    return json.dumps(results(grade.score, output, tests, waiting), indent=2) + "\n"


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
    words = {"output": _words(graded, grade), "output_format": "text"}
    if graded.status == UNKNOWN and not grade.blocker_of(graded):
        return {"name": f"{name}: {NOT_YET}", **words}
    return {
        "name": name,
        "score": graded.earned,
        "max_score": graded.item.points,
        "status": "passed" if graded.status == PASS else "failed",
        **words,
    }


def _words(graded: GradedItem, grade: Grade) -> str:
    """Those of the feedback."""
    if blocker := grade.blocker_of(graded):
        return f"Mend {blocker.item.id} first. Until then, this cannot be checked."
    for items in faults_of(grade):
        if graded in items:
            is_first = graded is items[0]
            return (
                fault_text(items, grade)
                if is_first
                else f"The fault is that of {items[0].item.id}."
            )
    if graded.status == UNKNOWN:
        return "Your teacher will mark it."
    return printable(advice_text(graded)) if graded.status == FAIL else graded.item.description
