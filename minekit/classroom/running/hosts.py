"""Starting a program, typing to it and hearing its answer, within limits of time and size.

A *host* (launchers/) runs one program many times. Each line is a command: `S<seed> <edition>`
starts a run, `L<text>` types a line, `E` ends the input and `K` ends the run. It passes on the
program's output, with a signal whenever the program waits for input and when the run is over.
While an answer is slow to come, it also signals which of the program's lines are running. A
host that cannot make the next run as clean as the first exits instead, and another is started.
A *plain* process runs the program once, and gives only the signal that it waits.
"""

import re
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from functools import partial
from pathlib import Path
from typing import NamedTuple

from minekit.classroom.results.verdicts import Undetermined
from minekit.classroom.running import guessing
from minekit.classroom.running.process import Launch, Process
from minekit.classroom.running.stopwatch import Stopwatch
from minekit.classroom.running.workspace import Workspace

LAUNCHERS = Path(__file__).parent / "launchers"
SIGNAL = re.compile(rb"\0minekit:(wait|exit)\0")
SAMPLE = re.compile(rb"\0minekit:at ([^\0]*)\0")  # places, the outermost first, with | between
OUT_OF_FUEL = b"\0minekit:fuel\0"  # from a copy whose loops count their rounds
MOST_OUTPUT = 200_000  # bytes in answer to one line
QUIET = 2  # seconds of silence after which a program may be waiting, if nothing better is known
# Seconds to listen if it is seen to read, if it is seen not to, and if that cannot be seen.
PATIENCE = {True: 0, False: 0.0002, None: 0.01}


class State(Enum):
    WAITING = "it waits for input"
    EXITED = "it exits"
    HUNG = "it hangs"
    ENDLESS = "it prints without end"
    OVERGROWN = "it fills the disk, or starts processes without end"


class Reply(NamedTuple):
    text: str
    state: State
    place: str = ""  # such as "Boardgame.java:78", if it was stopped in a loop there


def _reply(heard: bytes, state: State) -> Reply:
    if OUT_OF_FUEL in heard:
        heard, state = heard.replace(OUT_OF_FUEL, b""), State.HUNG
    printed = SAMPLE.sub(b"", heard)
    if state is State.ENDLESS:
        printed = printed[:4000]
    place = _loop_in(heard) if state in (State.HUNG, State.ENDLESS) else ""
    return Reply(printed.decode(errors="replace"), state, place)


def _loop_in(heard: bytes) -> str:
    """The calls that lead to a loop stand still, so its line is the first one that moves."""
    samples = [each.decode(errors="replace").split("|") for each in SAMPLE.findall(heard)]
    place = ""
    for places in zip(*samples[len(samples) // 2 :], strict=False):
        place = Counter(places).most_common(1)[0][0]
        if len(set(places)) > 1:
            break
    return place


class Program(ABC):
    """One way to start a submission. It has one run at a time."""

    is_hosted: bool  # if so, it can take several lines at once
    is_seeded = True
    runs = 0  # that its host has begun

    def __init__(
        self, name: str, launch: Launch, workspace: Workspace, plain: "Program | None" = None
    ):
        self.name, self.launch, self.workspace, self._plain = name, launch, workspace, plain
        self._process: Process | None = None
        self._heard = b""
        self._is_stopped = False

    @abstractmethod
    def start(self, seed: int, timeout: float) -> None: ...

    @abstractmethod
    def send(self, lines: Sequence[str | None]) -> None:
        """None ends the input."""

    @abstractmethod
    def _listen(self, process: Process, watch: Stopwatch) -> State | None:
        """Wait a moment for output, and say what the program does if that is known by now."""

    def read(self, timeout: float) -> Reply:
        """Give all that it prints until it next waits, exits or passes a limit."""
        process = self._process
        assert process
        watch = Stopwatch(process)
        while not (signal := SIGNAL.search(self._heard)):
            watch.look()
            if len(self._heard) > 2 * MOST_OUTPUT:  # a host ends such a run sooner, and lives on
                return self._without_a_signal(process, State.ENDLESS)
            if watch.seconds > timeout:
                return self._without_a_signal(process, State.HUNG)
            if state := self._listen(process, watch):
                return self._without_a_signal(process, state)
        heard, self._heard = self._heard[: signal.start()], self._heard[signal.end() :]
        if signal[1] == b"wait":
            return _reply(heard, State.WAITING)
        return _reply(heard, State.ENDLESS if len(heard) > MOST_OUTPUT else State.EXITED)

    def _without_a_signal(self, process: Process, state: State) -> Reply:
        if process.is_overgrown:
            state = State.OVERGROWN
        heard, self._heard = self._heard, b""
        if state is not State.WAITING:
            self.close()
        return _reply(heard, state)

    def close(self) -> None:
        """The next run gets a new process."""
        if self._process:
            self._process.close()
        self._process, self._heard = None, b""

    def copy(self) -> "Program":
        """Give the same program, with a process of its own."""
        return type(self)(self.name, self.launch, self.workspace)

    def plain(self) -> "Program | None":
        """Give the same program as its author ran it, if this is not that already."""
        return self._plain

    def stop(self) -> None:
        """Stop it for good. Any thread may call it."""
        self._is_stopped = True
        if process := self._process:
            process.kill()
        if self._plain:
            self._plain.stop()

    def close_all(self) -> None:
        self.close()
        if self._plain:
            self._plain.close()

    def _launch(self, **variables: str) -> Process:
        if self._is_stopped:
            raise Undetermined("it was stopped")
        launch = self.launch._replace(variables=self.launch.variables | variables)
        return Process(launch, self.workspace)


class Hosted(Program):
    is_hosted = True
    _is_running = False

    def start(self, seed: int, timeout: float) -> None:
        if self._process and self._is_running:
            self._process.write("K\n")
            if self.read(timeout).state is not State.EXITED:
                self.close()
        self.workspace.restore()
        self._process = self._process or self._launch()
        self._process.write(f"S{seed} {self.workspace.edition}\n")
        self._is_running, self.runs = True, self.runs + 1

    def send(self, lines: Sequence[str | None]) -> None:
        assert self._process
        self._process.write("".join("E\n" if line is None else f"L{line}\n" for line in lines))

    def read(self, timeout: float) -> Reply:
        reply = super().read(timeout)
        self._is_running = reply.state is State.WAITING
        return reply

    def _listen(self, process: Process, watch: Stopwatch) -> State | None:
        chunk = process.receive(0.1)
        self._heard += chunk or b""
        return State.EXITED if chunk == b"" else None


class Command(Program):
    """Any program at all, in a new process for each run."""

    is_hosted = is_seeded = False

    def __init__(self, name: str, launch: Launch, workspace: Workspace):
        super().__init__(name, launch, workspace)
        self._prompts: set[bytes] = set()  # after which it is known to wait

    def start(self, seed: int, timeout: float) -> None:
        self.close()
        self.workspace.restore()
        self._another_run = partial(self._launch, MINEKIT_SEED=str(seed))
        self._process, self._timeout = self._another_run(), timeout
        self._typed, self._printed, self._last_heard = "", b"", time.monotonic()
        self._may_guess = True

    def send(self, lines: Sequence[str | None]) -> None:
        assert self._process
        (line,), self._last_heard = lines, time.monotonic()
        if line is None:
            self._may_guess = False
            self._process.end_input()
        else:
            self._typed += f"{line}\n"
            self._process.write(f"{line}\n")

    def _listen(self, process: Process, watch: Stopwatch) -> State | None:
        # Most programs print before they wait, and listening costs less than looking.
        chunk = None if self._heard else process.receive(0.005)
        if chunk is None:
            reading = process.is_reading()  # first, so that all it printed is in the pipe
            chunk = process.receive(PATIENCE[reading])
            if chunk is None and (reading or self._seems_to_wait(watch, is_blind=reading is None)):
                chunk = process.receive(0)  # a guess takes time, in which it may have gone on
                if chunk is None:
                    self._prompts.add(b"" if reading else guessing.last_line(self._heard))
                    return State.WAITING
        if chunk:
            self._heard, self._printed = self._heard + chunk, self._printed + chunk
            self._last_heard = time.monotonic()
        return State.EXITED if chunk == b"" else None

    def _seems_to_wait(self, watch: Stopwatch, is_blind: bool) -> bool:
        """Raises Undetermined if it could as well be hanging."""
        if not self._may_guess:
            return False
        line = guessing.last_line(self._heard)
        if is_blind and line and line in self._prompts:
            return True
        quiet = min(watch.idle, time.monotonic() - self._last_heard)
        if quiet < min(QUIET, self._timeout / 2):
            return False
        if not is_blind:
            return guessing.is_a_prompt(line)  # it may wait in a way that is not seen
        if guessing.goes_on(self._another_run, self._typed, self._words_to_repeat(), self._timeout):
            return True
        if not SIGNAL.search(self._printed):
            raise Undetermined(guessing.UNSURE)
        self._may_guess = False  # it says when it waits, and has not said so
        return False

    def _words_to_repeat(self) -> bytes:
        """Another run may have another board, so it need not come to the same prompt."""
        last = self._heard.rstrip().rpartition(b"\n")[2]
        return b"" if guessing.is_a_prompt(last) else last or self._printed


class Plain(Command):
    """A plain `python` or `java`. It finds its seed in the environment, and says when it waits."""

    is_seeded = True
