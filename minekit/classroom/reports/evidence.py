"""Evidence in words, so that a student can act on it."""

import os
import re
import shlex
from itertools import zip_longest
from textwrap import wrap

from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.result import SEPARATOR
from minekit.classroom.results.verdicts import FAIL, Evidence
from minekit.messages import printable

FIRST_SHOWN, LAST_SHOWN = 2, 8  # prompts of a long dialogue
WIDTH = 90
BOARD_TITLES = {"mines": "the mines", "never": "never a mine", "shown": "its last board"}


def evidence_text(graded: GradedItem, grade: Grade, address: tuple[str, ...] | None = None) -> str:
    """With the command that shows a failure again, on the submission or on this address."""
    text = describe(graded.found.evidence)
    if graded.found.status == FAIL:
        text += f"\nto see it again:\n  {printable(command_for(graded, grade, address))}"
    elif graded.found.evidence.tell:
        command = printable(command_for(graded, grade, address))
        text += f"\nto tell it how to play, complete this command:\n  {command}"
    return text


def describe(evidence: Evidence) -> str:
    lines = evidence.text.split("\n") if evidence.text else []
    if evidence.square_name:
        lines.append(f"square:   {evidence.square_name}")
    for expected, actual in pairs_of(evidence):
        lines += [f"expected: {expected}", f"actual:   {actual}"]
    if evidence.place:
        lines.append(f"where:    {evidence.place}  {evidence.code}".rstrip())
    if evidence.cause:
        lines += wrap(f"likely cause: {evidence.cause}.", WIDTH, subsequent_indent="  ")
    if dialogue := dialogue_lines(evidence):
        lines += ["dialogue, with only its last board:", *(f"  {line}" for line in dialogue)]
    return "\n".join(printable(line.expandtabs(4)) for line in lines + _boards(evidence))


def pairs_of(evidence: Evidence) -> list[tuple[str, str]]:
    return [(evidence.expected, evidence.actual), *evidence.also] if evidence.expected else []


def dialogue_lines(evidence: Evidence) -> list[str]:
    lines = []
    for prompt, typed in evidence.dialogue[: len(evidence.dialogue) - evidence.printed_answers]:
        answer = "(end of input)" if typed is None else typed or "(empty line)"
        lines.append(f"{prompt} {answer}".lstrip())
    if len(lines) > FIRST_SHOWN + LAST_SHOWN + 1:
        lines[FIRST_SHOWN:-LAST_SHOWN] = [f"({len(lines) - FIRST_SHOWN - LAST_SHOWN} more answers)"]
    return [*lines, *evidence.printed]


def _boards(evidence: Evidence) -> list[str]:
    """Side by side, with the square at fault in brackets."""
    drawn, width = [], 0
    for name, rows in evidence.boards.items():
        drawn.append([f"{BOARD_TITLES[name]}:"])
        for r, row in enumerate(rows):
            cells = [f"[{s}]" if (r, c) == evidence.square else f" {s} " for c, s in enumerate(row)]
            drawn[-1].append("".join(cells))
            width = 3 * len(row) + 4
    lines = zip_longest(*drawn, fillvalue="")
    return ["".join(part.ljust(width) for part in line).rstrip() for line in lines]


def command_for(graded: GradedItem, grade: Grade, address: tuple[str, ...] | None = None) -> str:
    hand_in, evidence = grade.author.hand_in, graded.found.evidence
    words = list(address or hand_in.address)
    told = hand_in.inputs.told._replace(program=None) if address else hand_in.inputs.told
    if told.program:
        words.append(f"--program={told.program}")
    if hand_in.inputs.arguments:
        words.append(f"--arguments={shlex.join(hand_in.inputs.arguments)}")
    if evidence.tell:
        words = ["check", *words, *evidence.tell]
    elif evidence.seed is not None or graded.item.id == "starts":
        words = ["replay", *words, *_dialogue_options(evidence)]
    else:  # no one dialogue shows it
        words = [
            "check",
            *words,
            f"--assignment={grade.scheme.assignment}",
            f"--only={graded.item.id}",
        ]
    return shell_command(words)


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
