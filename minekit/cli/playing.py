"""`minekit compare` and `minekit replay`."""

from argparse import Namespace
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from minekit.classroom.comparing.comparison import Comparison, compared
from minekit.classroom.comparing.report import report
from minekit.classroom.comparing.sides import CannotCompare
from minekit.classroom.dialect.starting import dialogue
from minekit.classroom.languages.building import Setting, built
from minekit.classroom.languages.submission import Submission
from minekit.classroom.marking.container import carry_out
from minekit.classroom.reports.commands import SANDBOXES, shell_command
from minekit.classroom.reports.evidence import describe
from minekit.classroom.results.result import SEPARATOR
from minekit.classroom.results.verdicts import Failed, Undetermined, WrongGame
from minekit.classroom.rules.assignment import built_in
from minekit.cli.programs import programs_in
from minekit.messages import UsageError, printable, quoted


class Outcome(NamedTuple):
    text: str
    code: int  # to exit with
    tell: tuple[str, ...] = ()  # options to complete, if a program could not be played


def compare(options: Namespace) -> int:
    lines = None if options.type is None else _lines_in(options)
    with programs_in(options, most=2) as (submissions, setting):
        how = lines, options.rules is None, options.games or lines is not None
        outcome = carry_out(_comparison, submissions, setting, *how)
    _print_text(outcome.text)
    if outcome.tell:
        words = [word for each in submissions for word in each.address]
        command = ["compare", *words, *SANDBOXES.get(setting.sandbox.kind, []), *outcome.tell]
        _print_text(f"to tell it how to play, complete this command:\n  {shell_command(command)}")
    return outcome.code


def _comparison(
    submissions: list[Submission],
    setting: Setting,
    lines: list[str] | None,
    is_any_game: bool,
    with_games: bool,
) -> Outcome:
    try:
        text, is_alike = report(_compared(submissions, setting, lines, is_any_game), with_games)
    except CannotCompare as refusal:
        evidence = refusal.obstacle.evidence
        return Outcome(f"{refusal.name} cannot be compared: {describe(evidence)}", 1, evidence.tell)
    return Outcome(text, 0 if is_alike else 1)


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
    with programs_in(options, most=1) as (submissions, setting):
        outcome = carry_out(_replayed, submissions, setting, options.main, lines)
    _print_text(outcome.text)
    return outcome.code


def _replayed(
    submissions: list[Submission], setting: Setting, main: str | None, lines: list[str | None]
) -> Outcome:
    try:
        with built(submissions[0], setting, []) as build:
            programs = [each for each in build.programs if main in (None, each.name)]
            if not programs:
                raise UsageError(f"--main: it has no main program called {quoted(main or '')}")
            step = dialogue(programs[0], setting, setting.seed, lines)
    except (Failed, Undetermined) as obstacle:
        return Outcome(describe(obstacle.evidence), 1)
    text = ""
    for asked, answer in pairwise(step.since()):
        typed = "(end of input)" if answer.typed is None else answer.typed
        text += f"{asked.text}{typed}\n"
    return Outcome(f"{text}{step.text.rstrip()}\n({step.state.value})", 0)


def _print_text(text: str) -> None:
    print("\n".join(printable(line.expandtabs(4)) for line in text.split("\n")))
