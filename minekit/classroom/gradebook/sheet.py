"""A CSV file in which some cells can be replaced, while every other byte stays as it is."""

import csv
import io
import json
from collections.abc import Mapping
from typing import Any

from minekit.formats.text_file import LARGEST_FILE, exact_text, readable

Place = tuple[int, int]  # of a cell: its record and its column


class Sheet:
    """Raises csv.Error or UnicodeError."""

    def __init__(self, data: bytes, separator: str) -> None:
        self.separator, self._encoding = separator, json.detect_encoding(data)
        csv.field_size_limit(LARGEST_FILE)  # a cell may hold a whole program
        lines = io.StringIO(exact_text(data), newline="").readlines()
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        self._sources: list[str] = []  # of each record, as written
        self._cells: list[list[str]] = []
        start = 0
        for cells in reader:
            self._sources.append("".join(lines[start : reader.line_num]))
            self._cells.append(cells)
            start = reader.line_num
        self.records = [[readable(cell).strip() for cell in cells] for cells in self._cells]

    def as_written(self, record: int, column: int) -> str:
        return self._cells[record][column]

    def is_indented(self, record: int) -> bool:
        return self._sources[record].lstrip('"').startswith("  ")

    def with_cells(self, texts: Mapping[Place, str]) -> bytes:
        sources = list(self._sources)
        for record, column in sorted(texts, reverse=True):  # so that earlier cells do not move
            sources[record] = self._replaced(sources[record], record, column, texts[record, column])
        return "".join(sources).encode(self._encoding, "surrogateescape")

    def _replaced(self, source: str, record: int, column: int, text: str) -> str:
        """A cell is found by counting separators, those inside earlier cells included."""
        body = source.rstrip("\r\n")
        pieces, cells = body.split(self.separator), self._cells[record]
        start = column + "".join(cells[:column]).count(self.separator)
        end = start + 1 + cells[column].count(self.separator)
        quoting: Any = csv.QUOTE_ALL if pieces[start].startswith('"') else csv.QUOTE_MINIMAL
        written = io.StringIO()
        csv.writer(written, delimiter=self.separator, quoting=quoting).writerow([text])
        pieces[start:end] = [written.getvalue().removesuffix("\r\n")]
        return self.separator.join(pieces) + source[len(body) :]
