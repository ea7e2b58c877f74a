"""Every dialogue with a program, as a tree.

A program with a fixed seed gives the same answers to the same lines. So a check can go back to any
step and type something else: the program is started again and led there. A step that was taken
before is not taken twice.
"""

import math
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from minekit.classroom.results.verdicts import OutOfTime, Unrepeatable
from minekit.classroom.running.hosts import Program, Reply, State

SECONDS_TO_START = 0.1  # for each new process, which is our cost and not the program's
LINES_AT_ONCE = 100  # few enough for any pipe to hold
CHANGEABLE = re.compile(r"(?<=@)[0-9a-f]{4,}|0x[0-9a-fA-F]{6,}")  # the address of an object


class Step:
    """A line typed (None at the start, and for the end of input), and what came in answer."""

    __slots__ = ("_next", "before", "runner", "seed", "state", "text", "typed")

    def __init__(
        self, runner: "Runner", seed: int, before: "Step | None", typed: str | None, reply: Reply
    ) -> None:
        self.runner, self.seed, self.before, self.typed = runner, seed, before, typed
        self.text, self.state = reply
        self._next: dict[str | None, Step] = {}

    @property
    def waits(self) -> bool:
        return self.state is State.WAITING

    def type(self, line: str | None) -> "Step":
        if line not in self._next:
            self._next[line] = self.runner.follow(self, line)
        return self._next[line]

    def since(self, earlier: "Step | None" = None) -> list["Step"]:
        """The steps after `earlier`, up to this one. By default, the whole dialogue."""
        steps: list[Step] = []
        step: Step | None = self
        while step and step is not earlier:
            steps.append(step)
            step = step.before
        return steps[::-1]

    def text_since(self, earlier: "Step | None" = None) -> str:
        return "\n".join(step.text for step in self.since(earlier))


class Runner:
    """A program, and the dialogues had with it."""

    def __init__(
        self, program: Program, timeout: float, tidy: Callable[[str], str], is_always_new: bool
    ) -> None:
        self.program, self.timeout, self._tidy = program, timeout, tidy
        self.is_always_new = is_always_new  # whether each run has a process of its own
        self._starts: dict[int, Step] = {}
        self._present: Step | None = None
        self._share = self._deadline = math.inf

    @contextmanager
    def allowing(self, timeouts: float) -> Iterator[None]:
        """A share of time for one job, so that a slow job takes nothing from the next."""
        self._share, self._present = timeouts * self.timeout, None
        self._deadline = time.monotonic() + self._share
        try:
            yield
        finally:
            self._share = self._deadline = math.inf

    @property
    def is_short_of_time(self) -> bool:
        return self._deadline - time.monotonic() < self._share / 3 < math.inf

    def start(self, seed: int, anew: bool = False) -> Step:
        """`anew` is for a program whose boards the seed does not fix."""
        if anew or seed not in self._starts:
            self._restart(seed)
            self._starts[seed] = self._present = Step(self, seed, None, None, self._read())
        return self._starts[seed]

    def follow(self, step: Step, line: str | None) -> Step:
        """Raises Unrepeatable if the program cannot be led to that step again."""
        assert step.waits
        if step is not self._present:
            self._lead_to(step)
        self.program.send([line])
        self._present = Step(self, step.seed, step, line, self._read())
        return self._present

    def repeats_in_a_new_process(self, step: Step) -> bool:
        """The used one is kept if it told the truth, since a JVM is slow until it is warm."""
        used, self.program = self.program, self.program.copy()
        try:
            is_true = self.comes_again(step)
        finally:
            self.program.close()
            self.program, self._present = used, None
        if not is_true:
            used.close()
        return is_true

    def comes_again(self, step: Step) -> bool:
        try:
            self._lead_to(step)
        except Unrepeatable:
            return False
        return True

    def _lead_to(self, last: Step) -> None:
        self._restart(last.seed)
        first, *rest = last.since()
        self._expect(first)
        at_once = LINES_AT_ONCE if self.program.is_hosted else 1
        for index, step in enumerate(rest):
            if index % at_once == 0:
                self.program.send([later.typed for later in rest[index : index + at_once]])
            self._expect(step)
        self._present = last

    def _expect(self, step: Step) -> None:
        text, state = self._read()
        is_alike = text == step.text or state is State.FLOODED or _gist(text) == _gist(step.text)
        if state is not step.state or not is_alike:
            self.program.close()
            raise Unrepeatable

    def _restart(self, seed: int) -> None:
        self._present = None
        if time.monotonic() > self._deadline:
            raise OutOfTime(
                f"it used up its {self._share:g} seconds; a larger --timeout gives more"
            )
        if self.is_always_new:
            self.program.close()
        self.program.start(seed, self.timeout)
        if self.program.is_new:
            self._deadline += SECONDS_TO_START

    def _read(self) -> Reply:
        text, state = self.program.read(self.timeout)
        return Reply(self._tidy(text), state)


def _gist(text: str) -> list[str]:
    """Without what may differ between runs of one game: figures in a message, a stack's depth."""
    lines = CHANGEABLE.sub("", text).split("\n")
    lines = [line for line in lines if not line.lstrip().startswith("at ")]
    return [re.sub(r"\d", "", line) if re.search(r"[^\W\d]{3}", line) else line for line in lines]
