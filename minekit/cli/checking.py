"""`minekit check`."""

import os
import time
from argparse import Namespace
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from minekit.classroom.checks import scheme_of
from minekit.classroom.gradebook.book import Gradebook
from minekit.classroom.gradebook.sites import read_gradebook
from minekit.classroom.intake.owners import kept_apart
from minekit.classroom.languages.building import Setting
from minekit.classroom.marking.belonging import expect_the_same_assignment
from minekit.classroom.marking.keeping import ClassMarking
from minekit.classroom.marking.kept import KeptClass, read_class
from minekit.classroom.marking.listing import Batch, Listing
from minekit.classroom.marking.pool import Job, mark_all
from minekit.classroom.marking.upgrading import upgrade
from minekit.classroom.results.files import Roster
from minekit.classroom.results.folder import EXPORT, GRADEBOOK, ROSTER, Folder
from minekit.classroom.results.grading import grade_class
from minekit.classroom.results.ledger import Ledger
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.result import Result
from minekit.classroom.results.scheme import Scheme
from minekit.classroom.results.verdicts import FAIL, UNKNOWN
from minekit.cli import outcome
from minekit.cli.console import show_work, tell
from minekit.cli.programs import admit, arguments_in, is_chosen, nobody, setting_for, taken_in
from minekit.cli.told import told_in
from minekit.formats.text_file import read_bytes
from minekit.libraries import require
from minekit.limits import RULES
from minekit.messages import UsageError, none_of


def run(options: Namespace) -> int:
    if options.output is None and (options.gradebook or options.column):
        raise UsageError("--gradebook and --column need --output DIR")
    folder = None if options.output is None else _opened(options.output)
    earlier = folder.earlier_roster() if folder else None
    if folder:
        options.assignment = _assignment_name(options.assignment, earlier)
    with setting_for(options, earlier) as setting:
        setting = replace(
            setting, assignment=replace(setting.assignment, mends=not options.no_mends)
        )
        if options.deadline:
            setting = replace(setting, deadline=time.monotonic() + options.deadline)
        batch = _batch(options, setting, folder)
        admit(batch.submissions, setting.sandbox, is_a_class=bool(folder or batch.submissions[1:]))
        overview, asked = _mark_into(folder, batch, options) if folder else _mark(batch, options)
    everyone = [overview.people[key] for key in asked]
    if options.only:
        # A folder has one score for each student. Without one, the score is of these checks.
        scheme = batch.scheme if folder else batch.scheme.only(batch.checks)
        everyone = [replace(grade, scheme=scheme, only=batch.checks) for grade in everyone]
    outcome.print_grades(overview, everyone, options)
    return 1 if any(grade.count(FAIL) or grade.count(UNKNOWN) for grade in everyone) else 0


def _opened(path: str) -> Folder:
    require("marking a class", "jinja2")
    folder = Folder(path, tell)
    if (folder.path / ROSTER).exists():
        upgrade(folder)
    return folder


def _assignment_name(given: str | None, earlier: Roster | None) -> str | None:
    """A folder remembers where its assignment file lies, and the file is read each time."""
    name = given or (earlier.scheme.assignment if earlier else None)
    if not name or name in RULES:
        return given
    if os.path.isfile(name):
        return os.path.abspath(name)
    if not given:
        tell(
            f"{name} is gone, so the assignment is as it was last read; --assignment names another"
        )
    return given


def _batch(options: Namespace, setting: Setting, folder: Folder | None) -> Batch:
    earlier, notes = folder.earlier_roster() if folder else None, list[str]()
    name = options.assignment or (earlier.scheme.assignment if earlier else "")
    scheme = scheme_of(setting.assignment, name)
    checks = _checks(options.only, scheme)
    export = read_bytes(options.gradebook) if options.gradebook else None
    book = _book(options, export, folder)
    known = {row.id: row.name for row in book.rows} if book else {}
    submissions = []
    if options.paths or options.command is not None or not earlier:
        others = [each.origin for each in earlier.hand_ins if each.origin] if earlier else []
        others += [options.gradebook] if options.gradebook else []
        submissions = kept_apart(taken_in(options, setting.scratch, notes, known), others)
    return Batch(
        submissions,
        setting,
        scheme,
        checks,
        notes,
        told_in(options),
        arguments_in(options),
        None if options.student is None else partial(is_chosen, options.student, known),
        export,
        book,
        options.overwrite,
        options.fresh,
        options.same_assignment,
    )


def _checks(only: list[str], scheme: Scheme) -> tuple[str, ...]:
    names = [name.strip() for given in only for name in given.split(",")]
    known = [item.id for item in scheme.checks]
    if wrong := [name for name in names if name not in known]:
        raise UsageError(f"--only: {none_of(wrong[0], known)}")
    return tuple(name for name in known if name in names or not names)


def _book(options: Namespace, export: bytes | None, folder: Folder | None) -> Gradebook | None:
    """Give the one that is given or else the one that is kept, with the column that is meant."""
    if folder is None:
        return None
    if export and Path(options.gradebook).resolve() == (folder.path / GRADEBOOK).resolve():
        raise UsageError(f"{options.gradebook} is the file to upload; give the site's own export")
    earlier, data = folder.earlier_roster(), folder.export() if export is None else export
    if data is None and options.column:
        raise UsageError("--column needs --gradebook FILE")
    name = options.gradebook or str(folder.path / EXPORT)
    usual = earlier.column if earlier else None
    return None if data is None else read_gradebook(name, data, options.column, usual)


def _listing(batch: Batch, kept: KeptClass | None, options: Namespace) -> Listing:
    listing = Listing(batch, kept)
    if not listing.asked:
        raise UsageError("name a program") if options.student is None else nobody(options.student)
    if options.format == "gradescope" and len(listing.asked) > 1:
        raise UsageError("--format gradescope takes one submission at a time")
    return listing


def _mark(batch: Batch, options: Namespace) -> tuple[Overview, list[str]]:
    listing, results = _listing(batch, None, options), dict[str, Result]()
    hand_ins = [listing.hand_ins[key] for key in listing.asked]
    jobs = [Job(listing.submissions[key], batch.checks) for key in listing.asked]
    report = partial(outcome.print_progress, batch, {}, count(1), len(jobs))
    for place, result in mark_all(batch.setting, options.jobs, show_work, jobs):
        results[hand_ins[place].key] = replace(result, inputs=hand_ins[place].inputs)
        report(hand_ins[place], result)
    overview = grade_class(listing.roster, results, Ledger())
    outcome.tell_notes(overview)
    return overview, listing.asked


def _mark_into(folder: Folder, batch: Batch, options: Namespace) -> tuple[Overview, list[str]]:
    copies = folder.submissions.resolve()
    if any(each.root and each.root.is_relative_to(copies) for each in batch.submissions):
        raise UsageError(f"{folder.submissions} has our own copies; to mark them, give no PATH")
    with folder.marking():
        with folder.editing():
            before = read_class(folder) if (folder.path / ROSTER).exists() else None
        listing = _listing(batch, before, options)
        if before:
            expect_the_same_assignment(before, listing)
        marking = ClassMarking(folder, listing)
        titles = {key: grade.title for key, grade in marking.so_far().overview.people.items()}
        total, unchanged = len(marking.missing), list(marking.missing.values()).count(())
        outcome.tell_what_is_new(listing, folder.path, titles, unchanged)
        report = partial(outcome.print_progress, batch, titles, count(unchanged + 1), total)
        marking.mark(partial(mark_all, batch.setting, options.jobs, show_work), report)
        after = marking.finish()
    outcome.tell_where_it_stands(before, after)
    return after.overview, listing.asked
