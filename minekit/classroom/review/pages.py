"""What each address of the review page shows or does."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from flask import (
    Flask,
    Response,
    abort,
    get_template_attribute,
    render_template,
    request,
    send_file,
    url_for,
)

from minekit.classroom.player.telling import check_told, form_of
from minekit.classroom.reports.templating import ASSETS, prepared
from minekit.classroom.results.deciding import Change, number_in
from minekit.classroom.results.folder import FEEDBACK_ZIP, GRADEBOOK
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.result import Told
from minekit.classroom.results.verdicts import FAIL, PASS, UNKNOWN, Evidence
from minekit.classroom.review import files
from minekit.classroom.review.desk import Desk
from minekit.classroom.review.programs import Programs
from minekit.classroom.running.steps import Step
from minekit.messages import UsageError, printable

T = TypeVar("T")
ROWS = 40  # students on one page
MOST_COMMENTS = 30  # that are offered again


class Site:
    def __init__(self, desk: Desk, programs: Programs) -> None:
        self.desk, self.programs, self.app = desk, programs, Flask(__name__)
        self.app.config["MAX_CONTENT_LENGTH"] = 10**6
        self.app.add_url_rule("/", "waiting", self.waiting)
        for page in (self.everyone, self.check, self.student, self.file, self.progress, self.asset):
            self.app.add_url_rule(f"/{page.__name__}", view_func=page)
        for action in (
            self.decide,
            self.undo,
            self.tell,
            self.form,
            self.play,
            self.type,
            self.end,
        ):
            self.app.add_url_rule(f"/{action.__name__}", view_func=action, methods=["POST"])
        for error in (UsageError, OSError):
            self.app.register_error_handler(error, _refusal)
        environment = prepared(self.app.jinja_env, Path(__file__).with_name("templates"))
        environment.globals.update(link=link, page_of=page_of)

    # ---- Pages ----

    def waiting(self) -> str:
        return self._page("waiting.html", gradebook=GRADEBOOK, archive=FEEDBACK_ZIP)

    def everyone(self) -> str:
        return self._page("everyone.html")

    def check(self) -> str:
        """Who fails one item or, if none is named, how many fail each."""
        name, found = request.args.get("id"), []
        for grade in self.desk.overview().everyone if name else []:
            lines = [graded for graded in grade.items if graded.item.id == name]
            found += [(grade, graded) for graded in lines if graded.status in (FAIL, UNKNOWN)]
        return self._page("check.html", name=name, found=found, to_check=_to_check)

    def student(self, with_files: bool = True) -> str:
        overview, grade = self._grade()
        work = self.desk.folder.work(grade.author.hand_in)
        comments = [each.standing.comment for each in overview.everyone if each.standing.comment]
        return self._page(
            "student.html",
            grade=grade,
            key=grade.key,
            files=files.shown(work) if with_files and grade.author.hand_in.address else [],
            last_entry=overview.ledger.last_about(grade.key),
            comments=list(dict.fromkeys(reversed(comments)))[:MOST_COMMENTS],
            told=grade.author.standing.told.over(grade.author.hand_in.inputs.told),
            **_neighbours(overview, grade),
        )

    def file(self) -> Response:
        """Always as a download, never as a page."""
        work = self.desk.folder.work(self._grade()[1].author.hand_in)
        path = files.files_in(work).get(request.args.get("name", "")) or abort(404)
        name = printable(path.name)
        return send_file(path.resolve(), "application/octet-stream", True, download_name=name)

    def asset(self) -> Response:
        """What this page shares with report.html."""
        if request.args.get("name") == "table.js":
            return Response((ASSETS / "table.js").read_text(), mimetype="text/javascript")
        style = (ASSETS / "page.css").read_text() + files.colours()
        return Response(style, mimetype="text/css")

    # ---- Deciding ----

    def decide(self) -> str:
        seen = request.form.get("seen", "").replace("\r\n", "\n")
        self.desk.decide(request.args["key"], _change(), seen)
        return self.student(with_files=False)

    def undo(self) -> str:
        self.desk.undo(request.args["key"], request.form.get("entry", ""))
        return self.student(with_files=False)

    def tell(self) -> str:
        """An empty field is left to the marker again."""
        told = Told(*(request.form.get(name) or None for name in Told._fields))
        check_told(told)
        hand_in = self._grade()[1].author.hand_in
        self.desk.decide(hand_in.key, Change(told=told._asdict()))
        self.programs.mark_again(hand_in, told)
        return self.student(with_files=False)

    def progress(self) -> dict[str, str | None]:
        key = self._grade()[1].author.key
        return {"doing": self.programs.progress.get(key), "error": self.programs.errors.get(key)}

    def form(self) -> dict[str, str]:
        return {"form": form_of(request.form.getlist("line"))}

    # ---- Playing ----

    def play(self) -> dict[str, Any]:
        """A replay stops before its last line, so that the teacher sees the fault come."""
        author = self._grade()[1].author
        verdict = author.result.verdicts.get(request.form.get("check", ""))
        evidence = verdict.evidence if verdict else Evidence()
        lines = [typed for _, typed in evidence.dialogue] if "replay" in request.form else []
        name = self.programs.start(author.hand_in, evidence, lines[:-1])
        game = self.programs.game(name)
        draw = get_template_attribute("parts.html", "board")
        mines = draw("mines", evidence) if "mines" in evidence.boards else ""
        screen = _screen(game.step.since())
        return {
            "game": name,
            "seed": str(game.step.seed),
            "mines": mines,
            "last": lines[-1:],
        } | screen

    def type(self) -> dict[str, Any]:
        """With no line, it only says that the page is still open."""
        game = self.programs.game(request.form["game"])
        if "eof" in request.form:
            return _screen([game.type(None)])
        return _screen([game.type(request.form["line"])]) if "line" in request.form else {}

    def end(self) -> dict[str, Any]:
        self.programs.end(request.form["game"])
        return {}

    def _grade(self) -> tuple[Overview, Grade]:
        overview = self.desk.overview()
        if grade := overview.people.get(request.args.get("key", "")):
            return overview, grade
        raise UsageError("that student is not in the class")

    def _page(self, template: str, **values: Any) -> str:
        overview, folder = self.desk.overview(), self.desk.folder.path.resolve()
        values |= {"overview": overview, "waiting": overview.waiting(), "folder": str(folder)}
        return render_template(template, **values)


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
    for start in range(0, len(rows), ROWS) if len(rows) > ROWS else ():
        address = url_for(request.endpoint or "", id=request.args.get("id"), start=start)
        name = f"{start + 1}\u2013{min(start + ROWS, len(rows))}"
        pages.append((name, "" if start == first else address))
    return rows[first : first + ROWS], pages


def _neighbours(overview: Overview, grade: Grade) -> dict[str, Grade | None]:
    """Of those who need the teacher or, when nobody else does, of all."""
    people = list(overview.people.values())
    place = people.index(grade)
    others = people[place + 1 :] + people[:place]
    others = [each for each in others if overview.needs(each)] or others
    return {"next": others[0] if others else None, "previous": others[-1] if others else None}


def _change() -> Change:
    """A form sends only what it changes, so it cannot undo what another tab did."""
    form, change = (
        request.form,
        Change("clear" in request.form, takes_the_draft="draft" in request.form),
    )
    if "mark" in form:
        mark = form["mark"] if form["mark"] in (PASS, FAIL) else None
        change = replace(change, rulings=dict.fromkeys(form.getlist("item"), mark))
    if "points" in form:
        points = number_in("points", form["points"]) if form["points"] else None
        change = replace(change, rulings={form["item"]: points})
    if "adjust" in form:
        change = replace(change, adjust=number_in("an adjustment", form["adjust"] or "0"))
    if "comment" in form:
        change = replace(change, comment=form["comment"].replace("\r\n", "\n"))
    if "row" in form:
        change = replace(change, leave=form["row"] == "leave", overwrite=form["row"] == "replace")
    return replace(change, same_as=form.get("same_as"))


def _screen(steps: list[Step]) -> dict[str, Any]:
    shown = []
    for step in steps:
        typed = "(end of input)" if step.before and step.typed is None else step.typed
        lines = [printable(line.expandtabs(8)) for line in step.text.split("\n")]
        shown.append({"typed": typed, "text": "\n".join(lines)})
    return {"steps": shown, "waits": steps[-1].waits, "state": steps[-1].state.value}


def _refusal(error: Exception) -> Response:
    return Response(str(error).encode(errors="replace"), 409, mimetype="text/plain")
