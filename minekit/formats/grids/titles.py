"""Telling titles and their underlines from the lines of a grid."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from minekit.formats.grids.kind import Flaw, GridKind
from minekit.formats.grids.labels import is_labels
from minekit.formats.grids.rows import Row, is_sheet, layout_of, row_of, width_of
from minekit.formats.text_file import Line

LETTERS = re.compile(r"[^\W\d_]+")
DATE = re.compile(r"\b\d{1,4}([-./])\d\d?\1\d{2,4}\b")
DECORATION = re.compile(r"\s*(={3,}|_{3,}|~{3,}|`{3,}\w*|sep=.|[-=+ ]*\+[-=+ ]*)\s*")
RULE = re.compile(r"\s*([-*#])\1{2,}\s*")  # a row of squares, or an underline
CLOSING = re.compile(r"\s*0[\s,;]+0\s*")  # the last line of the programming kata


class RowLook(NamedTuple):
    """What the lines that are surely rows have in common."""

    layout: str
    width: int
    signs: frozenset[str]
    is_parted: bool  # by spaces or separators, so that a line of one word is none of them


def look_of(lines: list[Line], kind: GridKind) -> RowLook:
    texts = _surest_rows(lines, kind) or [""]
    layout = layout_of(texts, kind)
    rows = [row_of(0, text, layout) for text in texts]
    width = Counter(width_of(row, layout) for row in rows).most_common(1)[0][0]
    parts = (len(row.span if is_sheet(layout) else row.words) for row in rows)
    is_parted = min(parts) > 1 and any(kind.symbols - kind.mines & set(t) for t in texts)
    return RowLook(layout, width, kind.symbols & set("".join(texts)), is_parted or is_sheet(layout))


def titles_of(rows: list[Row], look: RowLook, kind: GridKind) -> dict[int, Row]:
    """By their line numbers. Raises Flaw for an underline that could as well be a row."""
    lettered = _lettered([(r.number, r.text) for r in rows if not _has_word(r.text, kind)])
    titles = {r.number: r for r in rows if r.number not in lettered and _is_title(r, look, kind)}
    return titles | {row.number: row for row in rows if _is_underline(row, titles, look, kind)}


def _surest_rows(lines: list[Line], kind: GridKind) -> list[str]:
    prose = {number for number, text in lines if _has_word(text, kind)}
    wordless = [(n, text) for n, text in lines if text.strip() and n not in prose]
    lettered = _lettered(wordless)
    plain = [
        (n, text)
        for n, text in wordless
        if (n in lettered or not _has_stray_letter(text, kind)) and not DECORATION.fullmatch(text)
    ]
    sure = [
        (n, text)
        for n, text in plain
        if not (n == plain[0][0] and kind.header.fullmatch(text))
        and not (RULE.fullmatch(text) and prose & {n - 1, n + 1})
        and not (n == plain[-1][0] and CLOSING.fullmatch(text))
        and not DATE.fullmatch(text.strip())
    ]
    return [text for _, text in sure or plain or wordless or lines]


def _lettered(lines: list[Line]) -> set[int]:
    """The lines that a letter labels, as the next letter does the line beside."""
    ends = [(n, words) for n, text in lines if (words := re.findall(r'[^\s,;|":)]+', text))]
    return {
        number
        for (above, upper), (below, lower) in pairwise(ends)
        for one, other in ((upper[0], lower[0]), (upper[-1], lower[-1]))
        if re.fullmatch("[a-z]{2}|[A-Z]{2}", one + other) and abs(ord(one) - ord(other)) == 1
        for number in (above, below)
    }


def _has_stray_letter(text: str, kind: GridKind) -> bool:
    return any(character.isalpha() for character in set(text) - kind.symbols)


def _has_word(text: str, kind: GridKind) -> bool:
    """Tell whether it has three letters in a row, with two different ones that are no symbols."""
    return any(len(w) > 2 and len(set(w) - kind.symbols) > 1 for w in LETTERS.findall(text))


def _is_title(row: Row, look: RowLook, kind: GridKind) -> bool:
    """Tell whether a line is prose. One that could be labels, or a row with a typo, is not."""
    text, marks = row.text, look.signs | (kind.symbols & set("*.-"))
    is_off_width = abs(width_of(row, look.layout) - look.width) > 1
    if DECORATION.fullmatch(text):
        return True
    if DATE.fullmatch(text.strip()):
        return is_off_width or look.is_parted or not set(text.strip()) <= kind.symbols
    if not _has_stray_letter(text, kind) or kind.header.fullmatch(text) or is_labels(row):
        return False
    if not _has_word(text, kind):  # such as "Q1"
        return is_off_width and marks.isdisjoint(text)
    if is_sheet(look.layout) and len(row.span) > 1:  # a spreadsheet's title is in its first cell
        is_first = row.words[0].x == 0 and _has_word(row.words[0].text, kind)
        return is_first and kind.symbols.isdisjoint(word.text for word in row.words)
    first, *later = (
        [sign for sign in part if sign in marks] for part in _between_words(text, kind)
    )
    parts = [first, *(part for part in later if len(part) > 3)]  # "Level 1-2" holds no row
    return not any(_could_be_a_row(part, look.width) for part in parts)


def _between_words(text: str, kind: GridKind) -> list[str]:
    """A word that has squares on both sides of it is a slip within a row, not a break."""
    text = re.sub(r"(?<=[^\W\d_]{2})\.(?!\S)", "", DATE.sub("", text))  # a full stop
    marked = LETTERS.sub(lambda word: "\0" if _has_stray_letter(word[0], kind) else word[0], text)
    return re.split(r"(?<!\S)\0|\0(?!\S)", marked)


def _could_be_a_row(squares: list[str], width: int) -> bool:
    return len(squares) == width > 2 if "".join(squares).isdigit() else 2 * len(squares) >= width


def _is_underline(row: Row, titles: dict[int, Row], look: RowLook, kind: GridKind) -> bool:
    title = titles.get(row.number - 1) or titles.get(row.number + 1)
    if not title or not (rule := RULE.fullmatch(row.text)) or DECORATION.fullmatch(title.text):
        return False
    length, sign = len(row.text.strip()), rule[1]
    synonyms = kind.covered - set("Ff") or kind.symbols - kind.mines
    has_another_sign = sign not in look.signs | kind.mines and not look.signs.isdisjoint(synonyms)
    if length != look.width or look.is_parted or has_another_sign:
        return True
    if title.number < row.number and (sign == "*" or length == len(title.text.strip())):
        cause = f"this may be a row of {length} squares or an underline"
        raise Flaw(f"{cause}: remove it, or put a blank line between it and the title", row.number)
    return False
