"""The inside of a container: it takes in the files and one task, and carries that out.

The marker is root here, and starts a student's code as a user who cannot reach it.
"""

import json
import os
import sys
import threading
import time
from base64 import b64decode
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from queue import Queue
from typing import Any, get_origin, get_type_hints

from minekit.classroom.languages.jdk import find_jdk, stop_compiler
from minekit.classroom.marking import wire
from minekit.classroom.marking.container import carry_out
from minekit.classroom.running.sandbox import Sandbox, find_sandbox
from minekit.classroom.running.workspace import scratch_folder
from minekit.messages import UsageError

REPLIES: Queue[Any] = Queue()


def main() -> None:
    """The task has a thread of its own, so that the end of the input stops it at any time."""
    messages = map(json.loads, sys.stdin.buffer)
    with scratch_folder() as work, scratch_folder() as scratch:
        while file := next(messages):
            (work / file[0]).parent.mkdir(parents=True, exist_ok=True)
            (work / file[0]).write_bytes(b64decode(file[1]))
        threading.Thread(target=_answer, args=[next(messages), work, scratch], daemon=True).start()
        for reply in messages:
            REPLIES.put(reply)
    os._exit(0)


def _answer(request: list[Any], work: Path, scratch: Path) -> None:
    try:
        wire.send(sys.stdout.buffer, [wire.ANSWER, _carried_out(request, work, scratch)])
    except Exception as error:
        cause = str(error) if isinstance(error, UsageError) else f"in the container: {error!r}"
        wire.send(sys.stdout.buffer, [wire.REFUSAL, cause])


def _carried_out(request: list[Any], work: Path, scratch: Path) -> object:
    module, name, *values = request
    task = getattr(import_module(module), name)
    arguments: list[Any] = [
        _ask if get_origin(kind) is Callable else wire.typed(kind, value, work)
        for kind, value in zip(get_type_hints(task).values(), values, strict=False)
    ]
    submissions, setting, *more = arguments
    setting = replace(setting, scratch=scratch, sandbox=find_sandbox(scratch))
    setting = replace(setting, deadline=time.monotonic() + setting.deadline)
    for submission in submissions:
        if not submission.path.exists():  # a folder with no file in it
            submission.path.mkdir(parents=True)
    return carry_out(task, submissions, setting, *more)


def _ask(question: object) -> Any:
    wire.send(sys.stdout.buffer, [wire.QUESTION, question])
    return REPLIES.get()


def try_the_jdk() -> None:
    with scratch_folder() as scratch:
        stop_compiler(find_jdk(scratch, Sandbox()))
