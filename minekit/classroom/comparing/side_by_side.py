"""Scenes from two programs, in two columns."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from textwrap import wrap
from typing import NamedTuple

from minekit.classroom.comparing.scenes import Scene
from minekit.classroom.reading.text import is_message
from minekit.messages import printable
from minekit.model import Square

SAME, WORDING, BEHAVIOUR = " ", "~", "!"
WIDTH = 50


class Section(NamedTuple):
    left: str
    right: str
    check: str  # whose failure it shows, if any
    pairs: list[tuple[Scene, Scene]]
    counts_words: bool = True

    def turned_round(self) -> "Section":
        pairs = [(right, left) for left, right in self.pairs]
        return self._replace(left=self.right, right=self.left, pairs=pairs)

    @property
    def differences(self) -> list[tuple[str, str]]:
        found = differences(self.pairs, self.right)
        return [(SAME if k == WORDING and not self.counts_words else k, what) for k, what in found]


class Comparison(NamedTuple):
    sections: list[Section]
    notes: list[str]
    has_other_words: bool = False  # for programs whose games cannot be set side by side

    @property
    def kinds(self) -> list[str]:
        return [kind for section in self.sections for kind, _ in section.differences]

    @property
    def is_alike(self) -> bool:
        return set(self.kinds) == {SAME} and not self.has_other_words


def differences(pairs: list[tuple[Scene, Scene]], other: str) -> Iterator[tuple[str, str]]:
    """For each pair, the kind of difference and, for behaviour, what it is.

    A wrong square stays on the board, but counts only where it first appears.
    """
    counted: set[tuple[Square, str, str]] = set()
    for left, right in pairs:
        wrong = []
        if left.board is not None and right.board is not None:
            squares = sorted(left.board | right.board)
            cells = [(s, left.board.get(s, "-"), right.board.get(s, "-")) for s in squares]
            wrong = [cell for cell in cells if cell[1] != cell[2] and cell not in counted]
            counted.update(wrong)
        if left.result != right.result:
            yield BEHAVIOUR, f"{left.result}, but in {other} {right.result}"
        elif wrong:
            square, shown, expected = wrong[0]
            yield BEHAVIOUR, f"{left.names[square]} shows {shown}, but in {other} {expected}"
        else:
            words = [[x for x in s.screen if is_message(x) or not counted] for s in (left, right)]
            yield (SAME if words[0] == words[1] else WORDING), ""


def side_by_side(comparison: Comparison) -> str:
    lines, found, heading = [], [], None
    names = {section.left for section in comparison.sections} | {comparison.sections[0].right}
    for section in comparison.sections:
        if section.check:
            lines += ["", f"The shortest dialogue that was found to differ in {section.check}:"]
        if heading != (section.left, section.right):
            heading = section.left, section.right
            lines += _columns(printable(section.left), SAME, printable(section.right))
        for (left, right), (kind, what) in zip(section.pairs, section.differences, strict=True):
            if kind == SAME and not (left.screen or right.screen):
                continue  # a flood had opened that square
            if section.check and not what:
                lines.append(printable(f"== {left.title}: alike in both"))
                continue
            labels = {SAME: "", WORDING: " ~ wording", BEHAVIOUR: f" ! behaviour: {what}"}
            lines += ["", printable(f"== {left.title}{labels[kind]}")]
            lines += _aligned(left.screen, right.screen, kind)
            if what:
                is_plain = "the port" in names
                found.append(printable(f"! {what}" if is_plain else f"! {section.left}: {what}"))
    return "\n".join([*lines, "", *map(printable, comparison.notes), *_summary(comparison, found)])


def _summary(comparison: Comparison, found: list[str]) -> list[str]:
    if comparison.is_alike:
        return ["No difference."]
    kinds = comparison.kinds
    counts = f"{kinds.count(BEHAVIOUR)} differ in behaviour (!)"
    counts += f" and {kinds.count(WORDING)} only in wording (~)"
    words = ["Their words differ."] if comparison.has_other_words else []
    return [*words, f"Of {len(kinds)} steps, {counts}.", *sorted(set(found))]


def _aligned(left: list[str], right: list[str], kind: str) -> list[str]:
    """Rows of a board are set beside each other, however they are drawn."""
    lines = []
    keys = [[line if is_message(line) else "" for line in side] for side in (left, right)]
    for _, a, b, c, d in SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes():
        for one, other in zip_longest(left[a:b], right[c:d], fillvalue=""):
            lines += _columns(one, SAME if one == other else kind, other)
    return lines


def _columns(left: str, sign: str, right: str) -> list[str]:
    rows = zip_longest(wrap(left[:400], WIDTH), wrap(right, WIDTH), fillvalue="")
    return [f"{one:{WIDTH}} {sign} {other}".rstrip() for one, other in rows]
