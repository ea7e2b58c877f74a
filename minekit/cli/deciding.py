"""`minekit decide`."""

from argparse import Namespace

from minekit.classroom.marking.deciding import Change, decide, find_student, number_in
from minekit.classroom.reports.overview import Overview
from minekit.classroom.reports.publishing import publish, read_overview
from minekit.classroom.reports.text import decided_text, score_notes, student_table
from minekit.classroom.results.decision import LEAVE, REPLACE
from minekit.classroom.results.folder import GRADEBOOK, Folder
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.verdicts import FAIL, PASS
from minekit.cli.console import tell
from minekit.cli.programs import told_in
from minekit.libraries import require
from minekit.messages import UsageError, printable, quoted


def run(options: Namespace) -> int:
    folder, change = Folder(options.folder, tell), _change(options)
    require("decide", "jinja2")
    folder.roster()  # which refuses any other folder
    if change != Change():
        if options.student is None:
            raise UsageError("name the student, by id or name, after the folder")
        _print_standing(*decide(folder, options.student, change))
        return 0
    with folder.editing():
        overview = read_overview(folder)
        publish(folder, overview)  # in case decisions.json was edited by hand
    if options.student is None:
        _print_waiting(overview)
    else:
        grade = find_student(overview, options.student)
        print(student_table(grade), end="\n\n")
        _print_standing(overview, grade)
    return 0


def _change(options: Namespace) -> Change:
    said: list[tuple[str, str | float]] = []
    for status, given in ((PASS, options.passes), (FAIL, options.fails)):
        said += [(name.strip(), status) for names in given for name in names.split(",")]
    for text in options.points:
        name, equals, number = text.rpartition("=")
        if not equals:
            raise UsageError(f"--points takes NAME=N, not {quoted(text)}")
        said.append((name.strip(), number_in("--points", number)))
    grade: dict[str, str | float | None] = {}
    for name, mark in said:
        if grade.setdefault(name, mark) != mark:
            raise UsageError(f"{quoted(name)} is decided in two ways")
    return Change(
        options.clear,
        grade,
        None if options.adjust is None else number_in("--adjust", options.adjust),
        options.comment,
        options.same_as,
        REPLACE if options.overwrite else LEAVE if options.leave else None,
        told_in(options),
    )


def _print_standing(overview: Overview, grade: Grade) -> None:
    key = grade.hand_in.key
    lines = [
        f"{graded.item.id}: {decided_text(graded)}"
        for graded in grade.items
        if decided_text(graded)
    ]
    lines += score_notes(grade)
    if grade.decision.comment:
        lines.append(f"comment: {grade.decision.comment}")
    if key in overview.cells:
        lines.append(f"{GRADEBOOK} has {overview.cells[key]}")
    needs = overview.needs(grade)
    if key in overview.withheld and overview.withheld[key] not in needs:
        lines.append(f"left as it was in {GRADEBOOK}: {overview.withheld[key]}")
    lines += [f"still needs you: {reason}" for reason in needs]
    so_far = " so far" if grade.open_items else ""
    print(f"{printable(grade.title)}: {grade.score:g} of {grade.max_score:g}{so_far}")
    for line in lines:
        print(f"  {printable(line)}")
    print(_count(len(overview.waiting())))


def _print_waiting(overview: Overview) -> None:
    waiting = overview.waiting()
    for grade, reasons in waiting:
        print(printable(grade.title))
        for reason in reasons:
            print(f"  {printable(reason)}")
    print(_count(len(waiting)))
    if waiting:
        tell("to decide, add the student and options such as --pass ID or --fail ID")
    for note in overview.notes():
        tell(note)


def _count(waiting: int) -> str:
    if waiting > 1:
        return f"{waiting} students need a decision."
    return "1 student needs a decision." if waiting else "Nobody needs a decision."
