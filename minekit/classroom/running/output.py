"""Reading what a child process prints, without waiting for it for ever."""

import queue
import select
import sys
import threading
from contextlib import suppress
from typing import IO

CHUNK = 65536  # bytes


class SelectedOutput:
    LAG: float = 0  # seconds until what was printed can be read

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe = pipe

    def read(self, seconds: float) -> bytes | None:
        """Give some of it; b"" at its end, and None after so long a silence."""
        is_ready = select.select([self._pipe], [], [], seconds)[0]
        return self._pipe.read(CHUNK) if is_ready else None

    def close(self) -> None:
        self._pipe.close()


class PumpedOutput:
    """Windows cannot select on a pipe, so a thread reads it there."""

    LAG: float = 1

    def __init__(self, pipe: IO[bytes]) -> None:
        self._chunks: queue.Queue[bytes] = queue.Queue(maxsize=16)
        self._is_closed = False
        threading.Thread(target=self._pump, args=[pipe], daemon=True).start()

    def read(self, seconds: float) -> bytes | None:
        with suppress(queue.Empty):
            return self._chunks.get(timeout=seconds)
        return None

    def close(self) -> None:
        self._is_closed = True
        self.read(0)  # which makes room, in case the thread waits for some

    def _pump(self, pipe: IO[bytes]) -> None:
        with pipe:
            while not self._is_closed:
                self._chunks.put(chunk := pipe.read(CHUNK))
                if not chunk:
                    return


Output = PumpedOutput if sys.platform == "win32" else SelectedOutput
