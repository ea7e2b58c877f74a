"""The addresses of the review page."""

import json
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from flask import Flask, Response, g

from minekit.classroom.reports.history import entry_text, history, left_alone_text, what_was_said
from minekit.classroom.reports.templating import prepared
from minekit.classroom.review import fields, pages
from minekit.classroom.review.actions import Actions
from minekit.classroom.review.controls import with_controls
from minekit.classroom.review.desk import Desk
from minekit.classroom.review.fields import Conflict
from minekit.classroom.review.programs import Programs
from minekit.messages import UsageError

REFUSED, CHANGED_ELSEWHERE = 409, 412


def site(desk: Desk, programs: Programs) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = app.config["MAX_FORM_MEMORY_SIZE"] = 4 * 10**6
    # It is taken before the class is read, so a page is never older than its stamp.
    app.before_request(lambda: setattr(g, "stamp", desk.stamp()))
    shown = pages.Pages(desk)
    done = Actions(desk, programs, shown)
    app.add_url_rule("/", "waiting", shown.waiting)
    for page in (
        shown.everyone,
        shown.check,
        shown.student,
        shown.file,
        shown.report,
        shown.asset,
        done.stamp,
    ):
        app.add_url_rule(f"/{page.__name__}", view_func=page)
    deciding = done.decide, done.undo, done.clear, done.for_the_class, done.tell, done.mend
    for action in (*deciding, done.play, done.type, done.typed, done.end):
        app.add_url_rule(f"/{action.__name__}", view_func=_as_text(action), methods=["POST"])
    for error in (UsageError, OSError, Conflict):
        app.register_error_handler(error, _refusal)
    environment = prepared(app.jinja_env, Path(__file__).with_name("templates"))
    environment.filters["advice"] = with_controls
    environment.globals.update(link=pages.link, page_of=pages.page_of, text_of=fields.text_of)
    environment.globals.update(
        history=history,
        what_was_said=what_was_said,
        entry_text=entry_text,
        left_alone_text=left_alone_text,
    )
    return app


def _as_text(action: Callable[[], Any]) -> Callable[[], Any]:
    """An answer may quote a student, so it must never be taken for a page."""

    @wraps(action)
    def view() -> Any:
        answer = action()
        is_text = isinstance(answer, str)
        return (
            Response(answer.encode(errors="replace"), mimetype="text/plain") if is_text else answer
        )

    return view


def _refusal(error: Exception) -> Response:
    if isinstance(error, Conflict):
        text, status = json.dumps({"field": error.args[0], "now": error.args[1]}), CHANGED_ELSEWHERE
    else:
        text, status = with_controls(str(error)), REFUSED
    return Response(text.encode(errors="replace"), status, mimetype="text/plain")
