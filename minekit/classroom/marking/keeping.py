"""Marking a class into a folder, playing only what is not kept there already."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from minekit.classroom.marking.kept import KeptClass
from minekit.classroom.marking.listing import Listing
from minekit.classroom.marking.pool import Job
from minekit.classroom.marking.upgrading import put_away_reports
from minekit.classroom.reports.written import Written
from minekit.classroom.results.changes import Changes
from minekit.classroom.results.folder import Folder
from minekit.classroom.results.result import HandIn, Result
from minekit.classroom.results.verdicts import PASS

Play = Callable[[list[Job]], Iterable[tuple[int, Result]]]  # each result with its job's place


class ClassMarking:
    """Use it while the folder is held for marking. No grade changes until `finish`."""

    def __init__(self, folder: Folder, listing: Listing) -> None:
        self.folder, self.listing, self.batch = folder, listing, listing.batch
        self.results = dict(listing.kept.results) if listing.kept else {}
        self.pending: list[HandIn] = []  # those whose new result waits for `finish`
        for key, hand_in in listing.hand_ins.items():
            if key in self.results and self.results[key].inputs != hand_in.inputs:
                del self.results[key]
            self._take_up(hand_in)
        self.missing = {key: self._missing(key) for key in listing.submissions}

    def so_far(self) -> KeptClass:
        """Give the class as it would be if it were finished now."""
        with self.folder.editing():
            ledger, before = self.folder.ledger(), self.listing.kept
            marks = self.folder.marks()
        marks = replace(before, marks=marks).marks_with_todays() if before else marks
        roster = self.listing.roster
        return KeptClass(self.folder, roster, self.results, ledger, self.batch.book, marks)

    def mark(self, play: Play, report: Callable[[HandIn, Result], None]) -> None:
        """Each result is on the disk before it is reported, so a run that is stopped can go on."""
        keys = [key for key, checks in self.missing.items() if checks]
        jobs = [Job(self.listing.submissions[key], self.missing[key]) for key in keys]
        for place, found in play(jobs):
            hand_in = self.listing.hand_ins[keys[place]]
            verdicts = self.results.get(hand_in.key, Result()).verdicts | found.verdicts
            result = replace(found, verdicts=verdicts, inputs=hand_in.inputs)
            self.folder.keep_pending(hand_in, result)
            self._take_up(hand_in)
            report(hand_in, result)

    def finish(self) -> KeptClass:
        """Put the work, the results and the reports into the folder, at one stroke."""
        folder = self.folder
        with folder.changing() as changes:
            kept = self.so_far()
            if not self.listing.kept:
                put_away_reports(folder, changes)
            for key in self.listing.works:
                self._keep_the_work(changes, key)
            for hand_in in self.pending:
                changes.move_in(folder.pending_file(hand_in), folder.result_file(hand_in))
            if self.batch.export and self.batch.export != folder.export():
                folder.keep_export(changes, self.batch.export)
            if kept.roster != folder.earlier_roster():
                folder.keep_roster(changes, kept.roster)
            Written(folder, changes).set_aside_the_edited()
            kept.publish(changes)
        return kept

    def _take_up(self, hand_in: HandIn) -> None:
        if result := self.folder.pending_result(hand_in):
            self.results[hand_in.key] = result
            self.pending.append(hand_in)

    def _keep_the_work(self, changes: Changes, key: str) -> None:
        copies, new = self.folder.copies, self.listing.hand_ins[key]
        old = self.listing.known.get(key)
        is_new = old is None or old.inputs.work != new.inputs.work
        if is_new and not copies.is_as_handed_in(new):
            copies.drop(changes, old or new)
        copies.keep(changes, new, self.listing.works[key])

    def _missing(self, key: str) -> tuple[str, ...]:
        """Give the checks to play. Nothing tells whether the program of a --command has changed."""
        kept, batch, setting = self.results.get(key, Result()), self.batch, self.batch.setting
        if batch.is_fresh or self.listing.submissions[key].path is None:
            return batch.checks
        may_help = setting.timeout > kept.timeout or setting.sandbox.kind != kept.sandbox
        verdicts = [each for each in kept.verdicts.values() if not each.evidence.is_cut_short]
        settled = [each.id for each in verdicts if each.status == PASS or not may_help]
        return tuple(check for check in batch.checks if check not in settled)
