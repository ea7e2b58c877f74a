"""Marking many submissions at once, each in a worker process."""

import multiprocessing
import signal
from collections.abc import Iterator
from functools import partial

from minekit.classroom.marking import Setting, mark
from minekit.classroom.running.submission import Submission
from minekit.classroom.verdicts import Marks


def mark_all(
    submissions: list[Submission], setting: Setting, jobs: int
) -> Iterator[tuple[int, Marks]]:
    """Each submission's place in the list and its marks, as they are finished."""
    one = partial(_mark_one, setting)
    if min(jobs, len(submissions)) == 1:
        yield from map(one, enumerate(submissions))
        return
    with multiprocessing.Pool(min(jobs, len(submissions)), _start_worker) as pool:
        yield from pool.imap_unordered(one, enumerate(submissions))


def _mark_one(setting: Setting, numbered: tuple[int, Submission]) -> tuple[int, Marks]:
    return numbered[0], mark(numbered[1], setting)


def _start_worker() -> None:
    """Ctrl-C is the parent's to handle. It then ends us, and we end the program that we run."""

    def stop(*_: object) -> None:
        raise SystemExit

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, stop)
