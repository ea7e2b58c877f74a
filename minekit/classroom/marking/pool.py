"""Marking many submissions at once, each in a worker process."""

import math
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from minekit.classroom.languages.building import Setting, with_a_jdk
from minekit.classroom.languages.submission import Submission
from minekit.classroom.marking.container import carry_out
from minekit.classroom.marking.submission import mark
from minekit.classroom.mends.playing_on import cut_short
from minekit.classroom.results.result import Result
from minekit.classroom.results.verdicts import FAIL, UNKNOWN


class Job(NamedTuple):
    submission: Submission
    checks: tuple[str, ...]


Report = Callable[[str], object]


def mark_all(
    setting: Setting, workers: int, report: Report, jobs: list[Job]
) -> Iterator[tuple[int, Result]]:
    """Give each job's place in the list and its result, as they are finished.

    `report` hears what is being done, if there is only one job.
    """
    with with_a_jdk(setting, [job.submission for job in jobs]) as ready:
        if len(jobs) == 1:
            yield 0, mark_one(ready, jobs[0], report)
        elif ready.assignment.mends and math.isfinite(ready.deadline):
            yield from _verdicts_first(ready, workers, dict(enumerate(jobs)))
        else:
            yield from _results(ready, workers, dict(enumerate(jobs)))


def _verdicts_first(
    setting: Setting, workers: int, jobs: dict[int, Job]
) -> Iterator[tuple[int, Result]]:
    """Under a deadline, everybody gets their verdicts before anybody's mends are looked for."""
    faulty, plain = {}, replace(setting, assignment=replace(setting.assignment, mends=False))
    for place, result in _results(plain, workers, jobs):
        if any(verdict.status == FAIL for verdict in result.verdicts.values()):
            faulty[place] = replace(result, verdicts=cut_short(result.verdicts))
        else:
            yield place, result
    for place, result in _results(setting, workers, {place: jobs[place] for place in faulty}):
        verdicts = result.verdicts.values()
        is_late = any(each.status == UNKNOWN and each.evidence.is_cut_short for each in verdicts)
        yield place, faulty[place] if is_late else result


def _results(setting: Setting, workers: int, jobs: dict[int, Job]) -> Iterator[tuple[int, Result]]:
    if min(workers, len(jobs)) <= 1:
        yield from ((place, mark_one(setting, job)) for place, job in jobs.items())
        return
    with multiprocessing.Pool(min(workers, len(jobs)), _start_worker) as pool:
        yield from pool.imap_unordered(partial(_mark_in_a_worker, setting), jobs.items())


def mark_one(setting: Setting, job: Job, *report: Report) -> Result:
    """`report` hears what is being done. Raises UsageError."""
    result = carry_out(_mark, [job.submission], setting, job.checks, *report)
    return replace(result, sandbox=setting.sandbox.kind)


def _mark(
    submissions: list[Submission],
    setting: Setting,
    checks: tuple[str, ...],
    *report: Callable[[str], object],
) -> Result:
    return mark(submissions[0], setting, checks, *report)


def _mark_in_a_worker(setting: Setting, numbered: tuple[int, Job]) -> tuple[int, Result]:
    """When we are stopped, we first end the program that we run.

    An idle worker has no such handler: it waits on a lock, where Python might never run one.
    """
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        return numbered[0], mark_one(setting, numbered[1])
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _start_worker() -> None:
    """Ctrl-C is the parent's to handle. It then ends us."""

    def follow_the_parent() -> None:
        """If it is killed, we must not go on holding its lock on the folder."""
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=follow_the_parent, daemon=True).start()
