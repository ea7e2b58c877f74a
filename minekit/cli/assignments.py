"""`minekit assignment` and `minekit autograder`."""

import re
import sys
from argparse import Namespace
from dataclasses import replace

from minekit.classroom.languages.building import Setting, built
from minekit.classroom.languages.submission import Submission
from minekit.classroom.marking.assignment_file import read_assignment
from minekit.classroom.marking.autograder import autograder_zip
from minekit.classroom.marking.container import carry_out
from minekit.classroom.marking.describing import Description, described
from minekit.classroom.reports.evidence import describe
from minekit.classroom.results.verdicts import Evidence, Failed, Undetermined, WrongGame
from minekit.cli.console import tell
from minekit.cli.programs import programs_in
from minekit.libraries import require
from minekit.messages import UsageError


def assignment(options: Namespace) -> int:
    require("assignment", "tomlkit")
    from minekit.classroom.marking.assignment_text import as_toml  # only now can it be imported

    found = Description(read_assignment(options.assignment))
    if options.paths:
        with programs_in(options, most=1) as (submissions, setting):
            found = carry_out(_from_the_model_answer, submissions, setting)
    text = as_toml(found.assignment, found.comments)
    if sys.platform == "win32" or sys.stdout.encoding != "utf-8":
        # Only ASCII is sure to reach a file whole, so other letters take TOML's escapes.
        text = re.sub(r"[^\0-\x7f]", lambda letter: f"\\U{ord(letter[0]):08x}", text)
    print(text, end="")
    if not found.faults:
        return 0
    for verdict in found.faults:
        said = _in_a_line(verdict.evidence)
        tell(f"the model answer gets {verdict.status} for {verdict.id}: {said}")
    tell("so it does not get full marks; mend it, or add those checks to leave_out")
    return 1


def _from_the_model_answer(submissions: list[Submission], setting: Setting) -> Description:
    try:
        with built(submissions[0], setting, []) as build:
            return described(build, setting, submissions[0].told)
    except WrongGame as other:
        raise UsageError(f"--from: this looks like the {other.rules} game") from None
    except (Failed, Undetermined) as obstacle:
        cause = _in_a_line(obstacle.evidence)
        raise UsageError(f"--from: the model answer cannot be played: {cause}") from None


def _in_a_line(evidence: Evidence) -> str:
    lines = describe(replace(evidence, dialogue=(), printed=(), boards={})).split("\n")
    return " ".join("; ".join(lines).split())


def autograder(options: Namespace) -> int:
    chosen = read_assignment(options.assignment)
    data = autograder_zip(chosen)
    try:
        with open(options.output, "wb" if options.overwrite else "xb") as file:
            file.write(data)
    except OSError as error:
        remedy = "; --overwrite replaces it" if isinstance(error, FileExistsError) else ""
        raise UsageError(f"{options.output}: {error.strerror}{remedy}") from None
    tell(f"upload {options.output} to Gradescope as the assignment's autograder")
    if chosen.by_hand or chosen.late_penalty:
        tell("it leaves out late_penalty and [by_hand]: set those in Gradescope")
    return 0
