"""`minekit check`, `minekit compare` and `minekit replay`."""

import glob
import os
import signal
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from minekit.classroom.assignment import Assignment
from minekit.classroom.comparing import compared
from minekit.classroom.games import GAMES
from minekit.classroom.marking import SEPARATOR, Setting, built, stage_for
from minekit.classroom.pool import mark_all
from minekit.classroom.reports import FORMATS, summary
from minekit.classroom.running.jdk import find_jdk, stop_compiler
from minekit.classroom.running.submission import Submission, from_command, from_path, split_words
from minekit.classroom.running.workspace import scratch_folder
from minekit.classroom.side_by_side import SAME, differences, side_by_side
from minekit.classroom.verdicts import PASS, Failed, Marks, Undetermined
from minekit.cli.console import notify
from minekit.messages import UsageError, printable, quoted


def check(options: Namespace) -> int:
    submissions = _submissions(options)
    if options.format == "gradescope" and len(submissions) > 1:
        raise UsageError("--format gradescope takes one submission at a time")
    finished: dict[int, Marks] = {}
    with _setting(options, submissions, _only(options)) as setting:
        for index, marks in mark_all(submissions, setting, options.jobs):
            finished[index] = marks
            if len(submissions) > 1:
                notify(
                    f"[{len(finished)}/{len(submissions)}] {printable(marks.name)}", summary(marks)
                )
    everyone = [finished[index] for index in sorted(finished)]
    print(FORMATS[options.format](everyone), end="")
    for marks in everyone if options.format == "csv" else []:
        for note in marks.notes:
            notify(printable(marks.name), note)
    return 0 if all(marks.count(PASS) == len(marks.counted) for marks in everyone) else 1


def compare(options: Namespace) -> int:
    submission = _one_submission(options)
    try:
        with _setting(options, [submission]) as setting:
            pairs = compared(submission, setting)
    except (Failed, Undetermined) as obstacle:
        _print_text(f"{submission.name} cannot be compared: {obstacle}\n")
        return 1
    print(side_by_side(submission.name, pairs))
    return 0 if all(kind == SAME for kind, _ in differences(pairs)) else 1


def replay(options: Namespace) -> int:
    submission = _one_submission(options)
    lines = [] if options.type is None else options.type.split(SEPARATOR)
    if any("\n" in line or "\r" in line for line in lines):
        raise UsageError(f"--type takes its lines with {SEPARATOR} between them")
    try:
        with _setting(options, [submission]) as setting, built(submission, setting, []) as build:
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


def _only(options: Namespace) -> tuple[str, ...]:
    names = tuple(name.strip() for given in options.only for name in given.split(","))
    known = [check.id for check in GAMES[options.rules].checks]
    if wrong := [name for name in names if name not in known]:
        raise UsageError(f"--only: {quoted(wrong[0])} is none of {', '.join(known)}")
    return names


def _one_submission(options: Namespace) -> Submission:
    submission, *others = _submissions(options)
    if others:
        raise UsageError(f"{options.tool} takes one program at a time")
    return submission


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
def _setting(
    options: Namespace, submissions: list[Submission], only: tuple[str, ...] = ()
) -> Iterator[Setting]:
    # Being told to stop is treated as Ctrl-C, so that no student's program is left running.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with ExitStack() as stack:
        scratch, jdk = stack.enter_context(scratch_folder()), None
        if any(submission.needs_jdk for submission in submissions):
            jdk = find_jdk(scratch)
            stack.callback(stop_compiler, jdk)
        yield Setting(Assignment(options.rules), scratch, jdk, options.seed, options.timeout, only)
