"""The addresses of the review page."""

import json
from pathlib import Path

from flask import Flask, Response, g

from minekit.classroom.reports.history import entry_text, history, left_alone_text, what_was_said
from minekit.classroom.reports.templating import prepared
from minekit.classroom.review import fields, pages
from minekit.classroom.review.actions import Actions, as_text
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
    about_the_class = shown.everyone, shown.check, shown.report, done.stamp
    for page in (*about_the_class, shown.student, shown.file, shown.asset):
        app.add_url_rule(f"/{page.__name__}", view_func=page)
    deciding = done.decide, done.undo, done.clear, done.for_the_class, done.tell, done.mend
    for action in (*deciding, done.play, done.type, done.typed, done.end):
        app.add_url_rule(f"/{action.__name__}", view_func=action, methods=["POST"])
    app.register_error_handler(UsageError, _refusal)
    app.register_error_handler(OSError, _refusal)
    app.register_error_handler(Conflict, _conflict)
    environment = prepared(app.jinja_env, Path(__file__).with_name("templates"))
    environment.filters["advice"] = with_controls
    environment.globals.update(link=pages.link, page_of=pages.page_of, text_of=fields.text_of)
    environment.globals.update(history=history, what_was_said=what_was_said)
    environment.globals.update(entry_text=entry_text, left_alone_text=left_alone_text)
    return app


def _refusal(error: Exception) -> Response:
    return as_text(with_controls(str(error)), REFUSED)


def _conflict(error: Conflict) -> Response:
    field, now = error.args
    return as_text(json.dumps({"field": field, "now": now}), CHANGED_ELSEWHERE)
