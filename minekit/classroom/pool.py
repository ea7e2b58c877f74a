"""Marking many submissions at once, each in a worker process."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from minekit.classroom.languages.submission import Submission
from minekit.classroom.marking import Setting, mark, with_a_jdk
from minekit.classroom.results.result import Result


class Job(NamedTuple):
    submission: Submission
    checks: tuple[str, ...]


def mark_all(setting: Setting, workers: int, jobs: list[Job]) -> Iterator[tuple[int, Result]]:
    """Each job's place in the list and its result, as they are finished."""
    with with_a_jdk(setting, [job.submission for job in jobs]) as ready:
        one = partial(_mark_one, ready)
        if min(workers, len(jobs)) <= 1:
            yield from map(one, enumerate(jobs))
            return
        with multiprocessing.Pool(min(workers, len(jobs)), _start_worker) as pool:
            yield from pool.imap_unordered(one, enumerate(jobs))


def _mark_one(setting: Setting, numbered: tuple[int, Job]) -> tuple[int, Result]:
    place, job = numbered
    return place, mark(job.submission, setting, job.checks)


def _start_worker() -> None:
    """Ctrl-C is the parent's to handle. It then ends us, and we end the program that we run."""

    def stop(*_: object) -> None:
        raise SystemExit

    def follow_the_parent() -> None:
        """If it is killed, we must not go on holding its lock on the folder."""
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, stop)
    threading.Thread(target=follow_the_parent, daemon=True).start()
