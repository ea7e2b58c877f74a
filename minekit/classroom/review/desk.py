"""The class as it stands on the disk, and the teacher's changes to it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from minekit.classroom.marking.kept import KeptClass, read_class
from minekit.classroom.marking.mending import take_mended
from minekit.classroom.marking.upgrading import upgrade
from minekit.classroom.results.changes import Changes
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
        upgrade(folder)
        self._stamp, self._kept = folder.stamp(), read_class(folder)
        with self._changing() as changes:
            self._kept.publish(changes)  # in case a report is missing

    def overview(self) -> Overview:
        return self._current().overview

    def decide(self, key: str, change: Change) -> Grade:
        """Give the grade afterwards. Raises UsageError, and then changes nothing."""
        with self._changing() as changes:
            self._decide(changes, key, change)
        return self._grade(key)

    def decide_what_is_open(self, key: str, items: list[str], ruling: Ruling) -> None:
        with self._changing() as changes:
            decided = [each.item.id for each in self._grade(key).items if each.is_decided]
            rulings = {item: ruling for item in items if item not in decided}
            if not rulings:
                raise UsageError("you have decided each of these already")
            self._decide(changes, key, Change(rulings={**rulings}))

    def save(self, key: str, name: str, text: str, seen: str) -> None:
        """`seen` is what the field held when the teacher began to type. Raises Conflict."""
        with self._changing() as changes:
            now = fields.text_of(self._grade(key), name)
            if now not in (seen, text):
                raise Conflict(now)
            if now != text:
                self._decide(changes, key, fields.change_of(self._grade(key), name, text))

    def mend(self, key: str, copy: Path) -> Grade:
        with self._changing() as changes:
            mended = take_mended(self.folder, changes, self._grade(key), copy)
            self._decide(changes, key, Change(mended=mended))
        return self._grade(key)

    def undo(self, key: str, number: str) -> None:
        """`number` is that of the entry which the teacher's page knew as the last."""
        with self._changing() as changes:
            last = self._kept.ledger.last_about(key)
            if last and str(last.number) != number:
                raise UsageError("this was not undone, as they have been decided elsewhere since")
            self._record(changes, taking_back(self._kept.ledger, last))

    def decide_for_the_class(self, item: str, ruling: Ruling) -> None:
        with self._changing() as changes:
            self._record(changes, about_the_class(self._kept.overview, {item: ruling}))

    def take_back(self, number: int) -> None:
        with self._changing() as changes:
            ledger = self._kept.ledger
            entry = next((each for each in ledger.entries if each.number == number), None)
            self._record(changes, taking_back(ledger, entry))

    def report(self, name: str) -> bytes:
        """Give the file as it is between two decisions."""
        with self._lock, self.folder.editing():
            return (self.folder.path / name).read_bytes()

    def keep(self, old: HandIn, result: Result) -> None:
        """Keep a student's new result, unless a check has listed other work for them meanwhile."""
        folder, new = self.folder, replace(old, inputs=result.inputs)
        with folder.marking(), self._changing() as changes:
            roster = self._kept.roster
            if old not in roster.hand_ins:
                raise UsageError("the class was marked again meanwhile, so this was not kept")
            roster = replace(roster, hand_ins=[new if h == old else h for h in roster.hand_ins])
            folder.keep_pending(new, result)
            changes.move_in(folder.pending_file(new), folder.result_file(new))
            folder.keep_roster(changes, roster)
            results = self._kept.results | {new.key: folder.pending_result(new) or result}
            self._kept = replace(self._kept, roster=roster, results=results)
            self._kept.publish(changes)

    def _current(self) -> KeptClass:
        """It is read again only if another program has changed the folder."""
        with self._lock:
            if self.folder.stamp() != self._stamp:
                with self.folder.editing():
                    self._kept, self._stamp = read_class(self.folder), self.folder.stamp()
            return self._kept

    @contextmanager
    def _changing(self) -> Iterator[Changes]:
        """If the changes are not made, the class stays as it was."""
        with self._lock, self.folder.editing():
            before = self._current()
            try:
                with self.folder.changing() as changes:
                    yield changes
            except BaseException:
                self._kept = before
                raise
            self._stamp = self.folder.stamp()

    def _grade(self, key: str) -> Grade:
        if key not in self._kept.overview.people:
            raise UsageError("that student is no longer in the class")
        return self._kept.overview.people[key]

    def _decide(self, changes: Changes, key: str, change: Change) -> None:
        self._record(changes, about_one(self._kept.overview, self._grade(key), change))

    def _record(self, changes: Changes, entry: Entry) -> None:
        self._kept = self._kept.record(changes, entry)
