"""Telling the lines of each grid from the titles around them."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from minekit.formats.grids.kind import Fault, Kind
from minekit.formats.grids.labels import counts, label_lists
from minekit.formats.grids.rows import Row, is_sheet, layout_of, row_of, width_of
from minekit.formats.text_file import Line

MOST_LINES = 100_000
LETTERS = re.compile(r"[^\W\d_]+")
DATE = re.compile(r"\b\d{1,4}([-./])\d\d?\1\d{2,4}\b")
DECORATION = re.compile(r"\s*(={3,}|_{3,}|~{3,}|`{3,}\w*|sep=.|[-=+ ]*\+[-=+ ]*)\s*")
RULE = re.compile(r"\s*([-*#])\1{2,}\s*")  # a row of squares, or an underline
CLOSING = re.compile(r"\s*0[\s,;]+0\s*")  # the last line of the programming kata


class Text(NamedTuple):
    blocks: list[list[Row]]
    layout: str
    titles: list[Row]


def split(lines: list[Line], kind: Kind) -> Text:
    if len(lines) > MOST_LINES:
        raise Fault(f"a file has at most {MOST_LINES} lines", MOST_LINES)
    plain = [text for _, text in lines if text.strip() and not _has_stray_letter(text, kind)]
    plain = [text for text in plain if not DECORATION.fullmatch(text)]
    body = [text for text in plain if not kind.header.fullmatch(text)] or plain
    body = body or [text for _, text in lines if text.strip() and not _has_word(text, kind)]
    body = body or [text for _, text in lines]
    layout = layout_of(body, kind)
    rows = [row_of(number, text, layout) for number, text in lines]
    width = Counter(width_of(row_of(0, text, layout), layout) for text in body).most_common(1)[0][0]
    marks = set("*.-") | (kind.symbols & set("".join(body)))
    titles = {row.number: row for row in rows if _is_title(row, layout, width, marks, kind)}
    titles |= {row.number: row for row in rows if _is_underline(row, titles, width, body)}
    runs = groupby(rows, key=lambda row: bool(row.span) and row.number not in titles)
    blocks = [block for is_grid, run in runs if is_grid for block in _by_header(list(run), kind)]
    blocks = _joined([block for block in blocks if any(row.words for row in block)], kind)
    return Text(blocks, layout, sorted(titles.values()))


def _has_stray_letter(text: str, kind: Kind) -> bool:
    return any(character.isalpha() for character in set(text) - kind.symbols)


def _has_word(text: str, kind: Kind) -> bool:
    """Whether it has three letters in a row, two of them different and no symbol of a square."""
    return any(len(w) > 2 and len(set(w) - kind.symbols) > 1 for w in LETTERS.findall(text))


def _is_title(row: Row, layout: str, width: int, marks: set[str], kind: Kind) -> bool:
    """Whether a line is prose. One that could be labels, or a row with a typo, is not."""
    text = row.text
    if DECORATION.fullmatch(text):
        return True
    if DATE.fullmatch(text.strip()):
        return abs(width_of(row, layout) - width) > 1 or not set(text.strip()) <= kind.symbols
    if not _has_stray_letter(text, kind) or kind.header.fullmatch(text) or _is_labels(row):
        return False
    if not _has_word(text, kind):  # such as "Q1"
        return abs(width_of(row, layout) - width) > 1 and not marks & set(text)
    if is_sheet(layout) and len(row.span) > 1:  # a spreadsheet's title is in its first cell
        is_first = row.words[0].x == 0 and _has_word(row.words[0].text, kind)
        return is_first and kind.symbols.isdisjoint(word.text for word in row.words)
    return not any(_could_be_a_row(part, width, marks) for part in _between_words(text, kind))


def _between_words(text: str, kind: Kind) -> list[str]:
    """A word that has squares on both sides of it is a slip within a row, not a break."""
    text = re.sub(r"(?<=[^\W\d_]{2})\.(?!\S)", "", DATE.sub("", text))  # a full stop
    marked = LETTERS.sub(lambda word: "\0" if _has_stray_letter(word[0], kind) else word[0], text)
    return re.split(r"(?<!\S)\0|\0(?!\S)", marked)


def _could_be_a_row(part: str, width: int, marks: set[str]) -> bool:
    squares = [character for character in part if character in marks]
    return len(squares) == width > 2 if "".join(squares).isdigit() else 2 * len(squares) >= width


def _is_underline(row: Row, titles: dict[int, Row], width: int, body: list[str]) -> bool:
    """Raises Fault if it could as well be a row."""
    title = titles.get(row.number - 1) or titles.get(row.number + 1)
    if not title or not (rule := RULE.fullmatch(row.text)) or DECORATION.fullmatch(title.text):
        return False
    length, sign = len(row.text.strip()), rule[1]
    others = [text for text in body if not RULE.fullmatch(text)]
    if others and (length != width or (sign != "*" and _has_another_sign(others, sign))):
        return True
    if title.number < row.number and (sign == "*" or length == len(title.text.strip())):
        cause = f"this may be a row of {length} squares or an underline"
        raise Fault(f"{cause}: remove it, or put a blank line between it and the title", row.number)
    return False


def _has_another_sign(texts: list[str], sign: str) -> bool:
    used = set("".join(texts))
    return sign not in used and not used.isdisjoint(".?H")


def _is_labels(row: Row) -> bool:
    return any(counts([w.text for w in words]) for words in label_lists(row, True, True))


def _by_header(rows: list[Row], kind: Kind) -> list[list[Row]]:
    """A line that states a size starts a board, unless most rows look like it."""
    sizes = [bool(kind.header.fullmatch(r.text)) and not CLOSING.fullmatch(r.text) for r in rows]
    widths = Counter(len(row.words) for row in rows[1:])
    blocks: list[list[Row]] = [[]]
    for row, is_size in zip(rows, sizes, strict=True):
        is_like_a_row = 2 * widths[len(row.words)] >= len(rows) - 1
        blocks += [[]] * bool(sizes[0] and is_size and blocks[-1] and not is_like_a_row)
        blocks[-1].append(row)
    return blocks


def _joined(blocks: list[list[Row]], kind: Kind) -> list[list[Row]]:
    """A size or a line of labels belongs to the grid beside it, though a gap parts them."""
    joined: list[list[Row]] = []
    for block in blocks:
        first = joined[-1][0] if joined and len(joined[-1]) == 1 else None
        is_head = first and (kind.header.fullmatch(first.text) or _is_labels(first))
        is_foot = len(block) == 1 and (CLOSING.fullmatch(block[0].text) or _is_labels(block[0]))
        if is_head or (joined and is_foot and block is blocks[-1]):
            joined[-1] += block
        else:
            joined.append(block)
    return joined
