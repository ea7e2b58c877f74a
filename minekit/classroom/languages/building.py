"""Building a submission in a scratch folder, with what a whole class shares."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from minekit.classroom.languages.jdk import Jdk, find_jdk, stop_compiler
from minekit.classroom.languages.submission import Build, Submission
from minekit.classroom.rules.assignment import Assignment
from minekit.classroom.running.sandbox import CONTAINER, Sandbox
from minekit.classroom.running.steps import Limits
from minekit.classroom.running.workspace import scratch_folder

# The time for one program, in units of --timeout and in seconds. A short --timeout finds a hang
# sooner, but leaves as many games to play, so it must not shorten this.
TIMEOUTS, SHORTEST = 30, 300


@dataclass(frozen=True)
class Setting:
    """What is the same for every submission of a class."""

    assignment: Assignment
    scratch: Path
    seed: int
    timeout: float  # seconds for one answer
    sandbox: Sandbox
    jdk: Jdk | None = None
    deadline: float = math.inf  # of the whole run, by time.monotonic()

    def limits_from_now(self) -> Limits:
        """Work is counted in boards and moves. The clock only stops an endless wait."""
        now = time.monotonic()
        most = 0.8 * (self.deadline - now)  # the rest is for confirming what was seen
        seconds = min(max(SHORTEST, TIMEOUTS * self.timeout), most)
        return Limits(self.timeout, now + seconds, self.deadline)


@contextmanager
def with_a_jdk(setting: Setting, submissions: list[Submission]) -> Iterator[Setting]:
    """It takes seconds to start, so it is looked for only if one of these needs it here."""
    has_one = setting.jdk or setting.sandbox.kind == CONTAINER
    if has_one or not any(submission.needs_jdk for submission in submissions):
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
