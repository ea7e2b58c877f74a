"""A student's marks as the grade in a row, or the reason why there is none."""

from minekit.classroom.gradebook.sites import NUMBER, Gradebook, NoGrade, StudentRow
from minekit.classroom.results.decision import REPLACE
from minekit.classroom.results.grade import Grade
from minekit.messages import quoted

EXCUSED = "EX"


def is_excused(book: Gradebook, row: StudentRow) -> bool:
    return row.cell(book.column).upper() == EXCUSED


def cell_for(book: Gradebook, row: StudentRow, grade: Grade, overwrite: bool) -> str:
    """As it is to be written. Raises NoGrade."""
    if len(row.cells) <= book.column:
        raise NoGrade("their row stops short of the column")
    if book.is_locked(row):
        raise NoGrade("their grade is locked in Moodle")
    cell, existing = _scaled(book, book.maximum(row), grade), row.cell(book.column)
    if NUMBER.fullmatch(existing) and _number(existing) == _number(cell):
        return existing
    if existing not in ("", "-") and not overwrite and grade.decision.row != REPLACE:
        raise NoGrade(
            f"they have the mark {quoted(existing)} already; --overwrite replaces it with {cell}"
        )
    return cell


def _scaled(book: Gradebook, maximum: str, grade: Grade) -> str:
    """Without a maximum in the file, it is the points as they are."""
    if not grade.max_score:
        raise NoGrade("no check that they were marked on is worth points")
    if maximum and not NUMBER.fullmatch(maximum):
        raise NoGrade(f"the column's maximum, {quoted(maximum)}, is not a number")
    if maximum and not _number(maximum):
        raise NoGrade(
            "the column's maximum is 0, as for extra credit; in the export, put what full marks "
            "are worth in its place"
        )
    if grade.score > grade.max_score and not book.allows_extra:
        raise NoGrade("their score is above the maximum, which Moodle does not take")
    scale = _number(maximum) / grade.max_score if maximum else 1
    cell = f"{grade.score * scale:.2f}".rstrip("0").rstrip(".")
    uses_commas = "," in maximum or ("." not in maximum and book.sheet.separator == ";")
    return cell.replace(".", ",") if uses_commas else cell


def _number(text: str) -> float:
    return float(text.replace(",", "."))
