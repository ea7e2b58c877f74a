"""From the options that name other people's programs to submissions that can be played."""

import glob
import os
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from minekit.classroom.intake.choosing import with_its_program
from minekit.classroom.intake.downloads import take_in
from minekit.classroom.intake.names import canvas_label, moodle_label
from minekit.classroom.languages.building import Setting
from minekit.classroom.languages.command import named_by
from minekit.classroom.languages.sources import is_ours
from minekit.classroom.languages.submission import Submission, from_command, from_path, split_words
from minekit.classroom.marking.assignment_file import read_assignment, remembered
from minekit.classroom.marking.container import expect_it_to_fit
from minekit.classroom.marking.image import find_container
from minekit.classroom.results.files import Roster
from minekit.classroom.results.result import HandIn
from minekit.classroom.rules.assignment import Assignment, built_in
from minekit.classroom.running.sandbox import CONTAINER, Sandbox, find_sandbox
from minekit.classroom.running.workspace import scratch_folder
from minekit.cli.console import tell
from minekit.cli.told import told_in
from minekit.limits import SEED, TIMEOUT
from minekit.messages import UsageError, quoted


def stop_as_on_ctrl_c() -> None:
    """Then no student's program is left running when we are told to stop."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.default_int_handler)


@contextmanager
def setting_for(options: Namespace, earlier: Roster | None = None) -> Iterator[Setting]:
    """What the options leave out is as the folder remembers it."""
    stop_as_on_ctrl_c()
    assignment = replace(_assignment(options, earlier), mends=not options.no_mends)
    seed, timeout = (earlier.seed, earlier.timeout) if earlier else (SEED, TIMEOUT)
    seed, timeout = seed if options.seed is None else options.seed, options.timeout or timeout
    with scratch_folder() as scratch:
        sandbox = sandbox_for(options, scratch)
        deadline = time.monotonic() + options.deadline
        yield Setting(assignment, scratch, seed, timeout, sandbox, deadline=deadline)


def sandbox_for(options: Namespace, scratch: Path) -> Sandbox:
    if options.container:
        return find_container(tell)
    return Sandbox() if options.no_sandbox else find_sandbox(scratch)


def admit(submissions: list[Submission], sandbox: Sandbox, is_a_class: bool) -> None:
    """Every command passes this gate before it runs a program.

    Raises UsageError if other people's code would run outside a sandbox, without --no-sandbox.
    """
    if sandbox.kind == CONTAINER:
        for submission in submissions:
            expect_it_to_fit(submission)
    if not sandbox.lack:
        return
    if is_a_class or any(map(_is_handed_in, submissions)):
        raise UsageError(
            f"a class's code could read your files and change the marks, so it needs a sandbox: "
            f"{sandbox.lack}. Only for code that you trust, give --no-sandbox"
        )
    tell("there is no sandbox here, so the program runs with your rights")


def _is_handed_in(submission: Submission) -> bool:
    """Tell whether it comes from a download or a marked folder, however it was named."""
    paths = [path for word in submission.words for path in named_by(word)]
    for path in map(Path.resolve, paths or [Path(submission.address[0])]):
        if path.is_file() and canvas_label(path.name):
            return True
        if any(is_ours(each) or moodle_label(each.name) for each in (path, *path.parents)):
            return True
    return submission.student is not None


def taken_in(
    options: Namespace, scratch: Path, notes: list[str], known: Mapping[str, str] | None = None
) -> list[Submission]:
    given, submissions = _given(options), []
    if options.tool == "check":  # work that is named twice is still one student's
        given = list({each.path: each for each in given}.values())
    for each in given:
        submissions += take_in(each, scratch, notes, known, is_one_of_many=len(given) > 1)
    return submissions


def is_chosen(who: str, known: Mapping[str, str], submission: Submission | HandIn) -> bool:
    student = submission.student
    if not student:
        return who in (submission.name, Path(submission.name).name, Path(submission.name).stem)
    return who in (student.id, student.name, known.get(student.id))


def nobody(who: str) -> UsageError:
    return UsageError(f"--student: nobody has the id or name {quoted(who)}")


def _assignment(options: Namespace, earlier: Roster | None) -> Assignment:
    if options.assignment is not None:
        chosen = read_assignment(options.assignment)
        if options.rules not in (None, chosen.game):
            raise UsageError(f"the assignment is the {chosen.game} game, so leave out --rules")
        return chosen
    if earlier and options.rules in (None, earlier.rules["game"]):
        return remembered(earlier)
    return built_in(options.rules or "guess")


def arguments_in(options: Namespace) -> tuple[str, ...] | None:
    given = options.arguments
    return None if given is None else tuple(split_words("--arguments", given))


def _given(options: Namespace) -> list[Submission]:
    arguments = arguments_in(options) or ()
    given = [from_path(path, arguments) for path in expanded(options.paths)]
    if options.output is not None and len(given) > 1:  # a wildcard may catch it too
        given = [each for each in given if each.path != Path(options.output).resolve()]
    if options.command is not None:
        given.append(from_command(options.command, arguments))
    if not given:
        raise UsageError("name a program: a folder, a .java, .jar or .py file, or --command")
    return given


def expanded(paths: list[str]) -> Iterator[str]:
    """Windows' shells leave wildcards to the program."""
    for path in paths:
        yield from [path] if os.path.exists(path) else sorted(glob.glob(path)) or [path]


@contextmanager
def programs_in(options: Namespace, most: int) -> Iterator[tuple[list[Submission], Setting]]:
    with setting_for(options) as setting:
        submissions = taken_in(options, setting.scratch, [])
        is_a_class = len(submissions) > most
        if options.student is not None:
            submissions = [each for each in submissions if is_chosen(options.student, {}, each)]
            if not submissions:
                raise nobody(options.student)
        if len(submissions) > most:
            takes = "one program at a time" if most == 1 else "one program or two"
            raise UsageError(f"{options.tool} takes {takes}; --student picks one")
        submissions = [with_its_program(each, told_in(options)) for each in submissions]
        admit(submissions, setting.sandbox, is_a_class)
        yield submissions, setting
