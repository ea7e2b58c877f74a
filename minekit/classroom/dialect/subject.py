"""The program that is being marked, and what has been found out about it.

A *fact* depends on the program and the seed alone, and is worked out once.
"""

import random
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from minekit.classroom.dialect.dialect import Dialect
from minekit.classroom.languages.submission import Build
from minekit.classroom.results.result import Told
from minekit.classroom.results.verdicts import Failed, OutOfTime, Undetermined, Unrepeatable
from minekit.classroom.rules.assignment import Assignment
from minekit.classroom.rules.game import Cue, Rules
from minekit.classroom.running.steps import Runner, Step

T = TypeVar("T")
P = ParamSpec("P")


@dataclass(frozen=True)
class Subject:
    runner: Runner
    build: Build
    assignment: Assignment
    told: Told
    seed: int
    dialect: Dialect | None = None  # if it need not be learnt
    facts: dict[Hashable, object] = field(default_factory=dict)

    @property
    def rules(self) -> Rules:
        return self.assignment.rules

    @property
    def is_told_to_play(self) -> bool:
        """Tell whether the teacher has said how to start it, or how to open a square."""
        return self.told._replace(program=None, flag=None) != Told()

    @cached_property
    def cues(self) -> list[Cue]:
        return self.rules.cues(self.assignment.messages)

    def start(self, board: int = 0, anew: bool = False) -> Step:
        """Board 0 is the seed's own. Neighbouring seeds begin alike, so the rest are scattered."""
        seed = self.dice(board).getrandbits(40) if board else self.seed
        return self.runner.start(seed, anew)

    def until_it_hangs(self, tries: Iterable[T], times: int = 1) -> Iterator[T]:
        """Give one try after another, but none once they have hung it, since that is slow."""
        most = len(self.runner.hangs) + times
        for each in tries:
            if len(self.runner.hangs) >= most:
                return
            yield each

    def played_in(self, dialect: Dialect, *kept: Callable[["Subject"], object]) -> "Subject":
        """Give the same program in another dialect, in which only these facts still hold."""
        return replace(self, dialect=dialect, facts={(each,): each(self) for each in kept})

    def dice(self, purpose: object) -> random.Random:
        return random.Random(f"{self.seed}/{purpose}")


def fact(function: Callable[Concatenate[Subject, P], T]) -> Callable[Concatenate[Subject, P], T]:
    """Keep the result, or the obstacle that was met instead, unless a new try may get past it."""

    @wraps(function)
    def kept(subject: Subject, /, *arguments: P.args, **named: P.kwargs) -> T:
        key = (kept, *arguments, *named.items())
        if key not in subject.facts:
            try:
                subject.facts[key] = function(subject, *arguments, **named)
            except (OutOfTime, Unrepeatable):
                raise
            except (Failed, Undetermined) as obstacle:
                subject.facts[key] = obstacle
        if isinstance(result := subject.facts[key], Exception):
            raise result
        return cast(T, result)

    return kept
