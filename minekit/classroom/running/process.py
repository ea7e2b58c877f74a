"""A child process: bytes in, bytes out, and an end to all that it started."""

import os
import queue
import select
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from minekit.classroom.results.verdicts import Undetermined
from minekit.classroom.running import procfs

# The teacher's own settings for Java and Python must not decide a student's marks.
NOT_INHERITED = {"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS"}
NOT_INHERITED |= {"PYTHONINSPECT", "PYTHONOPTIMIZE", "PYTHONWARNINGS", "PYTHONSAFEPATH"}
NOT_INHERITED |= {"PYTHONDONTWRITEBYTECODE"}  # or every run would compile its modules again
ENVIRONMENT = {"PYTHONUTF8": "1", "PYTHONHASHSEED": "0", "PYTHON_COLORS": "0", "TERM": "xterm"}
SECONDS_TO_DIE = 5


def environment(folder: Path, **more: str) -> dict[str, str]:
    """Temporary files go beside the folder, and so are removed with it."""
    temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder.parent))
    inherited = {name: value for name, value in os.environ.items() if name not in NOT_INHERITED}
    return {**inherited, **ENVIRONMENT, **temporary, procfs.TAG: str(folder), **more}


class Process:
    def __init__(self, command: list[str], folder: Path, **variables: str) -> None:
        try:
            self._child = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=folder,
                env=environment(folder, **variables),
                start_new_session=True,
            )
        except OSError as error:
            raise Undetermined(f"{command[0]} could not be started: {error.strerror}") from None
        assert self._child.stdin
        assert self._child.stdout
        self._input, self._output, self._closed = self._child.stdin, self._child.stdout, False
        if sys.platform == "win32":  # which cannot select on a pipe
            self._chunks: queue.Queue[bytes] = queue.Queue(maxsize=16)
            threading.Thread(target=self._pump, daemon=True).start()

    def write(self, text: str) -> None:
        with suppress(OSError, ValueError):  # it has exited, which the next read reports
            self._input.write(text.encode())

    def end_input(self) -> None:
        with suppress(OSError):
            self._input.close()

    def receive(self, seconds: float) -> bytes | None:
        """Some of its output; b"" at the end of that, and None after so long a silence."""
        if sys.platform == "win32":
            with suppress(queue.Empty):
                return self._chunks.get(timeout=seconds)
        elif select.select([self._output], [], [], seconds)[0]:
            return self._output.read(65536)
        return None if self._child.poll() is None else self._last_words()

    def is_reading(self) -> bool | None:
        """Whether it waits for our next line, or None where that cannot be seen."""
        return not self._input.closed and procfs.is_reading(self._child.pid, self._input.fileno())

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        with suppress(OSError, subprocess.TimeoutExpired):
            if sys.platform != "win32":
                os.killpg(self._child.pid, signal.SIGKILL)
            elif self._child.poll() is None:
                tree = ["taskkill", "/F", "/T", "/PID", str(self._child.pid)]
                quiet = subprocess.DEVNULL
                subprocess.run(
                    tree, stdin=quiet, stdout=quiet, stderr=quiet, timeout=SECONDS_TO_DIE
                )
        with suppress(OSError, subprocess.TimeoutExpired):
            self._child.kill()  # in case taskkill failed
            self._child.wait(SECONDS_TO_DIE)
        self.end_input()
        if sys.platform != "win32":
            self._output.close()

    def _last_words(self) -> bytes:
        """It has exited, but a child of its own may hold the pipe open."""
        if sys.platform == "win32":
            with suppress(queue.Empty):
                return self._chunks.get(timeout=1)
        elif select.select([self._output], [], [], 0)[0]:
            return self._output.read(65536)
        return b""

    if sys.platform == "win32":

        def _pump(self) -> None:
            with self._output:
                while not self._closed:
                    chunk = self._output.read(65536)
                    while not (self._closed or self._offer(chunk)):
                        pass
                    if not chunk:
                        return

        def _offer(self, chunk: bytes) -> bool:
            with suppress(queue.Full):
                self._chunks.put(chunk, timeout=0.1)
                return True
            return False
