"""The two programs of a comparison, started and understood."""

from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import boardgame
from minekit.classroom.checks import checks_of
from minekit.classroom.dialect.dialect import Dialect
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.starting import learnt_subject
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.languages.building import Setting, built
from minekit.classroom.languages.submission import Build, Submission, python_program
from minekit.classroom.marker import Marked, mark
from minekit.classroom.playing.player import Player
from minekit.classroom.results.result import Told
from minekit.classroom.results.verdicts import Failed, Undetermined, Unrepeatable
from minekit.classroom.rules.game import pattern_of
from minekit.classroom.running.sandbox import Sandbox
from minekit.classroom.running.workspace import Workspace, scratch_folder

PORT = Path(boardgame.__file__).with_name("minesweeper.py")
THE_PORT = "the port"
LONGEST_NAME = 24


class CannotCompare(Exception):
    def __init__(self, name: str, obstacle: Failed | Undetermined) -> None:
        super().__init__(name)
        self.name, self.obstacle = name, obstacle


class Side(NamedTuple):
    name: str
    subject: Subject
    dialect: Dialect | None  # None if a fault of its own keeps it from being played

    def marked(self, is_set: bool) -> Marked:
        """With `is_set`, mark all that the assignment asks of its behaviour."""
        assignment = replace(self.subject.assignment, is_set=is_set)
        checks = [check for check in checks_of(assignment) if check.plays]
        player = Player(
            self.subject.build, assignment, replace(self.subject, assignment=assignment)
        )
        return mark(player, checks)


def side_of(submission: Submission, setting: Setting, stack: ExitStack) -> Side:
    try:
        build = stack.enter_context(built(submission, setting, []))
        subject = learnt_subject(build, setting, submission.told)
        try:
            dialect = learn(subject)
        except Failed:
            return Side(submission.name, subject, None)
        if not (dialect.is_fixed or dialect.hint):  # so its mines can never be known
            raise Unrepeatable
        return Side(submission.name, subject, dialect)
    except (Failed, Undetermined) as obstacle:
        raise CannotCompare(submission.name, obstacle) from None


def the_port(setting: Setting, stack: ExitStack) -> Side:
    """With no option it draws its mines as a student's program does, so a seed deals both alike."""
    patient = replace(setting, timeout=max(setting.timeout, 10), sandbox=Sandbox())
    if setting.assignment.game == "guess":  # whose three files can be copied, and their lines named
        beside = PORT.with_name("boardgame.py"), PORT.with_name("mine.py")
        return side_of(Submission(THE_PORT, PORT, beside=beside), patient, stack)
    folder = stack.enter_context(scratch_folder(setting.scratch))
    program = python_program(PORT, Workspace(folder / "run", {}, Sandbox()), "--rules", "flag")
    stack.enter_context(closing(program))
    subject = learnt_subject(Build([program]), patient, Told())
    return Side(THE_PORT, subject, learn(subject))


def with_short_names(left: Side, right: Side) -> tuple[Side, Side]:
    one, other = _with_a_short_name(left), _with_a_short_name(right)
    return (left, right) if one.name == other.name else (one, other)


def on_equal_terms(left: Side, right: Side) -> tuple[Side, Side]:
    """If no seed fixes the boards of one, every game of both begins with the hint."""
    if learn(left.subject).is_fixed == learn(right.subject).is_fixed:
        return left, right
    return _unfixed(left), _unfixed(right)


def share_a_dialect(left: Dialect, right: Dialect) -> bool:
    """Tell whether they take the same lines, and ask for most of them in the same words."""
    ours, theirs = left.set_up + left.first + left.open, right.set_up + right.first + right.open
    if (left.numbering, len(ours)) != (right.numbering, len(theirs)):
        return False
    alike = 0
    for one, other in zip(ours, theirs, strict=True):
        if (one.form, one.word.lower()) != (other.form, other.word.lower()):
            return False
        alike += pattern_of(one.prompt.lower()) == pattern_of(other.prompt.lower())
    return (left.is_assigned and right.is_assigned) or 2 * alike >= len(ours)


def _with_a_short_name(side: Side) -> Side:
    return side._replace(name=Path(side.name).name) if len(side.name) > LONGEST_NAME else side


def _unfixed(side: Side) -> Side:
    dialect = replace(learn(side.subject), is_fixed=False)
    return Side(side.name, replace(side.subject, dialect=dialect, facts={}), dialect)
