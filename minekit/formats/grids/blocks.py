"""Parting a text into its grids."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from minekit.formats.grids.cells import TOO_LARGE
from minekit.formats.grids.kind import Flaw, GridKind
from minekit.formats.grids.labels import is_labels
from minekit.formats.grids.rows import SPACED, Row
from minekit.formats.grids.titles import CLOSING, TitleFinder
from minekit.formats.text_file import Line

MOST_LINES, LONGEST_LINE = 100_000, 20_000
MOST_LISTED = 6


class Text(NamedTuple):
    blocks: list[list[Row]]
    layout: str
    titles: list[Row]

    @property
    def titles_named(self) -> tuple[str, ...]:
        if len(self.titles) > MOST_LISTED:
            return (f"{len(self.titles)} lines of text",)
        return tuple(f"line {row.number}" for row in self.titles)


def split(lines: list[Line], kind: GridKind) -> Text:
    if len(lines) > MOST_LINES:
        raise Flaw(f"a file has at most {MOST_LINES} lines", MOST_LINES)
    for number, text in lines:
        if len(text) > LONGEST_LINE:
            raise Flaw(f"{TOO_LARGE}, and a line at most {LONGEST_LINE} characters", number)
    finder = TitleFinder(lines, kind)
    rows, titles = finder.rows, finder.titles()
    held = {row.number: row for row in rows if row.span and row.number not in titles}
    if kind.covered and finder.layout == SPACED:
        held |= _blank_rows(rows, dict(held), kind)
    blocks = []
    for run in _runs(rows, lambda row: row.number in held):
        if any(row.words for row in run):
            blocks += _by_header(run, kind)
    return Text(_joined(blocks, kind), finder.layout, sorted(titles.values()))


def _runs(rows: list[Row], test: Callable[[Row], bool]) -> list[list[Row]]:
    return [list(run) for passes, run in groupby(rows, key=test) if passes]


def _blank_rows(rows: list[Row], grid: dict[int, Row], kind: GridKind) -> dict[int, Row]:
    """Where zeros are left blank, so is a row of them, and then only digits touch it."""
    if not grid or any(kind.plain & set(row.text) and not is_labels(row) for row in grid.values()):
        return {}
    narrowest, found = min(len(row.text) for row in grid.values()), dict[int, Row]()
    for end in {min(grid), max(grid)}:
        if is_labels(grid[end], corners=False):
            del grid[end]
    for gap in _runs(rows, lambda row: not row.words):
        beside = [grid[n].text for n in grid.keys() & {gap[0].number - 1, gap[-1].number + 1}]
        if "".join("".join(beside).split()).isdigit():
            is_inside = len(beside) == 2
            found |= {row.number: row for row in gap if is_inside or len(row.text) >= narrowest}
    return found


def _by_header(rows: list[Row], kind: GridKind) -> list[list[Row]]:
    """Under a first size, another one starts a board, unless most rows look like it."""
    first, *rest = rows
    if not kind.header.fullmatch(first.text):
        return [rows]
    widths = Counter(len(row.words) for row in rest)
    blocks = [[first]]
    for row in rest:
        if kind.header.fullmatch(row.text) and 2 * widths[len(row.words)] < len(rest):
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _joined(blocks: list[list[Row]], kind: GridKind) -> list[list[Row]]:
    """A size or a line of labels belongs to the grid beside it, though a gap parts them."""
    joined = blocks[:1]
    for block in blocks[1:]:
        is_a_foot = block is blocks[-1] and _is_a_rim(block, CLOSING)
        if is_a_foot or _is_a_rim(joined[-1], kind.header):
            joined[-1] += block
        else:
            joined.append(block)
    return joined


def _is_a_rim(block: list[Row], size: re.Pattern[str]) -> bool:
    """Tell whether it is just a line of labels, or of such a size."""
    return len(block) == 1 and bool(size.fullmatch(block[0].text) or is_labels(block[0]))
