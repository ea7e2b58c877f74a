"""A student's marks as the grade in a row, or the reason why there is none."""

from minekit.classroom.gradebook.sites import NUMBER, Gradebook, NoGrade, Row
from minekit.classroom.results.decision import REPLACE
from minekit.classroom.results.scores import Marks
from minekit.messages import quoted

EXCUSED = "EX"


def is_excused(book: Gradebook, row: Row) -> bool:
    return row.cell(book.column).upper() == EXCUSED


def grade_for(book: Gradebook, row: Row, marks: Marks, overwrite: bool) -> str:
    """As it is to be written. Raises NoGrade."""
    if len(row.cells) <= book.column:
        raise NoGrade("their row stops short of the column")
    if book.is_locked(row):
        raise NoGrade("their grade is locked in Moodle")
    grade, existing = _scaled(book, book.maximum(row), marks), row.cell(book.column)
    if NUMBER.fullmatch(existing) and _number(existing) == _number(grade):
        return existing
    if existing not in ("", "-") and not overwrite and marks.decision.row != REPLACE:
        raise NoGrade(
            f"they have the mark {quoted(existing)} already; --overwrite replaces it with {grade}"
        )
    return grade


def _scaled(book: Gradebook, maximum: str, marks: Marks) -> str:
    """Without a maximum in the file, it is the points as they are."""
    if not marks.max_score:
        raise NoGrade("no check that they were marked on is worth points")
    if maximum and not NUMBER.fullmatch(maximum):
        raise NoGrade(f"the column's maximum, {quoted(maximum)}, is not a number")
    if maximum and not _number(maximum):
        raise NoGrade(
            "the column's maximum is 0, as for extra credit; in the export, put what full marks "
            "are worth in its place"
        )
    if marks.score > marks.max_score and not book.allows_extra:
        raise NoGrade("their score is above the maximum, which Moodle does not take")
    scale = _number(maximum) / marks.max_score if maximum else 1
    grade = f"{marks.score * scale:.2f}".rstrip("0").rstrip(".")
    uses_commas = "," in maximum or ("." not in maximum and book.sheet.separator == ";")
    return grade.replace(".", ",") if uses_commas else grade


def _number(text: str) -> float:
    return float(text.replace(",", "."))
