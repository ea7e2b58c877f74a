"""`minekit check`."""

import os
from argparse import Namespace
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from minekit.classroom.checks import scheme_of
from minekit.classroom.gradebook.sites import read_gradebook
from minekit.classroom.intake.owners import kept_apart
from minekit.classroom.languages.building import Setting
from minekit.classroom.marking.belonging import expect_the_same_assignment
from minekit.classroom.marking.keeping import ClassMarking
from minekit.classroom.marking.kept import KeptClass, read_class
from minekit.classroom.marking.listing import Batch, Listing
from minekit.classroom.marking.pool import Job, mark_all
from minekit.classroom.marking.upgrading import upgrade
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
    if options.output is not None:
        overview, listing = _check_into(_opened(options.output), options)
        scheme = listing.batch.scheme  # a folder has one score for each student
    elif options.gradebook or options.column:
        raise UsageError("--gradebook and --column need --output DIR")
    else:
        overview, listing = _check(options)
        scheme = listing.batch.scheme.only(listing.batch.checks)
    everyone = [overview.people[key] for key in listing.asked]
    if options.only:
        everyone = [replace(grade, scheme=scheme, only=listing.batch.checks) for grade in everyone]
    outcome.print_grades(overview, everyone, options)
    return 1 if any(grade.count(FAIL) or grade.count(UNKNOWN) for grade in everyone) else 0


def _check(options: Namespace) -> tuple[Overview, Listing]:
    """Mark the programs, and keep nothing."""
    with setting_for(options) as setting:
        batch = _with_the_work(_batch(options, setting, ""), options, [])
        admit(batch.submissions, setting.sandbox, is_a_class=len(batch.submissions) > 1)
        listing, results = _listing(batch, None, options), dict[str, Result]()
        jobs = [Job(listing.submissions[key], batch.checks) for key in listing.asked]
        report = partial(outcome.print_progress, batch, {}, count(1), len(jobs))
        for place, result in mark_all(setting, options.jobs, show_work, jobs):
            hand_in = listing.hand_ins[listing.asked[place]]
            results[hand_in.key] = replace(result, inputs=hand_in.inputs)
            report(hand_in, result)
    overview = grade_class(listing.roster, results, Ledger())
    outcome.tell_notes(overview)
    return overview, listing


def _check_into(folder: Folder, options: Namespace) -> tuple[Overview, Listing]:
    """Mark the programs or, if none is named, the copies that the folder has."""
    earlier = folder.earlier_roster()
    last_name = earlier.scheme.assignment if earlier else ""
    options.assignment = _assignment_name(options.assignment, last_name)
    with setting_for(options, earlier) as setting:
        batch = _batch(options, setting, last_name)
        batch = _with_the_gradebook(batch, options, folder, earlier.column if earlier else None)
        if options.paths or options.command is not None or not earlier:
            others = [each.origin for each in earlier.hand_ins if each.origin] if earlier else []
            others += [options.gradebook] if options.gradebook else []
            batch = _with_the_work(batch, options, others)
        admit(batch.submissions, setting.sandbox, is_a_class=True)
        return _mark_into(folder, batch, options)


def _opened(path: str) -> Folder:
    require("marking a class", "jinja2")
    folder = Folder(path, tell)
    if (folder.path / ROSTER).exists():
        upgrade(folder)
    return folder


def _assignment_name(given: str | None, last_name: str) -> str | None:
    """A folder remembers where its assignment file lies, and the file is read each time."""
    name = given or last_name
    if name in ("", *RULES):
        return given
    if os.path.isfile(name):
        return os.path.abspath(name)
    if not given:
        remedy = "--assignment names another"
        tell(f"{name} is gone, so the assignment is as it was last read; {remedy}")
    return given


def _batch(options: Namespace, setting: Setting, last_name: str) -> Batch:
    """Give what the options ask for, as yet with no work and no gradebook."""
    scheme = scheme_of(setting.assignment, options.assignment or last_name)
    return Batch(
        [],
        setting,
        scheme,
        _checks(options.only, scheme),
        told=told_in(options),
        arguments=arguments_in(options),
        overwrite=options.overwrite,
        is_fresh=options.fresh,
        is_the_same_assignment=options.same_assignment,
    )


def _checks(only: list[str], scheme: Scheme) -> tuple[str, ...]:
    known = [item.id for item in scheme.checks]
    for name in only:
        if name not in known:
            raise UsageError(f"--only: {none_of(name, known)}")
    return tuple(name for name in known if name in only or not only)


def _with_the_gradebook(
    batch: Batch, options: Namespace, folder: Folder, usual_column: str | None
) -> Batch:
    """Add the one that is given or else the one that is kept, with the column that is meant."""
    if options.gradebook:
        name, data = options.gradebook, read_bytes(options.gradebook)
        if Path(name).resolve() == (folder.path / GRADEBOOK).resolve():
            raise UsageError(f"{name} is the file to upload; give the site's own export")
        batch = replace(batch, export=data)
    elif (kept := folder.export()) is not None:
        name, data = str(folder.path / EXPORT), kept
    elif options.column:
        raise UsageError("--column needs --gradebook FILE")
    else:
        return batch
    return replace(batch, book=read_gradebook(name, data, options.column, usual_column))


def _with_the_work(batch: Batch, options: Namespace, others: list[str]) -> Batch:
    """Add the programs that are named. `others` are paths that belong to none of them."""
    found = taken_in(options, batch.setting.scratch, batch.notes, _names_by_id(batch))
    return replace(batch, submissions=kept_apart(found, others))


def _names_by_id(batch: Batch) -> dict[str, str]:
    return {row.id: row.name for row in batch.book.rows} if batch.book else {}


def _listing(batch: Batch, kept: KeptClass | None, options: Namespace) -> Listing:
    if options.student is not None:
        batch = replace(batch, chooses=partial(is_chosen, options.student, _names_by_id(batch)))
    listing = Listing(batch, kept)
    if not listing.asked:
        raise UsageError("name a program") if options.student is None else nobody(options.student)
    if options.format == "gradescope" and len(listing.asked) > 1:
        raise UsageError("--format gradescope takes one submission at a time")
    return listing


def _mark_into(folder: Folder, batch: Batch, options: Namespace) -> tuple[Overview, Listing]:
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
    return after.overview, listing
