"""What any course site's gradebook can be asked."""

import re
from abc import ABC, abstractmethod
from typing import NamedTuple

from minekit.classroom.results.result import Student

NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:[Ee][-+]?\d\d?)?")


class Sheet(NamedTuple):
    separator: str
    records: list[list[str]]
    indented: set[int]  # the records that start with spaces


class Unclear(Exception):
    """Why it cannot be told what a row would take."""


class StudentRow(NamedTuple):
    id: str
    name: str
    record: int  # its place in the sheet
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Gradebook(ABC):
    allows_extra = True  # marks above the maximum

    def __init__(self, sheet: Sheet, top: int) -> None:
        self.sheet, self.top, self.titles = sheet, top, sheet.records[top]
        found = (self._row(record) for record in range(top + 1, len(sheet.records)))
        self.rows = [row for row in found if row]
        self.column = 0  # that takes the marks
        self.is_column_assumed = False  # since it was the one last time
        self.encoding = "utf-8"

    @property
    def title(self) -> str:
        return self.titles[self.column]

    @abstractmethod
    def _row(self, record: int) -> StudentRow | None:
        """Give None if the row is no student's."""

    @abstractmethod
    def candidates(self) -> list[int]:
        """Give the columns that could take marks."""

    @abstractmethod
    def maximum(self, row: StudentRow) -> str:
        """Give it as it is written, or nothing if the file has none. Raises Unclear."""

    @abstractmethod
    def uploaded_columns(self) -> list[int]:
        """Give those that the site needs. It would take any other's old marks for changes."""

    def is_own_row(self, student: Student, row: StudentRow) -> bool:
        """Tell whether a row that has the student's id is theirs."""
        return True

    def members(self, groups: list[Student]) -> dict[Student, list[StudentRow]]:
        return {}

    def timing(self, row: StudentRow) -> str | None:
        """Tell whether it was handed in on time, if the gradebook tells."""
        return None

    def is_locked(self, row: StudentRow) -> bool:
        return False

    def is_draft(self, row: StudentRow) -> bool:
        return False

    def has_the_column_of(self, other: "Gradebook") -> bool | None:
        """Tell whether both take the marks of one assignment, or None if that cannot be told."""
        return None if type(other) is type(self) else False

    def comments(self) -> int | None:
        """Give the column that takes feedback, if there is one."""
        return None
