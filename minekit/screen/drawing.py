"""One line of a row of squares. The mouse reads the same cells that the eye does."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from minekit.screen.geometry import NARROW
from minekit.screen.looks import Look

SHADE = "░"


class Cell(NamedTuple):
    """One character of the terminal."""

    sign: str
    look: Look
    owner: int  # the square that it is drawn as, counted from the first in sight


def cells_of(looks: tuple[Look, ...], width: int, has_signs: bool) -> list[Cell]:
    cells = []
    for owner, look in enumerate(looks):
        sign = look.sign if has_signs else ""
        text = sign.rjust(width) if width == NARROW else f"{sign:^{width}}"
        if look.is_shaded:
            text = text[:-1].replace(" ", SHADE) + " "
        cells += [Cell(character, look, owner) for character in text]
    if width == NARROW:
        cells.append(cells[-1]._replace(sign=" "))
    if has_signs:
        # Narrow squares share the gap between them, so the cursor's brackets go on last.
        for owner, look in sorted(enumerate(looks), key=lambda pair: pair[1].is_cursor):
            if look.brackets:
                _bracket(cells, look, owner, width)
    return cells


def _bracket(cells: list[Cell], look: Look, owner: int, width: int) -> None:
    """Draw no brackets where they would hide part of a figure."""
    places = owner * width, owner * width + max((width - 1) // 2 * 2, 2)
    if all(cells[place].sign in " ()<>" + SHADE for place in places):
        for place, bracket in zip(places, look.brackets, strict=True):
            cells[place] = Cell(bracket, look, owner)


@lru_cache(maxsize=1024)
def segments_of(looks: tuple[Look, ...], width: int, has_signs: bool) -> list[Segment]:
    runs = groupby(cells_of(looks, width, has_signs), key=lambda cell: _style(cell.look))
    return [Segment("".join(cell.sign for cell in run), style) for style, run in runs]


@lru_cache(maxsize=1024)
def _style(look: Look) -> Style:
    if look.is_cursor:  # the same colours, by a route that shows when there are none
        return Style(color=look.paper, bgcolor=look.ink, bold=True, reverse=True)
    return Style(color=look.ink, bgcolor=look.paper, bold=look.is_bold)
