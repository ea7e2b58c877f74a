"""`minekit compare` and `minekit replay`."""

from argparse import Namespace
from dataclasses import replace
from itertools import pairwise

from minekit.classroom.comparing.comparison import Comparison, compared
from minekit.classroom.comparing.report import report
from minekit.classroom.comparing.sides import CannotCompare
from minekit.classroom.languages.building import Setting, built
from minekit.classroom.languages.submission import Submission
from minekit.classroom.player.starting import dialogue
from minekit.classroom.reports.commands import shell_command
from minekit.classroom.reports.evidence import describe
from minekit.classroom.results.result import SEPARATOR
from minekit.classroom.results.verdicts import Failed, Undetermined, WrongGame
from minekit.classroom.rules.assignment import built_in
from minekit.cli.programs import programs_in
from minekit.messages import UsageError, printable, quoted


def compare(options: Namespace) -> int:
    lines = None if options.type is None else _lines_in(options)
    with programs_in(options, most=2) as (submissions, setting):
        try:
            comparison = _compared(submissions, setting, lines, options.rules is None)
        except CannotCompare as refusal:
            evidence = refusal.obstacle.evidence
            _print_text(f"{refusal.name} cannot be compared: {describe(evidence)}\n")
            if evidence.tell:
                addresses = [word for each in submissions for word in each.address]
                command = shell_command(["compare", *addresses, *evidence.tell])
                _print_text(f"to tell it how to play, complete this command:\n  {command}\n")
            return 1
    text, is_alike = report(comparison, options.games or lines is not None)
    print(text)
    return 0 if is_alike else 1


def _compared(
    submissions: list[Submission], setting: Setting, lines: list[str] | None, is_any_game: bool
) -> Comparison:
    try:
        return compared(submissions, setting, lines)
    except CannotCompare as refusal:
        if not is_any_game or not isinstance(refusal.obstacle, WrongGame):
            raise
        other = built_in(refusal.obstacle.rules)
    return compared(submissions, replace(setting, assignment=other), lines)


def _lines_in(options: Namespace) -> list[str]:
    if options.type and ("\n" in options.type or "\r" in options.type):
        raise UsageError(f"--type takes its lines with {SEPARATOR} between them")
    return [] if options.type is None else list(options.type.split(SEPARATOR))


def replay(options: Namespace) -> int:
    lines: list[str | None] = [*_lines_in(options)]
    if options.end_input:
        lines.append(None)
    try:
        with (
            programs_in(options, most=1) as (submissions, setting),
            built(submissions[0], setting, []) as build,
        ):
            programs = [p for p in build.programs if options.main in (None, p.name)]
            if not programs:
                raise UsageError(f"--main: it has no main program called {quoted(options.main)}")
            step = dialogue(programs[0], setting, setting.seed, lines)
    except (Failed, Undetermined) as obstacle:
        _print_text(f"{describe(obstacle.evidence)}\n")
        return 1
    for asked, answer in pairwise(step.since()):
        typed = "(end of input)" if answer.typed is None else answer.typed
        _print_text(f"{asked.text}{typed}\n")
    _print_text(f"{step.text.rstrip()}\n({step.state.value})\n")
    return 0


def _print_text(text: str) -> None:
    print("\n".join(printable(line.expandtabs(4)) for line in text.split("\n")), end="")
