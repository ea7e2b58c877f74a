"""From a check's observations to its verdict. It plays nothing, and reads no other check."""

from collections.abc import Sequence
from dataclasses import replace

from minekit.classroom.observations import Broke, Held, Lacks, NotReached, Observation
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN, Evidence


def decide(observations: Sequence[Observation], needs: Sequence[str] = ()) -> tuple[str, Evidence]:
    """Give the status and its evidence.

    One break fails. A pass takes each situation that the check `needs`, and each one that it tried
    for. Anything less is unknown.
    """
    if breaks := [each.evidence for each in observations if isinstance(each, Broke)]:
        return FAIL, _with_every_symptom(breaks)
    held = list(dict.fromkeys(each.situation for each in observations if isinstance(each, Held)))
    missed = [each for each in observations if isinstance(each, NotReached)]
    if reasons := [each.evidence for each in missed if each.situation not in held]:
        return UNKNOWN, min(reasons, key=_weight)
    lacks = [each.reason for each in observations if isinstance(each, Lacks)]
    if lacks and not held:
        return ABSENT, Evidence(lacks[0])
    missing = [situation for situation in needs if situation not in held]
    if missing or not held:
        return UNKNOWN, Evidence(
            f"it was never seen that {', or that '.join(missing) or 'it holds'}"
        )
    return PASS, Evidence("; ".join(held))


def _with_every_symptom(breaks: list[Evidence]) -> Evidence:
    """The first break is shown with its dialogue, and the others are listed below it."""
    first = breaks[0]
    pairs = [pair for each in breaks for pair in [(each.expected, each.actual), *each.also]]
    return replace(first, also=tuple(dict.fromkeys(pairs))[1:])


def _weight(reason: Evidence) -> tuple[bool, bool]:
    """A lack of time is told first, since another run mends it. Next comes a fault in the way."""
    return not reason.is_cut_short, not reason.blocked_by
