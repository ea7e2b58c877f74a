"""What the columns and rows of a Canvas export mean."""

import re
import unicodedata
from functools import cached_property

from minekit.classroom.gradebook.book import NUMBER, Gradebook, StudentRow, Unclear

AN_ID = re.compile(r"(\d+)(?:[.,]0+)?")  # a spreadsheet may have given it decimals
AN_ASSIGNMENT = re.compile(r"(.*\S)\s*\(\d+\)")  # Canvas's title of a column that takes marks


class Canvas(Gradebook):
    @cached_property
    def _plain_titles(self) -> list[str]:
        return [title.casefold() for title in self.titles]

    def _row(self, record: int) -> StudentRow | None:
        titles, cells = self._plain_titles, self.sheet.records[record]
        if "id" not in titles[: len(cells)]:
            return None
        found = AN_ID.fullmatch(cells[titles.index("id")])
        name = cells[titles.index("student") if "student" in titles else 0]
        if not found:
            return None
        return StudentRow(unicodedata.normalize("NFKC", found[1]), name, record, cells)

    def candidates(self) -> list[int]:
        return [place for place, title in enumerate(self.titles) if AN_ASSIGNMENT.fullmatch(title)]

    def has_the_column_of(self, other: Gradebook) -> bool:
        """The number in a column's title stays when the assignment is renamed."""
        return number_of(self.title) == number_of(other.title)

    def uploaded_columns(self) -> list[int]:
        """Give those up to Section, which is the last that tells who a student is."""
        titles, others = self._plain_titles, self.candidates()
        last = max(p for p, title in enumerate(titles) if title in ("student", "id", "section"))
        if "section" not in titles:
            last = max(last, min(others, default=0) - 1)
        return [*sorted(set(range(last + 1)) - {*others, self.column}), self.column]

    def maximum(self, row: StudentRow) -> str:
        sure, unsure = self._maxima
        if len(sure) > 1 or (unsure and not sure):
            raise Unclear("the row with the column's maximum cannot be told from other rows")
        return sure[0] if sure else ""

    @cached_property
    def _maxima(self) -> tuple[list[str], list[str]]:
        """Points Possible is translated, and sorting moves it. It has no ID, and is indented."""
        students = {row.record for row in self.rows}
        named, others, unsure = [], [], []
        for record, cells in enumerate(self.sheet.records):
            if record <= self.top or record in students or len(cells) <= self.column:
                continue
            text, is_above = cells[self.column], record < self.rows[0].record
            if cells[0].casefold() == "points possible":
                named.append(text)
            elif not cells[0] and not (is_above and NUMBER.fullmatch(text)):
                continue  # Manual Posting, or a total
            elif is_above or record in self.sheet.indented:
                others.append(text)
            elif text:
                unsure.append(text)
        return named or [text for text in others if text], unsure


def number_of(title: str) -> str:
    """Give Canvas's number for a column, in its brackets, or else the whole title."""
    return title[title.rindex("(") :] if AN_ASSIGNMENT.fullmatch(title) else title
