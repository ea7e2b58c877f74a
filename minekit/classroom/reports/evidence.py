"""Evidence in words, so that a student can act on it."""

import re
from dataclasses import replace
from itertools import groupby
from textwrap import wrap

from minekit.classroom.reports.commands import command_for
from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.verdicts import Evidence, Exchange, Pointer
from minekit.messages import printable

Pair = tuple[str, str]

LAST_IN_FULL = 4  # answers at the end of a dialogue
MOST_PAIRS = 5
WIDTH = 100
SAME_QUESTIONS = "(to the same questions again)"
NOTATION = {
    "\u00b7": "(\u00b7 stands for a space)",
    '"\\x': "(\\x and a number stand for a character that cannot be seen)",
}
BOARD_TITLES = {"mines": "the mines (*)", "never": "never a mine (x)", "shown": "its last board"}


def evidence_text(graded: GradedItem, grade: Grade) -> str:
    """End it with the command that shows a failure again."""
    if blocker := grade.blocker_of(graded):
        return f"the fault in {blocker.item.id} keeps it from being checked"
    evidence, command = graded.found.evidence, printable(command_for(graded, grade))
    purpose = (
        "to tell it how to play, complete this command" if evidence.tell else "to see it again"
    )
    return describe(evidence) + (f"\n{purpose}:\n  {command}" if command else "")


def describe(evidence: Evidence, width: int = WIDTH, with_the_edit: bool = False) -> str:
    lines = evidence.text.split("\n") if evidence.text else []
    lines = _wrapped(lines[0], width) if len(lines) == 1 else lines  # a compiler lays out its own
    if evidence.mended:
        lines += _wrapped(mended_text(evidence), width)
    if line := evidence.line:
        lines += [f"Look at {line.place}    {line.code}", *_wrapped(pointer_text(line), width)]
        lines += [f"  {each}" for each in line.edit if with_the_edit]
    for sentence in _what_is_wrong(evidence):
        lines += _wrapped(sentence, width)
    if evidence.dialogue or evidence.printed:
        lines.append("dialogue, with only its last board:")
    lines += [f"  {line}" for line in screen_of(evidence, width - 2)]
    return "\n".join(printable(line.expandtabs(4)) for line in lines)


def _wrapped(text: str, width: int) -> list[str]:
    return wrap(text, width, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False)


def mended_text(evidence: Evidence) -> str:
    places = ", ".join(filter(None, evidence.mended)) or "an earlier fault"
    return f"To get past other faults, this was judged on a copy in which we mended {places}."


def pointer_text(line: Pointer, result: str = "the check passes") -> str:
    if not line.edit:
        return line.sentence
    others = f" A change at {' or '.join(line.others)} would do as well." if line.others else ""
    return f"{line.sentence} With a small change here, {result}.{others}"


def without_lines(evidence: Evidence) -> Evidence:
    """Leave it to the student to find where the fault is."""
    return replace(evidence, place="", code="", line=None, mended=("",) * len(evidence.mended))


def _what_is_wrong(evidence: Evidence) -> list[str]:
    lines = [f"square:   {evidence.square_name}"] if evidence.square_name else []
    pairs = pairs_of(evidence)
    for expected, actual in pairs[:MOST_PAIRS]:
        lines += [f"expected: {expected}", f"actual:   {actual}"]
    if pairs[MOST_PAIRS:]:
        lines.append(
            "also expected, and not seen: " + ", ".join(each for each, _ in pairs[MOST_PAIRS:])
        )
    lines += [meaning for sign, meaning in NOTATION.items() if sign in "".join(lines)]
    if evidence.place and evidence.place not in evidence.text:
        lines.append(f"where:    {evidence.place}  {evidence.code}")
    if evidence.cause and not evidence.mend:
        lines.append(f"likely cause: {evidence.cause}.")
    return lines


def pairs_of(evidence: Evidence) -> list[Pair]:
    return [(evidence.expected, evidence.actual), *evidence.also] if evidence.expected else []


def screen_of(evidence: Evidence, width: int) -> list[str]:
    """Give the dialogue, with the first map beside its last board and any other below."""
    screen = []
    for prompt, answer in exchanges_of(evidence):
        *said, last = f"{prompt} {answer}".strip().split("\n")
        screen += said + _wrapped(last, width)
    screen = [line.expandtabs(4) for line in (*screen, *evidence.printed)]
    if name := next(iter(evidence.boards), None):
        screen = _with_a_map(screen, name, evidence, width)
    return screen + [row for name in list(evidence.boards)[1:] for row in _map(name, evidence)]


def exchanges_of(evidence: Evidence) -> list[Pair]:
    """Give all that was said and typed before the last board.

    No answer is left out, but words that have come before are not repeated in a long game.
    """
    exchanges = evidence.dialogue[: len(evidence.dialogue) - evidence.printed_answers]
    words = [_without_numbers(each.said + each.prompt) for each in exchanges]
    in_full = len(evidence.dialogue) - LAST_IN_FULL
    repeats = [index < in_full and each in words[:index] for index, each in enumerate(words)]
    pairs = []
    for is_a_repeat, group in groupby(zip(exchanges, repeats, strict=True), lambda pair: pair[1]):
        run = [each for each, _ in group]
        if is_a_repeat and len(run) > 2:
            pairs.append((SAME_QUESTIONS, " | ".join(map(_typed, run))))
        else:
            pairs += [(each.said + each.prompt, _typed(each)) for each in run]
    return pairs


def _typed(exchange: Exchange) -> str:
    return "(end of input)" if exchange.typed is None else exchange.typed or "(empty line)"


def _without_numbers(prompt: str) -> str:
    return re.sub(r"\d+", "", prompt)


def _map(name: str, evidence: Evidence) -> list[str]:
    """Put the square at fault in brackets."""
    rows = []
    for r, row in enumerate(evidence.boards[name]):
        cells = [f"[{s}]" if (r, c) == evidence.square else f" {s} " for c, s in enumerate(row)]
        rows.append("".join(cells))
    rows[0] += f" <- {BOARD_TITLES[name]}"
    if evidence.square and rows[1:]:
        rows[1] += "    [ ] is the square"
    return [row.rstrip() for row in rows]


def _with_a_map(screen: list[str], name: str, evidence: Evidence, room: int) -> list[str]:
    """Put it beside the last board if there is room, or else below."""
    rows = _map(name, evidence)
    places = [len(screen) + back for back in evidence.board_lines]
    width = max((len(screen[place]) for place in places), default=room)
    if width + len(rows[0]) + 4 > room or len(places) != len(rows) or places[0] < 0:
        return screen + rows
    beside = dict(zip(places, rows, strict=True))
    return [
        f"{line:{width}}    {beside[n]}" if n in beside else line for n, line in enumerate(screen)
    ]
