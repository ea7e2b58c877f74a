"""`minekit compare` and `minekit replay`."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from minekit.classroom.comparing.causes import find_causes
from minekit.classroom.comparing.comparison import Which
from minekit.classroom.comparing.playing import compared
from minekit.classroom.comparing.report import report
from minekit.classroom.comparing.sides import CannotCompare
from minekit.classroom.dialect.starting import dialogue
from minekit.classroom.languages.building import Setting, built
from minekit.classroom.languages.submission import Submission
from minekit.classroom.marking.container import carry_out
from minekit.classroom.reports.commands import SANDBOXES, shell_command
from minekit.classroom.reports.evidence import describe
from minekit.classroom.results.result import SEPARATOR, Told
from minekit.classroom.results.verdicts import Failed, Undetermined, WrongGame
from minekit.classroom.rules.assignment import built_in
from minekit.cli.console import show_work
from minekit.cli.programs import programs_in
from minekit.messages import UsageError, printable, quoted


class Printout(NamedTuple):
    text: str
    code: int  # to exit with
    tell: tuple[str, ...] = ()  # options to complete, if a program could not be played


def compare(options: Namespace) -> int:
    which = Which(_lines_in(options), options.game)
    with programs_in(options, most=2) as (submissions, setting):
        words = ["compare", *(word for each in submissions for word in each.address)]
        words += [*SANDBOXES.get(setting.sandbox.kind, []), *_as_given(options)]
        how = which, options.rules is None, options.games, shell_command(words), show_work
        outcome = carry_out(_comparison, submissions, setting, *how)
    show_work("")
    _print_text(outcome.text)
    if outcome.tell:
        command = shell_command([*words, *outcome.tell])
        _print_text(f"to tell it how to play, complete this command:\n  {command}")
    return outcome.code


def _as_given(options: Namespace) -> list[str]:
    """Give the options on which the games depend."""
    given = vars(options)
    names = "rules", "seed", "arguments", *Told._fields
    return [f"--{name}={given[name]}" for name in names if given[name] is not None]


def _comparison(
    submissions: list[Submission],
    setting: Setting,
    which: Which,
    is_any_game: bool,
    with_games: bool,
    command: str,
    show: Callable[[str], object],
) -> Printout:
    with ExitStack() as stack:
        try:
            comparison = compared(submissions, setting, stack, which)
        except CannotCompare as refusal:
            if is_any_game and isinstance(refusal.obstacle, WrongGame):
                other = replace(built_in(refusal.obstacle.rules), mends=setting.assignment.mends)
                how = which, False, with_games, command, show
                return _comparison(submissions, replace(setting, assignment=other), *how)
            evidence = refusal.obstacle.evidence
            text = f"{refusal.name} cannot be compared: {describe(evidence)}"
            return Printout(text, 1, evidence.tell)
        if which.game and not comparison.kinds:
            raise UsageError(f"--game: these programs have no game {which.game}")
        find_causes(comparison, show)
    text, is_alike = report(comparison, with_games or which != Which(), command)
    return Printout(text, 0 if is_alike else 1)


def _lines_in(options: Namespace) -> list[str] | None:
    typed: str | None = options.type
    if typed is None:
        return None
    if "\n" in typed or "\r" in typed:
        raise UsageError(f"--type takes its lines with {SEPARATOR} between them")
    return typed.split(SEPARATOR)


def replay(options: Namespace) -> int:
    lines: list[str | None] = list(_lines_in(options) or [])
    if options.end_input:
        lines.append(None)
    with programs_in(options, most=1) as (submissions, setting):
        outcome = carry_out(_replayed, submissions, setting, options.main, lines)
    _print_text(outcome.text)
    return outcome.code


def _replayed(
    submissions: list[Submission], setting: Setting, main: str | None, lines: list[str | None]
) -> Printout:
    try:
        with built(submissions[0], setting, []) as build:
            programs = [each for each in build.programs if main in (None, each.name)]
            if not programs:
                raise UsageError(f"--main: it has no main program called {quoted(main or '')}")
            step = dialogue(programs[0], setting, setting.seed, lines)
    except (Failed, Undetermined) as obstacle:
        return Printout(describe(obstacle.evidence), 1)
    text = ""
    for asked, answer in pairwise(step.since()):
        typed = "(end of input)" if answer.typed is None else answer.typed
        text += f"{asked.text}{typed}\n"
    return Printout(f"{text}{step.text.rstrip()}\n({step.state.value})", 0)


def _print_text(text: str) -> None:
    print("\n".join(printable(line.expandtabs(4)) for line in text.split("\n")))
