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
            played_as = _understanding(marked.player.subject, notes) if plays else ""
            found = marked.verdicts
            if plays and setting.assignment.mends and not _all_pass(marked):
                found = _with_mends(marked, checks, setting, report)
            verdicts = [found[check.id] for check in asked]
    except Failed as failure:
        in_the_way = Evidence("it does not start", blocked_by="starts")
        failed, others = (FAIL, failure.evidence), (UNKNOWN, in_the_way)
        verdicts = [Verdict(name, *(failed if name == "starts" else others)) for name in ids]
    except Undetermined as obstacle:
        verdicts = [Verdict(name, UNKNOWN, obstacle.evidence) for name in ids]
    except OSError as error:
        stop_if_the_disk_is_full(error)
        verdicts = [Verdict(name, UNKNOWN, Evidence(str(error))) for name in ids]
    except Exception as surprise:  # one program must not stop the class
        verdicts = [Verdict(name, UNKNOWN, marker.surprised(surprise).evidence) for name in ids]
    sandbox = setting.sandbox.kind
    doubt = submission.doubt or (LACKING if sandbox != NONE and submission.words else "")
    by_id = {verdict.id: _unless_ours(verdict, doubt) for verdict in verdicts}
    return Result(by_id, played_as, tuple(notes), timeout=setting.timeout, sandbox=sandbox)


def _all_pass(marked: marker.Marked) -> bool:
    return all(verdict.status == PASS for verdict in marked.verdicts.values())


def _with_mends(
    marked: marker.Marked, checks: list[Check], setting: Setting, report: Callable[[str], object]
) -> dict[str, Verdict]:
    """A mend is proved on all the checks, so those that were not asked for are played too."""
    player = marked.player
    rest = marker.mark(player, [each for each in checks if each.id not in marked.verdicts], report)
    verdicts = marked.verdicts | rest.verdicts
    whole = marker.Marked(player, verdicts, marked.observations | rest.observations)
    for check in faults_to_mend(whole, checks):
        evidence = verdicts[check.id].evidence
        report(f"{check.id} fails. Expected: {evidence.expected}. Actual: {evidence.actual}.\n")
    player.subject.runner.limits = setting.limits_from_now()
    return played_on(whole, checks, report)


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
