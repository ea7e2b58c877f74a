"""Marking a class into a folder, playing only what is not kept there already."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from minekit.classroom.gradebook.sites import read_gradebook
from minekit.classroom.languages.submission import Submission
from minekit.classroom.marking.pool import Job
from minekit.classroom.reports.overview import Overview
from minekit.classroom.reports.publishing import feedback_name
from minekit.classroom.reports.written import Written
from minekit.classroom.results.files import Roster
from minekit.classroom.results.folder import FEEDBACK_ZIP, GRADEBOOK, PAGE, SHEET, Folder, free_stem
from minekit.classroom.results.result import HandIn, Result
from minekit.classroom.results.verdicts import PASS
from minekit.messages import UsageError

Play = Callable[[list[Job]], Iterable[tuple[int, Result]]]  # each result with its job's place


@dataclass(frozen=True)
class Batch:
    """What one `check --output` asks for."""

    roster: Roster  # of the students in this run
    submissions: list[Submission]  # in the same order
    checks: tuple[str, ...]
    export: bytes | None = None
    is_whole_class: bool = True  # or else the others stay as they are
    is_fresh: bool = False
    sandbox: str = ""  # its kind


class ClassMarking:
    """Use it while the folder is held for marking."""

    def __init__(self, folder: Folder, batch: Batch) -> None:
        self.folder, self.batch = folder, batch
        self.earlier = folder.earlier_roster()
        self.roster = self._merged()
        self.export = self._export()
        on_roster = {hand_in.key: hand_in for hand_in in self.roster.hand_ins}
        self.hand_ins = [on_roster[hand_in.key] for hand_in in batch.roster.hand_ins]
        self.results = [folder.result(hand_in) for hand_in in self.hand_ins]
        self.missing = [self._missing(place) for place in range(len(self.hand_ins))]

    def prepare(self) -> None:
        """Refuse before any marking is wasted. Then remove the reports that will be stale."""
        folder = self.folder
        with folder.editing():
            written = Written(folder)
            self._make_room(written)
            if any(self.missing):
                written.remove_all_but(self._feedback_that_stays())
            staying = {(hand_in.stem, hand_in.inputs.work) for hand_in in self.roster.hand_ins}
            for old in self.earlier.hand_ins if self.earlier else []:
                if (old.stem, old.inputs.work) not in staying:
                    folder.drop_work(old)
                    folder.result_file(old).unlink(missing_ok=True)
            folder.keep_export(self.export)
            folder.keep_roster(self.roster)
        for hand_in, submission in zip(self.hand_ins, self.batch.submissions, strict=True):
            if not folder.work(hand_in).exists():
                folder.keep_work(hand_in, submission.work)

    def mark(self, play: Play, report: Callable[[int, HandIn, Result], None]) -> None:
        """Each result is on the disk before it is reported, with how many are done."""
        places = [place for place, checks in enumerate(self.missing) if checks]
        jobs = [Job(self.batch.submissions[place], self.missing[place]) for place in places]
        done = len(self.hand_ins) - len(jobs)
        for index, found in play(jobs):
            hand_in, kept = self.hand_ins[places[index]], self.results[places[index]]
            result = replace(found, verdicts=kept.verdicts | found.verdicts, inputs=hand_in.inputs)
            self.folder.keep_result(hand_in, result)
            done += 1
            report(done, hand_in, result)

    def titles(self) -> dict[str, str]:
        """The names to show, which are the gradebook's if there is one."""
        book = read_gradebook(GRADEBOOK, self.export, self.roster.column) if self.export else None
        return {key: each.title for key, each in Overview(self.roster, {}, {}, book).people.items()}

    def _missing(self, place: int) -> tuple[str, ...]:
        """The checks to play. Nothing tells whether the program behind a --command has changed."""
        kept, batch = self.results[place], self.batch
        if batch.is_fresh or batch.submissions[place].path is None:
            return batch.checks
        may_help = batch.roster.timeout > kept.timeout or batch.sandbox != kept.sandbox
        settled = [v.id for v in kept.verdicts.values() if v.status == PASS or not may_help]
        return tuple(check for check in batch.checks if check not in settled)

    def _merged(self) -> Roster:
        new, earlier = self.batch.roster, self.earlier
        hand_ins = {hand_in.key: hand_in for hand_in in new.hand_ins}
        if earlier and not self.batch.is_whole_class:
            if earlier.rules != new.rules:
                raise UsageError(
                    f"the others in {self.folder.path} were marked under other rules: give the "
                    "same --assignment, or leave out --student"
                )
            hand_ins = {hand_in.key: hand_in for hand_in in earlier.hand_ins} | hand_ins
        taken: set[str] = set()
        named = [replace(each, stem=free_stem(each.name, taken)) for each in hand_ins.values()]
        if earlier and self.batch.export is None:
            new = replace(new, column=earlier.column, overwrite=earlier.overwrite or new.overwrite)
        return replace(new, hand_ins=named)

    def _export(self) -> bytes | None:
        """The gradebook that was given before still serves, unless this is another assignment."""
        if self.batch.export is not None or not self.earlier:
            return self.batch.export
        keys = {hand_in.key for hand_in in self.earlier.hand_ins}
        is_the_same = self.earlier.rules["game"] == self.roster.rules["game"] and any(
            hand_in.key in keys for hand_in in self.roster.hand_ins
        )
        return self.folder.export() if is_the_same else None

    def _make_room(self, written: Written) -> None:
        names = [SHEET, PAGE, *(feedback_name(hand_in) for hand_in in self.hand_ins)]
        if any(hand_in.is_from_moodle for hand_in in self.hand_ins):
            names.append(FEEDBACK_ZIP)
        for name in written.foreign([*names, GRADEBOOK] if self.export else names):
            if not self.batch.roster.overwrite:
                raise UsageError(
                    f"{self.folder.path / name} is yours, or has been changed: move it, choose "
                    "another --output, or give --overwrite"
                )
            (self.folder.path / name).unlink()
        if not self.export and (self.folder.path / GRADEBOOK).exists():
            self.folder.notify(f"{GRADEBOOK} is out of date; --gradebook FILE writes a new one")

    def _feedback_that_stays(self) -> set[str]:
        if not self.earlier or self.earlier.scheme != self.roster.scheme:
            return set()
        played = [each for each, checks in zip(self.hand_ins, self.missing, strict=True) if checks]
        return set(map(feedback_name, self.roster.hand_ins)) - set(map(feedback_name, played))
