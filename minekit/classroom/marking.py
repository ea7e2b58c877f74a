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
from minekit.classroom.games import GAMES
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


@dataclass(frozen=True)
class Setting:
    """What is the same for every submission of a class."""

    assignment: Assignment
    scratch: Path
    jdk: Jdk | None
    seed: int
    timeout: float  # seconds for one answer
    only: tuple[str, ...] = ()

    @property
    def checks(self) -> list[Check]:
        every = GAMES[self.assignment.game].checks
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
    marks, game = Marks(submission.name, []), GAMES[setting.assignment.game]
    try:
        with built(submission, setting, marks.notes) as build:
            marker = _Marker(submission, open_lab(build, setting))
            game.refuse_the_other(marker.lab)
            marks.verdicts = [marker.verdict(check) for check in setting.checks]
            with suppress(Failed, Undetermined):
                marks.understood = game.learn(marker.lab)
            if not marker.lab.stage.repeats:
                marks.notes.append("--seed could not fix its boards, so its marks may vary")
    except Failed as failure:
        evidence = _with_command(str(failure), replay_command(submission, None))
        marks.verdicts = [
            Verdict(
                check.id, *((FAIL, evidence) if check.id == "starts" else _NO_START), check.points
            )
            for check in setting.checks
        ]
    except (Undetermined, OSError) as doubt:
        marks.verdicts = [Verdict(c.id, UNKNOWN, str(doubt), c.points) for c in setting.checks]
    return marks


_NO_START = UNKNOWN, "it does not start"


class _Marker:
    def __init__(self, submission: Submission, lab: Lab) -> None:
        self.submission, self.lab = submission, lab
        self.every = {check.id: check for check in GAMES[lab.assignment.game].checks}
        self.verdicts: dict[str, Verdict] = {}

    def verdict(self, check: Check) -> Verdict:
        if check.id not in self.verdicts:
            self.verdicts[check.id] = Verdict(check.id, *self._judge(check), check.points)
        return self.verdicts[check.id]

    def _judge(self, check: Check) -> tuple[str, str]:
        for needed in (self.verdict(self.every[name]) for name in check.needs):
            if needed.status != PASS:
                return _NO_START if needed.status == FAIL else (UNKNOWN, needed.evidence)
        try:
            return PASS, self._run_and_confirm(check)
        except Failed as failure:
            step = failure.step if isinstance(failure, Seen) else None
            main = self.lab.stage.program is not self.lab.build.programs[0]
            return FAIL, _with_command(str(failure), replay_command(self.submission, step, main))
        except Absent as lack:
            return ABSENT, str(lack)
        except Undetermined as doubt:
            return UNKNOWN, str(doubt)
        except (LookupError, ValueError, AssertionError) as surprise:  # it must not stop the class
            return UNKNOWN, f"the checker could not follow this program: {surprise!r}"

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
