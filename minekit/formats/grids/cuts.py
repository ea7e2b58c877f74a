"""The ways to take a size and labels off a block of lines."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from minekit.formats.grids.kind import GridKind
from minekit.formats.grids.labels import LEFT, RIGHT, column_labels, without_row_labels
from minekit.formats.grids.rows import BLANK_IS_SAFE, Row, filled
from minekit.formats.grids.titles import CLOSING, RULE

STACKED = range(4)  # lines of column labels


class Cut(NamedTuple):
    """The rows that remain once a header and labels are taken off."""

    rows: list[Row]
    labels: dict[int, str]  # of the columns
    left_out: tuple[str, ...]
    header: Row | None = None


def cuts_of(block: list[Row], layout: str, kind: GridKind) -> Iterator[Cut]:
    yield from _label_cuts(block, layout)
    header, *body = block
    if body and kind.header.fullmatch(header.text):
        for rows in [body[:-1], body] if CLOSING.fullmatch(body[-1].text) else [body]:
            for cut in _label_cuts(rows, layout):
                yield cut._replace(header=header, left_out=("the size", *cut.left_out))


def _label_cuts(block: list[Row], layout: str) -> Iterator[Cut]:
    inside = filled(block)
    for top, bottom, left, right in product(STACKED, STACKED, (False, True), (False, True)):
        start = inside.start + top if top else 0
        end = inside.stop - bottom if bottom else len(block)
        # A last row of zeros is not the labels' tens.
        if start >= end or (bottom > 1 and not re.search("[1-9]", block[end].text)):
            continue
        sides = {"top": top, "bottom": bottom, "left": left, "right": right}
        names = tuple(f"the {side} labels" for side in sides if sides[side])
        tops = column_labels(block[start - top : start], left, right)
        bottoms = column_labels(block[end : end + bottom], left, right)
        for above, below in product(tops, bottoms):
            labels = above or below
            rows = _without_sides(block[start:end], left, right, 1 if labels else 2, layout)
            if rows and len(below) in (0, len(labels)):
                yield Cut(rows, labels, names)
        if layout == BLANK_IS_SAFE:  # which has no labels, so the first cut is the only one
            return


def _without_sides(rows: list[Row], left: bool, right: bool, fewest: int, layout: str) -> list[Row]:
    if left or right:  # so a line with no label is no row
        rows = [row for row in rows[filled(rows)] if not RULE.fullmatch(row.text)]
    if left:
        rows = without_row_labels(rows, LEFT, fewest, layout)
    return without_row_labels(rows, RIGHT, fewest, layout) if right else rows
