"""Every report in the folder of --output, from what is kept there. It plays no program."""

from minekit.classroom.gradebook.sites import read_gradebook
from minekit.classroom.reports.formats import as_sheet
from minekit.classroom.reports.moodle import feedback_zip, with_comment
from minekit.classroom.reports.overview import Overview
from minekit.classroom.reports.page import as_html
from minekit.classroom.reports.text import as_feedback
from minekit.classroom.reports.written import Written
from minekit.classroom.results.folder import EXPORT, Folder
from minekit.classroom.results.result import HandIn

SHEET, PAGE, GRADEBOOK = "marks.csv", "report.html", "gradebook.csv"
FEEDBACK_ZIP = "feedback.zip"


def feedback_name(hand_in: HandIn) -> str:
    return f"feedback/{hand_in.stem}.txt"


def read_overview(folder: Folder) -> Overview:
    roster, export = folder.roster(), folder.export()
    results = {hand_in.key: folder.result(hand_in) for hand_in in roster.hand_ins}
    book = read_gradebook(str(folder.path / EXPORT), export, roster.column) if export else None
    return Overview(roster, results, folder.decisions(), book)


def publish(folder: Folder, overview: Overview) -> None:
    """Call it while the folder is held for editing."""
    Written(folder).update(reports_of(overview))


def reports_of(overview: Overview) -> dict[str, bytes]:
    files = {
        SHEET: as_sheet(overview).encode("utf-8-sig"),  # Excel needs the mark to read UTF-8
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
    book = overview.book
    assert book
    cells, comments = {}, book.comments()
    for key, cell in overview.cells.items():
        row = overview.seats[key][0].row
        cells[row.record, book.column] = cell
        if comments is not None and comments < len(row.cells):
            existing = book.sheet.as_written(row.record, comments)
            if (comment := with_comment(existing, overview.people[key])) != existing:
                cells[row.record, comments] = comment
    return book.sheet.with_cells(cells)
