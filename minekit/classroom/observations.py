"""What a check can see. Each observation holds the last step of the dialogue that shows it."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from minekit.classroom.results.verdicts import Evidence
from minekit.classroom.running.steps import Step


class Held(NamedTuple):
    """The program kept the rule in a situation, which is told as a fact: "a corner is right"."""

    situation: str
    step: Step | None = None  # there is none if only its source was read


class Broke(NamedTuple):
    """The program broke the rule."""

    evidence: Evidence
    step: Step | None = None
    rests_on_the_reading: bool = False  # it holds only if the board was rightly understood
    read_at: Step | None = None  # the prompt whose answer it did not check
    printed: str = ""  # its own words, if those are what is wrong
    is_in_the_deal: bool = False  # the mines lie wrongly, and no move is at fault


class NotReached(NamedTuple):
    """The check wanted to see this situation, and could not. The evidence says why."""

    situation: str
    evidence: Evidence
    step: Step | None = None


class Lacks(NamedTuple):
    """The program was shown not to have what the check is about."""

    reason: str
    step: Step | None = None


Observation = Held | Broke | NotReached | Lacks
Kind = TypeVar("Kind", bound=Observation)


def of_kind(kind: type[Kind], observations: Iterable[Observation]) -> list[Kind]:
    return [each for each in observations if isinstance(each, kind)]
