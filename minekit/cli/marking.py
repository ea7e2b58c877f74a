"""`minekit check` and `minekit compare`."""

import signal
import sys
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor, as_completed

from minekit.classroom.guess.compare import SAME, compare, difference, side_by_side
from minekit.classroom.guess.examiner import Limits
from minekit.classroom.marking import mark, scratch_folder, started
from minekit.classroom.reports import FORMATS, summary
from minekit.classroom.running import process
from minekit.classroom.running.java import SeedPatch
from minekit.classroom.running.submission import Submission, from_command, from_path
from minekit.classroom.verdicts import PASS, Failed, Marks, Undetermined
from minekit.messages import UsageError, printable


def check(options: Namespace) -> int:
    submissions = _submissions(options)
    if options.format == "gradescope" and len(submissions) > 1:
        raise UsageError("--format gradescope takes one submission at a time")
    everyone = _mark_all(submissions, Limits(options.timeout, options.seed), options.jobs)
    print(FORMATS[options.format](everyone), end="")
    for marks in everyone if options.format == "csv" else []:
        for note in marks.notes:
            print(f"{printable(marks.name)}: {note}", file=sys.stderr)
    return 0 if all(marks.count(PASS) == len(marks.counted) for marks in everyone) else 1


def compare_with_port(options: Namespace) -> int:
    submission, *others = _submissions(options)
    if others:
        raise UsageError("compare takes one program at a time")
    limits = Limits(options.timeout, options.seed)
    try:
        with scratch_folder() as folder, started(submission, limits, SeedPatch(folder)) as trials:
            trials.ready()
            trials.examiner.avoids_hint = False
            pairs = compare(trials)
    except (Failed, Undetermined) as obstacle:
        lines = f"{submission.name} cannot be compared: {obstacle}".split("\n")
        print("\n".join(printable(line.expandtabs(4)) for line in lines))
        return 1
    print(side_by_side(submission.name, pairs))
    return 0 if all(difference(*pair)[0] == SAME for pair in pairs) else 1


def _submissions(options: Namespace) -> list[Submission]:
    if not options.paths and options.command is None:
        raise UsageError("name a program: a folder, a .java, .jar or .py file, or --command")
    # Being told to stop is treated as Ctrl-C, so that no student's program is left running.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    commands = [] if options.command is None else [from_command(options.command)]
    return [*map(from_path, options.paths), *commands]


def _mark_all(submissions: list[Submission], limits: Limits, jobs: int) -> list[Marks]:
    with scratch_folder() as folder, ThreadPoolExecutor(jobs) as pool:
        patch = SeedPatch(folder)
        try:
            futures = [pool.submit(mark, submission, limits, patch) for submission in submissions]
            for done, future in enumerate(as_completed(futures), 1):
                if len(futures) > 1:
                    name, counts = printable(future.result().name), summary(future.result())
                    print(f"[{done}/{len(futures)}] {name}: {counts}", file=sys.stderr)
        except BaseException:
            process.stopping.set()
            pool.shutdown(cancel_futures=True)
            raise
    return [future.result() for future in futures]
