"""A class as its folder keeps it, and the changes that need no program to be played."""

from dataclasses import dataclass, replace
from functools import cached_property

from minekit.classroom.gradebook.book import Gradebook
from minekit.classroom.gradebook.matching import seats
from minekit.classroom.gradebook.sites import read_gradebook
from minekit.classroom.reports.publishing import publish
from minekit.classroom.results.files import Roster
from minekit.classroom.results.folder import EXPORT, Folder
from minekit.classroom.results.grading import grade_class
from minekit.classroom.results.ledger import Entry, Ledger
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.result import Result
from minekit.messages import UsageError


@dataclass(frozen=True)
class KeptClass:
    """Read it and change it while the folder is held for editing."""

    folder: Folder
    roster: Roster
    results: dict[str, Result]
    ledger: Ledger
    book: Gradebook | None

    @cached_property
    def overview(self) -> Overview:
        rows = seats(self.book, self.roster.hand_ins) if self.book else None
        return grade_class(self.roster, self.results, self.ledger, rows)

    def publish(self) -> None:
        publish(self.folder, self.overview, self.book)

    def record(self, entry: Entry, roster: Roster | None = None) -> "KeptClass":
        """Add it to the ledger, and bring every report up to date. Raises UsageError."""
        new = replace(self, ledger=self.ledger.with_entry(entry), roster=roster or self.roster)
        outcome = "nothing was decided"

        def commit() -> None:
            nonlocal outcome
            if roster:
                self.folder.keep_roster(roster)
            self.folder.add_to_ledger(entry)
            outcome = "your decision is kept, and the next `decide` writes the reports"

        try:
            publish(self.folder, new.overview, new.book, commit)
        except OSError as error:
            where = error.filename or self.folder.path
            raise UsageError(f"{where}: {error.strerror}; {outcome}") from None
        return new


def read_class(folder: Folder) -> KeptClass:
    roster = folder.roster()
    results = {hand_in.key: folder.result(hand_in) for hand_in in roster.hand_ins}
    return KeptClass(folder, roster, results, folder.ledger(), kept_book(folder, roster))


def kept_book(folder: Folder, roster: Roster | None) -> Gradebook | None:
    export = folder.export()
    if export is None or roster is None:
        return None
    return read_gradebook(str(folder.path / EXPORT), export, roster.column)
