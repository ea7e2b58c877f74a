"""Feedback in the two forms that Moodle takes: a zip of files, and a column of the worksheet."""

import io
import re
import zipfile
from html import escape, unescape

from minekit.classroom.reports.overview import Overview, obstacles
from minekit.classroom.reports.text import as_feedback, score_text
from minekit.classroom.results.result import DEFAULT_GROUP
from minekit.classroom.results.scores import Marks
from minekit.classroom.results.verdicts import FAIL


def feedback_zip(overview: Overview) -> bytes | None:
    """For those whose marks are settled. The default group cannot receive a file."""
    data, has_any = io.BytesIO(), False
    with zipfile.ZipFile(data, "w") as archive:
        for marks in overview.everyone:
            student = marks.hand_in.student
            if not student or not marks.hand_in.is_from_moodle or student.id == DEFAULT_GROUP:
                continue
            if not obstacles(marks):
                name = re.sub(r"[_/\\]", " ", student.name)
                entry = zipfile.ZipInfo(f"{name}_{student.id}_assignsubmission_file/feedback.txt")
                archive.writestr(entry, as_feedback(marks), zipfile.ZIP_DEFLATED)
                has_any = True
    return data.getvalue() if has_any else None


def with_comment(existing: str, marks: Marks) -> str:
    """Moodle keeps the cell as HTML. What it holds already stays, and is not said twice."""
    comment = _paragraph(marks.decision.comment) if marks.decision.comment else ""
    if existing.strip():
        return existing if _letters(comment) in _letters(existing) else existing + comment
    failed = ", ".join(line.item.id for line in marks.counted if line.status == FAIL)
    found = f"{score_text(marks)}. Not passed: {failed}." if failed else f"{score_text(marks)}."
    if failed and not marks.author.hand_in.address:
        found = f"{score_text(marks)}. Nothing was handed in."
    return _paragraph(found) + comment


def _paragraph(text: str) -> str:
    """In ASCII, which is the same in whatever encoding the worksheet has."""
    lines = "<br>".join(escape(line, quote=False) for line in text.splitlines())
    return f"<p>{lines.encode('ascii', 'xmlcharrefreplace').decode()}</p>"


def _letters(html: str) -> str:
    return "".join(unescape(re.sub(r"<[^>]*>", "", html)).split())
