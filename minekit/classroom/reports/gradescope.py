"""One student's grade as Gradescope's results.json. Its fields are in Gradescope's specs.md."""

import json

from minekit.classroom.reports.evidence import mended_text
from minekit.classroom.reports.feedback import Feedback, Reader
from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.scheme import MENDS
from minekit.classroom.results.verdicts import PASS, UNKNOWN
from minekit.messages import printable

NOT_YET = "not yet marked"
NO_TOTAL = f"Some checks are {NOT_YET}, so there is no total. Your teacher will mark them."
COLUMN = "Checks not yet marked"  # of the leaderboard, by which the teacher sorts the class


def as_gradescope(grade: Grade) -> str:
    """A check that a fault blocks earns nothing, since the student can mend that and try again."""
    waiting = [each.item.id for each in grade.open_items if not grade.blocker_of(each)]
    score = grade.score - (grade.points_brought_back if MENDS in waiting else 0)
    first = NO_TOTAL if waiting else f"Score: {score:g} of {grade.max_score:g}."
    feedback = Feedback(grade, Reader(wants_all=True))
    tests = [_test(graded, feedback) for graded in grade.checks]
    output = "\n".join([first, *feedback.what_was_lost()])
    return json.dumps(results(score, output, tests, waiting), indent=2) + "\n"


def results(
    score: float, output: str, tests: list[dict[str, object]], waiting: list[str]
) -> dict[str, object]:
    """While a test is hidden, Gradescope shows the student no total."""
    hidden = {"name": "NEEDS THE TEACHER", "visibility": "hidden", **_output(", ".join(waiting))}
    return {
        "score": score,
        **_output(output),
        "tests": [*tests, hidden] if waiting else tests,
        "leaderboard": [{"name": COLUMN, "value": len(waiting)}],
    }


def _test(graded: GradedItem, feedback: Feedback) -> dict[str, object]:
    """A test with neither a score nor a status is shown as neither passed nor failed."""
    if blocker := feedback.grade.blocker_of(graded):
        words = f"Mend {blocker.item.id} first. Until then, this cannot be checked."
    elif graded.status == UNKNOWN:
        return {"name": f"{graded.item.id}: {NOT_YET}", **_output("Your teacher will mark it.")}
    else:
        words = _words(graded, feedback)
    return {
        "name": graded.item.id,
        "score": graded.earned,
        "max_score": graded.item.points,
        "status": "passed" if graded.status == PASS else "failed",
        **_output(words),
    }


def _words(graded: GradedItem, feedback: Feedback) -> str:
    """Give what the feedback says of one check."""
    for cause in feedback.faults:
        if graded is cause[0]:
            return "\n".join(feedback.fault(cause))
        if graded in cause:
            return f"The fault is that of {cause[0].item.id}."
    if graded.found.evidence.mended:
        return printable(mended_text(feedback.shown(graded.found.evidence)))
    return graded.item.description


def _output(text: str) -> dict[str, object]:
    return {"output": text, "output_format": "text"}
