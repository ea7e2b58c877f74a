"""What the columns and rows of a Canvas export and of a Moodle worksheet mean."""

import codecs
import csv
import io
import re
import unicodedata
from abc import ABC, abstractmethod
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from minekit.classroom.results.result import Student
from minekit.classroom.results.verdicts import FAIL, PASS, UNKNOWN
from minekit.formats.text_file import LARGEST_FILE, FileError, exact_text
from minekit.messages import quoted

NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:[Ee][-+]?\d\d?)?")
AN_ID = re.compile(r"(\d+)(?:[.,]0+)?")  # a spreadsheet may have given it decimals
AN_ASSIGNMENT = re.compile(r"(.*\S)\s*\(\d+\)")  # Canvas's title of a column that takes marks
A_PARTICIPANT = re.compile(r"[^\d,;\t]+(\d+)")  # Moodle's identifier, in any language
A_DATE = re.compile(r"-|[^<]*\d[:.h]\d\d[^<]*")  # Moodle's, in any language, or its dash for none
SAVE_IT = "export it again, or in your spreadsheet choose Save As, CSV UTF-8"


class Sheet(NamedTuple):
    separator: str
    records: list[list[str]]
    indented: set[int]  # the records that start with spaces


class NoGrade(Exception):
    """Why a row is left as it was."""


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
        self.encoding = "utf-8"

    @abstractmethod
    def _row(self, record: int) -> StudentRow | None:
        """None if it is no student's."""

    @abstractmethod
    def candidates(self) -> list[int]:
        """The columns that could take marks."""

    @abstractmethod
    def maximum(self, row: StudentRow) -> str:
        """As it is written, or nothing if the file has none. Raises NoGrade."""

    @abstractmethod
    def uploaded_columns(self) -> list[int]:
        """Those that the site needs. It would take any other's old marks for changes."""

    def is_own_row(self, student: Student, row: StudentRow) -> bool:
        return student.id == row.id

    def members(self, groups: list[Student]) -> dict[Student, list[StudentRow]]:
        return {}

    def timing(self, row: StudentRow) -> str | None:
        """Whether it was handed in on time, if the gradebook tells."""
        return None

    def is_locked(self, row: StudentRow) -> bool:
        return False

    def comments(self) -> int | None:
        """The column that takes feedback, if there is one."""
        return None


class Canvas(Gradebook):
    def _row(self, record: int) -> StudentRow | None:
        titles, cells = [title.casefold() for title in self.titles], self.sheet.records[record]
        if "id" not in titles or len(cells) <= titles.index("id"):
            return None
        found = AN_ID.fullmatch(cells[titles.index("id")])
        name = cells[titles.index("student") if "student" in titles else 0]
        return (
            StudentRow(unicodedata.normalize("NFKC", found[1]), name, record, cells)
            if found
            else None
        )

    def candidates(self) -> list[int]:
        return [place for place, title in enumerate(self.titles) if AN_ASSIGNMENT.fullmatch(title)]

    def uploaded_columns(self) -> list[int]:
        """Those up to Section, which is the last that tells who a student is."""
        titles = [title.casefold() for title in self.titles]
        named = [p for p, title in enumerate(titles) if title in ("student", "id", "section")]
        last = max(named) if "section" in titles else max(*named, min(self.candidates() or [0]) - 1)
        others = [*self.candidates(), self.column]
        return [place for place in range(last + 1) if place not in others] + [self.column]

    def maximum(self, row: StudentRow) -> str:
        sure, unsure = self._maxima
        if len(sure) > 1 or (unsure and not sure):
            raise NoGrade("the row with the column's maximum cannot be told from other rows")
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


class Moodle(Gradebook):
    allows_extra = False

    def _row(self, record: int) -> StudentRow | None:
        cells = self.sheet.records[record]
        found = A_PARTICIPANT.fullmatch(cells[0]) if len(cells) > 1 else None
        return StudentRow(found[1], cells[1], record, cells) if found else None

    def candidates(self) -> list[int]:
        if "Grade" in self.titles:
            return [self.titles.index("Grade")]
        # The titles are translated, but the maximum, the same in every row, follows the grade.
        columns = [{row.cell(place) for row in self.rows} for place in range(len(self.titles))]
        return [
            place
            for place in range(1, len(columns) - 1)
            if all(NUMBER.fullmatch(text) for text in columns[place] - {""})
            and len(columns[place + 1]) == 1
            and NUMBER.fullmatch(min(columns[place + 1]))
        ]

    def maximum(self, row: StudentRow) -> str:
        return row.cell(self.column + 1)

    def uploaded_columns(self) -> list[int]:
        places = [0, 1, self.column, self._last_modified, self.comments()]
        return sorted({place for place in places if place is not None})

    @cached_property
    def _last_modified(self) -> int | None:
        """Of the grade. If its title is translated, it is the last column of dates."""
        if "Last modified (grade)" in self.titles:
            return self.titles.index("Last modified (grade)")
        for place in range(len(self.titles) - 1, self.column + 1, -1):
            if all(A_DATE.fullmatch(row.cell(place)) for row in self.rows):
                return place
        return None

    def is_own_row(self, student: Student, row: StudentRow) -> bool:
        """A group's number may be some participant's too, so the name must agree.

        Older versions put the group's name before the student's.
        """
        if student.id != row.id:
            return False
        anonymous = [row.cells[0], row.cells[0].removesuffix(row.id)]
        names = [row.name, *anonymous, *(cell + row.name for cell in row.cells[2 : self.column])]
        return _letters(student.name) in map(_letters, names)

    def members(self, groups: list[Student]) -> dict[Student, list[StudentRow]]:
        """The column Group is translated too. It is the one that has the most of these names."""
        names = {_plain(group.name) for group in groups} - {""}
        columns = [self.titles.index("Group")] if "Group" in self.titles else range(2, self.column)
        found = Counter(c for c in columns for row in self.rows if _plain(row.cell(c)) in names)
        if not found:
            return {}
        column = max(found, key=lambda place: (found[place], place))
        rows: dict[str, list[StudentRow]] = {name: [] for name in names}
        for row in self.rows:
            rows.get(_plain(row.cell(column)), []).append(row)
        return {group: rows.get(_plain(group.name), []) for group in groups}

    def timing(self, row: StudentRow) -> str | None:
        """A status such as "Submitted for grading - 2 days late". Only English is understood."""
        if "Status" in self.titles and "Grade" in self.titles:
            status = row.cell(self.titles.index("Status"))
            return FAIL if re.search(r"\d.*\blate\b", status) else PASS
        has_a_time = any(re.search(r" - .*\d", cell) for cell in row.cells[2 : self.column])
        return UNKNOWN if has_a_time else None

    def is_locked(self, row: StudentRow) -> bool:
        title = "Grade can be changed"
        return title in self.titles and row.cell(self.titles.index(title)) == "No"

    def comments(self) -> int | None:
        """If its title is translated, it follows the date of the grade."""
        if "Feedback comments" in self.titles:
            return self.titles.index("Feedback comments")
        if "Grade" in self.titles or self._last_modified != len(self.titles) - 2:
            return None
        return len(self.titles) - 1


def read_gradebook(name: str, data: bytes, column: str | None) -> Gradebook:
    """Raises FileError if it is neither kind, or if the column to fill is unclear."""
    text = exact_text(name, data, SAVE_IT)
    try:
        books = [book for separator in ",;\t" if (book := _recognised(_sheet(text, separator)))]
    except csv.Error:
        books = []
    if not books:
        raise FileError(
            name,
            "it is not a gradebook: it has neither Canvas's column ID nor Moodle's identifiers; "
            "export one as CSV",
        )
    book = max(books, key=lambda book: len(book.rows))
    places = book.candidates() if column is None else _named(book, column)
    if len(places) != 1:
        choices = [quoted(book.titles[i]) for i in book.candidates() or range(len(book.titles))]
        asked = "give --column, with" if column is None else f"--column {quoted(column)} is not"
        raise FileError(name, f"{asked} one of {', '.join(choices)}")
    book.column = places[0]
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE)):  # by which Excel knows Unicode
        book.encoding = "utf-8-sig"
    return book


def _sheet(text: str, separator: str) -> Sheet:
    csv.field_size_limit(LARGEST_FILE)  # a cell may hold a whole program
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    sheet, start = Sheet(separator, [], set()), 0
    for cells in reader:
        if lines[start].lstrip('"').startswith("  "):
            sheet.indented.add(len(sheet.records))
        sheet.records.append([cell.strip() for cell in cells])
        start = reader.line_num
    return sheet


def _recognised(sheet: Sheet) -> Gradebook | None:
    """By its rows, since a translated Moodle has a column ID too. A title may stand above."""
    widths = Counter(len(cells) for cells in sheet.records if any(cells))
    width = widths.most_common(1)[0][0] if widths else 0
    for top, cells in enumerate(sheet.records):
        if 2 * sum(bool(cell) for cell in cells) > width > 1:
            books = [Canvas(sheet, top), Moodle(sheet, top)]
            return next((book for book in books if book.rows), None)
    return None


def _named(book: Gradebook, name: str) -> list[int]:
    """By its whole title, or else without Canvas's number."""
    places, wanted = book.candidates() or range(len(book.titles)), name.strip().casefold()
    whole = [place for place in places if book.titles[place].casefold() == wanted]
    short = [p for p in places if AN_ASSIGNMENT.sub(r"\1", book.titles[p]).casefold() == wanted]
    return whole or short


def _plain(name: str) -> str:
    """Moodle takes accents and signs out of a folder's name."""
    return "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if c.isalnum())


def _letters(name: str) -> list[str]:
    """It may also put the family name first."""
    return sorted(_plain(name))
