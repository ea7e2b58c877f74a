"""The command that shows a failure again."""

import os
import re
import shlex

from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.result import SEPARATOR, Inputs
from minekit.classroom.results.verdicts import FAIL
from minekit.classroom.running.sandbox import ANOTHER_USER, CONTAINER, NONE

LONGEST = 190  # characters of a command that a student is to copy
# The option that gives each sandbox. Older results name the container by its other user.
SANDBOXES = {CONTAINER: ["--container"], ANOTHER_USER: ["--container"], NONE: ["--no-sandbox"]}


def command_for(graded: GradedItem, grade: Grade) -> str:
    """Give the command for the work where it lay, and as it was marked.

    There is none for a mended copy.
    """
    hand_in, evidence = grade.author.hand_in, graded.found.evidence
    if hand_in.inputs.mended:
        return ""
    sandbox = SANDBOXES.get(grade.author.result.sandbox, [])
    words = [*hand_in.address, *sandbox, *_arguments(hand_in.inputs)]
    if hand_in.inputs.told.program:
        words.append(f"--program={hand_in.inputs.told.program}")
    if evidence.tell:
        return shell_command(["check", *words, *evidence.tell])
    if graded.found.status != FAIL:
        return ""
    assignment = grade.scheme.assignment
    option = f"--assignment={assignment}" if assignment else grade.scheme.public_option
    return _replay(graded, words) or _check(graded, words, option)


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
    return _check(graded, words, option) if is_the_same_check else ""


def _arguments(inputs: Inputs) -> list[str]:
    return [f"--arguments={shlex.join(inputs.arguments)}"] if inputs.arguments else []


def _check(graded: GradedItem, words: list[str], option: str) -> str:
    return shell_command(["check", *words, *filter(None, [option]), f"--only={graded.item.id}"])


def _replay(graded: GradedItem, words: list[str]) -> str:
    """Give nothing if no one dialogue shows it."""
    evidence = graded.found.evidence
    options = ["--main", evidence.main] if evidence.main else []
    if evidence.seed is not None:
        options.append(f"--seed={evidence.seed}")
    elif graded.item.id != "starts":
        return ""
    lines = [exchange.typed for exchange in evidence.dialogue if exchange.typed is not None]
    if lines:
        options.append(f"--type={SEPARATOR.join(lines)}")
    if len(lines) < len(evidence.dialogue):
        options.append("--end-input")
    return shell_command(["replay", *words, *options])


def shell_command(words: list[str]) -> str:
    return " ".join(["python -m minekit", *map(_quoted, words)])


def _quoted(word: str) -> str:
    """Quote a word for the shell, but leave the name of an option outside the quotes."""
    value = re.sub(r"^--[^=]*=", "", word)
    option = word.removesuffix(value)
    if os.name != "nt":
        return option + shlex.quote(value)
    is_plain = re.fullmatch(r"[\w.:\\-]+", value)
    return word if is_plain else f'{option}"{value}"'  # cmd has no single quotes
