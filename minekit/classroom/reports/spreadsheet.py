"""Writing CSV that a spreadsheet may open."""

import csv
import io
from collections.abc import Iterable, Sequence

from minekit.messages import printable

LONGEST_CELL = 30_000  # Excel's holds little more


def as_text_cell(text: str) -> str:
    """A spreadsheet would run some text as a formula."""
    text = printable(text[:LONGEST_CELL])
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_csv(rows: Iterable[Sequence[object]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()
