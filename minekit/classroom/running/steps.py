"""Every dialogue with a program, as a tree.

A program with a fixed seed gives the same answers to the same lines. So a check can go back to any
step and type something else: the program is started again and led there. A step that was taken
before is not taken twice.
"""

import math
import re
import time
from collections.abc import Callable
from typing import NamedTuple

from minekit.classroom.results.verdicts import OutOfTime, Undetermined, Unrepeatable
from minekit.classroom.running.hosts import Program, Reply, State

LINES_AT_ONCE = 100  # few enough for any pipe to hold
CHANGEABLE = re.compile(r"(?<=@)[0-9a-f]{4,}|0x[0-9a-fA-F]{6,}")  # the address of an object


class Limits(NamedTuple):
    timeout: float  # seconds of the program's own, for one answer
    deadline: float  # for all that is done with it, by time.monotonic()
    last: float = math.inf  # the deadline of the whole run, which nothing passes
    answers: float = math.inf  # that it may give in all

    def to_confirm(self) -> "Limits":
        """What was seen before the deadline may still be confirmed after it."""
        return self._replace(deadline=min(self.deadline + 3 * self.timeout, self.last))


class Step:
    """A line typed (None at the start, and for the end of input), and what came in answer."""

    __slots__ = ("_follow", "_next", "before", "place", "seed", "state", "text", "typed")

    def __init__(
        self, follow: "Follow", seed: int, before: "Step | None", typed: str | None, reply: Reply
    ) -> None:
        self._follow, self.seed, self.before, self.typed = follow, seed, before, typed
        self.text, self.state, self.place = reply
        self._next: dict[str | None, Step] = {}

    @property
    def waits(self) -> bool:
        return self.state is State.WAITING

    @property
    def hangs(self) -> bool:
        return self.state is State.HUNG

    @property
    def is_stuck(self) -> bool:
        """Tell whether it hangs or prints without end. Both are slow to find out."""
        return self.state in (State.HUNG, State.ENDLESS)

    @property
    def lines(self) -> list[str | None]:
        """Give all that was typed on the way here."""
        return [step.typed for step in self.since()[1:]]

    def type(self, *lines: str | None) -> "Step":
        """Type one line after another. A program that has stopped stays where it is."""
        step = self
        for line in lines:
            if not step.waits:
                break
            if line not in step._next:
                step._next[line] = step._follow(step, line)
            step = step._next[line]
        return step

    def since(self, earlier: "Step | None" = None) -> list["Step"]:
        """Give the steps after `earlier`, up to this one. By default, the whole dialogue."""
        steps: list[Step] = []
        step: Step | None = self
        while step and step is not earlier:
            steps.append(step)
            step = step.before
        return steps[::-1]

    def text_since(self, earlier: "Step | None" = None) -> str:
        return "\n".join(step.text for step in self.since(earlier))


Follow = Callable[[Step, str | None], Step]  # It types a line at a step.


class Runner:
    """A program, and the dialogues had with it."""

    def __init__(
        self, program: Program, limits: Limits, tidy: Callable[[str], str], is_always_new: bool
    ) -> None:
        self.program, self.limits, self._tidy = program, limits, tidy
        self.is_always_new = is_always_new  # whether each run has a process of its own
        self.starts: dict[int, Step] = {}
        self.hangs: list[Step] = []
        self._answers = 0
        self._present: Step | None = None

    def start(self, seed: int, anew: bool = False) -> Step:
        """`anew` is for a program whose boards the seed does not fix."""
        if anew or seed not in self.starts:
            self._restart(seed)
            self.starts[seed] = self._step(seed, None, None)
        return self.starts[seed]

    def follow(self, step: Step, line: str | None) -> Step:
        """Raises Unrepeatable if the program cannot be led to that step again."""
        if step is not self._present and not self.comes_again(step):
            raise Unrepeatable
        self.program.send([line])
        return self._step(step.seed, step, line)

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

    def forget_where_it_is(self) -> None:
        """Somebody else has typed to the program."""
        self._present = None

    def comes_again(self, last: Step) -> bool:
        """Start it again and lead it to this step. Tell whether it answered as it did before."""
        self._restart(last.seed)
        lines, at_once = last.lines, LINES_AT_ONCE if self.program.is_hosted else 1
        for index, step in enumerate(last.since()):
            if not _is_alike(self._read(), step):
                self.program.close()
                return False
            if index % at_once == 0 and step is not last:
                self.program.send(lines[index : index + at_once])
        self._present = last
        return True

    def _step(self, seed: int, before: Step | None, typed: str | None) -> Step:
        self._present = None  # in case there is no answer
        self._present = step = Step(self.follow, seed, before, typed, self._read())
        if step.hangs:
            self.hangs.append(step)
        return step

    def _restart(self, seed: int) -> None:
        self._present = None
        if self.is_always_new:
            self.program.close()
        self.program.start(seed, self.limits.timeout)

    def _read(self) -> Reply:
        """A host is given up on sooner, since a hang counts only once a plain process has it."""
        self._answers += 1
        if self._answers > self.limits.answers:
            raise Undetermined("it was given up on")
        if time.monotonic() > self.limits.deadline:
            self.program.close()
            raise OutOfTime
        timeout = self.limits.timeout
        if self.program.is_hosted:
            timeout = max(timeout / 10, min(timeout, 1))
        text, state, place = self.program.read(timeout)
        return Reply(self._tidy(text), state, place)


def _is_alike(reply: Reply, step: Step) -> bool:
    text, state, _ = reply
    is_alike = text == step.text or state is State.ENDLESS or _gist(text) == _gist(step.text)
    return is_alike and state is step.state


def _gist(text: str) -> list[str]:
    """Leave out what may differ between runs of one game: figures in a message, and a stack."""
    lines = CHANGEABLE.sub("", text).split("\n")
    lines = [line for line in lines if not line.lstrip().startswith("at ")]
    return [re.sub(r"\d", "", line) if re.search(r"[^\W\d]{3}", line) else line for line in lines]
