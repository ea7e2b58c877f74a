"""Feedback in the two forms that Moodle takes: a zip of files, and a column of the worksheet."""

import io
import re
import zipfile
from html import escape, unescape

from minekit.classroom.reports.overview import Overview, obstacles
from minekit.classroom.reports.text import as_feedback, score_text
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.result import DEFAULT_GROUP
from minekit.classroom.results.verdicts import FAIL


def feedback_zip(overview: Overview) -> bytes | None:
    """For those whose marks are settled. The default group cannot receive a file."""
    data, has_any = io.BytesIO(), False
    with zipfile.ZipFile(data, "w") as archive:
        for grade in overview.everyone:
            student = grade.hand_in.student
            if not student or not grade.hand_in.is_from_moodle or student.id == DEFAULT_GROUP:
                continue
            if not obstacles(grade):
                name = re.sub(r"[_/\\]", " ", student.name)
                entry = zipfile.ZipInfo(f"{name}_{student.id}_assignsubmission_file/feedback.txt")
                archive.writestr(entry, as_feedback(grade), zipfile.ZIP_DEFLATED)
                has_any = True
    return data.getvalue() if has_any else None


def with_comment(existing: str, grade: Grade) -> str:
    """Moodle keeps the cell as HTML. What it holds already stays, and is not said twice."""
    comment = _paragraph(grade.decision.comment) if grade.decision.comment else ""
    if existing.strip():
        return existing if _letters(comment) in _letters(existing) else existing + comment
    failed = ", ".join(graded.item.id for graded in grade.counted if graded.status == FAIL)
    found = f"{score_text(grade)}. Not passed: {failed}." if failed else f"{score_text(grade)}."
    if failed and not grade.author.hand_in.address:
        found = f"{score_text(grade)}. Nothing was handed in."
    return _paragraph(found) + comment


def _paragraph(text: str) -> str:
    """In ASCII, which is the same in whatever encoding the worksheet has."""
    lines = "<br>".join(escape(line, quote=False) for line in text.splitlines())
    return f"<p>{lines.encode('ascii', 'xmlcharrefreplace').decode()}</p>"


def _letters(html: str) -> str:
    return "".join(unescape(re.sub(r"<[^>]*>", "", html)).split())
