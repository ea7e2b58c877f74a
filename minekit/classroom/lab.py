"""What a check is, and what it has to work with.

A check changes nothing that another reads. What several need is a *fact*: a function of the program
and the seed alone, which is worked out once. So a check gives the same verdict alone as in company.
"""

import random
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from minekit.classroom.assignment import Assignment
from minekit.classroom.results.verdicts import Absent, Failed, Undetermined
from minekit.classroom.running.steps import Stage, Step
from minekit.classroom.running.submission import Build

T = TypeVar("T")
P = ParamSpec("P")


@dataclass
class Lab:
    stage: Stage
    build: Build
    assignment: Assignment
    seed: int
    facts: dict[Hashable, object] = field(default_factory=dict)

    def start(self, board: int = 0) -> Step:
        """Board 0 is the seed's own. Neighbouring seeds begin alike, so the rest are scattered."""
        seed = random.Random(f"{self.seed}/{board}").getrandbits(40) if board else self.seed
        return self.stage.start(seed)


def fact(function: Callable[Concatenate[Lab, P], T]) -> Callable[Concatenate[Lab, P], T]:
    """Keep the result, or the obstacle that was met instead."""

    @wraps(function)
    def kept(lab: Lab, /, *arguments: P.args, **named: P.kwargs) -> T:
        key = (function, *arguments, *named.items())
        if key not in lab.facts:
            try:
                lab.facts[key] = function(lab, *arguments, **named)
            except (Failed, Undetermined, Absent) as obstacle:
                lab.facts[key] = obstacle
        if isinstance(result := lab.facts[key], Exception):
            raise result
        return cast(T, result)

    return kept


@dataclass(frozen=True)
class Check:
    """`run` returns what it saw, or raises Failed, Absent or Undetermined."""

    id: str
    description: str
    run: Callable[[Lab], str]
    needs: tuple[str, ...]  # these must pass, or it is unknown
    points: float
    # Says why a failure may really be another check's, which makes it unknown.
    excuse: Callable[[Lab], str | None] | None


def check(
    name: str,
    description: str,
    needs: tuple[str, ...] = ("starts",),
    points: float = 1,
    excuse: Callable[[Lab], str | None] | None = None,
) -> Callable[[Callable[[Lab], str]], Check]:
    """`description` says when it holds. With no `points`, it is advice."""
    return lambda run: Check(name, description, run, needs, points, excuse)


def try_each(*trials: Callable[[], object]) -> None:
    """One obstacle does not end a check: a later trial may still fail, and that decides it."""
    doubts = []
    for trial in trials:
        try:
            trial()
        except Undetermined as doubt:
            doubts.append(doubt)
    if doubts:
        raise doubts[0]
