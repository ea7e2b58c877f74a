"""`minekit check`."""

from argparse import Namespace
from dataclasses import replace
from functools import partial

from minekit.classroom.checks import scheme_of
from minekit.classroom.gradebook.sites import read_gradebook
from minekit.classroom.intake.choosing import with_its_program
from minekit.classroom.intake.owners import kept_apart
from minekit.classroom.languages.building import Setting
from minekit.classroom.marking.hand_ins import hand_in_of, keys_of
from minekit.classroom.marking.keeping import Batch, ClassMarking
from minekit.classroom.marking.pool import Job, mark_all
from minekit.classroom.reports.formats import as_json, as_sheet
from minekit.classroom.reports.gradescope import as_gradescope
from minekit.classroom.reports.overview import CHANGED, Overview
from minekit.classroom.reports.publishing import publish, read_overview
from minekit.classroom.reports.text import as_table, class_table, summary
from minekit.classroom.results.decision import Decision
from minekit.classroom.results.files import Roster
from minekit.classroom.results.folder import GRADEBOOK, PAGE, ROSTER, WRITTEN, Folder
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.result import HandIn, Result
from minekit.classroom.results.scheme import Scheme
from minekit.classroom.results.verdicts import FAIL, UNKNOWN
from minekit.cli.console import notify, tell
from minekit.cli.container import check_in_a_container
from minekit.cli.programs import (
    insist_on,
    is_chosen,
    nobody,
    setting_for,
    taken_in,
    told_in,
    warn_of,
)
from minekit.flag_game import count
from minekit.formats.text_file import read_bytes
from minekit.libraries import require
from minekit.messages import UsageError, printable, quoted


def run(options: Namespace) -> int:
    if options.output is None and (options.gradebook or options.column):
        raise UsageError("--gradebook and --column need --output DIR")
    if options.container:
        return check_in_a_container(options)
    if options.output is not None:
        require("marking a class", "jinja2")
    folder = None if options.output is None else Folder(options.output, tell)
    with setting_for(options) as setting:
        asked = _batch(options, setting, folder)
        first, *others = asked.submissions
        if folder or others or first.student:
            insist_on(setting.sandbox)
        warn_of(setting.sandbox)
        if folder:
            overview = _mark_into(folder, asked, setting, options.jobs)
        else:
            overview = _mark(asked, setting, options.jobs)
    everyone = [overview.people[hand_in.key] for hand_in in asked.roster.hand_ins]
    if options.only:
        everyone = [_only_these(grade, asked.checks) for grade in everyone]
    _print_grades(overview, everyone, options, setting)
    _print_notices(overview, folder)
    return 0 if not any(each.count(FAIL) or each.count(UNKNOWN) for each in everyone) else 1


def _batch(options: Namespace, setting: Setting, folder: Folder | None) -> Batch:
    assignment, notes = setting.assignment, list[str]()
    scheme = scheme_of(assignment, options.assignment or "")
    checks = _checks(options.only, scheme)
    export = read_bytes(options.gradebook) if options.gradebook else None
    known = _known_names(options, export, folder)
    submissions = kept_apart(taken_in(options, setting.scratch, notes, known), options.gradebook)
    pairs = list(zip(keys_of(submissions, options.output), submissions, strict=True))
    who = None if folder and _is_of_the_first_version(folder, options) else options.student
    if who is not None:
        pairs = [(key, each) for key, each in pairs if is_chosen(each, who, known)]
        if not pairs:
            raise nobody(who)
    if options.format == "gradescope" and len(pairs) > 1:
        raise UsageError("--format gradescope takes one submission at a time")
    decisions = folder.decisions() if folder else {}
    submissions, hand_ins = [], []
    for key, submission in pairs:
        told = decisions.get(key, Decision()).told.over(told_in(options))
        submissions.append(with_its_program(submission, told))
        hand_ins.append(hand_in_of(submissions[-1], key, assignment, setting.seed))
    roster = Roster(
        hand_ins,
        scheme,
        assignment.rules,
        setting.timeout,
        notes,
        options.column,
        options.overwrite,
    )
    return Batch(
        roster, submissions, checks, export, who is None, options.fresh, setting.sandbox.kind
    )


def _checks(only: list[str], scheme: Scheme) -> tuple[str, ...]:
    names = [name.strip() for given in only for name in given.split(",")]
    known = [item.id for item in scheme.checks]
    if wrong := [name for name in names if name not in known]:
        raise UsageError(f"--only: {quoted(wrong[0])} is none of {', '.join(known)}")
    return tuple(name for name in known if name in names or not names)


def _known_names(options: Namespace, export: bytes | None, folder: Folder | None) -> dict[str, str]:
    """The gradebook's names by their ids. This also refuses an unclear one before any marking."""
    if export is not None:
        book = read_gradebook(options.gradebook, export, options.column)
    elif folder and (kept := folder.export()) and (roster := folder.earlier_roster()):
        book = read_gradebook(str(folder.path), kept, roster.column)
    else:
        return {}
    return {row.id: row.name for row in book.rows}


def _is_of_the_first_version(folder: Folder, options: Namespace) -> bool:
    """Such a folder has reports and no results, so one student cannot be marked into it alone."""
    is_old = (folder.path / WRITTEN).exists() and not (folder.path / ROSTER).exists()
    if is_old and options.student is not None:
        tell(f"{folder.path} keeps no results yet, so the whole class is marked this once")
    return is_old


def _mark(asked: Batch, setting: Setting, jobs: int) -> Overview:
    hand_ins, results = asked.roster.hand_ins, dict[str, Result]()
    every = [Job(submission, asked.checks) for submission in asked.submissions]
    for place, result in mark_all(setting, jobs, every):
        results[hand_ins[place].key] = replace(result, inputs=hand_ins[place].inputs)
        _progress(asked, {}, len(results), hand_ins[place], result)
    return Overview(asked.roster, results, {}, None)


def _mark_into(folder: Folder, asked: Batch, setting: Setting, jobs: int) -> Overview:
    copies = folder.submissions.resolve()
    if any(each.root and each.root.is_relative_to(copies) for each in asked.submissions):
        raise UsageError(f"{folder.submissions} is replaced by marking, so name another --output")
    try:
        folder.create()
    except OSError as error:
        raise UsageError(f"--output {folder.path}: {error.strerror}") from None
    with folder.marking():
        marking = ClassMarking(folder, asked)
        marking.prepare()
        if unchanged := marking.missing.count(()):
            tell(
                f"{unchanged} of {len(marking.missing)} have not changed, and are not played again"
            )
        marking.mark(partial(mark_all, setting, jobs), partial(_progress, asked, marking.titles()))
        with folder.editing():
            overview = read_overview(folder)
            publish(folder, overview)
    return overview


def _progress(
    asked: Batch, titles: dict[str, str], done: int, hand_in: HandIn, found: Result
) -> None:
    if len(asked.submissions) > 1:
        title = printable(titles.get(hand_in.key, hand_in.name))
        grade = Grade(hand_in, asked.roster.scheme.only(asked.checks), found)
        notify(f"[{done}/{len(asked.submissions)}] {title}", summary(grade))


def _only_these(grade: Grade, checks: tuple[str, ...]) -> Grade:
    decision = replace(grade.decision, adjust=0)
    return replace(grade, scheme=grade.scheme.only(checks), decision=decision)


def _print_grades(
    overview: Overview, everyone: list[Grade], options: Namespace, setting: Setting
) -> None:
    if options.format == "json":
        print(as_json(everyone), end="")
    elif options.format == "csv":
        print(as_sheet(overview, everyone).replace("\r\n", "\n"), end="")
    elif options.format == "gradescope":
        print(as_gradescope(everyone[0]), end="")
    elif options.output is None:
        print(as_table(everyone), end="")
    else:
        print(class_table(everyone))
    assignment = setting.assignment
    if options.format == "table" and assignment.game == "guess" and not assignment.is_set:
        print("\nThe structure of the code was not marked; --assignment guess adds it.")


def _print_notices(overview: Overview, folder: Folder | None) -> None:
    for note in overview.notes():
        tell(note)
    for key, reason in overview.withheld.items():
        tell(f"not in {GRADEBOOK}: {overview.people[key].title}: {reason}")
    for grade in overview.people.values():
        if grade.work_has_changed:
            tell(f"{grade.title}: {CHANGED}")
    if book := overview.book:
        column = quoted(book.titles[book.column])
        tell(f"{GRADEBOOK} fills the column {column} for {count(len(overview.cells), 'student')}")
    if folder:
        tell(f"the marks are in {folder.path}: open {PAGE}")
        if waiting := len(overview.waiting()):
            tell(f"still to decide: {waiting}; `decide {folder.path}` says who, and why")
