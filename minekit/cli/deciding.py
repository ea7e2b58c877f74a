"""`minekit decide` and `minekit remove`."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from minekit.classroom.marking.kept import read_class
from minekit.classroom.marking.mending import edited_copy, take_mended
from minekit.classroom.marking.upgrading import upgrade
from minekit.classroom.reports.feedback import Feedback
from minekit.classroom.reports.history import entry_text, history, left_alone_text
from minekit.classroom.reports.text import decided_text, score_notes
from minekit.classroom.results import deciding
from minekit.classroom.results.deciding import Change, number_in
from minekit.classroom.results.decision import Kind, Ruling
from minekit.classroom.results.folder import GRADEBOOK, Folder
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.ledger import Entry, Ledger
from minekit.classroom.results.naming import find_student
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.verdicts import FAIL, PASS
from minekit.cli.console import tell
from minekit.cli.outcome import reader_here, tell_notes
from minekit.cli.told import told_in
from minekit.libraries import require
from minekit.messages import UsageError, printable, quoted


def decide(options: Namespace) -> int:
    change = _change(options)
    folder = _folder(options)
    with folder.changing() as changes:
        kept = read_class(folder)
        grade = None if options.student is None else find_student(kept.overview, options.student)
        if options.mended is not None:
            if grade is None:
                raise UsageError("--mended needs the student, by id or name, after the folder")
            mended = take_mended(folder, changes, grade, Path(options.mended))
            change = replace(change, mended=mended)
        if entry := _entry(kept.overview, grade, change, options):
            kept = kept.record(changes, entry)
        else:
            kept.publish(changes)  # in case a report is missing
    if grade:
        _tell_what_gave_way(grade, kept.overview.people.get(grade.key, grade), change)
    overview = kept.overview
    if options.history:
        _print(history(overview, grade.key if grade else None) or ["Nothing has been decided."])
    elif entry:
        _print_entry(overview, entry, grade)
    elif grade:
        print(Feedback(grade, reader_here(wants_all=True, is_the_teacher=True)).text())
        _print_standing(overview, grade)
    else:
        _print_waiting(overview)
    if grade and folder.copies.is_edited(grade.hand_in):
        tell(edited_copy(folder, grade))
    return 0


def _tell_what_gave_way(before: Grade, after: Grade, change: Change) -> None:
    if change.comment is not None and before.standing.comment not in change.comment:
        tell(f"this replaces your comment: {before.standing.comment}")
    aside = [name for name in after.standing.set_aside if name not in before.standing.set_aside]
    if change.mended and aside:
        tell(f"this sets aside what you decided of their own work: {', '.join(aside)}")
    if change.adjust is not None and before.standing.adjust is None and before.adjustment:
        tell(f"their own adjustment takes the place of their partner's {before.adjustment:+g}")


def remove(options: Namespace) -> int:
    folder = _folder(options)
    with folder.marking(), folder.changing() as changes:
        kept = read_class(folder)
        grade = find_student(kept.overview, options.student)
        entry = deciding.removal_of(kept.overview, grade)
        others = [hand_in for hand_in in kept.roster.hand_ins if hand_in.key != grade.key]
        roster = replace(kept.roster, hand_ins=others)
        folder.keep_roster(changes, roster)
        folder.copies.drop(changes, grade.hand_in)
        folder.copies.drop_versions(changes, grade.hand_in)
        changes.delete(folder.result_file(grade.hand_in))
        changes.delete(folder.pending_file(grade.hand_in))
        replace(kept, roster=roster).record(changes, entry)
    _print([f"{grade.title} is removed, with our copy of their work and its result."])
    return 0


def _folder(options: Namespace) -> Folder:
    require(options.tool, "jinja2")
    folder = Folder(options.folder, tell)
    folder.roster()  # which refuses any other folder
    upgrade(folder)
    return folder


def _entry(
    overview: Overview, grade: Grade | None, change: Change, options: Namespace
) -> Entry | None:
    """Give what the options add to the ledger, if anything."""
    if options.all and grade:
        raise UsageError("give either a student or --all")
    if options.undo is not None:
        if change != Change():
            raise UsageError("give --undo by itself")
        return deciding.taking_back(overview.ledger, _to_undo(overview.ledger, grade, options))
    if options.all:
        if not change.rulings or change != Change(rulings=change.rulings):
            raise UsageError("--all takes --pass, --fail, --points or --undo, and nothing else")
        return deciding.about_the_class(overview, _rulings(options))
    if change == Change():
        return None
    if grade is None:
        raise UsageError("name the student, by id or name, after the folder; or give --all")
    return deciding.about_one(overview, grade, change)


def _to_undo(ledger: Ledger, grade: Grade | None, options: Namespace) -> Entry | None:
    """Give the entry with that number or else the last: about a student, the class, or anybody."""
    if options.undo:
        entries = ledger.history_of(grade.key) if grade else ledger.entries
        for entry in entries:
            if entry.number == options.undo:
                return entry
        raise UsageError(f"--history lists no entry {options.undo}")
    if grade:
        return ledger.last_about(grade.key)
    entries = [each for each in ledger.standing if each.for_the_class or not options.all]
    return next((entry for entry in reversed(entries) if entry.decisions), None)


def _rulings(options: Namespace) -> dict[str, Ruling]:
    said: list[tuple[str, Ruling]] = [(name, PASS) for name in options.passes]
    said += [(name, FAIL) for name in options.fails]
    for text in options.points:
        name, equals, number = text.rpartition("=")
        if not equals:
            raise UsageError(f"--points takes NAME=N, not {quoted(text)}")
        said.append((name.strip(), number_in("--points", number)))
    rulings: dict[str, Ruling] = {}
    for name, ruling in said:
        if rulings.setdefault(name, ruling) != ruling:
            raise UsageError(f"{quoted(name)} is decided in two ways")
    return rulings


def _change(options: Namespace) -> Change:
    return Change(
        clear=options.clear,
        rulings={**_rulings(options)},
        adjust=None if options.adjust is None else number_in("--adjust", options.adjust),
        comment=options.comment,
        same_as=options.same_as,
        overwrite=options.overwrite,
        leave=options.leave or None,
        told={**told_in(options).given()},
        takes_the_draft=options.accept_draft,
        goes_back=options.go_back,
        is_seen=options.seen,
    )


def _print_entry(overview: Overview, entry: Entry, grade: Grade | None) -> None:
    if entry.takes_back or entry.for_the_class:
        _print([f"Entry {entry.number}, about {entry.about}: {entry_text(overview, entry)}"])
    if left_alone := left_alone_text(overview, entry):
        _print([left_alone])
    if any(each.kind is Kind.REMOVE for each in overview.ledger.first_of(entry).decisions):
        tell("your decisions about them stand again; to grade them, mark their work again")
    if grade:
        _print_standing(overview, overview.people[grade.key])
    else:
        print(_count(len(overview.waiting())))


def _print_standing(overview: Overview, grade: Grade) -> None:
    alike: dict[str, list[str]] = {}
    for graded in grade.items:
        if graded.is_decided:
            alike.setdefault(decided_text(graded), []).append(graded.item.id)
    lines = [f"{', '.join(ids)}: {text}" for text, ids in alike.items()] + score_notes(grade)
    if grade.standing.comment:
        lines.append(f"comment: {grade.standing.comment}")
    needs = overview.needs(grade)
    if grade.key in overview.cells:
        lines.append(f"{GRADEBOOK} has {overview.cells[grade.key]:g}")
    elif grade.key in overview.withheld and overview.withheld[grade.key] not in needs:
        lines.append(f"not in {GRADEBOOK}: {overview.withheld[grade.key]}")
    lines += [f"still needs you: {reason}" for reason in needs]
    so_far = " so far" if grade.obstacles else ""
    _print([f"{grade.title}: {grade.score:g} of {grade.max_score:g}{so_far}"])
    _print([*(f"  {line}" for line in lines), _count(len(overview.waiting()))])


def _print_waiting(overview: Overview) -> None:
    waiting = overview.waiting()
    for grade, reasons in waiting:
        _print([grade.title, *(f"  {reason}" for reason in reasons)])
    print(_count(len(waiting)))
    if waiting:
        tell("to decide, add the student and options such as --pass ID, --fail ID or --seen")
    tell_notes(overview)


def _print(lines: list[str]) -> None:
    print("\n".join(map(printable, lines)))


def _count(waiting: int) -> str:
    if waiting > 1:
        return f"{waiting} students need a decision."
    return "1 student needs a decision." if waiting else "Nobody needs a decision."
