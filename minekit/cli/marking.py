"""The tools that work on other people's programs: check, compare, replay and their helpers."""

import glob
import os
import signal
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from minekit.classroom.assignment import Assignment, built_in
from minekit.classroom.assignment_file import as_toml, read_assignment
from minekit.classroom.autograder import autograder_zip
from minekit.classroom.comparing import compared
from minekit.classroom.games import checks_of
from minekit.classroom.intake.downloads import take_in
from minekit.classroom.marking import SEPARATOR, Setting, built, stage_for
from minekit.classroom.pool import mark_all
from minekit.classroom.reports.folder import GRADEBOOK, Folder
from minekit.classroom.reports.formats import FORMATS, class_table, summary
from minekit.classroom.reports.gradebook import Gradebook
from minekit.classroom.running.jdk import find_jdk, stop_compiler
from minekit.classroom.running.submission import Submission, from_command, from_path, split_words
from minekit.classroom.running.workspace import scratch_folder
from minekit.classroom.side_by_side import SAME, differences, side_by_side
from minekit.classroom.verdicts import PASS, Failed, Marks, Undetermined
from minekit.cli.console import notify
from minekit.messages import UsageError, printable, quoted


def check(options: Namespace) -> int:
    if options.output is None and (options.gradebook or options.column):
        raise UsageError("--gradebook and --column need --output DIR")
    gradebook = Gradebook(options.gradebook, options.column) if options.gradebook else None
    with _taken_in(options) as (submissions, setting, notes):
        if options.format == "gradescope" and len(submissions) > 1:
            raise UsageError("--format gradescope takes one submission at a time")
        names = [submission.name for submission in submissions]
        folder = (
            None
            if options.output is None
            else Folder(options.output, names, bool(gradebook), options.overwrite)
        )
        everyone = _with_progress(submissions, setting, options.jobs)
    filled, left = gradebook.filled(everyone, options.overwrite) if gradebook else (None, [])
    notes += [f"left as it was in {GRADEBOOK}: {line}" for line in left]
    if folder:
        folder.write(everyone, notes, filled)
    _print_marks(everyone, options.format, setting.assignment, is_brief=bool(folder))
    for note in [
        *notes,
        *([f"the marks are in {folder.path}: open report.html"] if folder else []),
    ]:
        notify("minekit", note)
    return 0 if all(marks.count(PASS) == len(marks.counted) for marks in everyone) else 1


def _with_progress(submissions: list[Submission], setting: Setting, jobs: int) -> list[Marks]:
    finished: dict[int, Marks] = {}
    for index, marks in mark_all(submissions, setting, jobs):
        finished[index] = marks
        if len(submissions) > 1:
            notify(f"[{len(finished)}/{len(submissions)}] {printable(marks.name)}", summary(marks))
    return [finished[index] for index in sorted(finished)]


def _print_marks(everyone: list[Marks], form: str, assignment: Assignment, is_brief: bool) -> None:
    print(
        class_table(everyone) + "\n" if form == "table" and is_brief else FORMATS[form](everyone),
        end="",
    )
    if form == "table" and assignment.game == "guess" and not assignment.is_set:
        print("\nThe structure of the code was not marked; --assignment guess adds it.")
    for marks in everyone if form == "csv" else []:
        for note in marks.notes:
            notify(printable(marks.name), note)


def assignment(options: Namespace) -> int:
    print(as_toml(read_assignment(options.assignment)), end="")
    return 0


def autograder(options: Namespace) -> int:
    data = autograder_zip(read_assignment(options.assignment))
    try:
        with open(options.output, "wb" if options.overwrite else "xb") as file:
            file.write(data)
    except OSError as error:
        remedy = "; --overwrite replaces it" * isinstance(error, FileExistsError)
        raise UsageError(f"{options.output}: {error.strerror}{remedy}") from None
    notify("minekit", f"upload {options.output} to Gradescope as the assignment's autograder")
    return 0


def compare(options: Namespace) -> int:
    with _one_program(options) as (submission, setting):
        try:
            pairs = compared(submission, setting)
        except (Failed, Undetermined) as obstacle:
            _print_text(f"{submission.name} cannot be compared: {obstacle}\n")
            return 1
    print(side_by_side(submission.name, pairs))
    return 0 if all(kind == SAME for kind, _ in differences(pairs)) else 1


def replay(options: Namespace) -> int:
    lines = [] if options.type is None else options.type.split(SEPARATOR)
    if any("\n" in line or "\r" in line for line in lines):
        raise UsageError(f"--type takes its lines with {SEPARATOR} between them")
    try:
        with (
            _one_program(options) as (submission, setting),
            built(submission, setting, []) as build,
        ):
            programs = [p for p in build.programs if options.main in (None, p.name)]
            if not programs:
                raise UsageError(f"--main: it has no main program called {quoted(options.main)}")
            step = stage_for(programs[0], options.timeout).start(setting.seed)
            for line in [*lines, *[None] * options.end_input]:
                if step.waits:
                    _print_text(step.text + ("(end of input)" if line is None else line) + "\n")
                    step = step.type(line)
    except (Failed, Undetermined) as obstacle:
        _print_text(f"{obstacle}\n")
        return 1
    _print_text(f"{step.text.rstrip()}\n({step.state.value})\n")
    return 0


def _print_text(text: str) -> None:
    print("\n".join(printable(line.expandtabs(4)) for line in text.split("\n")), end="")


def _assignment(options: Namespace) -> Assignment:
    if options.assignment is None:
        return built_in(options.rules or "guess")
    chosen = read_assignment(options.assignment)
    if options.rules not in (None, chosen.game):
        raise UsageError(f"the assignment is the {chosen.game} game, so leave out --rules")
    return chosen


def _only(options: Namespace, chosen: Assignment) -> tuple[str, ...]:
    names = tuple(name.strip() for given in options.only for name in given.split(","))
    known = [check.id for check in checks_of(chosen)]
    if wrong := [name for name in names if name not in known]:
        raise UsageError(f"--only: {quoted(wrong[0])} is none of {', '.join(known)}")
    return names


def _submissions(options: Namespace) -> list[Submission]:
    if not options.paths and options.command is None:
        raise UsageError("name a program: a folder, a .java, .jar or .py file, or --command")
    arguments = tuple(split_words("--arguments", options.arguments))
    commands = [] if options.command is None else [from_command(options.command, arguments)]
    return [*(from_path(path, arguments) for path in _expanded(options.paths)), *commands]


def _expanded(paths: list[str]) -> Iterator[str]:
    """Windows' shells leave wildcards to the program."""
    for path in paths:
        yield from [path] if os.path.exists(path) else sorted(glob.glob(path)) or [path]


@contextmanager
def _one_program(options: Namespace) -> Iterator[tuple[Submission, Setting]]:
    with _taken_in(options) as (submissions, setting, _):
        if len(submissions) > 1:
            raise UsageError(f"{options.tool} takes one program at a time; --student picks one")
        yield submissions[0], setting


@contextmanager
def _taken_in(options: Namespace) -> Iterator[tuple[list[Submission], Setting, list[str]]]:
    """The submissions, how to mark them, and notes on what belongs to none."""
    # Being told to stop is treated as Ctrl-C, so that no student's program is left running.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    chosen, given, notes = _assignment(options), _submissions(options), list[str]()
    only = _only(options, chosen)
    with ExitStack() as stack:
        scratch, jdk = stack.enter_context(scratch_folder()), None
        submissions = [each for path in given for each in take_in(path, scratch, notes)]
        if options.student is not None:
            submissions = [s for s in submissions if s.student and options.student in s.student[:2]]
            if not submissions:
                raise UsageError(f"--student: nobody has the id or name {quoted(options.student)}")
        if any(submission.needs_jdk for submission in submissions):
            jdk = find_jdk(scratch)
            stack.callback(stop_compiler, jdk)
        setting = Setting(
            chosen, scratch, jdk, options.seed, options.timeout, only, options.assignment or ""
        )
        yield submissions, setting, notes
