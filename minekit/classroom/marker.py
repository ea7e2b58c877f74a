"""Running checks on one program, and confirming each break before it counts."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from minekit.classroom.checks.check import Check
from minekit.classroom.dialect.failures import Seen, breakdown
from minekit.classroom.dialect.learning import confirm_the_reading
from minekit.classroom.dialect.starting import if_the_host_differs, runner_for
from minekit.classroom.dialect.subject import Subject, fact
from minekit.classroom.observations import Broke, NotReached, Observation, of_kind
from minekit.classroom.playing.player import THE_REST, Player, broke, in_the_way
from minekit.classroom.results.verdicts import ABSENT, FAIL, Evidence, Failed, Undetermined, Verdict
from minekit.classroom.running.steps import Step
from minekit.classroom.verdicts import decide


class Marked(NamedTuple):
    player: Player  # on which the verdicts were confirmed
    verdicts: dict[str, Verdict]
    observations: dict[str, list[Observation]]


def mark(player: Player, checks: Sequence[Check], report: Callable[[str], object] = str) -> Marked:
    """`report` hears what is being done.

    If the fast host was the cause of a break, everything is played again without it.
    """
    marked = Marked(player, {}, {})
    for check in checks:
        report(f"Trying {check.id}")
        observations = list(observed(check, player))
        breaks = of_kind(Broke, observations)
        try:
            if breaks and (other := _without_its_cause(player, breaks[0])):
                return mark(Player(player.build, player.assignment, other), checks, report)
        except Undetermined as doubt:
            observations = [in_the_way(doubt)]
        marked.verdicts[check.id] = _verdict(player, check, observations)
        marked.observations[check.id] = observations
    return marked


def observed(check: Check, player: Player) -> Iterator[Observation]:
    """What a check raises is its last observation. A hang ends it, since each costs seconds."""
    try:
        for each in check.observe(player):
            yield each
            has_hung = each.step and each.step.hangs
            if isinstance(each, Broke) and (has_hung or not check.lists_all):
                return
            if isinstance(each, NotReached) and has_hung:
                yield each._replace(situation=THE_REST)
                return
    except Seen as obstacle:
        yield broke(obstacle) if obstacle.rule in (None, check.id) else in_the_way(obstacle)
    except Failed as fault:
        yield Broke(fault.evidence)
    except Undetermined as doubt:
        yield in_the_way(doubt)
    except Exception as surprise:  # one check must not stop the others
        yield in_the_way(surprised(surprise))


def surprised(surprise: Exception) -> Undetermined:
    return Undetermined(f"the checker could not follow this program: {surprise!r}")


def _verdict(player: Player, check: Check, observations: list[Observation]) -> Verdict:
    status, evidence = decide(observations, check.needs)
    if status == ABSENT and player.assignment.is_set:  # which has asked for it
        status, evidence = FAIL, Evidence(expected=check.description, actual=evidence.text)
    if evidence.seed is not None:
        name, build = player.subject.runner.program.name, player.build
        main = "" if name == build.programs[0].name else name
        evidence = replace(evidence, main=main, code=build.line_at(evidence.place)[:120])
    other = "Python" if player.build.java else "Java"
    cause = re.sub(rf"\. In {other}, .*?(?=\. In |$)", "", evidence.cause)
    return Verdict(check.id, status, replace(evidence, cause=cause))


def _without_its_cause(player: Player, first: Broke) -> Subject | None:
    """Give the program in new processes, if the break does not come again in one.

    Raises Undetermined if it rests on a reading that other seeds do not bear out.
    """
    if not first.step:
        return None
    subject, runner = player.subject, player.subject.runner
    limits, runner.limits = runner.limits, runner.limits.to_confirm()
    try:
        if other := _in_new_processes(subject, _first_of_its_kind(subject, first.step)):
            runner.program.close()
            other.runner.limits = limits
        elif first.rests_on_the_reading:
            confirm_the_reading(subject)
        return other
    finally:
        runner.limits = limits


def _first_of_its_kind(subject: Subject, step: Step) -> Step:
    """One crash or hang often breaks several checks, and is confirmed once."""
    kind = (step.state, breakdown(step), step.place.partition(":")[0]) if breakdown(step) else step
    return cast(Step, subject.facts.setdefault((_first_of_its_kind, kind), step))


@fact
def _in_new_processes(subject: Subject, step: Step) -> Subject | None:
    runner = subject.runner
    if not step.waits:
        return if_the_host_differs(subject, step)
    if runner.is_always_new or runner.repeats_in_a_new_process(step):
        return None
    return replace(subject, runner=runner_for(runner.program, runner.limits, True), facts={})
