"""Evidence in words, so that a student can act on it."""

import re
from collections import Counter
from textwrap import wrap

from minekit.classroom.reports.commands import command_for
from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.verdicts import Evidence
from minekit.messages import printable

Pair = tuple[str, str]

FIRST_SHOWN, LAST_SHOWN, MOST_SHOWN = 1, 5, 22  # prompts of a long dialogue, and all of its lines
MOST_PAIRS, LONGEST_PROMPT = 5, 54
WIDTH = 100
BOARD_TITLES = {"mines": "the mines (*)", "never": "never a mine (x)", "shown": "its last board"}


def evidence_text(graded: GradedItem, grade: Grade) -> str:
    """With the command that shows a failure again."""
    if blocker := grade.blocker_of(graded):
        return f"the fault in {blocker.item.id} keeps it from being checked"
    evidence, command = graded.found.evidence, printable(command_for(graded, grade))
    purpose = (
        "to tell it how to play, complete this command" if evidence.tell else "to see it again"
    )
    return describe(evidence) + (f"\n{purpose}:\n  {command}" if command else "")


def describe(evidence: Evidence) -> str:
    lines = evidence.text.split("\n") if evidence.text else []
    if evidence.square_name:
        lines.append(f"square:   {evidence.square_name}")
    pairs = pairs_of(evidence)
    for expected, actual in pairs[:MOST_PAIRS]:
        lines += [f"expected: {expected}", f"actual:   {actual}"]
    if pairs[MOST_PAIRS:]:
        lines += wrap("also expected: " + ", ".join(each for each, _ in pairs[MOST_PAIRS:]), WIDTH)
    if evidence.place and evidence.place not in evidence.text:
        lines.append(f"where:    {evidence.place}  {evidence.code}".rstrip())
    if evidence.cause:
        lines += wrap(f"likely cause: {evidence.cause}.", WIDTH, subsequent_indent="  ")
    screen = [line.expandtabs(4) for line in dialogue_lines(evidence)]
    if pairs[1:2]:
        screen = screen[-(MOST_SHOWN - 2 * min(len(pairs), MOST_PAIRS)) :]
    if name := next(iter(evidence.boards), None):
        screen = _with_a_map(screen, name, evidence)
    screen += [row for name in list(evidence.boards)[1:] for row in _map(name, evidence)]
    if evidence.dialogue or evidence.printed:
        lines.append("dialogue, with only its last board:")
    lines += [f"  {line}" for line in screen]
    return "\n".join(printable(line.expandtabs(4)) for line in lines)


def pairs_of(evidence: Evidence) -> list[Pair]:
    return [(evidence.expected, evidence.actual), *evidence.also] if evidence.expected else []


def dialogue_lines(evidence: Evidence) -> list[str]:
    lines = [f"{prompt} {answer}".strip() for prompt, answer in exchanges_of(evidence)]
    return [*lines, *evidence.printed]


def exchanges_of(evidence: Evidence) -> list[Pair]:
    """The prompts and answers that lead up to what it printed. Long ones are cut short."""
    found = []
    for prompt, typed in evidence.dialogue[: len(evidence.dialogue) - evidence.printed_answers]:
        if len(prompt) > LONGEST_PROMPT:
            prompt = f"{prompt[: LONGEST_PROMPT // 2]} ... {prompt[-LONGEST_PROMPT // 3 :]}"
        found.append((prompt, "(end of input)" if typed is None else typed or "(empty line)"))
    last = max(1, min(LAST_SHOWN, MOST_SHOWN - len(evidence.printed) - FIRST_SHOWN - 3))
    if len(found) > FIRST_SHOWN + last + 1:
        found[FIRST_SHOWN:-last] = _in_short(found[FIRST_SHOWN:-last], found)
    return found


def _in_short(middle: list[Pair], whole: list[Pair]) -> list[Pair]:
    """The last question that came only once is kept, since it may have begun a new game."""
    times = Counter(_without_numbers(prompt) for prompt, _ in whole)
    for index in reversed(range(len(middle))):
        if times[_without_numbers(middle[index][0])] == 1:
            return [*_counted(middle[:index]), middle[index], *_counted(middle[index + 1 :])]
    return _counted(middle)


def _counted(exchanges: list[Pair]) -> list[Pair]:
    return [(f"({len(exchanges)} more answers)", "")] if len(exchanges) > 1 else exchanges


def _without_numbers(prompt: str) -> str:
    return re.sub(r"\d+", "", prompt)


def _map(name: str, evidence: Evidence) -> list[str]:
    """With the square at fault in brackets."""
    rows = []
    for r, row in enumerate(evidence.boards[name]):
        cells = [f"[{s}]" if (r, c) == evidence.square else f" {s} " for c, s in enumerate(row)]
        rows.append("".join(cells))
    rows[0] += f" <- {BOARD_TITLES[name]}"
    if evidence.square and rows[1:]:
        rows[1] += "    [ ] is the square"
    return [row.rstrip() for row in rows]


def _with_a_map(screen: list[str], name: str, evidence: Evidence) -> list[str]:
    """Beside the last board if there is room, or else below it."""
    rows = _map(name, evidence)
    places = [len(screen) + back for back in evidence.board_lines]
    width = max((len(screen[place]) for place in places), default=WIDTH)
    if width + len(rows[0]) > 1.5 * WIDTH or len(places) != len(rows) or places[0] < 0:
        return screen + rows
    beside = dict(zip(places, rows, strict=True))
    return [
        f"{line:{width}}    {beside[n]}" if n in beside else line for n, line in enumerate(screen)
    ]
