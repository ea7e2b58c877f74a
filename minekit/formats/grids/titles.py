"""Telling titles and their underlines from the lines of a grid."""

import re
from collections import Counter
from itertools import pairwise

from minekit.formats.grids.kind import Flaw, GridKind
from minekit.formats.grids.labels import is_labels
from minekit.formats.grids.rows import (
    Row,
    is_sheet,
    layout_of,
    row_of,
    spells_safe_squares,
    width_of,
)
from minekit.formats.grids.signs import signs_in
from minekit.formats.text_file import Line

LETTERS = re.compile(r"[^\W\d_]+")
DATE = re.compile(r"\b\d{1,4}([-./])\d\d?\1\d{2,4}\b")
DECORATION = re.compile(r"\s*(={3,}|_{3,}|~{3,}|`{3,}\w*|sep=.|[-=+ ]*\+[-=+ ]*)\s*")
RULE = re.compile(r"\s*([-*#])\1{2,}\s*")  # a row of squares, or an underline
CLOSING = re.compile(r"\s*0[\s,;]+0\s*")  # the last line of the programming kata


class TitleFinder:
    """It holds each line against what the lines that are surely rows have in common."""

    def __init__(self, lines: list[Line], kind: GridKind) -> None:
        self.kind = kind
        texts = {number: text for number, text in lines if text.strip()}
        self.prose = {number for number in texts if _has_word(texts[number], kind)}
        wordless = {number: text for number, text in texts.items() if number not in self.prose}
        # The lines with a letter that is neither a symbol nor a label
        self.lettered = {number for number in texts if _has_stray_letter(texts[number], kind)}
        self.lettered -= _labelled(wordless)
        sure = self._surest(wordless) or [*wordless.values()] or [*texts.values()] or [""]
        self.layout = layout = layout_of(sure, kind)
        self.rows = [row_of(number, text, layout) for number, text in lines]
        rows = [row_of(0, text, layout) for text in sure]
        self.width = Counter(width_of(row, layout) for row in rows).most_common(1)[0][0]
        self.signs = kind.symbols & signs_in(sure)
        # Parted by spaces or separators, so that a line of one word is no row
        is_spaced = spells_safe_squares(sure, kind) and all(len(row.words) > 1 for row in rows)
        self.is_parted = is_spaced or is_sheet(layout)

    def titles(self) -> dict[int, Row]:
        """Give them by line number. Raises Flaw for an underline that could as well be a row."""
        titles = {row.number: row for row in self.rows if self._is_title(row)}
        return titles | {row.number: row for row in self.rows if self._is_underline(row, titles)}

    def _surest(self, texts: dict[int, str]) -> list[str]:
        plain = [n for n in texts if n not in self.lettered and not DECORATION.fullmatch(texts[n])]
        sure = [
            n
            for n in plain
            if not (n == plain[0] and self.kind.header.fullmatch(texts[n]))
            and not (RULE.fullmatch(texts[n]) and self.prose & {n - 1, n + 1})
            and not (n == plain[-1] and CLOSING.fullmatch(texts[n]))
            and not DATE.fullmatch(texts[n].strip())
        ]
        return [texts[n] for n in sure or plain]

    def _is_title(self, row: Row) -> bool:
        """Tell whether a line is prose. One that could be labels, or a row with a typo, is not."""
        kind, text = self.kind, row.text
        marks = self.signs | (kind.symbols & set("*.-"))
        is_off_width = abs(width_of(row, self.layout) - self.width) > 1
        if DECORATION.fullmatch(text):
            return True
        if DATE.fullmatch(text.strip()):
            return is_off_width or self.is_parted or not set(text.strip()) <= kind.symbols
        if row.number not in self.lettered or kind.header.fullmatch(text) or is_labels(row):
            return False
        if row.number not in self.prose:  # such as "Q1"
            return is_off_width and marks.isdisjoint(text)
        if is_sheet(self.layout) and len(row.span) > 1:  # a sheet's title is in its first cell
            is_first = _has_word(row.words.get(0, ""), kind)
            return is_first and kind.symbols.isdisjoint(row.words.values())
        for index, part in enumerate(_between_words(text, kind)):
            squares = "".join(sign for sign in part if sign in marks)
            # "Level 1-2" holds no row.
            if (index == 0 or len(squares) > 3) and self._could_be_a_row(squares):
                return False
        return True

    def _could_be_a_row(self, squares: str) -> bool:
        if squares.isdigit():
            return len(squares) == self.width > 2
        return 2 * len(squares) >= self.width

    def _is_underline(self, row: Row, titles: dict[int, Row]) -> bool:
        kind, line = self.kind, row.text.strip()
        title = titles.get(row.number - 1, titles.get(row.number + 1))
        if not title or not RULE.fullmatch(line) or DECORATION.fullmatch(title.text):
            return False
        synonyms = kind.covered - set("Ff") or kind.symbols - kind.mines
        has_another_sign = line[0] not in self.signs | kind.mines and self.signs & synonyms
        if len(line) != self.width or self.is_parted or has_another_sign:
            return True
        if title.number < row.number and (line[0] == "*" or len(line) == len(title.text.strip())):
            cause = f"this may be a row of {len(line)} squares or an underline"
            remedy = "remove it, or put a blank line between it and the title"
            raise Flaw(f"{cause}: {remedy}", row.number)
        return False


def _labelled(texts: dict[int, str]) -> set[int]:
    """Give the lines that a letter labels, as the next letter does the line beside."""
    ends = [(n, words) for n in texts if (words := re.findall(r'[^\s,;|":)]+', texts[n]))]
    found = set()
    for (above, upper), (below, lower) in pairwise(ends):
        for one, other in ((upper[0], lower[0]), (upper[-1], lower[-1])):
            if re.fullmatch("[a-z]{2}|[A-Z]{2}", one + other) and abs(ord(one) - ord(other)) == 1:
                found |= {above, below}
    return found


def _has_stray_letter(text: str, kind: GridKind) -> bool:
    return any(character.isalpha() for character in set(text) - kind.symbols)


def _has_word(text: str, kind: GridKind) -> bool:
    """Tell whether it has three letters in a row, with two different ones that are no symbols."""
    return any(len(w) > 2 and len(set(w) - kind.symbols) > 1 for w in LETTERS.findall(text))


def _between_words(text: str, kind: GridKind) -> list[str]:
    """A word that has squares on both sides of it is a slip within a row, not a break."""
    text = re.sub(r"(?<=[^\W\d_]{2})\.(?!\S)", "", DATE.sub("", text))  # a full stop
    marked = LETTERS.sub(lambda word: "\0" if _has_stray_letter(word[0], kind) else word[0], text)
    return re.split(r"(?<!\S)\0|\0(?!\S)", marked)
