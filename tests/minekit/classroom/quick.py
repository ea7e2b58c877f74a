"""minekit in this process, with a marker that reads its verdicts off the program's text."""

import errno
import io
import os
import signal
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from itertools import count
from unittest.mock import patch

from minekit.classroom.marking import pool
from minekit.classroom.results import result
from minekit.classroom.results.verdicts import Evidence, Verdict
from minekit.cli import tools
from minekit.messages import UsageError
from tests.programs import Result

BROKEN_JDK = "needs-a-jdk"  # in the place of a check that fails


class Killed(BaseException):
    pass


def program(fails="", unknown="", version=0):
    return f"# {fails}\n# {unknown}\n# {version}\n"


def quick_mark(submission, setting, ids, *_):
    fails, unknown, _ = (
        line[2:].split() for line in submission.sources[0].read_text().splitlines()
    )
    if BROKEN_JDK in fails:
        raise UsageError("the JDK does not work, so nothing was marked")
    statuses = dict.fromkeys(fails, "fail") | dict.fromkeys(unknown, "unknown")
    verdicts = {name: Verdict(name, statuses.get(name, "pass"), Evidence("so")) for name in ids}
    return result.Result(verdicts, timeout=setting.timeout, sandbox=setting.sandbox.kind)


def quickly(*words, killed_at=None, full_after=None):
    """It is killed, and has no exit code, just before that change to a file.

    The disk is full after so many files have been written to it.
    """
    words, changes, writes = [str(word) for word in words], count(), count()
    words += ["--jobs=1", "--no-sandbox"] if words[0] == "check" else []
    out, err, code = io.StringIO(), io.StringIO(), None

    def dying(change):
        def changing(*arguments, **options):
            if killed_at is not None and next(changes) >= killed_at and "dir_fd" not in options:
                raise Killed
            return change(*arguments, **options)

        return changing

    def sync(_):
        if full_after is not None and next(writes) >= full_after:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with ExitStack() as stack, redirect_stdout(out), redirect_stderr(err):
        stack.enter_context(patch.object(pool, "mark", quick_mark))
        stack.enter_context(patch.object(signal, "signal"))
        stack.enter_context(patch.object(os, "fsync", sync))
        for name in ("replace", "rename", "unlink", "remove"):
            stack.enter_context(patch.object(os, name, dying(getattr(os, name))))
        try:
            tools.run(words)
        except SystemExit as stop:
            code = stop.code
        except Killed:
            pass
    return Result(code, out.getvalue(), err.getvalue())
