"""From the record of one program to its verdicts. Each failure is confirmed before it counts."""

from collections.abc import Callable, Collection
from dataclasses import replace

from minekit.classroom.checks import AFTER_A_FLOOD, RESTS_ON, Check, checks_of, structure
from minekit.classroom.checks.trials import recorded
from minekit.classroom.player.failures import Seen
from minekit.classroom.player.game import Misplayed
from minekit.classroom.player.learning import confirm_the_reading, learn
from minekit.classroom.player.record import Record
from minekit.classroom.player.starting import if_the_host_differs, runner_for
from minekit.classroom.player.subject import Subject
from minekit.classroom.results.verdicts import (
    ABSENT,
    FAIL,
    PASS,
    UNKNOWN,
    Evidence,
    Failed,
    NotReached,
    Undetermined,
    Verdict,
)
from minekit.classroom.rules.terms import Rule, Situation

# The faults that may keep a game from being played, where no trial has said which one did
HINDRANCES = (Rule.MINE_COUNT, Rule.DIGITS, Rule.FLOOD, Rule.LOSE, Rule.WIN, Rule.REPLAY)
EDGE = (
    "it goes wrong only at the edge of the board, so look at the test that leaves out the "
    "neighbours which are off it. In Python, the index -1 is no error: it means the last item"
)


def blocked(by: str) -> Evidence:
    return Evidence(f"the fault in {by} keeps it from being checked", blocked_by=by)


class Marker:
    def __init__(self, subject: Subject, report: Callable[[str], object] = str) -> None:
        self.subject, self.record = _confirmed(subject, report)
        self.checks = {check.rule: check for check in checks_of(subject.assignment)}
        self._doubt_what_rests_on_the_reading()
        if _is_learnt(self.subject) and learn(self.subject).is_assigned:
            self._report_one_cause_once()

    def _report_one_cause_once(self) -> None:
        record, broken = self.record, set(self.record.broken)
        suspects = set(filter(record.may_cause_others, broken))
        floods = self.subject.rules.must_flood or record.habits.floods
        for rule in (broken | record.lacks.keys()) - {Rule.STARTS}:
            causes = [Rule.STARTS, *RESTS_ON.get(rule, ())]
            causes += [Rule.DIGITS, Rule.FLOOD] if floods and rule in AFTER_A_FLOOD else []
            if cause := next((each for each in causes if each in suspects), None):
                record.blame(rule, cause)

    def verdicts(self, ids: Collection[str]) -> list[Verdict]:
        """Every trial is made whatever is asked, so a verdict is the same alone as with others."""
        checks = [each for each in self.checks.values() if each.id not in structure.READINGS]
        return [Verdict(check.id, *self._judge(check)) for check in checks if check.id in ids]

    def _doubt_what_rests_on_the_reading(self) -> None:
        record, subject = self.record, self.subject
        seen = {rule: each for rule, each in record.broken.items() if isinstance(each, Seen)}
        # A crash outside any game is one whatever the marker has understood.
        read = [r for r, each in seen.items() if isinstance(each, Misplayed) or each.step.waits]
        if not read or Rule.STARTS in record.broken or not _is_learnt(subject):
            return
        try:
            subject.runner.limits = subject.runner.limits.to_confirm()
            confirm_the_reading(subject)
            if not learn(subject).is_fixed and Rule.HINT in self.checks:
                self._doubt_what_rests_on_the_hint(read)
        except Undetermined as doubt:
            for rule in read:
                del record.broken[rule]
                record.doubts[rule] = doubt

    def _doubt_what_rests_on_the_hint(self, read: list[Rule]) -> None:
        """Where boards cannot be fixed, every game takes the hint, to learn its mines."""
        if Rule.HINT in self.record.broken:
            self.record.spoiler = self.record.spoiler or Rule.HINT
        elif Rule.HINT in self.record.doubts:
            read[:] = [rule for rule in read if rule not in (Rule.WORDING, Rule.QUIT)]
            raise Undetermined("its hint may be the cause of what was seen, and it had to be taken")

    def _is_a_fault(self, rule: Rule) -> bool:
        failure, spoiler = self.record.broken.get(rule), self.record.spoiler
        return failure is not None and (
            spoiler in (None, rule) or not isinstance(failure, Misplayed)
        )

    def _judge(self, check: Check) -> tuple[str, Evidence]:
        record, rule = self.record, check.rule
        if self._is_a_fault(rule):
            return FAIL, self._explained(rule, record.broken[rule].evidence)
        cause = record.blocked.get(rule) or record.tainted.get(rule)
        if cause or rule in record.broken:
            return UNKNOWN, self._blocked(cause, "another fault is in its way")
        if rule in record.lacks and not record.spoiler:
            if self.subject.assignment.is_set:  # which has asked for it
                return FAIL, Evidence(expected=check.description, actual=str(record.lacks[rule]))
            return ABSENT, Evidence(str(record.lacks[rule]))
        doubt = record.doubts.get(rule)
        if doubt and not isinstance(doubt, NotReached) and not record.spoiler:
            return UNKNOWN, doubt.evidence
        if doubt and doubt.evidence.is_cut_short:
            return UNKNOWN, doubt.evidence
        needs = [each for each in check.needs if each not in record.waived]
        missing = [each.value for each in needs if not record.seen[each]]
        if doubt or missing or not (needs or rule in record.said):
            text = str(doubt or f"it never came to {' or '.join(missing) or 'this'}")
            return UNKNOWN, self._blocked(record.hindered.get(rule), text)
        said = record.said.get(rule) or _tried(needs)
        if record.habits.full_count and rule is Rule.WIN:
            said += ", on boards that have all their mines"
        return PASS, Evidence(said)

    def _blocked(self, suspect: Rule | None, otherwise: str) -> Evidence:
        suspects = [self.record.spoiler, suspect, self.record.blocked.get(suspect or Rule.STARTS)]
        for rule in [*suspects, *HINDRANCES]:
            if rule and rule in self.checks and self._is_a_fault(rule):
                return blocked(rule.value)
        return Evidence(otherwise)

    def _explained(self, rule: Rule, evidence: Evidence) -> Evidence:
        build, program = self.subject.build, self.subject.runner.program
        main = "" if program.name == build.programs[0].name else program.name
        cause = evidence.cause or (EDGE if rule is Rule.DIGITS and self._only_at_the_edge() else "")
        return replace(evidence, main=main, code=build.line_at(evidence.place)[:120], cause=cause)

    def _only_at_the_edge(self) -> bool:
        wrong = self.record.wrong_squares
        if len(set(wrong)) < 3 or self.record.seen[Situation.INNER_SQUARE] < 10:
            return False
        return all(len(learn(self.subject).drawing.around(square)) < 8 for square in wrong)


def _tried(needs: list[Situation]) -> str:
    return "right for " + "; ".join(each.value for each in needs)


def _is_learnt(subject: Subject) -> bool:
    try:
        learn(subject)
    except (Failed, Undetermined):
        return False
    return True


def _confirmed(subject: Subject, report: Callable[[str], object]) -> tuple[Subject, Record]:
    """If the host or its cheap restarts were the cause of a failure, all is played without them."""
    record, runner = recorded(subject, report), subject.runner
    limits, runner.limits = runner.limits, runner.limits.to_confirm()
    for failure in record.broken.values():
        if not isinstance(failure, Seen):
            continue
        other = if_the_host_differs(subject, failure.step)
        is_confirmed = runner.is_always_new or not failure.step.waits  # by a plain process
        if not other and not is_confirmed and not runner.repeats_in_a_new_process(failure.step):
            other = replace(subject, runner=runner_for(runner.program, limits, True), facts={})
        if other:
            runner.program.close()
            other.runner.limits = limits
            return _confirmed(other, report)
    return subject, record
