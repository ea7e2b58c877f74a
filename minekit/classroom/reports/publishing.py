"""Every report in the folder of --output, from the grades. It plays no program."""

from minekit import __version__
from minekit.classroom.gradebook.book import Gradebook
from minekit.classroom.reports.feedback import Feedback
from minekit.classroom.reports.formats import as_sheet
from minekit.classroom.reports.moodle import feedback_zip
from minekit.classroom.reports.upload import filled_gradebook
from minekit.classroom.reports.written import Report, Written
from minekit.classroom.results.changes import Changes
from minekit.classroom.results.files import checksum
from minekit.classroom.results.folder import FEEDBACK, FEEDBACK_ZIP, GRADEBOOK, PAGE, SHEET, Folder
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.overview import Overview


def publish(folder: Folder, changes: Changes, overview: Overview, book: Gradebook | None) -> None:
    """Add the reports that differ to the changes.

    A student's feedback and evidence are made again only if something about them has changed.
    """
    from minekit.classroom.reports.page import as_html  # one student's own check needs no Jinja

    written, common = Written(folder, changes), repr((__version__, overview.roster.scheme))
    sources = {key: checksum([common, _source(grade)]) for key, grade in overview.people.items()}
    reports = {GRADEBOOK: Report(filled_gradebook(overview, book))} if book else {}
    reports[SHEET] = Report(as_sheet(overview, overview.everyone).encode("utf-8-sig"))  # for Excel
    earlier = (written.ours(PAGE) or b"").decode()
    reports[PAGE] = Report(as_html(overview, sources, earlier).encode())
    for grade in overview.everyone:
        name, source = _feedback_name(grade), sources[grade.key]
        is_current = written.is_current(name, source)
        reports[name] = Report(None if is_current else Feedback(grade).text().encode(), source)

    def feedback(grade: Grade) -> bytes:
        name = _feedback_name(grade)
        return reports[name].data or written.ours(name) or Feedback(grade).text().encode()

    if archive := feedback_zip(overview, book, feedback):
        reports[FEEDBACK_ZIP] = Report(archive)
    written.update(reports)


def _feedback_name(grade: Grade) -> str:
    return f"{FEEDBACK}/{grade.hand_in.stem}.txt"


def _source(grade: Grade | None) -> str:
    """Give all that a grade is made from, but for the scheme."""
    if grade is None:
        return ""
    own = grade.hand_in, grade.result.checksum, grade.standing, grade.seat, grade.timing
    return repr(own) + _source(grade.partner)
