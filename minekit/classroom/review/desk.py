"""The class as it stands on the disk, and the teacher's changes to it."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from minekit.classroom.marking.deciding import Change, changed, record
from minekit.classroom.reports.overview import Overview
from minekit.classroom.reports.publishing import read_overview, reports_of
from minekit.classroom.reports.written import Written
from minekit.classroom.results.decision import Decision
from minekit.classroom.results.folder import FEEDBACK_ZIP, GRADEBOOK, Folder
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.result import HandIn, Result
from minekit.messages import UsageError

PAUSE = 1.5  # seconds after the last decision, before the reports are written


class Edit(NamedTuple):
    before: Decision
    after: Decision

    @property
    def is_a_comment(self) -> bool:
        return replace(self.before, comment=self.after.comment) == self.after


class Desk:
    """A decision is on the disk before it is answered. The reports follow in the background."""

    def __init__(self, folder: Folder) -> None:
        self.folder, self._lock = folder, threading.RLock()
        self._edits: dict[str, list[Edit]] = defaultdict(list)  # by student, for undoing
        self._timer: threading.Timer | None = None
        self._stamp, self._overview = folder.stamp(), read_overview(folder)
        self._publish()  # in case the last server was killed

    def overview(self) -> Overview:
        """It is read again only if another program has changed the folder."""
        with self._lock:
            if (stamp := self.folder.stamp()) != self._stamp:
                self._overview, self._stamp = read_overview(self.folder), stamp
            return self._overview

    def decide(self, key: str, change: Change, seen_comment: str = "") -> None:
        """Raises UsageError, and then changes nothing."""
        with self._editing(key) as grade:
            comment = grade.decision.comment
            if change.comment is not None and comment not in (seen_comment, change.comment):
                raise UsageError(f"this was not saved, as the comment is now: {comment}")
            self._save(grade, changed(self._overview, grade, change))

    def can_undo(self, grade: Grade) -> bool:
        """Not if the student has been decided elsewhere since."""
        edits = self._edits[grade.hand_in.key]
        return bool(edits) and (edits[-1].after or None) == (grade.decision or None)

    def undo(self, key: str) -> None:
        with self._editing(key) as grade:
            if not self.can_undo(grade):
                raise UsageError("there is nothing to undo, or it has been changed elsewhere since")
            self._record(key, self._edits[key][-1].before)
            self._edits[key].pop()

    def keep(self, old: HandIn, result: Result) -> None:
        """A student's new result, unless a check has listed other work for them meanwhile."""
        with self.folder.marking(), self._editing(old.key):
            roster, new = self._overview.roster, replace(old, inputs=result.inputs)
            if old not in roster.hand_ins:
                raise UsageError("the class was marked again meanwhile, so this was not kept")
            hand_ins = [new if each == old else each for each in roster.hand_ins]
            self.folder.keep_result(new, result)
            self.folder.keep_roster(replace(roster, hand_ins=hand_ins))
            self._publish_soon()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._publish()

    @contextmanager
    def _editing(self, key: str) -> Iterator[Grade]:
        with self._lock, self.folder.editing():
            if key not in self.overview().people:
                raise UsageError("that student is no longer in the class")
            yield self._overview.people[key]

    def _save(self, grade: Grade, decision: Decision) -> None:
        key, edit = grade.hand_in.key, Edit(grade.decision, decision)
        edits, goes_on = self._edits[key], self.can_undo(grade)
        self._record(key, decision)
        if goes_on and edit.is_a_comment and edits[-1].after.comment != edits[-1].before.comment:
            edit = Edit(edits.pop().before, decision)  # a comment is saved as it is typed
        if (edit.before or None) != (edit.after or None):
            edits.append(edit)

    def _record(self, key: str, decision: Decision) -> None:
        self._publish_soon()
        self._overview = record(self.folder, self._overview, key, decision)
        self._stamp = self._stamp._replace(decisions=self.folder.stamp().decisions)

    def _publish_soon(self) -> None:
        """What gets uploaded goes at once, so that a kill cannot leave old grades behind."""
        Written(self.folder).remove([GRADEBOOK, FEEDBACK_ZIP])
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(PAUSE, self._publish)
        self._timer.start()

    def _publish(self) -> None:
        try:
            overview = self.overview()
            reports = reports_of(overview)  # which is slow, so decisions may come meanwhile
            with self._lock, self.folder.editing():
                if self.overview() is overview:
                    Written(self.folder).update(reports)
        except (OSError, UsageError) as error:
            self.folder.notify(f"the reports could not be written: {error}")
