"""From a check's observations to its verdict. It plays nothing, and reads no other check."""

from collections.abc import Sequence
from dataclasses import replace

from minekit.classroom.observations import Broke, Held, Lacks, NotReached, Observation, of_kind
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN, Evidence


def decide(observations: Sequence[Observation], needs: Sequence[str] = ()) -> tuple[str, Evidence]:
    """Give the status and its evidence.

    One break fails. A pass takes each situation that the check `needs`, and each one that it tried
    for. Anything less is unknown.
    """
    if breaks := of_kind(Broke, observations):
        return FAIL, _with_every_symptom(breaks)
    held = dict.fromkeys(each.situation for each in of_kind(Held, observations))
    missed = [each for each in of_kind(NotReached, observations) if each.situation not in held]
    if missed:
        return UNKNOWN, min(missed, key=_weight).evidence
    if not held and (lacks := of_kind(Lacks, observations)):
        return ABSENT, Evidence(lacks[0].reason)
    missing = [situation for situation in needs if situation not in held]
    if missing or not held:
        return UNKNOWN, Evidence(
            f"it was never seen that {', or that '.join(missing) or 'it holds'}"
        )
    return PASS, Evidence("; ".join(held))


def _with_every_symptom(breaks: list[Broke]) -> Evidence:
    """The first break is shown with its dialogue, and the others are listed below it."""
    pairs: list[tuple[str, str]] = []
    for each in breaks:
        pairs += [(each.evidence.expected, each.evidence.actual), *each.evidence.also]
    return replace(breaks[0].evidence, also=tuple(dict.fromkeys(pairs))[1:])


def _weight(missed: NotReached) -> tuple[bool, bool]:
    """A lack of time is told first, since another run mends it. Next comes a fault in the way."""
    return not missed.evidence.is_cut_short, not missed.evidence.blocked_by
