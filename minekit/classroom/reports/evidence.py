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
    text = evidence.text
    lines = (
        text.split("\n") if "\n" in text else wrapped(text, width)
    )  # a compiler lays out its own
    if evidence.mended:
        lines += wrapped(mended_text(evidence), width)
    if line := evidence.line:
        lines += [f"Look at {line.place}    {line.code}", *wrapped(pointer_text(line), width)]
        lines += [f"  {each}" for each in line.edit if with_the_edit]
    for sentence in _what_is_wrong(evidence):
        lines += wrapped(sentence, width)
    if evidence.dialogue or evidence.printed:
        lines.append("dialogue, with only its last board:")
    lines += [f"  {line}" for line in _screen(evidence, width - 2)]
    return "\n".join(printable(line.expandtabs(4)) for line in lines)


def wrapped(text: str, width: int) -> list[str]:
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
    if more := [expected for expected, _ in pairs[MOST_PAIRS:]]:
        lines.append(f"also expected, and not seen: {', '.join(more)}")
    lines += [meaning for sign, meaning in NOTATION.items() if sign in "".join(lines)]
    if evidence.place and evidence.place not in evidence.text:
        lines.append(f"where:    {evidence.place}  {evidence.code}")
    if evidence.cause and not evidence.mend:
        lines.append(f"likely cause: {evidence.cause}.")
    return lines


def pairs_of(evidence: Evidence) -> list[Pair]:
    return [(evidence.expected, evidence.actual), *evidence.also] if evidence.expected else []


def _screen(evidence: Evidence, width: int) -> list[str]:
    """Give the dialogue, with the first map beside its last board and any other below."""
    screen = []
    for prompt, answer in exchanges_of(evidence):
        *said, last = f"{prompt} {answer}".strip().split("\n")
        screen += said + wrapped(last, width)
    screen = [line.expandtabs(4) for line in (*screen, *evidence.printed)]
    for number, name in enumerate(evidence.boards):
        rows = _map(name, evidence)
        screen = screen + rows if number else _with_a_map(screen, rows, evidence, width)
    return screen


def exchanges_of(evidence: Evidence) -> list[Pair]:
    """Give all that was said and typed before the last board.

    No answer is left out, but words that have come before are not repeated in a long game.
    """
    exchanges = evidence.dialogue[: len(evidence.dialogue) - evidence.printed_answers]
    words = [re.sub(r"\d+", "", each.said + each.prompt) for each in exchanges]
    in_full = len(evidence.dialogue) - LAST_IN_FULL

    def repeats(index: int) -> bool:
        return index < in_full and words[index] in words[:index]

    pairs = []
    for is_a_repeat, indexes in groupby(range(len(exchanges)), repeats):
        run = [exchanges[index] for index in indexes]
        if is_a_repeat and len(run) > 2:
            pairs.append((SAME_QUESTIONS, " | ".join(map(_typed, run))))
        else:
            pairs += [(each.said + each.prompt, _typed(each)) for each in run]
    return pairs


def _typed(exchange: Exchange) -> str:
    return "(end of input)" if exchange.typed is None else exchange.typed or "(empty line)"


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


def _with_a_map(screen: list[str], rows: list[str], evidence: Evidence, room: int) -> list[str]:
    """Put a map's rows beside the last board if there is room, or else below."""
    places = [len(screen) + back for back in evidence.board_lines]
    width = max((len(screen[place]) for place in places), default=room)
    if width + len(rows[0]) + 4 > room or len(places) != len(rows) or places[0] < 0:
        return screen + rows
    lines = list(screen)
    for place, row in zip(places, rows, strict=True):
        lines[place] = f"{screen[place]:{width}}    {row}"
    return lines
