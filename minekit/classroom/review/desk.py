"""The class as it stands on the disk, and the teacher's changes to it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from minekit.classroom.marking.kept import KeptClass, read_class
from minekit.classroom.marking.mending import take_mended
from minekit.classroom.marking.upgrading import upgrade
from minekit.classroom.reports.written import Written
from minekit.classroom.results.deciding import Change, about_one, about_the_class, taking_back
from minekit.classroom.results.decision import Ruling
from minekit.classroom.results.folder import Folder
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.ledger import Entry
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.result import HandIn, Result
from minekit.classroom.review import fields
from minekit.messages import UsageError


class Conflict(Exception):
    """A field was changed elsewhere. The message is what it holds now."""


class Desk:
    """A decision is in the ledger and in every report before it is answered."""

    def __init__(self, folder: Folder) -> None:
        self.folder, self._lock = folder, threading.RLock()
        with folder.editing():
            upgrade(folder)
            self._stamp, self._kept = folder.stamp(), read_class(folder)
            self._kept.publish()  # in case the last command was killed

    def overview(self) -> Overview:
        return self._current().overview

    def decide(self, key: str, change: Change) -> Grade:
        """The grade afterwards. Raises UsageError, and then changes nothing."""
        with self._editing(key) as grade:
            self._record(about_one(self._kept.overview, grade, change))
            return self._kept.overview.people[key]

    def decide_what_is_open(self, key: str, items: list[str], ruling: Ruling) -> None:
        with self._editing(key) as grade:
            rulings = {item: ruling for item in items if item not in grade.standing.rulings}
            if not rulings:
                raise UsageError("you have decided each of these already")
            self._record(about_one(self._kept.overview, grade, Change(rulings={**rulings})))

    def save(self, key: str, name: str, text: str, seen: str) -> None:
        """`seen` is what the field held when the teacher began to type. Raises Conflict."""
        with self._editing(key) as grade:
            now = fields.text_of(grade, name)
            if now not in (seen, text):
                raise Conflict(now)
            if now != text:
                self._record(about_one(self._kept.overview, grade, fields.change_of(name, text)))

    def mend(self, key: str, copy: Path) -> Grade:
        with self._editing(key) as grade:
            change = Change(mended=take_mended(self.folder, grade, copy))
            self._record(about_one(self._kept.overview, grade, change))
            return self._kept.overview.people[key]

    def undo(self, key: str, number: str) -> None:
        """`number` is that of the entry which the teacher's page knew as the last."""
        with self._editing(key):
            last = self._kept.ledger.last_about(key)
            if last and str(last.number) != number:
                raise UsageError("this was not undone, as they have been decided elsewhere since")
            self._record(taking_back(self._kept.ledger, last))

    def decide_for_the_class(self, item: str, ruling: Ruling) -> None:
        with self._lock, self.folder.editing():
            self._record(about_the_class(self.overview(), {item: ruling}))

    def take_back(self, number: int) -> None:
        with self._lock, self.folder.editing():
            ledger = self._current().ledger
            entry = next((each for each in ledger.entries if each.number == number), None)
            self._record(taking_back(ledger, entry))

    def report(self, name: str) -> bytes:
        """As it is between two decisions."""
        with self._lock, self.folder.editing():
            return (self.folder.path / name).read_bytes()

    def keep(self, old: HandIn, result: Result) -> None:
        """A student's new result, unless a check has listed other work for them meanwhile."""
        with self.folder.marking(), self._editing(old.key):
            roster, new = self._kept.roster, replace(old, inputs=result.inputs)
            if old not in roster.hand_ins:
                raise UsageError("the class was marked again meanwhile, so this was not kept")
            hand_ins = [new if each == old else each for each in roster.hand_ins]
            written = Written(self.folder)
            written.withdraw([name for name in written.names() if written.ours(name)])
            self.folder.keep_result(new, result)
            self.folder.keep_roster(replace(roster, hand_ins=hand_ins))
            self._current().publish()

    def _current(self) -> KeptClass:
        """It is read again only if another program has changed the folder."""
        with self._lock:
            if (stamp := self.folder.stamp()) != self._stamp:
                self._kept, self._stamp = read_class(self.folder), stamp
            return self._kept

    @contextmanager
    def _editing(self, key: str) -> Iterator[Grade]:
        with self._lock, self.folder.editing():
            if key not in self.overview().people:
                raise UsageError("that student is no longer in the class")
            yield self._kept.overview.people[key]

    def _record(self, entry: Entry) -> None:
        self._kept = self._kept.record(entry)
        self._stamp = self.folder.stamp()
