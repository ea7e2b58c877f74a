"""The same game on another program and on the port, in two columns."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from textwrap import wrap
from typing import NamedTuple

from boardgame import Square
from minekit.classroom.reading.text import is_message
from minekit.classroom.running.steps import Step
from minekit.messages import printable

SAME, WORDING, BEHAVIOUR = " ", "~", "!"
WIDTH = 50


class Scene(NamedTuple):
    title: str
    screen: list[str]
    result: str  # what happened, in words that do not depend on the program's own
    board: dict[Square, str] | None  # likewise in the port's symbols, if it can be compared
    names: dict[Square, str]  # of its squares, as its user types them


def screen_of(steps: list[Step], is_last: bool = False) -> list[str]:
    """As a player would have seen it, from the prompt before these steps to the last one."""
    text = "".join(("" if s.typed is None else s.typed + "\n") + s.text for s in steps)
    prompt = steps[0].before.text.rpartition("\n")[2] if steps[0].before else ""
    lines = (prompt + text).split("\n")[: -1 if steps[-1].waits and not is_last else None]
    return [printable(line.expandtabs(4).rstrip()) for line in lines if line.strip()][:80]


def differences(pairs: list[tuple[Scene, Scene]]) -> Iterator[tuple[str, str]]:
    """For each pair, the kind of difference and, for behaviour, what it is.

    A wrong square stays on the board, but counts only where it first appears.
    """
    counted: set[tuple[Square, str, str]] = set()
    for theirs, ours in pairs:
        wrong = []
        if theirs.board is not None and ours.board is not None:
            squares = sorted(theirs.board | ours.board)
            cells = [(s, theirs.board.get(s, "-"), ours.board.get(s, "-")) for s in squares]
            wrong = [cell for cell in cells if cell[1] != cell[2] and cell not in counted]
            counted.update(wrong)
        if theirs.result != ours.result:
            yield BEHAVIOUR, f"{theirs.result}, but in the port {ours.result}"
        elif wrong:
            square, shown, expected = wrong[0]
            yield BEHAVIOUR, f"{theirs.names[square]} shows {shown}, but in the port {expected}"
        else:
            words = [
                [line for line in s.screen if is_message(line) or not counted]
                for s in (theirs, ours)
            ]
            yield (SAME if words[0] == words[1] else WORDING), ""


def side_by_side(name: str, pairs: list[tuple[Scene, Scene]]) -> str:
    lines, found = _columns(printable(name), SAME, "the port"), list(differences(pairs))
    for (theirs, ours), (kind, what) in zip(pairs, found, strict=True):
        label = {SAME: "", WORDING: " ~ wording", BEHAVIOUR: f" ! behaviour: {printable(what)}"}[
            kind
        ]
        lines += ["", f"== {theirs.title}{label}", *_aligned(theirs.screen, ours.screen, kind)]
    lines += ["", "That was one game; `minekit check` plays many."]
    kinds = [kind for kind, _ in found]
    if set(kinds) == {SAME}:
        return "\n".join([*lines, "No difference."])
    counts = f"{kinds.count(BEHAVIOUR)} differ in behaviour (!)"
    counts += f" and {kinds.count(WORDING)} only in wording (~)"
    lines.append(f"Of {len(pairs)} steps, {counts}.")
    return "\n".join(
        lines + [f"! {printable(what)}" for what in sorted({w for _, w in found if w})]
    )


def _aligned(left: list[str], right: list[str], kind: str) -> list[str]:
    """Rows of a board are set beside each other, however they are drawn."""
    lines, keys = (
        [],
        [[line if is_message(line) else "" for line in side] for side in (left, right)],
    )
    for _, a, b, c, d in SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes():
        for one, other in zip_longest(left[a:b], right[c:d], fillvalue=""):
            lines += _columns(one, SAME if one == other else kind, other)
    return lines


def _columns(left: str, sign: str, right: str) -> list[str]:
    rows = zip_longest(wrap(left[:400], WIDTH), wrap(right, WIDTH), fillvalue="")
    return [f"{one:{WIDTH}} {sign} {other}".rstrip() for one, other in rows]
