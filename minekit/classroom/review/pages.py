"""What each address of the review page shows."""

from collections.abc import Sequence
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from flask import Response, abort, render_template, request, send_file, url_for

from minekit.classroom.reports.templating import ASSETS
from minekit.classroom.results.folder import FEEDBACK_ZIP, GRADEBOOK
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.verdicts import PASS
from minekit.classroom.review import files
from minekit.classroom.review.desk import Desk
from minekit.messages import UsageError, printable

T = TypeVar("T")
ROWS = 40  # students on one page
MOST_COMMENTS = 30  # that are offered again
LONGEST_TRAIL = 20  # students that Previous goes back over
DOWNLOAD = "application/octet-stream"


class Pages:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def waiting(self) -> str:
        return self._page("waiting.html", archive=FEEDBACK_ZIP)

    def everyone(self) -> str:
        """Or those whose name or id has each word that is sought."""
        sought, found = request.args.get("find", ""), []
        for grade in self.desk.overview().people.values():
            if all(
                word in f"{grade.title} {grade.key}".casefold()
                for word in sought.casefold().split()
            ):
                found.append(grade)
        return self._page("everyone.html", found=found, sought=sought)

    def check(self) -> str:
        """Who does not pass one item or, if none is named, how many fail each."""
        overview, name, found = self.desk.overview(), request.args.get("id"), []
        for grade in overview.everyone if name else []:
            own = [graded for graded in grade.items if graded.item.id == name]
            found += [(grade, each) for each in own if each.status != PASS or each.is_decided]
        entries = [each for each in overview.ledger.standing if name in (each.for_the_class or ())]
        return self._page("check.html", name=name, found=found, entries=entries, to_check=_to_check)

    def student(self, is_whole: bool = True) -> str:
        """After a decision, the page needs no files again."""
        overview, grade = self.desk.overview(), self.grade()
        work = self.work_of(grade.author)
        has_files = bool(grade.author.hand_in.address)
        comments = [each.standing.comment for each in overview.everyone if each.standing.comment]
        return self._page(
            "student.html",
            grade=grade,
            key=grade.key,
            files=files.shown(work) if has_files and is_whole else [],
            to_line=partial(files.link_to, list(files.files_in(work)) if has_files else []),
            last_entry=overview.ledger.last_about(grade.key),
            comments=list(dict.fromkeys(reversed(comments)))[:MOST_COMMENTS],
            told=grade.author.standing.told,
            **_neighbours(overview, grade),
        )

    def file(self) -> Response:
        """Always as a download, never as a page. An <img> can show a picture all the same."""
        work = self.work_of(self.grade().author)
        path = files.files_in(work).get(request.args.get("name", "")) or abort(404)
        picture = files.PICTURES.get(path.suffix.lower())
        kind = f"image/{picture}" if picture else DOWNLOAD
        return send_file(path.resolve(), kind, True, download_name=printable(path.name))

    def report(self) -> Response:
        name = request.args.get("name", "")
        data = self.desk.report(name) if name in (GRADEBOOK, FEEDBACK_ZIP) else abort(404)
        return send_file(BytesIO(data), DOWNLOAD, True, download_name=name)

    def asset(self) -> Response:
        """What this page shares with report.html."""
        if request.args.get("name") == "table.js":
            return Response((ASSETS / "table.js").read_text(), mimetype="text/javascript")
        style = (ASSETS / "page.css").read_text() + files.colours()
        return Response(style, mimetype="text/css")

    def grade(self) -> Grade:
        if grade := self.desk.overview().people.get(request.args.get("key", "")):
            return grade
        raise UsageError("that student is not in the class")

    def work_of(self, grade: Grade) -> Path:
        """The copy that is marked: theirs, or the one that the teacher has mended."""
        copies, mended = self.desk.folder.copies, grade.standing.mended_checksum
        return copies.mended(grade.hand_in, mended) if mended else copies.work(grade.hand_in)

    def _page(self, template: str, **values: Any) -> str:
        overview, folder = self.desk.overview(), self.desk.folder.path.resolve()
        values |= {"overview": overview, "waiting": overview.waiting(), "folder": str(folder)}
        return render_template(template, gradebook=GRADEBOOK, **values)


def link(grade: Grade, item: str = "") -> str:
    """Written out, since a table has a thousand of them and url_for is slow."""
    address = f"{request.script_root}/student?key={quote(grade.key, errors='replace')}"
    return f"{address}#item-{quote(item)}" if item else address


def _to_check(name: str) -> str:
    return url_for("check", id=name)


def page_of(rows: Sequence[T]) -> tuple[Sequence[T], list[tuple[str, str]]]:
    """The rows that were asked for, and the name and address of each page. This one has none."""
    asked, pages = request.args.get("start", 0, type=int), []
    first = asked if 0 <= asked < len(rows) else 0
    kept: dict[str, Any] = {name: request.args.get(name) for name in ("id", "find")}
    for start in range(0, len(rows), ROWS) if len(rows) > ROWS else ():
        address = url_for(request.endpoint or "", start=start, **kept)
        name = f"{start + 1}\u2013{min(start + ROWS, len(rows))}"
        pages.append((name, "" if start == first else address))
    return rows[first : first + ROWS], pages


def _neighbours(overview: Overview, grade: Grade) -> dict[str, str]:
    """Next is one who needs the teacher, if any does. Previous is where the teacher came from."""
    people = list(overview.people.values())
    place = people.index(grade)
    others = people[place + 1 :] + people[:place]
    keys = [each.key for each in others if overview.needs(each)] or [each.key for each in others]
    if not keys:
        return {}
    trail = [key for key in request.args.getlist("after") if key in overview.people]
    return {
        "next": url_for("student", key=keys[0], after=[*trail, grade.key][-LONGEST_TRAIL:]),
        "previous": url_for("student", key=(trail or keys)[-1], after=trail[:-1]),
    }
