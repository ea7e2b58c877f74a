"""Marking one submission."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from minekit.classroom import marker
from minekit.classroom.checks import checks_of
from minekit.classroom.checks.check import Check
from minekit.classroom.dialect.learning import learn, summary
from minekit.classroom.dialect.starting import learnt_subject
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.languages.building import Setting, built
from minekit.classroom.languages.complaints import NOT_UTF8
from minekit.classroom.languages.submission import Submission
from minekit.classroom.mends.playing_on import faults_to_mend, played_on
from minekit.classroom.playing.player import Player
from minekit.classroom.results.result import Result
from minekit.classroom.results.verdicts import (
    FAIL,
    PASS,
    UNKNOWN,
    Evidence,
    Failed,
    Undetermined,
    Verdict,
)
from minekit.classroom.running.sandbox import NONE
from minekit.formats.storage import stop_if_the_disk_is_full
from minekit.formats.text_file import UNREADABLE

LACKING = "it may need a file that the command does not name, and that the sandbox therefore hides"


def mark(
    submission: Submission,
    setting: Setting,
    ids: tuple[str, ...],
    report: Callable[[str], object] = str,
) -> Result:
    """`report` hears what is being done. What ends with a line break is a finding."""
    played_as, notes = "", list[str]()
    try:
        with built(submission, setting, notes) as build:
            checks = checks_of(setting.assignment)
            asked = [check for check in checks if check.id in ids]
            plays = any(check.plays for check in asked)
            subject = learnt_subject(build, setting, submission.told) if plays else None
            marked = marker.mark(Player(build, setting.assignment, subject), asked, report)
            found = marked.verdicts
            if plays:
                played_as = _understanding(marked.player.subject, notes)
                found = _with_mends(marked, checks, setting, report, notes)
            verdicts = {check.id: found[check.id] for check in asked}
    except Failed as failure:
        verdicts = _unknown(ids, Evidence("it does not start", blocked_by="starts"))
        if "starts" in ids:
            verdicts["starts"] = Verdict("starts", FAIL, failure.evidence)
    except Undetermined as obstacle:
        verdicts = _unknown(ids, obstacle.evidence)
    except OSError as error:
        stop_if_the_disk_is_full(error)
        verdicts = _unknown(ids, Evidence(str(error)))
    except Exception as surprise:  # one program must not stop the class
        verdicts = _unknown(ids, marker.surprised(surprise).evidence)
    sandbox = setting.sandbox.kind
    doubt = submission.doubt or (LACKING if sandbox != NONE and submission.words else "")
    verdicts = {name: _unless_ours(verdict, doubt) for name, verdict in verdicts.items()}
    return Result(verdicts, played_as, tuple(notes), timeout=setting.timeout, sandbox=sandbox)


def _unknown(ids: tuple[str, ...], evidence: Evidence) -> dict[str, Verdict]:
    return {name: Verdict(name, UNKNOWN, evidence) for name in ids}


def _with_mends(
    marked: marker.Marked,
    checks: list[Check],
    setting: Setting,
    report: Callable[[str], object],
    notes: list[str],
) -> dict[str, Verdict]:
    """A mend is proved on all the checks, so those that were not asked for are played too."""
    if not setting.assignment.mends or all(v.status == PASS for v in marked.verdicts.values()):
        return marked.verdicts
    player = marked.player
    rest = marker.mark(player, [each for each in checks if each.id not in marked.verdicts], report)
    verdicts = marked.verdicts | rest.verdicts
    whole = marker.Marked(player, verdicts, marked.observations | rest.observations)
    for check in faults_to_mend(whole, checks):
        evidence = verdicts[check.id].evidence
        report(f"{check.id} fails. Expected: {evidence.expected}. Actual: {evidence.actual}.\n")
    player.subject.runner.limits = setting.limits_from_now()
    try:
        return played_on(whole, checks, report)
    except OSError:
        raise
    except Exception as surprise:  # it must not cost the verdicts that were found
        notes.append(f"no line could be named, since {marker.surprised(surprise)}")
        return verdicts


def _unless_ours(verdict: Verdict, doubt: str) -> Verdict:
    """A failure is unknown if the way in which we took the program in could be its cause."""
    evidence = verdict.evidence
    if verdict.status != FAIL:
        return verdict
    if UNREADABLE in evidence.actual:
        doubt = NOT_UTF8
    elif verdict.id != "starts" or evidence.dialogue or not doubt:
        return verdict
    return Verdict(verdict.id, UNKNOWN, replace(evidence, text=f"{doubt}\n{evidence.text}".strip()))


def _understanding(subject: Subject, notes: list[str]) -> str:
    program = subject.runner.program
    if program.is_seeded and not program.is_hosted:
        notes.append("it went wrong in the fast host, so it was run in a new process each time")
    with suppress(Failed, Undetermined):
        if not learn(subject).is_fixed:
            notes.append("--seed could not fix its boards, so its marks may vary")
        return summary(subject)
    return ""
