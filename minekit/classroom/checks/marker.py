"""Running the checks on one program, and confirming each failure."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from minekit.classroom.checks import checks_of
from minekit.classroom.checks.check import Check
from minekit.classroom.player.failures import Seen, breakdown
from minekit.classroom.player.game import Misplayed
from minekit.classroom.player.learning import confirm_the_reading, learn
from minekit.classroom.player.starting import (
    TIMEOUTS_TO_LEARN,
    if_the_host_differs,
    learns,
    runner_for,
)
from minekit.classroom.player.subject import Subject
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

NO_START = UNKNOWN, Evidence("it does not start")


def surprised(surprise: Exception) -> tuple[str, Evidence]:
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
            return surprised(surprise)

    def _run_and_confirm(self, check: Check) -> str:
        try:
            return _run(check, self.subject)
        except Seen as failure:
            if plain := if_the_host_differs(self.subject, failure.step):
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
        learns(subject)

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
