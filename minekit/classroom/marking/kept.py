"""A class as its folder keeps it, and the changes that need no program to be played."""

from dataclasses import dataclass, replace
from functools import cached_property

from minekit.classroom.gradebook.book import Gradebook
from minekit.classroom.gradebook.matching import seats
from minekit.classroom.gradebook.sites import read_gradebook
from minekit.classroom.reports.publishing import publish
from minekit.classroom.results.changes import Changes
from minekit.classroom.results.files import Marks, Roster
from minekit.classroom.results.folder import EXPORT, Folder
from minekit.classroom.results.grading import grade_class
from minekit.classroom.results.ledger import Entry, Ledger
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.result import Result


@dataclass(frozen=True)
class KeptClass:
    """Read it and change it while the folder is held for editing."""

    folder: Folder
    roster: Roster
    results: dict[str, Result]
    ledger: Ledger
    book: Gradebook | None
    marks: Marks

    @cached_property
    def overview(self) -> Overview:
        rows = seats(self.book, self.roster.hand_ins) if self.book else []
        return grade_class(self.roster, self.results, self.ledger, rows, self.marks)

    def record(self, changes: Changes, entry: Entry) -> "KeptClass":
        """Add it to the ledger, and bring every report up to date."""
        ledger = self.ledger.with_entry(entry)
        new = replace(self, ledger=ledger, marks=self.marks_with_todays())
        new.publish(changes, entry)
        return new

    def publish(self, changes: Changes, *entries: Entry) -> None:
        """The reports come last, so none is ever there before what it rests on."""
        self.folder.keep_ledger(changes, list(entries))
        if (marks := self.marks_with_todays()) != self.folder.marks():
            self.folder.keep_marks(changes, marks)
        publish(self.folder, changes, self.overview, self.book)

    def marks_with_todays(self) -> Marks:
        """A mark that the export had before we ever gave it stays the teacher's own."""
        marks = dict(self.marks)
        for key, cell in self.overview.cells.items():
            earlier = marks.get(key, [])
            if cell not in (*earlier, self.overview.people[key].seat.mark_value):
                marks[key] = [*earlier, cell]
        return marks


def read_class(folder: Folder) -> KeptClass:
    roster = folder.roster()
    results = {hand_in.key: folder.result(hand_in) for hand_in in roster.hand_ins}
    book = kept_book(folder, roster)
    return KeptClass(folder, roster, results, folder.ledger(), book, folder.marks())


def kept_book(folder: Folder, roster: Roster) -> Gradebook | None:
    export = folder.export()
    if export is None:
        return None
    return read_gradebook(str(folder.path / EXPORT), export, roster.column)
