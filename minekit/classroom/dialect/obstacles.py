"""What it means that no way to play a program was found."""

import re

from minekit.classroom.dialect.dialect import axis_named_in
from minekit.classroom.dialect.failures import breakdown, failure, with_dialogue
from minekit.classroom.dialect.moves import asked, asks
from minekit.classroom.dialect.setting_up import begin, likeliest_way, set_up_of, was_offered
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.reading import offers
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.reading.text import SMALLEST, messages_in, picture_in, says
from minekit.classroom.reading.words import ARGUMENTS, NAMES_A_SQUARE, READS_ARGUMENTS
from minekit.classroom.results.result import SEPARATOR
from minekit.classroom.results.verdicts import Evidence, Failed, NotUnderstood, Undetermined
from minekit.classroom.rules.terms import Rule
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step

BOARDS, MOST_LINES = 6, 12  # on which it is given what it asks for
ONLY_A_BOARD = "it draws a board and ends"
# Two or three rows of two or three covered squares, each perhaps after a label
SMALL_BOARD = r"(?m)(?:^[ \d|]*([^\w\s|])(?:[ |]*\1){1,2}[ |]*\n){2,3}"


def obstacle(subject: Subject, turn: Step | None) -> Failed | Undetermined:
    """`turn` is where it asks for a move as the assignment does.

    A crash on a line of our own making is no fault.
    """
    last, is_told = likeliest_way(subject), subject.told.start is not None
    if not last.before and _wants_arguments(subject, last):
        other = "other " if subject.build.arguments else ""
        said = "".join(f"\n{line}" for line in messages_in(last.text)[:2])
        return Undetermined(f"it seems to want {other}arguments, which --arguments gives{said}")
    if last.state is State.EXITED and was_offered(last) and find_drawing(last.text) and not is_told:
        return failure(last, "it asks for a move", ONLY_A_BOARD, Rule.STARTS)
    if re.search(SMALL_BOARD, last.text_since()) and not find_drawing(last.text_since()):
        return Undetermined(
            f"its board is too small to check: that takes {SMALLEST} rows and columns"
        )
    stops_at_once = not last.before and not last.waits and last.text.count("\n") < SMALLEST
    if stops_at_once or (breakdown(last) and was_offered(last) and not is_told):
        return failure(last, "a board", rule=Rule.STARTS)
    shown = turn if turn and subject.rules.has_a_hint else last  # a hint is no board to play on
    if turn and not any(_may_be_a_board(step) for step in shown.since()):
        return failure(turn, "a board, with a line for each row", "there is none", Rule.STARTS)
    if subject.told.open or subject.told.first or is_told:
        return not_understood(subject, last, "as it was told to play, no square was seen to open")
    if not find_drawing(last.text):
        return _refused_set_up(last) or not_understood(subject, last, "no way to a board was found")
    found = _asked_for_in_vain(subject, last)
    return found or not_understood(subject, last, "no way to open a square was found")


def _wants_arguments(subject: Subject, first: Step) -> bool:
    """A program that ends without a word may have looked for them."""
    if says(ARGUMENTS, first.text) or (subject.build.arguments and not first.waits):
        return True
    may_read_them = not subject.build.source or says(READS_ARGUMENTS, subject.build.source)
    return first.state is State.EXITED and not breakdown(first) and may_read_them


def _may_be_a_board(step: Step) -> bool:
    return sum(len(line.strip()) >= SMALLEST for line in picture_in(step.text)) >= SMALLEST


def _refused_set_up(last: Step) -> Failed | Undetermined | None:
    """A prompt that names its answers, and takes none of them or of any others."""
    for step in last.since()[1:]:
        assert step.before
        tries = step.before.branches()
        is_deaf = all(asks(each, asked(step.before)) and each.text.strip() for each in tries)
        is_gone = all(not each.waits and not each.text.strip() for each in tries)
        if was_offered(step) and (is_deaf or is_gone) and not _may_be_a_board(step):
            actual = "it asks again" if is_deaf else "it exits, whatever is typed"
            return failure(step, f'"{step.typed}" is taken', actual, Rule.STARTS)
    return None


def _asked_for_in_vain(subject: Subject, start: Step) -> Failed | Undetermined | None:
    """Tell whether the very lines that it asks for always crash it, hang it or are refused."""
    ends = []
    for board in range(BOARDS):
        end = _as_it_asks(begin(subject, set_up_of(start), board, anew=True), board)
        if end is None:
            return None
        ends.append(end)
        if end.state is State.HUNG:
            break
    if broken := [end for end in ends if breakdown(end)]:
        is_usual = 2 * len(broken) > len(ends)
        return failure(broken[0], "the square opens", rule=Rule.DIGITS) if is_usual else None
    if all(end.before and asks(end, asked(end.before)) for end in ends):
        expected = f'"{ends[0].typed}" is taken'
        return failure(ends[0], expected, "it asks again", Rule.INVALID_INPUT)
    return None


def _as_it_asks(step: Step, board: int) -> Step | None:
    """Give the step at which it ends or refuses.

    None if it asks for something that it does not spell out.
    """
    for number in range(MOST_LINES):
        line = _line_for(step, 1 + (board + number) % 3)
        if line is None:
            return None
        before, step = step, step.type(line)
        is_refused = asks(step, asked(before)) and picture_in(step.text) in ((), _picture(before))
        if not step.waits or is_refused:
            return step if step.text.strip() or not step.waits else None
    return None


def _picture(step: Step) -> tuple[str, ...]:
    return next(filter(None, (picture_in(each.text) for each in step.since()[::-1])), ())


def _line_for(step: Step, number: int) -> str | None:
    prompt = asked(step)
    if announced := offers.yes_and_no_in(step.text):
        return announced[1].lower()
    if re.search(r"(?i)letter|\b[A-Z]\b ?(-|to) ?[A-Z]\b", prompt):
        return None
    if named := re.search(NAMES_A_SQUARE, prompt):
        return f"{number}{named[1]}{number + 1}"
    is_numbered = (drawing := find_drawing("\n".join(_picture(step)))) and not drawing.has_letters
    return str(number) if axis_named_in(prompt) and is_numbered else None


def not_understood(subject: Subject, last: Step, text: str, option: str = "open") -> NotUnderstood:
    """Make the doubt, with the first prompts and the options that would settle it."""
    first = next((step for step in last.since() if picture_in(step.text)), last)
    typed = SEPARATOR.join(step.typed or "" for step in first.since()[1:])
    told = {"start": typed if first.before else None, option: "{row} {column}"}
    told |= {name: text for name, text in subject.told._asdict().items() if text is not None}
    options = [f"--{name}={text}" for name, text in told.items() if text is not None]
    options = [option for option in options if not option.startswith("--program=")]
    evidence = Evidence(text, tell=(f"--rules={subject.assignment.game}", *options))
    return NotUnderstood(with_dialogue(evidence, last))
