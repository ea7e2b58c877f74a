"""Filling one column of a Canvas export or a Moodle worksheet, and changing no other byte."""

import codecs
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from minekit.classroom.verdicts import UNKNOWN, Marks, Student
from minekit.formats.text_file import FileError, read_bytes
from minekit.messages import quoted

AN_ASSIGNMENT = re.compile(r"(.*\S)\s*\(\d+\)")  # Canvas's title of a column that takes marks
A_PARTICIPANT = re.compile(r"\D+(\d+)")  # Moodle's identifier, in any language
NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:[Ee][-+]?\d\d?)?")
AN_ID = re.compile(r"(\d+)(?:[.,]0+)?")  # a spreadsheet may have given it decimals
EXCUSED = "EX"


class Cell(NamedTuple):
    text: str
    start: int
    end: int


Row = list[Cell]


class Gradebook:
    """Raises FileError if it is neither kind, or if the column to fill is unclear."""

    def __init__(self, path: str, column: str | None) -> None:
        self.path = path
        self._text, self._encoding = _decoded(read_bytes(path))
        self._separator = max(",;\t", key=self._text[:5000].count)
        rows = [row for row in _rows(self._text, self._separator) if any(cell.text for cell in row)]
        width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
        top = next(
            (i for i, row in enumerate(rows) if 2 * sum(bool(c.text) for c in row) > width > 1),
            None,
        )
        if top is None:
            raise FileError(path, "it is not a gradebook; export one as CSV from Canvas or Moodle")
        self._titles, self._rows = [cell.text for cell in rows[top]], rows[top + 1 :]
        self._is_canvas = "id" in map(str.casefold, self._titles)
        self._ids = self._read_ids()
        self._column = self._named(column) if column else self._only_column()

    def filled(self, everyone: list[Marks], overwrite: bool) -> tuple[bytes, list[str]]:
        """The file with its marks, and a line for each student who is left as they were."""
        edits, left, seen = [], [], Counter(marks.student.id for marks in everyone if marks.student)
        for marks in everyone:
            row = self._row_of(marks.student)
            if reason := self._objection(marks, row, overwrite, seen):
                left.append(f"{marks.name}: {reason}")
            elif row:
                edits.append((row[self._column], self._mark(marks, row)))
        left += [
            f"{self._name_in(row)}: nothing was handed in"
            for number, row in self._ids.items()
            if number not in seen
        ]
        text = self._text
        for cell, mark in sorted(edits, key=lambda edit: -edit[0].start):
            is_quoted = text[cell.start : cell.start + 1] == '"' or self._separator in mark
            text = text[: cell.start] + (f'"{mark}"' if is_quoted else mark) + text[cell.end :]
        return text.encode(self._encoding, "surrogateescape"), left

    def _objection(self, marks: Marks, row: Row | None, overwrite: bool, seen: Counter[str]) -> str:
        if not row or not marks.student or len(row) <= self._column:
            return "there is no row for them"
        if seen[marks.student.id] > 1:
            return "they have more than one submission"
        if unknown := [verdict for verdict in marks.counted if verdict.status == UNKNOWN]:
            return f"{unknown[0].id} is unknown: {unknown[0].evidence.splitlines()[0]}"
        if not marks.max_score:
            return "no check that they were marked on is worth points"
        if (most := self._maximum(row)) and not NUMBER.fullmatch(most):
            return f"the column's maximum, {quoted(most)}, is not a number"
        existing = row[self._column].text
        if existing.upper() == EXCUSED:
            return "they are excused"
        if existing not in ("", "-") and not overwrite:
            return f"they have the mark {quoted(existing)} already; --overwrite replaces it"
        return ""

    def _mark(self, marks: Marks, row: Row) -> str:
        """Without a maximum in the file, it is the points as they are."""
        most = self._maximum(row)
        scale = float(most.replace(",", ".")) / marks.max_score if most else 1
        mark = f"{marks.score * scale:.2f}".rstrip("0").rstrip(".")
        uses_commas = "," in most or ("." not in most and self._separator == ";")
        return mark.replace(".", ",") if uses_commas else mark

    def _maximum(self, row: Row) -> str:
        if self._is_canvas:  # "Points Possible" is translated, but is the one row with no ID
            above = takewhile(lambda r: r not in self._ids.values(), self._rows)
            cells = [_text(r, self._column) for r in above if r[0].text]
        else:
            cells = [_text(row, self._column + 1)]
        return cells[-1] if cells else ""

    def _row_of(self, student: Student | None) -> Row | None:
        """In Moodle a group's number may be some participant's too, so the name must agree."""
        row = self._ids.get(student.id) if student else None
        if not row or not student or self._is_canvas:
            return row
        names = {_letters(cell.text) for cell in row}
        return row if _letters(student.name) in names else None

    def _name_in(self, row: Row) -> str:
        return _text(row, 0) if self._is_canvas else f"{_text(row, 1)} ({_text(row, 0)})"

    def _read_ids(self) -> dict[str, Row]:
        if self._is_canvas:
            place = [title.casefold() for title in self._titles].index("id")
            ids = [(AN_ID.fullmatch(_text(row, place)), row) for row in self._rows]
            return {match[1]: row for match, row in ids if match}
        found = [(A_PARTICIPANT.fullmatch(_text(row, 0)), row) for row in self._rows]
        if not any(match for match, _ in found):
            raise FileError(self.path, "it has neither Canvas's column ID nor Moodle's identifiers")
        return {match[1]: row for match, row in found if match}

    def _named(self, name: str) -> int:
        for form in (str, lambda title: AN_ASSIGNMENT.sub(r"\1", title)):
            places = [
                i
                for i, title in enumerate(self._titles)
                if form(title).casefold() == name.strip().casefold()
            ]
            if len(places) == 1 and (places[0] in self._candidates() or not self._candidates()):
                return places[0]
        raise FileError(self.path, f"--column {quoted(name)} is not one of {self._choices()}")

    def _only_column(self) -> int:
        if len(candidates := self._candidates()) != 1:
            raise FileError(self.path, f"give --column, with one of {self._choices()}")
        return candidates[0]

    def _candidates(self) -> list[int]:
        if self._is_canvas:
            return [i for i, title in enumerate(self._titles) if AN_ASSIGNMENT.fullmatch(title)]
        if "Grade" in self._titles:
            return [self._titles.index("Grade")]
        # Moodle's titles are translated, but its maximum, the same in every row, follows the grade.
        columns = [{_text(row, i) for row in self._ids.values()} for i in range(len(self._titles))]
        return [
            i
            for i in range(1, len(columns) - 1)
            if all(not text or NUMBER.fullmatch(text) for text in columns[i])
            and len(columns[i + 1]) == 1
            and NUMBER.fullmatch(min(columns[i + 1]))
        ]

    def _choices(self) -> str:
        return ", ".join(
            quoted(self._titles[i]) for i in self._candidates() or range(len(self._titles))
        )


def _text(row: Row, place: int) -> str:
    return row[place].text if place < len(row) else ""


def _letters(name: str) -> str:
    """Moodle takes accents and signs out of a folder's name, and may put the family name first."""
    words = re.findall(
        r"[^\W\d_]+", re.sub(r"[\u0300-\u036f'\u2019]", "", unicodedata.normalize("NFKD", name))
    )
    return "".join(sorted("".join(words).casefold()))


def _decoded(data: bytes) -> tuple[str, str]:
    """In an encoding that gives the same bytes back. A byte-order mark stays in the text."""
    for mark, encoding in ((codecs.BOM_UTF16_LE, "utf-16-le"), (codecs.BOM_UTF16_BE, "utf-16-be")):
        if data.startswith(mark):
            with suppress(UnicodeError):
                return data.decode(encoding), encoding
    with suppress(UnicodeError):
        return data.decode(), "utf-8"
    return data.decode("cp1252", "surrogateescape"), "cp1252"


def _rows(text: str, separator: str) -> list[Row]:
    """The csv module would not say where a cell stands."""
    cell = re.compile(rf'(?: *"((?:[^"]|"")*)" *|([^{separator}\r\n]*))({separator}|\r*\n|\r|\Z)')
    rows: list[Row] = [[]]
    for found in cell.finditer(text, text.startswith("\ufeff")):
        value = found[2] if found[1] is None else found[1].replace('""', '"')
        rows[-1].append(Cell(value.strip(), found.start(), found.start(3)))
        rows += [[]] * (found[3] != separator)
    return rows
