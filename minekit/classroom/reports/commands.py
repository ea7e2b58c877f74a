"""The command that shows a failure again."""

import os
import re
import shlex

from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.result import SEPARATOR, Inputs
from minekit.classroom.results.verdicts import FAIL, Evidence
from minekit.classroom.running.sandbox import ANOTHER_USER, CONTAINER, NONE

LONGEST = 190  # characters of a command that a student is to copy
# The option that gives each sandbox. Older results name the container by its other user.
SANDBOXES = {CONTAINER: ["--container"], ANOTHER_USER: ["--container"], NONE: ["--no-sandbox"]}


def command_for(graded: GradedItem, grade: Grade) -> str:
    """Give the command for the work where it lay, and as it was marked.

    There is none for a mended copy.
    """
    hand_in, evidence = grade.author.hand_in, graded.found.evidence
    sandbox = SANDBOXES.get(grade.author.result.sandbox, [])
    words = [*hand_in.address, *sandbox, *_arguments(hand_in.inputs)]
    if hand_in.inputs.told.program:
        words.append(f"--program={hand_in.inputs.told.program}")
    if hand_in.inputs.mended or not (graded.found.status == FAIL or evidence.tell):
        return ""
    if evidence.tell:
        return shell_command(["check", *words, *evidence.tell])
    assignment = grade.scheme.assignment
    option = f"--assignment={assignment}" if assignment else grade.scheme.public_option
    check = ["check", *words, *filter(None, [option]), f"--only={graded.item.id}"]
    return _replay(graded, words) or shell_command(check)


def own_command(graded: GradedItem, grade: Grade) -> str:
    """Give the command for the student's own folder, with nothing of the teacher's.

    There may be none.
    """
    if graded.found.status != FAIL:
        return ""
    words = [".", *_arguments(grade.author.hand_in.inputs)]
    replay, option = _replay(graded, words), grade.scheme.public_option
    if 0 < len(replay) <= LONGEST:
        return replay
    is_the_same_check = option.startswith("--assignment") or bool(option and replay)
    check = ["check", *words, option, f"--only={graded.item.id}"]
    return shell_command(check) if is_the_same_check else ""


def _arguments(inputs: Inputs) -> list[str]:
    return [f"--arguments={shlex.join(inputs.arguments)}"] if inputs.arguments else []


def _replay(graded: GradedItem, words: list[str]) -> str:
    """Give nothing if no one dialogue shows it."""
    evidence = graded.found.evidence
    if evidence.seed is None and graded.item.id != "starts":
        return ""
    return shell_command(["replay", *words, *_dialogue_options(evidence)])


def _dialogue_options(evidence: Evidence) -> list[str]:
    options = ["--main", evidence.main] if evidence.main else []
    if evidence.seed is not None:
        options.append(f"--seed={evidence.seed}")
    typed = [exchange.typed for exchange in evidence.dialogue]
    if lines := [line for line in typed if line is not None]:
        options.append(f"--type={SEPARATOR.join(lines)}")
    return [*options, "--end-input"] if None in typed else options


def shell_command(words: list[str]) -> str:
    return " ".join(["python -m minekit", *map(_quoted, words)])


def _quoted(word: str) -> str:
    if word.startswith("--") and "=" in word:
        name, _, value = word.partition("=")
        return f"{name}={_quoted_value(value)}"
    return _quoted_value(word)


def _quoted_value(value: str) -> str:
    if os.name != "nt":
        return shlex.quote(value)
    return value if re.fullmatch(r"[\w.:\\-]+", value) else f'"{value}"'  # cmd has no single quotes
