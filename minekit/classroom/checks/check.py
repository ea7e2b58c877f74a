"""How a check declares itself. design/marker.md shows how to add one."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from minekit.classroom.observations import Observation
from minekit.classroom.playing.player import Player

GUESS, FLAG = ("guess",), ("flag",)
BOTH = GUESS + FLAG

Observe = Callable[[Player], Iterator[Observation]]


@dataclass(frozen=True)
class Check:
    id: str
    description: str
    observe: Observe
    needs: Sequence[str]
    games: Sequence[str]
    only_assigned: Sequence[str]
    points: float
    lists_all: bool
    plays: bool
    usual_points: float  # as it was declared

    def is_advice(self, points: Mapping[str, float]) -> bool:
        return not points.get(self.id, self.usual_points)


def check(
    name: str,
    *,
    needs: Sequence[str] = (),
    games: Sequence[str] = BOTH,
    only_assigned: Sequence[str] = (),
    points: float = 1,
    lists_all: bool = False,
    plays: bool = True,
) -> Callable[[Observe], Check]:
    """Make a check of a function that yields observations. Its docstring's first line is the rule.

    `needs` are the situations that must hold for a pass. In the games of `only_assigned`, it runs
    only under an assignment. With no `points`, it is advice. It stops at its first break, unless
    it `lists_all`. If it only reads the source, it does not play.
    """

    def declared(observe: Observe) -> Check:
        description = str(inspect.getdoc(observe)).partition("\n")[0]
        options = games, only_assigned, points, lists_all, plays, points
        return Check(name, description, observe, needs, *options)

    return declared
