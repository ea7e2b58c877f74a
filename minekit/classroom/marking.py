"""Running the checks on one submission."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from minekit.classroom.assignment import Assignment
from minekit.classroom.evidence import Seen
from minekit.classroom.games import GAMES, checks_of
from minekit.classroom.lab import Check, Lab
from minekit.classroom.reading.text import plain
from minekit.classroom.results.result import Result
from minekit.classroom.results.verdicts import (
    ABSENT,
    FAIL,
    PASS,
    UNKNOWN,
    Absent,
    Evidence,
    Failed,
    Undetermined,
    Unrepeatable,
    Verdict,
)
from minekit.classroom.running.hosts import Program
from minekit.classroom.running.jdk import Jdk, find_jdk, stop_compiler
from minekit.classroom.running.steps import Stage
from minekit.classroom.running.submission import Build, Submission
from minekit.classroom.running.workspace import scratch_folder

NO_START = UNKNOWN, Evidence("it does not start")


@dataclass(frozen=True)
class Setting:
    """What is the same for every submission of a class."""

    assignment: Assignment
    scratch: Path
    seed: int
    timeout: float  # seconds for one answer
    jdk: Jdk | None = None


@contextmanager
def with_a_jdk(setting: Setting, submissions: list[Submission]) -> Iterator[Setting]:
    """It takes seconds to start, so it is looked for only if one of these needs it."""
    if not any(submission.needs_jdk for submission in submissions):
        yield setting
        return
    jdk = find_jdk(setting.scratch)
    try:
        yield replace(setting, jdk=jdk)
    finally:
        stop_compiler(jdk)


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


def mark(submission: Submission, setting: Setting, ids: tuple[str, ...]) -> Result:
    game, played_as, notes = GAMES[setting.assignment.game], "", list[str]()
    try:
        with built(submission, setting, notes) as build:
            marker = _Marker(open_lab(build, setting))
            game.refuse_the_other(marker.lab)
            verdicts = [marker.verdict(marker.every[name]) for name in ids]
            with suppress(Failed, Undetermined):
                played_as = game.learn(marker.lab)
            if not marker.lab.stage.repeats:
                notes.append("--seed could not fix its boards, so its marks may vary")
    except Failed as failure:
        failed = FAIL, failure.evidence
        verdicts = [Verdict(name, *(failed if name == "starts" else NO_START)) for name in ids]
    except (Undetermined, OSError) as doubt:
        verdicts = [Verdict(name, UNKNOWN, Evidence(str(doubt))) for name in ids]
    except Exception as surprise:  # one program must not stop the class
        verdicts = [Verdict(name, *_surprised(surprise)) for name in ids]
    by_id = {verdict.id: verdict for verdict in verdicts}
    return Result(by_id, played_as, tuple(notes), timeout=setting.timeout)


def _surprised(surprise: Exception) -> tuple[str, Evidence]:
    return UNKNOWN, Evidence(f"the checker could not follow this program: {surprise!r}")


class _Marker:
    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.every = {check.id: check for check in checks_of(lab.assignment)}
        self.verdicts: dict[str, Verdict] = {}

    def verdict(self, check: Check) -> Verdict:
        if check.id not in self.verdicts:
            self.verdicts[check.id] = Verdict(check.id, *self._judge(check))
        return self.verdicts[check.id]

    def _judge(self, check: Check) -> tuple[str, Evidence]:
        for needed in (self.verdict(self.every[name]) for name in check.needs):
            if needed.status != PASS:
                return NO_START if needed.status == FAIL else (UNKNOWN, needed.evidence)
        try:
            return PASS, Evidence(self._run_and_confirm(check))
        except Failed as failure:
            program = self.lab.stage.program
            main = "" if program is self.lab.build.programs[0] else program.name
            return FAIL, replace(failure.evidence, main=main)
        except Absent as lack:
            if self.lab.assignment.is_set:  # so that everyone has the same maximum
                return FAIL, Evidence(expected=check.description, actual=str(lack))
            return ABSENT, Evidence(str(lack))
        except Undetermined as doubt:
            return UNKNOWN, Evidence(str(doubt))
        except Exception as surprise:
            return _surprised(surprise)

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
