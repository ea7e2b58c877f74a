"""Starting a built program: in its host or, where the host misleads, in plain processes."""

import os
from contextlib import closing
from dataclasses import replace

from minekit.classroom.languages.building import Setting
from minekit.classroom.languages.submission import Build
from minekit.classroom.player.failures import breakdown
from minekit.classroom.player.learning import learn
from minekit.classroom.player.setting_up import likeliest_way
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.reading.text import plain
from minekit.classroom.results.result import Told
from minekit.classroom.results.verdicts import (
    Failed,
    OutOfTime,
    Undetermined,
    WrongGame,
)
from minekit.classroom.running.hosts import Program
from minekit.classroom.running.steps import Runner, Step

TIMEOUTS_TO_LEARN = 6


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
        subject = subject_of(program, build, setting, told)
        if learns(subject):
            return subject
        if (plain := if_the_host_differs(subject, likeliest_way(subject))) and learns(plain):
            return plain
        subjects.append(plain or subject)
        program.close_all()
    return next((s for s in subjects if find_drawing(likeliest_way(s).text)), subjects[0])


def subject_of(program: Program, build: Build, setting: Setting, told: Told) -> Subject:
    runner = runner_for(program, setting.timeout)
    return Subject(runner, build, setting.assignment, told, setting.seed)


def if_the_host_differs(subject: Subject, last: Step) -> Subject | None:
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


def learns(subject: Subject) -> bool:
    try:
        with subject.runner.allowing(TIMEOUTS_TO_LEARN):
            learn(subject)
    except (WrongGame, OutOfTime):
        raise
    except (Failed, Undetermined):
        return False  # each check that it hinders says why
    return True
