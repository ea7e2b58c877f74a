"""The class that a run leaves behind: those whom it was given, and all who were there before."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from minekit.classroom.gradebook.book import Gradebook
from minekit.classroom.intake.choosing import with_its_program
from minekit.classroom.languages.building import Setting
from minekit.classroom.languages.submission import Submission
from minekit.classroom.marking.hand_ins import from_the_copy, hand_in_of, marker_version
from minekit.classroom.marking.identity import identified, with_tails
from minekit.classroom.marking.kept import KeptClass
from minekit.classroom.marking.newer import latest_of_each, replaces
from minekit.classroom.results.decision import standing_of
from minekit.classroom.results.files import Roster, checksum
from minekit.classroom.results.result import HandIn, Told
from minekit.classroom.results.scheme import Scheme


@dataclass(frozen=True)
class Batch:
    """What one `check` asks for."""

    submissions: list[Submission]  # with none, the folder's copies are marked
    setting: Setting
    scheme: Scheme
    checks: tuple[str, ...]
    notes: list[str] = field(default_factory=list)
    told: Told = field(default_factory=Told)
    arguments: tuple[str, ...] | None = None  # None leaves each student's as they were
    chooses: Callable[[HandIn], bool] | None = None  # --student
    export: bytes | None = None
    book: Gradebook | None = None  # that export or else the kept one
    overwrite: bool = False
    is_fresh: bool = False
    is_the_same_assignment: bool = False  # on the teacher's word


class Listing:
    def __init__(self, batch: Batch, kept: KeptClass | None) -> None:
        self.batch, self.kept = batch, kept
        self.known = {each.key: each for each in with_tails(kept.roster.hand_ins if kept else [])}
        self.hand_ins = dict(self.known)
        self._kept_export = kept.folder.export() if kept else None
        self._earlier_exports = self._exports()
        self.submissions: dict[str, Submission] = {}  # of those who can be played, by their keys
        self.works: dict[str, dict[Path, Path]] = {}  # of those who were given
        self.asked: list[str] = []  # the keys of those whom the teacher asked for
        self.older: list[str] = []  # of those for whom the given work does not count
        self._add_the_given()
        for old in self.known.values():
            if old.key not in self.asked:
                self._keep(old)

    @property
    def roster(self) -> Roster:
        batch, setting = self.batch, self.batch.setting
        hand_ins = with_tails(list(self.hand_ins.values()))
        new = Roster(hand_ins, batch.scheme, setting.assignment.terms, setting.timeout, batch.notes)
        old = self.kept.roster if self.kept else new
        new = replace(new, seed=old.seed, arguments=old.arguments)
        if not (batch.chooses and self.kept):  # what is given for one student is not remembered
            arguments = old.arguments if batch.arguments is None else batch.arguments
            new = replace(new, seed=setting.seed, arguments=arguments)
        overwrite = batch.overwrite or (
            old.overwrite and batch.export is None
        )  # it is of one export
        column, exports = batch.book.title if batch.book else None, self._exports(batch.export)
        return replace(new, column=column, overwrite=overwrite, exports=exports)

    def _exports(self, given: bytes | None = None) -> tuple[str, ...]:
        """Give the checksums of the gradebooks so far. The one that is used comes last."""
        exports = list(self.kept.roster.exports) if self.kept else []
        for export in filter(None, [self._kept_export, given]):
            newest = checksum(export.hex())
            exports = [each for each in exports if each != newest] + [newest]
        return tuple(exports)

    def _add_the_given(self) -> None:
        batch, assignment, seed = self.batch, self.batch.setting.assignment, self.batch.setting.seed
        given = [hand_in_of(each, assignment, seed) for each in batch.submissions]
        places = latest_of_each(given)
        named = identified([given[place] for place in places], list(self.known.values()))
        for place, name in zip(places, named, strict=True):
            old = self.known.get(name.key)
            if batch.chooses and not batch.chooses(name):
                continue
            if self.kept and old and not replaces(name, old, self.kept):
                self.older.append(name.key)
                continue
            is_known = old and old.inputs.work == name.inputs.work
            came_after = old.came_after if old and is_known else self._earlier_exports
            self._add(replace(name, came_after=came_after), batch.submissions[place])

    def _add(self, name: HandIn, submission: Submission) -> None:
        submission = replace(submission, arguments=self._arguments(name.key))
        submission = with_its_program(submission, self._told(name.key).over(self.batch.told))
        inputs = replace(name.inputs, arguments=submission.arguments, told=submission.told)
        hand_in = replace(name, inputs=inputs, notes=submission.notes, doubt=submission.doubt)
        self.works[name.key] = submission.work
        if self.kept and (mended := self._mended(name)):
            marked = replace(hand_in, inputs=replace(inputs, mended=mended))
            if copy := from_the_copy(self.kept.folder, marked, inputs.told):
                hand_in, submission = marked, copy
        self.hand_ins[name.key], self.submissions[name.key] = hand_in, submission
        self.asked.append(name.key)

    def _keep(self, old: HandIn) -> None:
        """One who is not in the download is played from our copy, if their result will not do."""
        batch, setting = self.batch, self.batch.setting
        assert self.kept
        inputs = replace(old.inputs, rules=checksum(setting.assignment.terms))
        is_chosen = batch.chooses is None or batch.chooses(old)
        if is_chosen:
            inputs = replace(inputs, told=self._told(old.key).over(inputs.told))
            inputs = replace(inputs, mended=self._mended(old))
        is_asked = (is_chosen and not batch.submissions) or old.key in self.older
        verdicts = self.kept.results[old.key].verdicts
        is_unfinished = is_chosen and any(check not in verdicts for check in batch.checks)
        if is_asked:
            told = self._told(old.key).over(batch.told)
            inputs = replace(inputs, told=told, arguments=self._arguments(old.key))
            self.asked.append(old.key)
        if is_asked or is_unfinished or inputs != old.inputs:
            new = replace(old, inputs=replace(inputs, seed=setting.seed, version=marker_version()))
            if submission := from_the_copy(self.kept.folder, new, inputs.told):
                self.hand_ins[old.key], self.submissions[old.key] = new, submission
            else:
                self.hand_ins[old.key] = replace(old, inputs=inputs)

    def _told(self, key: str) -> Told:
        return standing_of(self.kept.ledger.decisions_on(key), "").told if self.kept else Told()

    def _mended(self, hand_in: HandIn) -> str:
        assert self.kept
        decisions = self.kept.ledger.decisions_on(hand_in.key)
        return standing_of(decisions, hand_in.inputs.work).mended_checksum

    def _arguments(self, key: str) -> tuple[str, ...]:
        if self.batch.arguments is not None:
            return self.batch.arguments
        if key in self.known:
            return self.known[key].inputs.arguments
        return self.kept.roster.arguments if self.kept else ()
