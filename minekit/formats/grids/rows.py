"""From a line to its words."""

import re
from typing import NamedTuple

from minekit.formats.grids.kind import GridKind
from minekit.formats.grids.signs import signs_in

SPACED, BLANK_IS_SAFE = "spaced", "blank is safe"  # the layouts that are not a sheet's separator


class Row(NamedTuple):
    number: int
    text: str
    words: dict[int, str]  # by x, which is a cell of a sheet, or else a word's first character
    span: range  # of x

    @property
    def run_on(self) -> str:
        return "".join(self.words.values())

    @property
    def signs(self) -> dict[int, str]:
        """Give each character of its words, by x."""
        signs: dict[int, str] = {}
        for x, word in self.words.items():
            signs.update(enumerate(word, x))
        return signs


def layout_of(texts: list[str], kind: GridKind) -> str:
    for separator in ",;":
        if 2 * sum(separator in text for text in texts) > len(texts):
            return separator
    if spells_safe_squares(texts, kind):
        return "\t" if any("\t" in text.strip() for text in texts) else SPACED
    return "\t" if "\t" in signs_in(texts) else BLANK_IS_SAFE


def spells_safe_squares(texts: list[str], kind: GridKind) -> bool:
    return not signs_in(texts).isdisjoint(kind.symbols - kind.mines)


def is_sheet(layout: str) -> bool:
    return layout not in (SPACED, BLANK_IS_SAFE)


def row_of(number: int, text: str, layout: str) -> Row:
    """Split a line into words. One that holds no cell has an empty span."""
    if is_sheet(layout) and text.strip(" "):
        cells = [cell.strip().strip('"') for cell in text.split(layout)]
        words = {x: cell for x, cell in enumerate(cells) if cell}
        return Row(number, text, words, range(len(cells)))
    bare = text.replace("|", " ") if text.count("|") <= 2 else text  # the sides of a frame
    words = {found.start(): found[0] for found in re.finditer(r"\S+", bare)}
    return Row(number, text, words, range(len(text) if words or layout == BLANK_IS_SAFE else 0))


def width_of(row: Row, layout: str) -> int:
    return len(row.run_on) if layout == SPACED else len(row.span)


def filled(rows: list[Row]) -> slice:
    """Give the place of the rows from the first that has a word to the last."""
    indices = [index for index, row in enumerate(rows) if row.words]
    return slice(min(indices, default=0), max(indices, default=-1) + 1)
