"""Reading an export: which site wrote it, and which column takes the marks."""

import codecs
import csv
import io
from collections import Counter

from minekit.classroom.gradebook.book import Gradebook, Sheet
from minekit.classroom.gradebook.canvas import AN_ASSIGNMENT, Canvas, number_of
from minekit.classroom.gradebook.moodle import Moodle
from minekit.formats.text_file import LARGEST_FILE, FileError, exact_text
from minekit.messages import quoted

SAVE_IT = "export it again, or in your spreadsheet choose Save As, CSV UTF-8"


def read_gradebook(
    name: str, data: bytes, column: str | None, usual: str | None = None
) -> Gradebook:
    """Raises FileError if it is neither kind, or if the column to fill is unclear.

    If no column is named, it is the usual one, if the file has that.
    """
    text = exact_text(name, data, SAVE_IT)
    try:
        books = [book for separator in ",;\t" if (book := _recognised(_sheet(text, separator)))]
    except csv.Error:
        books = []
    if not books:
        raise FileError(
            name,
            "it is not a gradebook: it has neither Canvas's column ID nor Moodle's identifiers; "
            "export one as CSV",
        )
    book = max(books, key=lambda book: len(book.rows))
    choices = {place: book.titles[place] for place in book.candidates() or range(len(book.titles))}
    if column is None:
        places = (_named(choices, usual) if usual else []) or book.candidates()
    else:
        places = _named(choices, column)
    if len(places) != 1:
        asked = "give --column, with" if column is None else f"--column {quoted(column)} is not"
        raise FileError(name, f"{asked} one of {', '.join(map(quoted, choices.values()))}")
    book.column = places[0]
    book.is_column_assumed = column is None and len(book.candidates()) > 1
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE)):  # by which Excel knows Unicode
        book.encoding = "utf-8-sig"
    return book


def _sheet(text: str, separator: str) -> Sheet:
    csv.field_size_limit(LARGEST_FILE)  # a cell may hold a whole program
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    sheet, start = Sheet(separator, [], set()), 0
    for cells in reader:
        if lines[start].lstrip('"').startswith("  "):
            sheet.indented.add(len(sheet.records))
        sheet.records.append([cell.strip() for cell in cells])
        start = reader.line_num
    return sheet


def _recognised(sheet: Sheet) -> Gradebook | None:
    """Know the site by its rows, since a translated Moodle has a column ID too.

    A title may stand above.
    """
    widths = Counter(len(cells) for cells in sheet.records if any(cells))
    width = max(widths, key=lambda each: widths[each], default=0)
    for top, cells in enumerate(sheet.records):
        if 2 * (len(cells) - cells.count("")) > width > 1:
            books = [Canvas(sheet, top), Moodle(sheet, top)]
            return next((book for book in books if book.rows), None)
    return None


def _named(choices: dict[int, str], name: str) -> list[int]:
    """Find it by its whole title, by Canvas's number in it, without that, or by its start."""
    titles, wanted = {p: title.casefold() for p, title in choices.items()}, name.strip().casefold()
    whole = [place for place in titles if number_of(titles[place]) == number_of(wanted)]
    short = [place for place in titles if AN_ASSIGNMENT.sub(r"\1", titles[place]) == wanted]
    return whole or short or [place for place in titles if titles[place].startswith(wanted)]
