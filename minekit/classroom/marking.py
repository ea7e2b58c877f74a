"""Running the checks on one submission."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from minekit.classroom.assignment import Assignment
from minekit.classroom.evidence import Seen
from minekit.classroom.games import GAMES, checks_of
from minekit.classroom.lab import Check, Lab
from minekit.classroom.reading.text import plain
from minekit.classroom.running.hosts import Program
from minekit.classroom.running.jdk import Jdk
from minekit.classroom.running.steps import Stage, Step
from minekit.classroom.running.submission import Build, Submission
from minekit.classroom.running.workspace import scratch_folder
from minekit.classroom.verdicts import (
    ABSENT,
    FAIL,
    PASS,
    UNKNOWN,
    Absent,
    Failed,
    Marks,
    Undetermined,
    Unrepeatable,
    Verdict,
)

SEPARATOR = "|"  # between the lines of a dialogue, on a command line
NO_START = UNKNOWN, "it does not start"


@dataclass(frozen=True)
class Setting:
    """What is the same for every submission of a class."""

    assignment: Assignment
    scratch: Path
    jdk: Jdk | None
    seed: int
    timeout: float  # seconds for one answer
    only: tuple[str, ...] = ()
    assignment_name: str = ""  # as --assignment was given

    @property
    def checks(self) -> list[Check]:
        every = checks_of(self.assignment)
        return [check for check in every if not self.only or check.id in self.only]


@contextmanager
def built(submission: Submission, setting: Setting, notes: list[str]) -> Iterator[Build]:
    with scratch_folder(setting.scratch) as folder:
        build = submission.build(folder, setting.jdk, notes)
        try:
            yield build
        finally:
            for program in build.programs:
                program.close()


def stage_for(program: Program, timeout: float) -> Stage:
    """Its text is without the scratch folder's path, which differs from one day to the next."""
    folder = f"{program.workspace.folder}{os.sep}"
    return Stage(program, timeout, lambda text: plain(text).replace(folder, ""))


def open_lab(build: Build, setting: Setting) -> Lab:
    """On the first of its main programs that reaches a board or, failing that, the likeliest."""
    game, labs = GAMES[setting.assignment.game], []
    for program in build.programs:
        lab = Lab(stage_for(program, setting.timeout), build, setting.assignment, setting.seed)
        labs.append(lab)
        with suppress(Failed, Undetermined):
            try:
                game.learn(lab)
            except Unrepeatable:
                lab.stage.repeats = False
                lab.facts.clear()
            except Undetermined:
                pass  # each check that it hinders says so
            game.checks[0].run(lab)
            return lab
        program.close()
    return labs[0]


def mark(submission: Submission, setting: Setting) -> Marks:
    address = " ".join(map(_quoted, submission.address))
    marks = Marks(submission.name, [], [*submission.notes], "", submission.student, address)
    game = GAMES[setting.assignment.game]
    try:
        with built(submission, setting, marks.notes) as build:
            marker = _Marker(submission, setting, open_lab(build, setting))
            game.refuse_the_other(marker.lab)
            marks.verdicts = [marker.verdict(check) for check in setting.checks]
            with suppress(Failed, Undetermined):
                marks.understood = game.learn(marker.lab)
            if not marker.lab.stage.repeats:
                marks.notes.append("--seed could not fix its boards, so its marks may vary")
    except Failed as failure:
        failed = FAIL, _with_command(str(failure), replay_command(submission, None))
        marks.verdicts = [
            _verdict(c, *(failed if c.id == "starts" else NO_START)) for c in setting.checks
        ]
    except (Undetermined, OSError) as doubt:
        marks.verdicts = [_verdict(check, UNKNOWN, str(doubt)) for check in setting.checks]
    except Exception as surprise:  # one program must not stop the class
        marks.verdicts = [_verdict(check, *_surprised(surprise)) for check in setting.checks]
    return marks


def _verdict(check: Check, status: str, evidence: str) -> Verdict:
    return Verdict(check.id, status, evidence, check.points, check.description)


def _surprised(surprise: Exception) -> tuple[str, str]:
    return UNKNOWN, f"the checker could not follow this program: {surprise!r}"


class _Marker:
    def __init__(self, submission: Submission, setting: Setting, lab: Lab) -> None:
        self.submission, self.setting, self.lab = submission, setting, lab
        self.every = {check.id: check for check in checks_of(lab.assignment)}
        self.verdicts: dict[str, Verdict] = {}

    def verdict(self, check: Check) -> Verdict:
        if check.id not in self.verdicts:
            self.verdicts[check.id] = _verdict(check, *self._judge(check))
        return self.verdicts[check.id]

    def _judge(self, check: Check) -> tuple[str, str]:
        for needed in (self.verdict(self.every[name]) for name in check.needs):
            if needed.status != PASS:
                return NO_START if needed.status == FAIL else (UNKNOWN, needed.evidence)
        try:
            return PASS, self._run_and_confirm(check)
        except Seen as failure:
            main = self.lab.stage.program is not self.lab.build.programs[0]
            return FAIL, _with_command(
                str(failure), replay_command(self.submission, failure.step, main)
            )
        except Failed as failure:
            return FAIL, _with_command(str(failure), self._command_to_run(check))
        except Absent as lack:
            if self.lab.assignment.is_set and check.id in GAMES[self.lab.assignment.game].required:
                evidence = f"expected: {check.description}\nactual:   {lack}"
                return FAIL, _with_command(evidence, self._command_to_run(check))
            return ABSENT, str(lack)
        except Undetermined as doubt:
            return UNKNOWN, str(doubt)
        except Exception as surprise:
            return _surprised(surprise)

    def _command_to_run(self, check: Check) -> str:
        """For a failure that no one dialogue shows."""
        options = [f"--assignment={self.setting.assignment_name}", f"--only={check.id}"]
        return " ".join(
            map(_quoted, ["python", "-m", "minekit", "check", *self.submission.address, *options])
        )

    def _run_and_confirm(self, check: Check) -> str:
        """A failure must come again in a new process, in case the cheap restarts were its cause."""
        lab, stage = self.lab, self.lab.stage
        try:
            return check.run(lab)
        except Seen as failure:
            if excuse := check.excuse and check.excuse(lab):
                raise Undetermined(excuse) from None
            if stage.is_always_new or (
                stage.repeats and stage.repeats_in_a_new_process(failure.step)
            ):
                raise
        anew = stage_for(stage.program, stage.timeout)
        anew.repeats, anew.is_always_new = stage.repeats, True
        try:
            return check.run(replace(lab, stage=anew, facts={}))
        finally:
            stage.leave()


def replay_command(submission: Submission, last: Step | None, names_main: bool = False) -> str:
    words = ["python", "-m", "minekit", "replay", *submission.address]
    if submission.arguments:
        words.append(f"--arguments={shlex.join(submission.arguments)}")
    if last:
        typed = [step.typed for step in last.since()[1:]]
        words += ["--main", last.stage.program.name] * names_main + [f"--seed={last.seed}"]
        if lines := [line for line in typed if line is not None]:
            words.append(f"--type={SEPARATOR.join(lines)}")
        words += ["--end-input"] * (None in typed)
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    name, equals, value = word.partition("=") if word.startswith("--") else ("", "", word)
    if os.name != "nt":
        return name + equals + (shlex.quote(value) if equals or not name else "")
    is_plain = re.fullmatch(r"[\w.:\\-]+", value) or not (
        equals or value
    )  # cmd has no single quotes
    return name + equals + (value if is_plain else f'"{value}"')


def _with_command(evidence: str, command: str) -> str:
    return f"{evidence}\nto see it again:\n  {command}"
