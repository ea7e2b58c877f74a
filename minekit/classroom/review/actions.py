"""What the page's buttons and fields do. A decision is answered with what was written."""

import re
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flask import Response, abort, get_template_attribute, request

from minekit.classroom.dialect.moves import asked
from minekit.classroom.dialect.telling import check_told, form_of
from minekit.classroom.marking.mending import take_mended
from minekit.classroom.reading.text import picture_in
from minekit.classroom.reports.templating import printable_lines
from minekit.classroom.results.changes import Changes
from minekit.classroom.results.deciding import Change, about_one, about_the_class, taking_back
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.ledger import Entry
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.result import SEPARATOR, Told
from minekit.classroom.results.verdicts import FAIL, PASS, Evidence
from minekit.classroom.review import fields, files
from minekit.classroom.review.controls import with_controls
from minekit.classroom.review.desk import Desk
from minekit.classroom.review.pages import Pages, copy_of
from minekit.classroom.review.programs import LiveGame, Programs
from minekit.classroom.running.steps import Step
from minekit.messages import UsageError


class Actions:
    def __init__(self, desk: Desk, programs: Programs, pages: Pages) -> None:
        self.desk, self.programs, self.pages = desk, programs, pages

    # ---- Deciding ----

    def decide(self) -> Response:
        form = request.form
        typed = _typed()
        if form.get("ruling") in (PASS, FAIL, ""):
            rulings = zip(form.getlist("item"), form.getlist("was"), strict=False)
            typed += [(fields.RULING + item, form["ruling"], was) for item, was in rulings]

        def change(grade: Grade, _: Changes) -> Change:
            made = fields.change_of(grade, fields.what_differs(grade, typed))
            is_seen = "looked" in form and bool(self.desk.overview().unseen(grade))
            takes_the_draft = "draft" in form and grade.is_a_draft
            return replace(made, takes_the_draft=takes_the_draft, is_seen=is_seen)

        return self._about(self.pages.grade(), change)

    def undo(self) -> Response:
        key = self.pages.grade().key
        return self._record(key, lambda now, _: taking_back(now.ledger, _as_the_page_saw(now, key)))

    def clear(self) -> Response:
        def change(grade: Grade, _: Changes) -> Change:
            _as_the_page_saw(self.desk.overview(), grade.key)
            return Change(clear=True)

        return self._about(self.pages.grade(), change)

    def for_the_class(self) -> Response:
        item, form = request.args["id"], request.form

        def entry(now: Overview, _: Changes) -> Entry:
            if form["entries"] != str(len(now.ledger.entries)):
                raise _not_saved("something was decided elsewhere meanwhile")
            if form.get("ruling") in (PASS, FAIL):
                return about_the_class(now, {item: form["ruling"]})
            by_number = {str(each.number): each for each in now.ledger.entries}
            return taking_back(now.ledger, by_number.get(form["entry"]))

        return as_text(self.desk.record(form["save"], entry))

    # ---- Marking again ----

    def tell(self) -> Response:
        """An empty field is left to the marker again."""

        def change(grade: Grade, _: Changes) -> Change:
            told: dict[str, str | None] = {}
            for name, text, seen in _typed():
                if seen != grade.standing.told.given().get(name, ""):
                    raise _not_saved("it was told otherwise elsewhere")
                if name in Told._fields:
                    told[name] = text or None
            check_told(grade.standing.told._replace(**told))
            return Change(told=told)

        return self._about(self.pages.grade().author, change, is_marked=True)

    def mend(self) -> Response:
        def change(grade: Grade, changes: Changes) -> Change:
            if request.form["copy"] != copy_of(grade):
                raise _not_saved("their copy was changed elsewhere")
            if not _typed():
                raise UsageError("nothing has been edited yet")
            copy = Path(shutil.copytree(self.pages.work_of(grade), Path(scratch, "mended")))
            for name, text, _ in _typed():
                files.write_mended(files.files_in(copy).get(name) or abort(404), text)
            return Change(mended=take_mended(self.desk.folder, changes, grade, copy))

        with TemporaryDirectory() as scratch:
            return self._about(self.pages.grade().author, change)

    def _about(
        self, grade: Grade, change_for: Callable[[Grade, Changes], Change], is_marked: bool = False
    ) -> Response:
        def entry(now: Overview, changes: Changes) -> Entry | None:
            change = change_for(now.people[grade.key], changes)
            return None if change == Change() else about_one(now, now.people[grade.key], change)

        return self._record(grade.key, entry, is_marked)

    def _record(
        self, key: str, entry: Callable[[Overview, Changes], Entry | None], is_marked: bool = False
    ) -> Response:
        """Record it, and mark their work again if that is asked for or is now needed."""
        said = self.desk.record(request.form["save"], entry)
        author = self.desk.overview().people[key].author
        if is_marked or author.awaits_marking:
            self.programs.mark_again(author.key)
            said += " It is being marked again."
        return as_text(said)

    def stamp(self) -> dict[str, str]:
        """Say whether the page is still current, and how far the marking of its student is."""
        grade = self.desk.overview().people.get(request.args.get("key", ""))
        key = grade.author.key if grade else ""
        doing, error = self.programs.progress.get(key, ""), self.programs.errors.pop(key, "")
        return {"stamp": self.desk.stamp(), "doing": doing, "error": with_controls(error)}

    # ---- Playing ----

    def play(self) -> dict[str, Any]:
        author, name = self.pages.grade().author, request.form["game"]
        verdict = author.result.verdicts.get(request.form.get("check", ""))
        evidence = verdict.evidence if verdict else Evidence()
        is_a_replay = "replay" in request.form
        step = self.programs.start(name, author.hand_in, evidence, is_a_replay)
        draw = get_template_attribute("parts.html", "board")
        return _screen(self.programs.game(name), step.since()) | {
            "seed": str(step.seed),
            "mines": draw("mines", evidence) if "mines" in evidence.boards else "",
            "last": [each.typed for each in evidence.dialogue[-1:] if is_a_replay],
        }

    def type(self) -> dict[str, Any]:
        """With no line, it only says that the page is still open."""
        game = self.programs.game(request.form["game"])
        if "eof" in request.form:
            return _screen(game, [game.type(None)])
        return _screen(game, [game.type(request.form["line"])]) if "line" in request.form else {}

    def typed(self) -> dict[str, str]:
        """Give what the teacher has just typed, as a telling."""
        step = self.programs.game(request.form["game"]).step
        if not step or not step.before:
            raise UsageError("first type it to the program, above")
        if request.form["name"] == "start":
            return {"text": SEPARATOR.join(each.typed or "" for each in step.since()[1:])}
        return {"text": form_of(_last_move(step))}

    def end(self) -> dict[str, Any]:
        self.programs.end(request.form["game"])
        return {}


def as_text(answer: str, status: int = 200) -> Response:
    """An answer may quote a student, so it must never be taken for a page."""
    return Response(answer.encode(errors="replace"), status, mimetype="text/plain")


def _not_saved(reason: str) -> UsageError:
    return UsageError(f"nothing was saved, since {reason}")


def _typed() -> list[tuple[str, str, str]]:
    """Give each field that was sent: its name, its text, and what the page took it to hold."""
    form, rows = request.form, []
    columns = form.getlist("field"), form.getlist("text"), form.getlist("seen")
    for name, text, seen in zip(*columns, strict=False):
        rows.append((name, text.replace("\r\n", "\n"), seen.replace("\r\n", "\n")))
    return rows


def _as_the_page_saw(overview: Overview, key: str) -> Entry | None:
    """Give the last entry about them. Raises UsageError if the teacher has not seen it."""
    last = overview.ledger.last_about(key)
    if request.form["entry"] != (str(last.number) if last else ""):
        raise UsageError("nothing was taken back, since they were decided elsewhere meanwhile")
    return last


def _last_move(last: Step) -> list[str]:
    """Give the lines since the board was drawn, or since this prompt was last asked."""
    lines: list[str] = []
    step = last
    while step.before:
        lines.insert(0, step.typed or "")
        step = step.before
        has_a_square = len(re.findall(r"\d+|\b[^\W\d]\b|[^\W\d](?=\d)", " ".join(lines))) >= 2
        if has_a_square and (picture_in(step.text) or asked(step) == asked(last)):
            break
    return lines


def _screen(game: LiveGame, steps: list[Step]) -> dict[str, Any]:
    shown = []
    for step in steps:
        typed = "(end of input)" if step.before and step.typed is None else step.typed
        shown.append({"typed": typed, "text": printable_lines(step.text, tab=8)})
    last = steps[-1]
    state = f"{last.state.value}, at {last.place}" if last.place else last.state.value
    return {"steps": shown, "waits": last.waits, "state": state, "isKnown": game.has_known_mines}
