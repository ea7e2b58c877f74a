"""Finding where the squares are drawn, from the places that vary between many pictures.

This needs no idea of what a board looks like, so labels and frames of any kind do no harm.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import gcd
from statistics import mode

from minekit.classroom.reading.drawing import Drawing, DrawnRow, Span, value_of
from minekit.classroom.reading.text import SMALLEST

WIDEST_SQUARE = 4  # characters


def locate_drawings(pictures: Sequence[Sequence[str]]) -> Iterator[Drawing]:
    """Between them, the pictures must show a change in the first and last row and column."""
    heights = [len(picture) for picture in pictures if picture]
    if not heights:
        return
    height = mode(heights)
    versions = list(zip(*(p for p in pictures if len(p) == height), strict=True))  # of each line
    varying = [index for index, lines in enumerate(versions) if len(set(lines)) > 1]
    if len(varying) < SMALLEST:
        return
    spacing = gcd(*(index - varying[0] for index in varying))
    rows = versions[varying[0] : varying[-1] + 1 : spacing]
    below = [lines[0] for lines in versions[varying[-1] + 1 :]]
    usual = [mode(map(len, lines)) for lines in rows]
    # A label that gains a figure may push its row to the right.
    for shifts in ([0] * len(rows), [length - usual[0] for length in usual]):
        places = set()
        for lines, shift in zip(rows, shifts, strict=True):
            places |= {place - shift for place in _varying_places(lines)}
        for spans in _ways_to_cut(sorted(places)):
            yield from _drawings(rows, shifts, spans, spacing, below)


def _varying_places(lines: Sequence[str]) -> list[int]:
    width = max(map(len, lines))
    columns = zip(*(line.ljust(width) for line in lines), strict=True)
    return [place for place, column in enumerate(columns) if len(set(column)) > 1]


def _ways_to_cut(places: list[int]) -> Iterator[list[Span]]:
    """A run of places is one square or, where the squares touch, a whole row of them."""
    runs = []
    for _, group in groupby(enumerate(places), lambda each: each[1] - each[0]):
        run = [place for _, place in group]
        runs.append((run[0], run[-1] + 1))
    if len(runs) >= SMALLEST:
        yield runs
    elif runs:
        start, end = runs[0][0], runs[-1][1]
        for width in range(1, WIDEST_SQUARE + 1):
            if (end - start) % width == 0 and end - start >= width * SMALLEST:
                yield [(left, left + width) for left in range(start, end, width)]


def _drawings(
    rows: list[tuple[str, ...]],
    shifts: list[int],
    spans: list[Span],
    spacing: int,
    below: list[str],
) -> Iterator[Drawing]:
    """Floods may show more zeros than covered squares, so the two commonest symbols are tried."""
    shifted = [[(a + shift, b + shift) for a, b in spans] for shift in shifts]
    cells: Counter[str] = Counter()
    for lines, own in zip(rows, shifted, strict=True):
        cells.update(value_of(line[a:b]) for line in lines for a, b in own)
    for symbol, _ in cells.most_common(2):
        drawn = [DrawnRow(lines[0], own, symbol) for lines, own in zip(rows, shifted, strict=True)]
        yield Drawing(drawn, spacing, [], below)
