"""Whether a silent program waits for input, where it does not say so and that cannot be seen."""

import re
from collections.abc import Callable
from contextlib import closing

from minekit.classroom.running.process import Process
from minekit.classroom.running.stopwatch import TICK, Stopwatch

MOST_HEARD = 10**6  # bytes of a trial
UNSURE = (
    "it fell silent, and on this system a hang cannot be told from a wait for input; mark its "
    "Java or Python source, or use Linux with bubblewrap"
)


def last_line(printed: bytes) -> bytes:
    """Give without its figures, which may differ each time that it is asked."""
    return re.sub(rb"\d", b"", printed.rstrip().rpartition(b"\n")[2]).strip()


def is_a_prompt(line: bytes) -> bool:
    return line.endswith((b":", b"?", b">", b")", b"]"))


def goes_on(launch: Callable[[], Process], typed: str, words: bytes, timeout: float) -> bool:
    """Tell whether a second run prints these words, and then ends or prints without end.

    It gets the same lines and then the end of its input, which ends a wait but no hang.
    """
    with closing(launch()) as process:
        process.write(typed)
        process.end_input()
        watch, heard = Stopwatch(process), b""
        while len(heard) < MOST_HEARD and (chunk := process.receive(TICK)) != b"":
            heard += chunk or b""
            watch.look()
            if watch.seconds > timeout:
                return False
    return words in heard
