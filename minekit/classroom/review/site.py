"""The addresses of the review page."""

from pathlib import Path

from flask import Flask, Response

from minekit.classroom.reports.history import entry_text, history, left_alone_text
from minekit.classroom.reports.templating import prepared
from minekit.classroom.review import fields, pages
from minekit.classroom.review.actions import Actions
from minekit.classroom.review.controls import with_controls
from minekit.classroom.review.desk import Conflict, Desk
from minekit.classroom.review.programs import Programs
from minekit.messages import UsageError

REFUSED, CHANGED_ELSEWHERE = 409, 412


def site(desk: Desk, programs: Programs) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = app.config["MAX_FORM_MEMORY_SIZE"] = 10**6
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
        done.progress,
    ):
        app.add_url_rule(f"/{page.__name__}", view_func=page)
    deciding = done.save, done.decide, done.undo, done.for_the_class, done.tell, done.mend
    for action in (*deciding, done.play, done.type, done.typed, done.end):
        app.add_url_rule(f"/{action.__name__}", view_func=action, methods=["POST"])
    for error in (UsageError, OSError, Conflict):
        app.register_error_handler(error, _refusal)
    environment = prepared(app.jinja_env, Path(__file__).with_name("templates"))
    environment.filters["advice"] = with_controls
    environment.globals.update(link=pages.link, page_of=pages.page_of, text_of=fields.text_of)
    environment.globals.update(
        history=history, entry_text=entry_text, left_alone_text=left_alone_text
    )
    return app


def _refusal(error: Exception) -> Response:
    if isinstance(error, Conflict):
        text, status = str(error), CHANGED_ELSEWHERE
    else:
        text, status = with_controls(str(error)), REFUSED
    return Response(text.encode(errors="replace"), status, mimetype="text/plain")
