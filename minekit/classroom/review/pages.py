"""What each address of the review page shows."""

import re
from collections.abc import Sequence
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from anyascii import anyascii
from flask import Response, abort, g, render_template, request, send_file, url_for

from minekit.classroom.reports.templating import ASSETS
from minekit.classroom.results.folder import FEEDBACK_ZIP, GRADEBOOK
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.verdicts import FAIL, PASS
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
        """Show the class, or those whose name or id has each word that is sought."""
        sought, found = request.args.get("find", ""), []
        words = _plain(sought).split()
        for grade in self.desk.overview().people.values():
            if all(word in _plain(f"{grade.title} {grade.key}") for word in words):
                found.append(grade)
        return self._page("everyone.html", found=found, sought=sought)

    def check(self) -> str:
        """Show who does not pass one item or, if none is named, how many fail each."""
        overview, name = self.desk.overview(), request.args.get("id", "")
        found, reached = [], []
        for grade in overview.everyone:
            for graded in [each for each in grade.items if each.item.id == name]:
                if graded.status != PASS or graded.is_decided:
                    found.append((grade, graded))
                # A ruling for the class does not reach an item that was decided for the student.
                if grade.work and name not in grade.own_rulings:
                    reached.append(graded.status)
        entries = [each for each in overview.ledger.standing if name in (each.for_the_class or ())]
        moved = {ruling: len(reached) - reached.count(ruling) for ruling in (PASS, FAIL)}
        shown = {"found": found, "entries": entries, "moved": moved}
        return self._page("check.html", name=name, to_check=_to_check, **shown)

    def student(self) -> str:
        """A page that is drawn again says which files it has, and does not get those."""
        overview, grade = self.desk.overview(), self.grade()
        work = self.work_of(grade.author)
        is_new = request.args.get("files") != copy_of(grade.author)
        comments = [each.standing.comment for each in overview.everyone if each.standing.comment]
        return self._page(
            "student.html",
            grade=grade,
            key=grade.key,
            copy=copy_of(grade.author),
            files=files.shown(work) if is_new else None,
            to_line=partial(files.link_to, list(files.files_in(work))),
            last_entry=overview.ledger.last_about(grade.key),
            comments=list(dict.fromkeys(reversed(comments)))[:MOST_COMMENTS],
            told=grade.author.standing.told,
            **_neighbours(overview, grade),
        )

    def file(self) -> Response:
        """It is always a download, and never a page. An <img> can show a picture all the same."""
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
        """Give what this page shares with report.html."""
        if request.args.get("name") == "table.js":
            return Response((ASSETS / "table.js").read_text(), mimetype="text/javascript")
        style = (ASSETS / "page.css").read_text() + files.colours()
        return Response(style, mimetype="text/css")

    def grade(self) -> Grade:
        if grade := self.desk.overview().people.get(request.args.get("key", "")):
            return grade
        raise UsageError("that student is not in the class")

    def work_of(self, grade: Grade) -> Path:
        """Give the copy that is marked: theirs, or the one that the teacher has mended."""
        copies, mended = self.desk.folder.copies, grade.standing.mended_checksum
        return copies.mended(grade.hand_in, mended) if mended else copies.work(grade.hand_in)

    def _page(self, template: str, **values: Any) -> str:
        overview, folder = self.desk.overview(), self.desk.folder.path.resolve()
        values |= {"overview": overview, "waiting": overview.waiting(), "folder": str(folder)}
        return render_template(template, gradebook=GRADEBOOK, stamp=g.stamp, **values)


def copy_of(grade: Grade) -> str:
    """Name the files that are marked."""
    return grade.standing.mended_checksum or grade.work


def _plain(text: str) -> str:
    return re.sub(r"['`]", "", anyascii(text)).casefold()


def link(grade: Grade, item: str = "") -> str:
    """It is written out, since a table has a thousand links and url_for is slow."""
    address = f"{request.script_root}/student?key={quote(grade.key, errors='replace')}"
    return f"{address}#item-{quote(item)}" if item else address


def _to_check(name: str) -> str:
    return url_for("check", id=name)


def page_of(rows: Sequence[T]) -> tuple[Sequence[T], list[tuple[str, str]]]:
    """Give the rows that were asked for, and the name and address of each page.

    This one has none.
    """
    asked, pages = request.args.get("start", 0, type=int), []
    first = asked if 0 <= asked < len(rows) else 0
    kept: dict[str, Any] = {"id": request.args.get("id"), "find": request.args.get("find")}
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
