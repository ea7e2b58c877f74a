"""Row and column labels: numbers or letters, counting up or down, on any side."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from string import ascii_lowercase

from minekit.formats.grids.rows import SPACED, Row

PUNCTUATION = ":.)(]["
LETTERS = [first + last for first in ["", *ascii_lowercase] for last in ascii_lowercase]
LEFT, RIGHT = 0, -1  # the index of a row's label among its words
TOP_OR_BOTTOM = frozenset(["the top labels", "the bottom labels"])
LEFT_OR_RIGHT = frozenset(["the left labels", "the right labels"])


def counts(labels: Iterable[str], fewest: int = 2) -> bool:
    """Tell whether they count from 0, 1 or A. Labels of one digit may start again after 9."""
    plain = [label.strip(PUNCTUATION).lower() for label in labels]
    plain = [label[:-1].lstrip("0") + label[-1:] for label in plain]
    runs = _runs(len(plain))
    return len(plain) >= fewest and (plain in runs or plain[::-1] in runs)


@lru_cache(maxsize=16)
def _runs(length: int) -> list[list[str]]:
    runs = [LETTERS[:length]]
    for first, wrap in product((0, 1), (10, 10_000)):
        runs.append([str((first + step) % wrap) for step in range(length)])
    return runs


def is_labels(row: Row, corners: bool = True) -> bool:
    return any(column_labels([row], corners, corners))


def column_labels(lines: list[Row], left: bool, right: bool) -> Iterator[dict[int, str]]:
    """Give the ways to take these lines as column labels, by their x.

    Anything may stand in a corner, over row labels. Narrow columns stack their labels' digits, with
    the units last.
    """
    if not lines:
        yield {}
        return
    *above, units = lines
    words = list(units.words.items())
    ways = [words[a : len(words) - b] for a, b in product(range(1 + left), range(1 + right))]
    for labels in [units.signs] if len(words) == 1 else map(dict, ways):
        if counts(labels.values()) and all(
            _is_place(row, place, len(labels)) for place, row in enumerate(reversed(above), 1)
        ):
            yield labels


def _is_place(row: Row, place: int, columns: int) -> bool:
    """Tell whether the line has the tens of that many labels, or for place 2 their hundreds."""
    for first, fill in product((0, 1), " 0"):
        digits = "".join(str(first + n).rjust(3, fill)[-1 - place] for n in range(columns))
        if row.words and row.run_on == digits.replace(" ", ""):
            return True
    return False


def without_row_labels(rows: list[Row], side: int, fewest: int, layout: str) -> list[Row]:
    """Take the labels off one side. No row is left if they have no such labels."""
    labels, bare = [], []
    for row in rows:
        if not row.words:
            return []
        words = dict(row.words)
        x = list(words)[side]
        labels.append(words.pop(x))
        # Between spaces, the space that parts a label from the row goes with it.
        before, after = (x - 1, x + 1 + len(labels[-1])) if layout == SPACED else (x, x + 1)
        span = range(after, row.span.stop) if side == LEFT else range(row.span.start, before)
        bare.append(row._replace(words=words, span=span))
    return bare if counts(labels, fewest) else []
