"""A child process: bytes in, bytes out, and an end to all that it started."""

import os
import signal
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT, Popen, TimeoutExpired, run
from typing import Any, NamedTuple

from minekit.classroom.results.verdicts import Undetermined
from minekit.classroom.running import janitor, procfs
from minekit.classroom.running.output import Output
from minekit.classroom.running.sandbox import NONE
from minekit.classroom.running.workspace import Workspace

# The teacher's own settings for Java and Python must not decide a student's marks.
NOT_INHERITED = {"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS"}
NOT_INHERITED |= {"PYTHONINSPECT", "PYTHONOPTIMIZE", "PYTHONWARNINGS", "PYTHONSAFEPATH"}
NOT_INHERITED |= {"PYTHONDONTWRITEBYTECODE"}  # or every run would compile its modules again
# Any other variable may hold a password.
INTO_A_SANDBOX = ("PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "PYTHONPATH", "LD_LIBRARY_PATH")
ENVIRONMENT = {"PYTHONUTF8": "1", "PYTHONHASHSEED": "0", "PYTHON_COLORS": "0", "TERM": "xterm"}
SECONDS_TO_DIE = 5
MOST_PROCESSES = 100
WATCH = 0.1  # seconds between looks at what a program has used


class Launch(NamedTuple):
    """How to start a process."""

    command: list[str]
    variables: dict[str, str]
    readable: list[Path]  # in a sandbox, besides the system


def environment(workspace: Workspace, variables: dict[str, str]) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name not in NOT_INHERITED}
    if workspace.sandbox.kind != NONE:
        inherited = {name: inherited[name] for name in INTO_A_SANDBOX if name in inherited}
        inherited["USER"] = "student"  # for a program that greets its user
    temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(workspace.temporary))
    return inherited | ENVIRONMENT | temporary | {janitor.TAG: str(workspace.folder)} | variables


class Process:
    def __init__(self, launch: Launch, workspace: Workspace) -> None:
        self.is_overgrown = False  # whether it was stopped for that
        self._closed = threading.Event()
        started: Future[Popen[bytes]] = Future()
        threading.Thread(target=self._watch, args=[launch, workspace, started], daemon=True).start()
        try:
            self._child = started.result()
        except OSError as error:
            name = launch.command[0]
            raise Undetermined(f"{name} could not be started: {error.strerror}") from None
        assert self._child.stdin
        assert self._child.stdout
        self._input, self._output = self._child.stdin, Output(self._child.stdout)

    def write(self, text: str) -> None:
        with suppress(OSError, ValueError):  # it has exited, which the next read reports
            self._input.write(text.encode())

    def end_input(self) -> None:
        with suppress(OSError):
            self._input.close()

    def receive(self, seconds: float) -> bytes | None:
        """Give some of its output; b"" at the end of that, and None after so long a silence."""
        chunk = self._output.read(seconds)
        if chunk is None and self._child.poll() is not None:
            # It has exited, but a child of its own may hold the pipe open.
            return self._output.read(Output.LAG) or b""
        return chunk

    def is_reading(self) -> bool | None:
        """Tell whether it waits for our next line, or None where that cannot be seen."""
        return not self._input.closed and procfs.is_reading(self._child.pid, self._input.fileno())

    def usage(self) -> procfs.Usage | None:
        return procfs.usage(self._child.pid)

    def kill(self) -> None:
        """Any thread may call it. The one that reads then sees the end of its output."""
        self._kill(self._child)

    def close(self) -> None:
        if self._closed.is_set():
            return
        self._closed.set()
        self._kill(self._child)
        self.end_input()
        self._output.close()

    def _watch(self, launch: Launch, workspace: Workspace, started: Future[Popen[bytes]]) -> None:
        """It starts the process too, since a sandbox dies with the thread that started it."""
        try:
            started.set_result(child := _start(launch, workspace))
        except Exception as error:
            started.set_exception(error)
            return
        while not self._closed.wait(WATCH):
            with suppress(OSError):  # a file went while it was counted
                is_overfull = workspace.is_overfull(procfs.unlisted_bytes(child.pid))
                if is_overfull or procfs.has_more_than(child.pid, MOST_PROCESSES):
                    self.is_overgrown = True
                    self._kill(child)
                    return

    @staticmethod
    def _kill(child: Popen[bytes]) -> None:
        with suppress(OSError, TimeoutExpired):
            if sys.platform != "win32":
                os.killpg(child.pid, signal.SIGKILL)
            elif child.poll() is None:
                tree = ["taskkill", "/F", "/T", "/PID", str(child.pid)]
                run(tree, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, timeout=SECONDS_TO_DIE)
        with suppress(OSError, TimeoutExpired):
            child.kill()  # in case taskkill failed
            child.wait(SECONDS_TO_DIE)


def _start(launch: Launch, workspace: Workspace) -> Popen[bytes]:
    as_a_user: dict[str, Any] = {}
    if workspace.user:
        as_a_user = {"user": workspace.user, "group": workspace.user, "extra_groups": []}
    return Popen(
        workspace.sandbox.around(launch.command, workspace.writable, launch.readable),
        bufsize=0,
        stdin=PIPE,
        stdout=PIPE,
        stderr=STDOUT,
        cwd=workspace.folder,
        env=environment(workspace, launch.variables),
        start_new_session=True,
        **as_a_user,
    )
