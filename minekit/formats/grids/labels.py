"""Row and column labels: numbers or letters, counting up or down, on any side.

A whole edge of true digits never counts: a corner has just two neighbours off the edge.
"""

from collections.abc import Iterator
from string import ascii_lowercase

from minekit.formats.grids.rows import Row, Word

PUNCTUATION = ":.)(]["
LETTERS = [first + last for first in ["", *ascii_lowercase] for last in ascii_lowercase]


def counts(labels: list[str], fewest: int = 2) -> bool:
    """From 0, 1 or A. Labels of one digit may start again after 9."""
    labels = [label.strip(PUNCTUATION).lower() for label in labels]
    if len(labels) < fewest or not all(label.isascii() and label.isalnum() for label in labels):
        return False
    labels = [label.lstrip("0") or "0" for label in labels]
    steps = range(len(labels))
    runs = [[str((first + i) % wrap) for i in steps] for first in (0, 1) for wrap in (10, 10_000)]
    runs.append(LETTERS[: len(labels)])
    return labels in runs or labels[::-1] in runs


def label_lists(row: Row, left: bool, right: bool) -> Iterator[list[Word]]:
    """The ways to take a line as column labels. Anything may stand in a corner."""
    words = row.words
    if len(words) == 1:
        yield [Word(words[0].x + i, sign) for i, sign in enumerate(words[0].text)]
        return
    for start in range(1 + left):
        for end in range(1 + right):
            yield words[start : len(words) - end]


def is_labels(row: Row, corners: bool = True) -> bool:
    return any(counts([w.text for w in words]) for words in label_lists(row, corners, corners))


def column_labels(lines: list[Row], left: bool, right: bool) -> Iterator[list[Word]]:
    """Narrow columns stack their labels' digits, with the units last."""
    *above, units = lines
    for labels in label_lists(units, left, right):
        if counts([label.text for label in labels]) and all(
            _is_place(row, place, len(labels)) for place, row in enumerate(reversed(above), 1)
        ):
            yield labels


def _is_place(row: Row, place: int, columns: int) -> bool:
    digits = "".join(word.text for word in row.words)
    return bool(digits) and any(
        digits == "".join(str(n).rjust(3, fill)[-1 - place] for n in numbers).replace(" ", "")
        for numbers in (range(columns), range(1, columns + 1))
        for fill in " 0"
    )


def without_row_labels(rows: list[Row], side: int, fewest: int, is_spaced: bool) -> list[Row]:
    """`side` is 0 for the left and -1 for the right. Empty if the rows have no such labels."""
    if not all(row.words for row in rows) or not counts([r.words[side].text for r in rows], fewest):
        return []
    return [_without_label(row, side, is_spaced) for row in rows]


def _without_label(row: Row, side: int, is_spaced: bool) -> Row:
    """Between spaces, the space that parts a label from the row goes with it."""
    x, label = row.words[side]
    if side == 0:
        start = x + 1 + len(label) if is_spaced else x + 1
        return row._replace(words=row.words[1:], span=range(start, row.span.stop))
    return row._replace(words=row.words[:-1], span=range(row.span.start, x - is_spaced))
