"""Carrying out a task that runs programs, here or in a container of its own.

A *task* is a function of some submissions, a setting and any further arguments, all with type
annotations. A container gets them, and the submissions' files, on its input, and nothing else of
this machine's. inside.py is the other end.
"""

import json
import os
import subprocess
import tempfile
import time
from base64 import b64encode
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any, TypeVar, get_type_hints

from minekit.classroom.languages.building import Setting, with_a_jdk
from minekit.classroom.languages.submission import Submission
from minekit.classroom.marking import wire
from minekit.classroom.running.sandbox import CONTAINER, Sandbox
from minekit.messages import UsageError

Answer = TypeVar("Answer")
LONGEST_MESSAGE = 10**8  # bytes
SECONDS_TO_STOP = 20


def carry_out(
    task: Callable[..., Answer], submissions: list[Submission], setting: Setting, *more: Any
) -> Answer:
    """If the last argument is a function, the task may call it with a text. Raises UsageError."""
    if setting.sandbox.kind != CONTAINER:
        with with_a_jdk(setting, submissions) as ready:
            return task(submissions, ready, *more)
    with closing(Container(setting.sandbox)) as container:
        container.begin(task, submissions, setting, *more)
        kinds = {wire.QUESTION: str, wire.ANSWER: get_type_hints(task)["return"]}
        while (heard := container.hear(kinds))[0] == wire.QUESTION:
            container.say(more[-1](heard[1]))
        answer: Answer = heard[1]
        return answer


def expect_it_to_fit(submission: Submission) -> None:
    """Raises UsageError if it needs more of this machine than its own files."""
    if submission.path is None:
        raise UsageError("the container has only Java and Python, so it cannot take --command")
    for word in submission.arguments:
        if os.path.isabs(word) and os.path.exists(word):
            raise UsageError(f"the container cannot reach {word}, which --arguments names")


class Container:
    """It ends, with all that runs in it, when its input closes: even if we are killed."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._complaints = tempfile.TemporaryFile()  # noqa: SIM115
        self._engine = subprocess.Popen(
            sandbox.options,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._complaints,
            start_new_session=True,
        )
        assert self._engine.stdin
        assert self._engine.stdout
        self._input, self._output = self._engine.stdin, self._engine.stdout

    def begin(
        self, task: Callable[..., Any], submissions: list[Submission], setting: Setting, *more: Any
    ) -> None:
        for submission in submissions:
            expect_it_to_fit(submission)
            for file in {*submission.work.values(), *submission.sources}:
                with suppress(OSError):  # then its program lacks it, as its kept copy does
                    self.say([file, b64encode(file.read_bytes()).decode()])
        self.say(None)
        setting = replace(setting, deadline=setting.deadline - time.monotonic())  # clocks differ
        values = [None if callable(each) else each for each in more]
        self.say([task.__module__, task.__name__, submissions, setting, *values])

    def say(self, value: object) -> None:
        with suppress(OSError, ValueError):  # it has ended, which hear() reports
            wire.send(self._input, value)

    def hear(self, kinds: dict[str, Any]) -> tuple[str, Any]:
        """Give its next message, which is of one of these sorts and types. Raises UsageError."""
        try:
            sort, value = json.loads(self._output.readline(LONGEST_MESSAGE))
            if sort == wire.REFUSAL:
                self.stop()  # it has no more to say
                raise UsageError(value)
            return sort, wire.typed(kinds[sort], value)
        except (LookupError, TypeError, ValueError, RecursionError):
            raise UsageError(f"the container stopped: {self._last_words()}") from None

    def close(self) -> None:
        self.stop()
        self._output.close()
        self._complaints.close()

    def stop(self) -> None:
        """Any thread may call it."""
        with suppress(OSError):
            self._input.close()
        try:
            self._engine.wait(SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            self._engine.kill()

    def _last_words(self) -> str:
        self.stop()
        said = b""
        with suppress(ValueError):  # another thread has closed it
            self._complaints.seek(0)
            said = self._complaints.read()
        return " ".join(said.decode(errors="replace").split())[-300:] or "it gave no reason"
