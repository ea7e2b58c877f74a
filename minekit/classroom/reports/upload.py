"""gradebook.csv: only what has a grade, so that an upload undoes no mark that was entered since."""

from minekit.classroom.gradebook.book import Gradebook, StudentRow
from minekit.classroom.reports.moodle import with_comment
from minekit.classroom.reports.spreadsheet import as_csv, as_text_cell
from minekit.classroom.results.overview import Overview


def filled_gradebook(overview: Overview, book: Gradebook) -> bytes:
    columns, comments = book.uploaded_columns(), book.comments()
    keys = {overview.seats[key][0].record: key for key in overview.cells}
    table = [[book.titles[place] for place in columns]]
    for row in book.rows:
        if key := keys.get(row.record):
            ours = {row.cells.index(row.name): as_text_cell(row.name)}
            ours[book.column] = _as_written(overview.cells[key], book, row)
            if comments is not None:
                commented = [key, *overview.seats[key][0].groups]
                earlier = set().union(*map(overview.ledger.comments_on, commented))
                ours[comments] = with_comment(row.cell(comments), overview.people[key], earlier)
            table.append([ours.get(place, row.cell(place)) for place in columns])
    return as_csv(table, book.sheet.separator).encode(book.encoding)


def _as_written(grade: float, book: Gradebook, row: StudentRow) -> str:
    """Write it with the decimal sign that the export has."""
    text, maximum = f"{grade:.2f}".rstrip("0").rstrip("."), book.maximum(row)
    uses_commas = "," in maximum or ("." not in maximum and book.sheet.separator == ";")
    return text.replace(".", ",") if uses_commas else text
