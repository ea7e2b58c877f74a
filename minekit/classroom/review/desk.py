"""The class as it stands on the disk, and the teacher's changes to it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from minekit.classroom.marking.kept import KeptClass, read_class
from minekit.classroom.marking.upgrading import upgrade
from minekit.classroom.reports.history import left_alone_text, what_was_said
from minekit.classroom.results.changes import Changes
from minekit.classroom.results.files import checksum
from minekit.classroom.results.folder import Folder
from minekit.classroom.results.ledger import Entry
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.result import HandIn, Result
from minekit.messages import UsageError


class Desk:
    """A decision is in the ledger and in every report before it is answered."""

    def __init__(self, folder: Folder) -> None:
        self.folder, self._lock = folder, threading.RLock()
        self._answers: dict[str, str] = {}  # by the id of each save
        upgrade(folder)
        self._stamp, self._kept = folder.stamp(), read_class(folder)
        with self._changing() as changes:
            self._kept.publish(changes)  # in case a report is missing

    def overview(self) -> Overview:
        return self._current().overview

    def stamp(self) -> str:
        """It changes whenever the class does."""
        return checksum(repr(self.folder.stamp()))

    def record(self, save: str, entry_for: Callable[[Overview, Changes], Entry | None]) -> str:
        """Add what the function makes of the class as it is now, and say what that was.

        A save that comes again gets the same answer. Raises UsageError, and then changes nothing.
        """
        with self._lock:
            if save not in self._answers:
                with self._changing() as changes:
                    if entry := entry_for(self._kept.overview, changes):
                        self._kept = self._kept.record(changes, entry)
                self._answers[save] = _saying(self._kept.overview, entry)
            return self._answers[save]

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


def _saying(overview: Overview, entry: Entry | None) -> str:
    if entry is None:
        return "Nothing has changed."
    if entry.takes_back:
        return f"Took back: {what_was_said(overview, overview.ledger.first_of(entry))}."
    return f"Saved: {what_was_said(overview, entry)}. {left_alone_text(overview, entry)}".strip()
