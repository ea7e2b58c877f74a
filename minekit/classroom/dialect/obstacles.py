"""What it means that no way to play a program was found."""

import re

from minekit.classroom.dialect.failures import breakdown, failure, with_dialogue
from minekit.classroom.dialect.setting_up import likeliest_way, was_offered
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.reading.text import SMALLEST, messages_in, picture_in, says
from minekit.classroom.reading.words import ARGUMENTS, READS_ARGUMENTS
from minekit.classroom.results.result import SEPARATOR, Told
from minekit.classroom.results.verdicts import Evidence, Failed, NotUnderstood, Undetermined
from minekit.classroom.rules.terms import Rule
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step

ONLY_A_BOARD = "it draws a board and ends"
# Two or three rows of two or three covered squares, each perhaps after a label
SMALL_BOARD = r"(?m)(?:^[ \d|]*([^\w\s|])(?:[ |]*\1){1,2}[ |]*\n){2,3}"


def obstacle(subject: Subject, turn: Step | None) -> Failed | Undetermined:
    """`turn` is where it asks for a move as the assignment does.

    A crash on a line of our own making is no fault.
    """
    last = likeliest_way(subject)
    is_its_own_way = subject.told.start is None and was_offered(last)
    if not last.before and _wants_arguments(subject, last):
        other = "other " if subject.build.arguments else ""
        said = "".join(f"\n{line}" for line in messages_in(last.text)[:2])
        return Undetermined(f"it seems to want {other}arguments, which --arguments gives{said}")
    if last.state is State.EXITED and is_its_own_way and find_drawing(last.text):
        return failure(last, "it asks for a move", ONLY_A_BOARD, Rule.STARTS)
    if re.search(SMALL_BOARD, last.text_since()) and not find_drawing(last.text_since()):
        return Undetermined(
            f"its board is too small to check: that takes {SMALLEST} rows and columns"
        )
    stops_at_once = not last.before and not last.waits and last.text.count("\n") < SMALLEST
    if stops_at_once or (breakdown(last) and is_its_own_way):
        return failure(last, "a board", rule=Rule.STARTS)
    shown = turn if turn and subject.rules.has_a_hint else last  # a hint is no board to play on
    if turn and not any(_may_be_a_board(step) for step in shown.since()):
        return failure(turn, "a board, with a line for each row", "there is none", Rule.STARTS)
    if subject.is_told_to_play:
        return not_understood(subject, last, "as it was told to play, no square was seen to open")
    goal = "open a square" if find_drawing(last.text) else "a board"
    return not_understood(subject, last, f"no way to {goal} was found")


def _wants_arguments(subject: Subject, first: Step) -> bool:
    """A program that ends without a word may have looked for them."""
    if says(ARGUMENTS, first.text) or (subject.build.arguments and not first.waits):
        return True
    may_read_them = not subject.build.source or says(READS_ARGUMENTS, subject.build.source)
    return first.state is State.EXITED and not breakdown(first) and may_read_them


def _may_be_a_board(step: Step) -> bool:
    return sum(len(line.strip()) >= SMALLEST for line in picture_in(step.text)) >= SMALLEST


def not_understood(subject: Subject, last: Step, text: str, option: str = "open") -> NotUnderstood:
    """Make the doubt, with the first prompts and the options that would settle it."""
    first = next((step for step in last.since() if picture_in(step.text)), last)
    start = SEPARATOR.join(map(str, first.lines)) if first.before else None
    guess = Told(start=start)._replace(**{option: "{row} {column}"})
    told = subject.told.over(guess)._replace(program=None).given()
    options = [f"--{name}={text}" for name, text in told.items()]
    evidence = Evidence(text, tell=(f"--rules={subject.assignment.game}", *options))
    return NotUnderstood(with_dialogue(evidence, last))
