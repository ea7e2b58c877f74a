"""Marking a class into a folder, playing only what is not kept there already."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from minekit.classroom.marking.kept import KeptClass, read_class
from minekit.classroom.marking.listing import Listing
from minekit.classroom.marking.pool import Job
from minekit.classroom.reports.written import Written
from minekit.classroom.results.folder import Folder
from minekit.classroom.results.result import HandIn, Result
from minekit.classroom.results.verdicts import PASS

Play = Callable[[list[Job]], Iterable[tuple[int, Result]]]  # each result with its job's place


class ClassMarking:
    """Use it while the folder is held for marking."""

    def __init__(self, folder: Folder, listing: Listing) -> None:
        self.folder, self.listing, self.batch = folder, listing, listing.batch
        self.results = {key: folder.result(listing.hand_ins[key]) for key in listing.submissions}
        self.missing = {key: checks for key in self.results if (checks := self._missing(key))}

    def prepare(self) -> KeptClass:
        """Keep the work and the class. No report that this makes wrong is left standing."""
        folder, roster, export = self.folder, self.listing.roster, self.batch.export
        for key in self.listing.works:
            self._keep_the_work(key)
        with folder.editing():
            if roster != folder.earlier_roster() or export not in (None, folder.export()):
                self._withdraw_the_reports()
                if export is not None:
                    folder.keep_export(export)
                folder.keep_roster(roster)
            return read_class(folder)

    def mark(self, play: Play, report: Callable[[HandIn, Result], None]) -> None:
        """Each result is on the disk before it is reported."""
        keys = list(self.missing)
        jobs = [Job(self.listing.submissions[key], self.missing[key]) for key in keys]
        for place, found in play(jobs):
            hand_in, kept = self.listing.hand_ins[keys[place]], self.results[keys[place]]
            result = replace(found, verdicts=kept.verdicts | found.verdicts, inputs=hand_in.inputs)
            with self.folder.editing():
                self._withdraw_the_reports()
                self.folder.keep_result(hand_in, result)
            report(hand_in, result)

    def finish(self) -> KeptClass:
        with self.folder.editing():
            written, kept = Written(self.folder), read_class(self.folder)
            written.withdraw([name for name in written.names() if written.ours(name) is None])
            kept.publish()
        return kept

    def _withdraw_the_reports(self) -> None:
        written = Written(self.folder)
        written.withdraw(written.names())

    def _keep_the_work(self, key: str) -> None:
        folder, new, old = self.folder, self.listing.hand_ins[key], self.listing.known.get(key)
        is_new = old is None or old.inputs.work != new.inputs.work
        if is_new and not folder.is_as_handed_in(new):
            folder.drop_work(old or new)
        folder.keep_work(new, self.listing.works[key])

    def _missing(self, key: str) -> tuple[str, ...]:
        """The checks to play. Nothing tells whether the program behind a --command has changed."""
        kept, batch, setting = self.results[key], self.batch, self.batch.setting
        if batch.is_fresh or self.listing.submissions[key].path is None:
            return batch.checks
        may_help = setting.timeout > kept.timeout or setting.sandbox.kind != kept.sandbox
        verdicts = [each for each in kept.verdicts.values() if not each.evidence.is_cut_short]
        settled = [each.id for each in verdicts if each.status == PASS or not may_help]
        return tuple(check for check in batch.checks if check not in settled)
