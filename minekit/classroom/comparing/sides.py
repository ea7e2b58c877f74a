"""The two programs of a comparison, started and understood."""

from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import boardgame
from minekit.classroom.checks import checks_of
from minekit.classroom.dialect.dialect import Dialect
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.moves import Move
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
    names = [
        Path(side.name).name if len(side.name) > LONGEST_NAME else side.name
        for side in (left, right)
    ]
    if names[0] == names[1]:
        return left, right
    return left._replace(name=names[0]), right._replace(name=names[1])


def on_equal_terms(left: Side, right: Side) -> tuple[Side, Side]:
    """If no seed fixes the boards of one, every game of both begins with the hint."""
    if not left.dialect or not right.dialect or left.dialect.is_fixed == right.dialect.is_fixed:
        return left, right

    def unfixed(side: Side) -> Side:
        dialect = replace(learn(side.subject), is_fixed=False)
        return Side(side.name, replace(side.subject, dialect=dialect, facts={}), dialect)

    return unfixed(left), unfixed(right)


def share_a_dialect(left: Side, right: Side) -> bool:
    """Tell whether they take the same lines, and ask for most of them in the same words."""
    if not left.dialect or not right.dialect:
        return False
    moves = [_lines_of(left.dialect), _lines_of(right.dialect)]
    if left.dialect.numbering != right.dialect.numbering:
        return False
    if len({tuple((line.form, line.word.lower()) for line in move) for move in moves}) > 1:
        return False
    if left.dialect.is_assigned and right.dialect.is_assigned:
        return True
    prompts = [[pattern_of((line.prompt).lower()) for line in move] for move in moves]
    return 2 * sum(one == other for one, other in zip(*prompts, strict=True)) >= len(moves[0])


def _lines_of(dialect: Dialect) -> Move:
    return dialect.set_up + dialect.first + dialect.open
