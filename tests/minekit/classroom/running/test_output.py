"""Windows's way of reading a pipe is tried on every system."""

import os
import threading
import time

from minekit.classroom.running.output import PumpedOutput


def test_a_pumped_pipe_gives_silence_then_its_bytes_then_its_end():
    ours, theirs = os.pipe()
    output = PumpedOutput(os.fdopen(ours, "rb", buffering=0))
    assert output.read(0.01) is None
    os.write(theirs, b"Row: ")
    os.close(theirs)
    assert (output.read(20), output.read(20)) == (b"Row: ", b"")


class Endless:
    def __init__(self):
        self.closed = threading.Event()

    def read(self, size):
        return b"x"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.closed.set()


def test_a_pump_that_is_full_ends_when_it_is_closed():
    output = PumpedOutput(pipe := Endless())
    time.sleep(0.1)
    output.close()
    assert pipe.closed.wait(20)
