"""What a fault's message is made of."""

import sysconfig
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path
from traceback import FrameSummary, extract_tb

from minekit.model import Layout


class Breach(AssertionError):
    """The board and the model part ways. The message says how."""


def indented(lines: Iterable[str]) -> str:
    return "\n".join(f"    {line}" for line in lines)


def draw_mines(layout: Layout) -> list[str]:
    return layout.draw(lambda square: "*" if square in layout.mines else ".")


def side_by_side(boards: dict[str, list[str]]) -> str:
    """Give boards under their titles."""
    columns = []
    for title, rows in boards.items():
        lines = [title, *(" ".join(row) for row in rows)]
        width = max(12, max(len(line) for line in lines) + 3)
        columns.append([line.ljust(width) for line in lines])
    return indented("".join(parts).rstrip() for parts in zip_longest(*columns, fillvalue=" " * 12))


def raised(error: BaseException) -> str:
    """Give an exception, with the line of the caller's code that raised it."""
    return f"It raises {error!r}\n{place(foreign(extract_tb(error.__traceback__)))}".strip()


def foreign(frames: Iterable[FrameSummary]) -> list[FrameSummary]:
    """Give the frames that are neither this kit's nor the standard library's."""
    kit, library = Path(__file__).parent, Path(sysconfig.get_path("stdlib"))
    kept = []
    for frame in frames:
        file = Path(frame.filename)
        in_library = library in file.parents and "site-packages" not in file.parts
        if file.parent != kit and not in_library and not frame.filename.startswith("<frozen"):
            kept.append(frame)
    return kept


def place(frames: list[FrameSummary]) -> str:
    if not frames:
        return ""
    last = frames[-1]
    return f"{Path(last.filename).name}, line {last.lineno}: {last.line}".rstrip(": ")
