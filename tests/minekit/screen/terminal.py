"""The game on a real pseudo-terminal, read by a terminal emulator."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

from tests.programs import ROOT


class Terminal:
    def __init__(self, home, *options, size=(80, 24), **environment):
        self.keyboard, self.device = os.openpty()
        fcntl.ioctl(self.device, termios.TIOCSWINSZ, struct.pack("4H", *size[::-1], 0, 0))
        self.modes_before = self.modes()
        self.screen, self.output = pyte.Screen(*size), b""
        self._stream = pyte.ByteStream(self.screen)
        environment |= {"HOME": str(home), "XDG_DATA_HOME": str(home), "TERM": "xterm-256color"}
        self.process = subprocess.Popen(
            [sys.executable, ROOT / "minesweeper.py", "--screen", *map(str, options)],
            stdin=self.device,
            stdout=self.device,
            stderr=self.device,
            env={"PYTHONUTF8": "1", **environment},
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)
        os.close(self.device)

    def modes(self):
        return termios.tcgetattr(self.device)

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def read(self, timeout):
        """Take in what has been printed, and return it with the time at which it came."""
        ready = select.select([self.keyboard], [], [], timeout)[0]
        data = os.read(self.keyboard, 1 << 20) if ready else b""
        self.output += data
        return data, time.perf_counter()

    def wait_until(self, condition):
        deadline = time.monotonic() + 30
        while not condition("\n".join(self.screen.display)):
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            self._stream.feed(self.read(0.05)[0])
