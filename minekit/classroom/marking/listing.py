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
from minekit.classroom.results.files import Roster, checksum
from minekit.classroom.results.ledger import Ledger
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
        # Without a folder, or in a new one, the class before is one of nobody.
        self._before = kept.roster if kept else Roster([], batch.scheme, {}, 0)
        self._ledger = kept.ledger if kept else Ledger()
        self._exports = _with_export(self._before.exports, kept.folder.export() if kept else None)
        self.known = {each.key: each for each in with_tails(self._before.hand_ins)}
        self.hand_ins = dict(self.known)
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
        batch, setting, old = self.batch, self.batch.setting, self._before
        roster = Roster(
            with_tails(list(self.hand_ins.values())),
            batch.scheme,
            setting.assignment.terms,
            setting.timeout,
            batch.notes,
            column=batch.book.title if batch.book else None,
            overwrite=batch.overwrite or (old.overwrite and batch.export is None),  # of one export
            seed=setting.seed,
            arguments=self._arguments(old.arguments),
            exports=_with_export(self._exports, batch.export),
        )
        if batch.chooses and self.kept:  # what is given for one student is not remembered
            return replace(roster, seed=old.seed, arguments=old.arguments)
        return roster

    def _add_the_given(self) -> None:
        batch, assignment, seed = self.batch, self.batch.setting.assignment, self.batch.setting.seed
        given = [hand_in_of(each, assignment, seed) for each in batch.submissions]
        places = latest_of_each(given)
        named = identified([given[place] for place in places], list(self.known.values()))
        for place, name in zip(places, named, strict=True):
            old = self.known.get(name.key)
            if not self._is_chosen(name):
                continue
            if self.kept and old and not replaces(name, old, self.kept):
                self.older.append(name.key)
            else:
                self._add(name, old, batch.submissions[place])

    def _add(self, name: HandIn, old: HandIn | None, submission: Submission) -> None:
        standing = self._ledger.standing_of(name.key, name.inputs.work)
        arguments = self._arguments(old.inputs.arguments if old else self._before.arguments)
        submission = replace(submission, arguments=arguments)
        submission = with_its_program(submission, standing.told.over(self.batch.told))
        inputs = replace(name.inputs, arguments=submission.arguments, told=submission.told)
        came_after = old.came_after if old and old.inputs.work == inputs.work else self._exports
        hand_in = replace(name, inputs=inputs, came_after=came_after)
        hand_in = replace(hand_in, notes=submission.notes, doubt=submission.doubt)
        self.works[name.key] = submission.work
        if self.kept and standing.mended:
            marked = replace(hand_in, inputs=replace(inputs, mended=standing.mended_checksum))
            if copy := from_the_copy(self.kept.folder, marked, inputs.told):
                hand_in, submission = marked, copy
        self.hand_ins[name.key], self.submissions[name.key] = hand_in, submission
        self.asked.append(name.key)

    def _keep(self, old: HandIn) -> None:
        """One who is not in the download is played from our copy, if their result will not do."""
        batch, setting = self.batch, self.batch.setting
        assert self.kept
        standing = self._ledger.standing_of(old.key, old.inputs.work)
        inputs = replace(old.inputs, rules=checksum(setting.assignment.terms))
        is_chosen = self._is_chosen(old)
        if is_chosen:
            told = standing.told.over(inputs.told)
            inputs = replace(inputs, told=told, mended=standing.mended_checksum)
        is_asked = (is_chosen and not batch.submissions) or old.key in self.older
        unplayed = set(batch.checks) - self.kept.results[old.key].verdicts.keys()
        if is_asked:
            told = standing.told.over(batch.told)
            inputs = replace(inputs, told=told, arguments=self._arguments(inputs.arguments))
            self.asked.append(old.key)
        if is_asked or (is_chosen and unplayed) or inputs != old.inputs:
            new = replace(old, inputs=replace(inputs, seed=setting.seed, version=marker_version()))
            if submission := from_the_copy(self.kept.folder, new, inputs.told):
                self.hand_ins[old.key], self.submissions[old.key] = new, submission
            else:
                self.hand_ins[old.key] = replace(old, inputs=inputs)

    def _is_chosen(self, hand_in: HandIn) -> bool:
        return self.batch.chooses is None or self.batch.chooses(hand_in)

    def _arguments(self, usual: tuple[str, ...]) -> tuple[str, ...]:
        return usual if self.batch.arguments is None else self.batch.arguments


def _with_export(exports: tuple[str, ...], export: bytes | None) -> tuple[str, ...]:
    """Give the checksums of the gradebooks so far. The one that is used comes last."""
    if not export:
        return exports
    newest = checksum(export.hex())
    return (*(each for each in exports if each != newest), newest)
