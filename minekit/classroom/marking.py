"""Running the checks on one submission."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from minekit.classroom.assignment import Assignment
from minekit.classroom.checks import checks_of, structure
from minekit.classroom.checks.check import Check
from minekit.classroom.languages.jdk import Jdk, find_jdk, stop_compiler
from minekit.classroom.languages.submission import Build, Submission
from minekit.classroom.player.failures import Seen, breakdown
from minekit.classroom.player.game import Misplayed
from minekit.classroom.player.learning import confirm_the_reading, learn, summary
from minekit.classroom.player.setting_up import likeliest_way
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.reading.text import plain
from minekit.classroom.results.result import Result, Told
from minekit.classroom.results.verdicts import (
    ABSENT,
    FAIL,
    PASS,
    UNKNOWN,
    Absent,
    Evidence,
    Failed,
    OutOfTime,
    Undetermined,
    Unrepeatable,
    Verdict,
    WrongGame,
)
from minekit.classroom.running.hosts import Program
from minekit.classroom.running.sandbox import NONE, Sandbox
from minekit.classroom.running.steps import Runner, Step
from minekit.classroom.running.workspace import scratch_folder

TIMEOUTS_TO_LEARN = 6
NO_START = UNKNOWN, Evidence("it does not start")


@dataclass(frozen=True)
class Setting:
    """What is the same for every submission of a class."""

    assignment: Assignment
    scratch: Path
    seed: int
    timeout: float  # seconds for one answer
    sandbox: Sandbox
    jdk: Jdk | None = None


@contextmanager
def with_a_jdk(setting: Setting, submissions: list[Submission]) -> Iterator[Setting]:
    """It takes seconds to start, so it is looked for only if one of these needs it."""
    if not any(submission.needs_jdk for submission in submissions):
        yield setting
        return
    jdk = find_jdk(setting.scratch, setting.sandbox)
    try:
        yield replace(setting, jdk=jdk)
    finally:
        stop_compiler(jdk)


@contextmanager
def built(submission: Submission, setting: Setting, notes: list[str]) -> Iterator[Build]:
    with scratch_folder(setting.scratch) as folder:
        build = submission.build(folder, setting.jdk, setting.sandbox, notes)
        try:
            yield build
        finally:
            for program in build.programs:
                program.close_all()


def runner_for(program: Program, timeout: float, is_always_new: bool = False) -> Runner:
    """Its text is without the scratch folder's path, which differs from one day to the next."""
    folder = f"{program.workspace.folder}{os.sep}"
    is_always_new = is_always_new or not program.is_hosted
    return Runner(program, timeout, lambda text: plain(text).replace(folder, ""), is_always_new)


def learnt_subject(build: Build, setting: Setting, told: Told) -> Subject:
    """The first of its main programs that can be played or, failing that, the likeliest.

    Raises Undetermined if it is the other game, or if the time runs out.
    """
    subjects = []
    for program in build.programs:
        subject = _subject(program, build, setting, told)
        if _learns(subject):
            return subject
        if (plain := _if_the_host_differs(subject, likeliest_way(subject))) and _learns(plain):
            return plain
        subjects.append(plain or subject)
        program.close_all()
    return next((s for s in subjects if find_drawing(likeliest_way(s).text)), subjects[0])


def _subject(program: Program, build: Build, setting: Setting, told: Told) -> Subject:
    runner = runner_for(program, setting.timeout)
    return Subject(runner, build, setting.assignment, told, setting.seed)


def _if_the_host_differs(subject: Subject, last: Step) -> Subject | None:
    """The subject in plain processes, if one of those does not stop where the host did."""
    if last.waits or not (program := subject.runner.program.plain()):
        return None
    runner = runner_for(program, subject.runner.timeout)
    with closing(program):
        if _ends_alike(_typing(runner, last.seed, [s.typed for s in last.since()[1:]]), last):
            return None
    return replace(subject, runner=runner_for(program, runner.timeout), facts={})


def dialogue(program: Program, setting: Setting, seed: int, lines: list[str | None]) -> Step:
    """The last step of these lines, in a plain process if the host is why the program stopped."""
    last = _typing(runner_for(program, setting.timeout), seed, lines)
    if last.waits or not (plain := program.plain()):
        return last
    step = _typing(runner_for(plain, setting.timeout), seed, lines)
    return last if _ends_alike(step, last) else step


def _typing(runner: Runner, seed: int, lines: list[str | None]) -> Step:
    step = runner.start(seed)
    for line in lines:
        step = step.type(line) if step.waits else step
    return step


def _ends_alike(one: Step, other: Step) -> bool:
    ends = [(step.state, bool(breakdown(step)), len(step.since())) for step in (one, other)]
    return ends[0] == ends[1]


def _learns(subject: Subject) -> bool:
    try:
        with subject.runner.allowing(TIMEOUTS_TO_LEARN):
            learn(subject)
    except (WrongGame, OutOfTime):
        raise
    except (Failed, Undetermined):
        return False  # each check that it hinders says why
    return True


def mark(
    submission: Submission,
    setting: Setting,
    ids: tuple[str, ...],
    report: Callable[[str], object] = str,
) -> Result:
    """`report` hears the id of each check as it begins."""
    played_as, notes = "", list[str]()
    try:
        with built(submission, setting, notes) as build:
            if set(ids) <= {check.id for check in structure.CHECKS}:
                marker = Marker(_subject(build.programs[0], build, setting, submission.told))
                verdicts = marker.verdicts(ids, report)
            else:
                marker = Marker(learnt_subject(build, setting, submission.told))
                verdicts = marker.verdicts(ids, report)
                played_as = _understanding(marker.subject, notes)
    except Failed as failure:
        failed = FAIL, failure.evidence
        verdicts = [Verdict(name, *(failed if name == "starts" else NO_START)) for name in ids]
    except Undetermined as doubt:
        verdicts = [Verdict(name, UNKNOWN, doubt.evidence) for name in ids]
    except OSError as error:
        verdicts = [Verdict(name, UNKNOWN, Evidence(str(error))) for name in ids]
    except Exception as surprise:  # one program must not stop the class
        verdicts = [Verdict(name, *_surprised(surprise)) for name in ids]
    sandbox = setting.sandbox.kind if submission.path else NONE
    by_id = {verdict.id: verdict for verdict in verdicts}
    return Result(by_id, played_as, tuple(notes), timeout=setting.timeout, sandbox=sandbox)


def _understanding(subject: Subject, notes: list[str]) -> str:
    program = subject.runner.program
    if program.is_seeded and not program.is_hosted:
        notes.append("it went wrong in the fast host, so it was run in a new process each time")
    with suppress(Failed, Undetermined):
        if not learn(subject).is_fixed:
            notes.append("--seed could not fix its boards, so its marks may vary")
        return summary(subject)
    return ""


def _surprised(surprise: Exception) -> tuple[str, Evidence]:
    return UNKNOWN, Evidence(f"the checker could not follow this program: {surprise!r}")


class Marker:
    """The verdicts on one subject. Each failure is confirmed before it counts."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.failures: dict[str, Failed] = {}
        self._checks = {check.id: check for check in checks_of(subject.assignment)}
        self._verdicts: dict[str, Verdict] = {}

    def verdicts(self, ids: Sequence[str], report: Callable[[str], object] = str) -> list[Verdict]:
        for name in ids:
            report(name)
            self.verdict(name)
        return [self.verdict(name) for name in ids]  # again, if it went on to plain processes

    def verdict(self, name: str) -> Verdict:
        if name not in self._verdicts:
            self._verdicts[name] = Verdict(name, *self._judge(self._checks[name]))
        return self._verdicts[name]

    def _judge(self, check: Check) -> tuple[str, Evidence]:
        if check.plays and (start := self.verdict("starts")).status != PASS:
            return NO_START if start.status == FAIL else (UNKNOWN, start.evidence)
        try:
            return PASS, Evidence(self._run_and_confirm(check))
        except Failed as failure:
            self.failures[check.id] = failure
            program = self.subject.runner.program
            main = "" if program.name == self.subject.build.programs[0].name else program.name
            return FAIL, replace(failure.evidence, main=main)
        except Absent as lack:
            assignment = self.subject.assignment
            if assignment.is_set:  # so that everyone has the same maximum
                return FAIL, Evidence(
                    expected=check.descriptions[assignment.game], actual=str(lack)
                )
            return ABSENT, Evidence(str(lack))
        except Undetermined as doubt:
            return UNKNOWN, doubt.evidence
        except Exception as surprise:
            return _surprised(surprise)

    def _run_and_confirm(self, check: Check) -> str:
        try:
            return _run(check, self.subject)
        except Seen as failure:
            if plain := _if_the_host_differs(self.subject, failure.step):
                self._start_again_with(plain)
                return self._run_and_confirm(check)
            if check.plays and not self._stands_by_itself(failure):
                self._expect_a_sound_hint(check)
                with self.subject.runner.allowing(TIMEOUTS_TO_LEARN):
                    confirm_the_reading(self.subject)
            if self._comes_in_a_new_process(failure):
                raise
        runner = self.subject.runner
        anew = runner_for(runner.program, runner.timeout, is_always_new=True)
        return _run(check, replace(self.subject, runner=anew, facts={}))

    def _start_again_with(self, subject: Subject) -> None:
        self.subject.runner.program.close()
        self.subject, self.failures, self._verdicts = subject, {}, {}
        _learns(subject)

    def _stands_by_itself(self, failure: Seen) -> bool:
        """A crash outside any game is one whatever the marker has understood."""
        return not isinstance(failure, Misplayed) and breakdown(failure.step) is not None

    def _expect_a_sound_hint(self, check: Check) -> None:
        """Where boards cannot be fixed, every game takes the hint, to learn its mines."""
        is_taken = not learn(self.subject).is_fixed and "hint" in self._checks
        may_matter = is_taken and check.id not in ("hint", "wording", "quit")
        if may_matter and self.verdict("hint").status != PASS:
            raise Undetermined("its hint may be the cause of what was seen, and it had to be taken")

    def _comes_in_a_new_process(self, failure: Seen) -> bool:
        """In case the cheap restarts were its cause."""
        runner = self.subject.runner
        is_confirmed = runner.is_always_new or not failure.step.waits  # by a plain process
        return is_confirmed or runner.repeats_in_a_new_process(failure.step)


def _run(check: Check, subject: Subject) -> str:
    """Where no seed fixes the boards, working out a fact ends the game that needed it."""
    with subject.runner.allowing(check.timeouts):
        while True:
            known = len(subject.facts)
            try:
                return check.run(subject)
            except Unrepeatable:
                if len(subject.facts) == known:
                    raise
