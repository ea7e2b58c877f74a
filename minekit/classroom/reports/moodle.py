"""Feedback in the two forms that Moodle takes: a zip of files, and a column of the worksheet."""

import io
import re
import zipfile
from collections.abc import Callable, Collection
from html import escape, unescape

from minekit.classroom.gradebook.book import Gradebook
from minekit.classroom.gradebook.moodle import Moodle
from minekit.classroom.reports.feedback import score_text
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.result import DEFAULT_GROUP
from minekit.classroom.results.verdicts import PASS

# Moodle's editor may give our paragraphs attributes, or take their tags away.
OUR_SCORE = re.compile(
    r"(<p\b[^>]*>)?Score: [\d.]+ of [\d.]+\.( Late: [\d.]+ off\.)?"
    r"( Not passed: [\w, -]+\.| Nothing was handed in\.)?(?(1)\s*</p>)"
)
A_PARAGRAPH = re.compile(r"<p\b[^>]*>.*?</p>", re.S)


def feedback_zip(
    overview: Overview, book: Gradebook | None, feedback: Callable[[Grade], bytes]
) -> bytes | None:
    """It has a file for each student whose grade is settled.

    It is not compressed, since each decision rewrites it.
    """
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for grade in overview.everyone:
            student = grade.hand_in.student
            if student and _can_receive(grade, book) and not grade.obstacles:
                name = re.sub(r"[_/\\]", " ", student.name)
                entry = zipfile.ZipInfo(f"{name}_{student.id}_assignsubmission_file/feedback.txt")
                archive.writestr(entry, feedback(grade))
    return data.getvalue() if archive.namelist() else None


def _can_receive(grade: Grade, book: Gradebook | None) -> bool:
    """A group's members get the group's file, and the default group can get none."""
    if grade.hand_in.address:
        return grade.hand_in.is_from_moodle and grade.key != DEFAULT_GROUP
    return isinstance(book, Moodle) and not grade.seat.groups


def with_comment(existing: str, grade: Grade, earlier: Collection[str]) -> str:
    """Moodle keeps the cell as HTML. What we wrote there before is replaced, and the rest stays."""
    ours = {_letters(_paragraph(comment)) for comment in earlier if comment}
    theirs, scores = OUR_SCORE.subn("", existing)
    theirs = A_PARAGRAPH.sub(lambda found: "" if _letters(found[0]) in ours else found[0], theirs)
    score = _paragraph(_short_feedback(grade)) if scores or not theirs.strip() else ""
    comments = [_paragraph(comment) for comment in grade.comments]
    new = [comment for comment in comments if _letters(comment) not in _letters(theirs)]
    return score + theirs.strip() + "".join(new)


def _short_feedback(grade: Grade) -> str:
    text = f"{score_text(grade)}."
    if grade.penalty:
        text += f" Late: {grade.penalty:g} off."
    if failed := [graded.item.id for graded in grade.counted if graded.status != PASS]:
        text += f" Not passed: {', '.join(failed)}." if grade.work else " Nothing was handed in."
    return text


def _paragraph(text: str) -> str:
    lines = "<br>".join(escape(line, quote=False) for line in text.splitlines())
    return f"<p>{lines.encode('ascii', 'xmlcharrefreplace').decode()}</p>"


def _letters(html: str) -> str:
    return "".join(unescape(re.sub(r"<[^>]*>", "", html)).split())
