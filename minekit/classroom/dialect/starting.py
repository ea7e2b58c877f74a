"""Starting a built program: in its host or, where the host misleads, in plain processes."""

import math
import os
from contextlib import closing
from dataclasses import replace

from minekit.classroom.dialect.failures import Seen, breakdown
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.setting_up import likeliest_way
from minekit.classroom.dialect.subject import Subject, fact
from minekit.classroom.languages.building import Setting
from minekit.classroom.languages.submission import Build
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.reading.last_words import has_run_away
from minekit.classroom.reading.text import plain
from minekit.classroom.results.result import Told
from minekit.classroom.results.verdicts import Failed, OutOfTime, Undetermined, WrongGame
from minekit.classroom.running.hosts import Program
from minekit.classroom.running.steps import Limits, Runner, Step


def runner_for(program: Program, limits: Limits, is_always_new: bool = False) -> Runner:
    """Its text is without the scratch folder's path, which differs from one day to the next."""
    folder = f"{program.workspace.folder}{os.sep}"
    is_always_new = is_always_new or not program.is_hosted
    return Runner(program, limits, lambda text: plain(text).replace(folder, ""), is_always_new)


def learnt_subject(build: Build, setting: Setting, told: Told) -> Subject:
    """Give the first of its main programs that can be played or, failing that, the likeliest.

    Raises Undetermined if it is the other game, or if the time runs out.
    """
    subjects, limits = [], setting.limits_from_now()
    for program in build.programs:
        runner = runner_for(program, limits)
        subject = Subject(runner, build, setting.assignment, told, setting.seed)
        obstacle = _obstacle(subject)
        if not obstacle:
            return subject
        last = obstacle.step if isinstance(obstacle, Seen) else likeliest_way(subject)
        other = if_the_host_differs(subject, [*subject.runner.hangs, last][0])
        if other and not _obstacle(other):
            return other
        subjects.append(other or subject)
        program.close_all()
    return max(subjects, key=_progress)


def _obstacle(subject: Subject) -> Failed | Undetermined | None:
    try:
        learn(subject)
    except (WrongGame, OutOfTime):
        raise
    except (Failed, Undetermined) as obstacle:
        return obstacle  # each check that it hinders says why
    return None


def _progress(subject: Subject) -> tuple[bool, bool]:
    last = likeliest_way(subject)
    return find_drawing(last.text) is not None, last.before is not None


@fact
def if_the_host_differs(subject: Subject, last: Step) -> Subject | None:
    """Give the subject in plain processes, if one of those does not stop where the host did."""
    if last.waits or not (program := subject.runner.program.plain()):
        return None
    runner = runner_for(program, subject.runner.limits.to_confirm())
    with closing(program):
        if _ends_alike(runner.start(last.seed).type(*last.lines), last):
            return None
    return replace(subject, runner=runner_for(program, subject.runner.limits), facts={})


def dialogue(program: Program, setting: Setting, seed: int, lines: list[str | None]) -> Step:
    """Give the last step of these lines, in a plain process if the host stopped the program."""
    limits = Limits(setting.timeout, math.inf)  # a person may go on typing to it
    last = runner_for(program, limits).start(seed).type(*lines)
    if last.waits or not (plain := program.plain()):
        return last
    step = runner_for(plain, limits).start(seed).type(*lines)
    return last if _ends_alike(step, last) else step


def _ends_alike(plain: Step, hosted: Step) -> bool:
    """A loop that fills the memory is a hang in the host, which gives up on it sooner."""
    if len(plain.since()) != len(hosted.since()):
        return False
    if hosted.hangs and has_run_away(plain.text):
        return True
    return plain.state is hosted.state and bool(breakdown(plain)) == bool(breakdown(hosted))
