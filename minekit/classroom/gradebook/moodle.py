"""What the columns and rows of a Moodle worksheet mean."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from minekit.classroom.gradebook.book import NUMBER, Gradebook, StudentRow
from minekit.classroom.results.result import Student
from minekit.classroom.results.verdicts import FAIL, PASS, UNKNOWN

A_PARTICIPANT = re.compile(r"[^\d,;\t]+(\d+)")  # Moodle's identifier, in any language
A_DATE = re.compile(r"-|[^<]*\d[:.h]\d\d[^<]*")  # Moodle's, in any language, or its dash for none
A_DRAFT = re.compile(r"[^<(\uff08]+[(\uff08]\D+[)\uff09]$")


class Moodle(Gradebook):
    allows_extra = False

    def _row(self, record: int) -> StudentRow | None:
        cells = self.sheet.records[record]
        found = A_PARTICIPANT.fullmatch(cells[0]) if len(cells) > 1 else None
        if not found:
            return None
        return StudentRow(found[1], cells[0 if self._is_anonymous else 1], record, cells)

    @cached_property
    def _is_anonymous(self) -> bool:
        """If it is, the second column has no names, but statuses or groups, which repeat."""
        rows = [cells for cells in self.sheet.records[self.top + 1 :] if len(cells) > 1]
        different = {cells[1].partition(" - ")[0] for cells in rows}
        return self.titles[1] in ("Status", "Group") or 2 * len(different) <= len(rows)

    @property
    def _details(self) -> range:
        """Give the columns between who a student is and their grade."""
        return range(1 if self._is_anonymous else 2, self.column)

    def _columns_for(self, title: str) -> Sequence[int]:
        """Give the one with this title or, if titles are translated, all that may be it."""
        return [self.titles.index(title)] if title in self.titles else self._details

    def is_draft(self, row: StudentRow) -> bool:
        """Its status is "Draft (not submitted)", and no other has words in brackets."""
        columns = self._columns_for("Status")
        return any(A_DRAFT.match(row.cell(place).partition(" - ")[0]) for place in columns)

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
        places = [*range(self._details.start), self.column, self._last_modified, self.comments()]
        return sorted({place for place in places if place is not None})

    @cached_property
    def _last_modified(self) -> int | None:
        """Give the column that says when the grade was last changed.

        If its title is translated, it is the last column of dates.
        """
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
        anonymous = [row.cells[0], row.cells[0].removesuffix(row.id)]
        names = [row.name, *anonymous, *(row.cell(c) + row.name for c in self._details)]
        return _letters(student.name) in map(_letters, names)

    def members(self, groups: list[Student]) -> dict[Student, list[StudentRow]]:
        """The column Group is translated too. It is the one that has the most of these names."""
        names = {_plain(group.name) for group in groups} - {""}
        columns = self._columns_for("Group")
        found = Counter(c for c in columns for row in self.rows if _plain(row.cell(c)) in names)
        if not found:
            return {}
        column = max(found, key=lambda place: (found[place], place))
        rows = defaultdict(list)
        for row in self.rows:
            rows[_plain(row.cell(column))].append(row)
        return {group: rows[_plain(group.name)] for group in groups if _plain(group.name)}

    def timing(self, row: StudentRow) -> str | None:
        """Read a status such as "Submitted for grading - 2 days late".

        Only English is understood.
        """
        if "Status" in self.titles and "Grade" in self.titles:
            status = row.cell(self.titles.index("Status"))
            if status.startswith("No submission"):
                return UNKNOWN
            return FAIL if re.search(r"\d.*\blate\b", status) else PASS
        has_a_time = any(re.search(r" - .*\d", row.cell(place)) for place in self._details)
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


def _plain(name: str) -> str:
    """Moodle takes accents and signs out of a folder's name."""
    return "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if c.isalnum())


def _letters(name: str) -> list[str]:
    """It may also put the family name first."""
    return sorted(_plain(name))
