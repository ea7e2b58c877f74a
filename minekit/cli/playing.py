"""`minekit compare` and `minekit replay`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from minekit.classroom.comparing import compared
from minekit.classroom.intake.choosing import with_its_program
from minekit.classroom.marking import Setting, built, stage_for, with_a_jdk
from minekit.classroom.reports.evidence import SEPARATOR, describe
from minekit.classroom.results.verdicts import Failed, Undetermined
from minekit.classroom.running.submission import Submission
from minekit.classroom.side_by_side import SAME, differences, side_by_side
from minekit.cli.programs import is_chosen, nobody, setting_for, taken_in, told_in
from minekit.messages import UsageError, printable, quoted


def compare(options: Namespace) -> int:
    with _one_program(options) as (submission, setting):
        try:
            pairs = compared(submission, setting)
        except (Failed, Undetermined) as obstacle:
            _print_text(f"{submission.name} cannot be compared: {_in_words(obstacle)}\n")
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
        _print_text(f"{_in_words(obstacle)}\n")
        return 1
    _print_text(f"{step.text.rstrip()}\n({step.state.value})\n")
    return 0


def _in_words(obstacle: Failed | Undetermined) -> str:
    return describe(obstacle.evidence) if isinstance(obstacle, Failed) else str(obstacle)


def _print_text(text: str) -> None:
    print("\n".join(printable(line.expandtabs(4)) for line in text.split("\n")), end="")


@contextmanager
def _one_program(options: Namespace) -> Iterator[tuple[Submission, Setting]]:
    with setting_for(options) as setting:
        submissions = taken_in(options, setting.scratch, [])
        if options.student is not None:
            submissions = [each for each in submissions if is_chosen(each, options.student, {})]
            if not submissions:
                raise nobody(options.student)
        if len(submissions) > 1:
            raise UsageError(f"{options.tool} takes one program at a time; --student picks one")
        submission = with_its_program(submissions[0], told_in(options))
        with with_a_jdk(setting, [submission]) as ready:
            yield submission, ready
