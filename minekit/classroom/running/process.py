"""One run of another program: a line in, its output back, within limits of time and size."""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from enum import Enum
from pathlib import Path

from minekit.classroom.running import procfs
from minekit.classroom.running.launchers.python_launcher import WAITING
from minekit.classroom.verdicts import Undetermined

MOST_OUTPUT = 200_000  # bytes in answer to one line
QUIET = 0.25  # seconds of silence that count as waiting, where nothing better is known
ENVIRONMENT = {"PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": "1"}

stopping = threading.Event()  # set on Ctrl-C, so that every thread lets go of its program


class State(Enum):
    WAITING = "it waits for input"
    EXITED = "it exits"
    HUNG = "it hangs"
    FLOODED = "it prints without end"


class Process:
    """A running program. One that `announces` was started by one of our launchers."""

    def __init__(self, command: list[str], folder: Path, announces: bool) -> None:
        pipe, self._announces, self._ended = subprocess.PIPE, announces, False
        inherited = {k: v for k, v in os.environ.items() if "JAVA_" not in k or k == "JAVA_HOME"}
        environment = {**inherited, **ENVIRONMENT, procfs.TAG: str(folder), "PYTHONHASHSEED": "0"}
        if not announces:  # so that `java Main` and `python -m game` work from the scratch folder
            for path in ("CLASSPATH", "PYTHONPATH"):
                environment.setdefault(path, os.getcwd())
        try:
            self._child = subprocess.Popen(
                command,
                bufsize=0,
                stdin=pipe,
                stdout=pipe,
                stderr=subprocess.STDOUT,
                cwd=folder,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            raise Undetermined(f"it could not be started: {error.strerror}") from None
        assert self._child.stdin
        assert self._child.stdout
        self._input, self._output = self._child.stdin, self._child.stdout
        self._output_number = self._output.fileno()
        self._chunks: queue.Queue[bytes] = queue.Queue(maxsize=16)
        threading.Thread(target=self._pump, daemon=True).start()

    def send(self, line: str | None) -> None:
        """Type a line or, with None, end the input."""
        with suppress(OSError):  # it has exited, which the next read reports
            if line is None:
                self._input.close()
            else:
                self._input.write(f"{line}\n".encode())

    def read(self, timeout: float) -> tuple[str, State]:
        """All that it prints until it next waits, exits or passes a limit."""
        data, deadline, heard = b"", time.monotonic() + timeout, time.monotonic()
        state = None
        while state is None:
            if stopping.is_set():
                raise Undetermined("the run was interrupted")
            try:
                chunk = self._chunks.get(timeout=0.1 if self._announces else 0.002)
                data, heard = data + chunk, time.monotonic()
                state = self._after_output(data) if chunk else State.EXITED
            except queue.Empty:
                state = self._after_silence(data, time.monotonic() - heard)
            if state is None and time.monotonic() > deadline:
                state = State.HUNG
        return data.replace(WAITING, b"").decode(errors="replace"), state

    def close(self) -> None:
        """Kill it and everything that it started."""
        if self._ended:
            return
        self._ended = True
        if sys.platform == "win32":
            subprocess.run(
                ["taskkill", "/F", "/T", "/PID", str(self._child.pid)], capture_output=True
            )
        else:
            with suppress(OSError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()
        self.send(None)

    def _after_output(self, data: bytes) -> State | None:
        if len(data) > MOST_OUTPUT:
            return State.FLOODED
        return State.WAITING if WAITING in data else None

    def _after_silence(self, data: bytes, seconds: float) -> State | None:
        if self._child.poll() is not None:
            self.close()  # a child of its own may hold the pipe open
            return State.EXITED if seconds > 2 else None
        if self._announces or self._input.closed:
            return None
        reading = procfs.is_reading(self._child.pid, self._input.fileno())
        if reading:
            return State.WAITING if self._is_drained() else None
        prompted = data.rstrip().endswith((b":", b"?", b">", b")", b"]"))
        if reading is None:  # nothing can be seen, so silence has to do
            return State.WAITING if seconds > (QUIET if prompted else 8 * QUIET) else None
        return State.WAITING if prompted and seconds > 8 * QUIET else None  # it may wait unseen

    def _is_drained(self) -> bool:
        """Whether all that a blocked program printed has reached us."""
        return procfs.is_reading(os.getpid(), self._output_number) is True and self._chunks.empty()

    def _pump(self) -> None:
        """Move output to the queue. A thread does it, since Windows cannot select on a pipe."""
        with self._output:
            chunk = b"start"
            while chunk:
                chunk = self._output.read(65536)
                while not self._offer(chunk):
                    if self._ended:
                        return

    def _offer(self, chunk: bytes) -> bool:
        with suppress(queue.Full):
            self._chunks.put(chunk, timeout=0.1)
            return True
        return False
