"""What the page's buttons and fields do. A decision is answered with the page as it is now."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flask import abort, get_template_attribute, redirect, request, url_for
from werkzeug.wrappers import Response

from minekit.classroom.dialect.telling import check_told, form_of
from minekit.classroom.results.deciding import Change
from minekit.classroom.results.result import SEPARATOR, Told
from minekit.classroom.results.verdicts import FAIL, PASS, Evidence
from minekit.classroom.review import files
from minekit.classroom.review.desk import Desk
from minekit.classroom.review.pages import Pages
from minekit.classroom.review.programs import LiveGame, Programs
from minekit.classroom.review.rounds import last_move
from minekit.classroom.running.steps import Step
from minekit.messages import UsageError, printable


class Actions:
    def __init__(self, desk: Desk, programs: Programs, pages: Pages) -> None:
        self.desk, self.programs, self.pages = desk, programs, pages

    # ---- Deciding ----

    def save(self) -> str:
        text, seen = (request.form[name].replace("\r\n", "\n") for name in ("text", "seen"))
        self.desk.save(request.args["key"], request.form["field"], text, seen)
        return self.pages.student(is_whole=False)

    def decide(self) -> str:
        form, key = request.form, request.args["key"]
        ruling = form["ruling"] if form.get("ruling") in (PASS, FAIL) else None
        items = form.getlist("item")
        if ruling and len(items) > 1:
            self.desk.decide_what_is_open(key, items, ruling)
        else:
            rulings = dict.fromkeys(items, ruling)
            self.desk.decide(
                key, Change("clear" in form, {**rulings}, takes_the_draft="draft" in form)
            )
        return self.pages.student(is_whole=False)

    def undo(self) -> str:
        self.desk.undo(request.args["key"], request.form.get("entry", ""))
        return self.pages.student(is_whole=False)

    def for_the_class(self) -> Response:
        item, form = request.args["id"], request.form
        if form.get("ruling") in (PASS, FAIL):
            self.desk.decide_for_the_class(item, form["ruling"])
        else:
            self.desk.take_back(form.get("entry", 0, type=int))
        return redirect(url_for("check", id=item), 303)

    # ---- Marking again ----

    def tell(self) -> str:
        """An empty field is left to the marker again."""
        told = Told(*(request.form.get(name) or None for name in Told._fields))
        check_told(told)
        author = self.pages.grade().author
        self.programs.mark_again(self.desk.decide(author.key, Change(told=told._asdict())), told)
        return self.pages.student(is_whole=False)

    def mend(self) -> str:
        author = self.pages.grade().author
        with TemporaryDirectory() as scratch:
            copy = Path(shutil.copytree(self.pages.work_of(author), Path(scratch, "mended")))
            file = files.files_in(copy).get(request.form["name"]) or abort(404)
            files.write_mended(file, request.form["text"])
            mended = self.desk.mend(author.key, copy)
        self.programs.mark_again(mended, mended.standing.told.over(mended.hand_in.inputs.told))
        return self.pages.student(is_whole=False)

    def progress(self) -> dict[str, str | None]:
        key = self.pages.grade().author.key
        return {"doing": self.programs.progress.get(key), "error": self.programs.errors.get(key)}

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
        """What the teacher has just typed, as a telling."""
        step = self.programs.game(request.form["game"]).step
        if not step or not step.before:
            raise UsageError("first type it to the program, above")
        if request.form["name"] == "start":
            return {"text": SEPARATOR.join(each.typed or "" for each in step.since()[1:])}
        return {"text": form_of(last_move(step))}

    def end(self) -> dict[str, Any]:
        self.programs.end(request.form["game"])
        return {}


def _screen(game: LiveGame, steps: list[Step]) -> dict[str, Any]:
    shown = []
    for step in steps:
        typed = "(end of input)" if step.before and step.typed is None else step.typed
        lines = [printable(line.expandtabs(8)) for line in step.text.split("\n")]
        shown.append({"typed": typed, "text": "\n".join(lines)})
    last = steps[-1]
    state = f"{last.state.value}, at {last.place}" if last.place else last.state.value
    return {"steps": shown, "waits": last.waits, "state": state, "isKnown": game.has_known_mines}
