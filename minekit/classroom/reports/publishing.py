"""Every report in the folder of --output, from what is kept there. It plays no program."""

from minekit.classroom.gradebook.sites import read_gradebook
from minekit.classroom.reports.formats import as_sheet
from minekit.classroom.reports.moodle import feedback_zip, with_comment
from minekit.classroom.reports.overview import Overview
from minekit.classroom.reports.spreadsheet import as_csv, as_text_cell
from minekit.classroom.reports.text import as_feedback
from minekit.classroom.reports.written import Written
from minekit.classroom.results.folder import (
    EXPORT,
    FEEDBACK,
    FEEDBACK_ZIP,
    GRADEBOOK,
    PAGE,
    SHEET,
    Folder,
)
from minekit.classroom.results.result import HandIn


def feedback_name(hand_in: HandIn) -> str:
    return f"{FEEDBACK}/{hand_in.stem}.txt"


def read_overview(folder: Folder) -> Overview:
    roster, export = folder.roster(), folder.export()
    results = {hand_in.key: folder.result(hand_in) for hand_in in roster.hand_ins}
    book = read_gradebook(str(folder.path / EXPORT), export, roster.column) if export else None
    return Overview(roster, results, folder.decisions(), book)


def publish(folder: Folder, overview: Overview) -> None:
    """Call it while the folder is held for editing."""
    Written(folder).update(reports_of(overview))


def reports_of(overview: Overview) -> dict[str, bytes]:
    from minekit.classroom.reports.page import as_html  # Jinja is slow to import

    files = {
        SHEET: as_sheet(overview, overview.everyone).encode(
            "utf-8-sig"
        ),  # Excel needs the mark to read UTF-8
        PAGE: as_html(overview).encode(),
    }
    for grade in overview.everyone:
        files[feedback_name(grade.hand_in)] = as_feedback(grade).encode()
    if overview.book:
        files[GRADEBOOK] = filled_gradebook(overview)
    if archive := feedback_zip(overview):
        files[FEEDBACK_ZIP] = archive
    return files


def filled_gradebook(overview: Overview) -> bytes:
    """Only the rows that have a grade, so that an upload undoes no mark that was entered since."""
    book = overview.book
    assert book
    columns, comments, rows = book.uploaded_columns(), book.comments(), {}
    for key, grade in overview.cells.items():
        row = overview.seats[key][0].row
        cells = {place: row.cell(place) for place in columns} | {book.column: grade}
        if row.name:
            cells[row.cells.index(row.name)] = as_text_cell(row.name)
        if comments is not None:
            cells[comments] = with_comment(row.cell(comments), overview.people[key])
        rows[row.record] = [cells[place] for place in columns]
    table = [[book.titles[place] for place in columns], *map(rows.__getitem__, sorted(rows))]
    return as_csv(table, book.sheet.separator).encode(book.encoding)
