"""report.html: one file that needs no network, to read, print or send."""

import base64
import hashlib
from functools import cache, lru_cache

from jinja2 import Environment, Template

from minekit.classroom.reports.overview import Overview
from minekit.classroom.reports.templating import ASSETS, prepared
from minekit.classroom.reports.views import grouped
from minekit.classroom.results.grade import Grade


def as_html(overview: Overview) -> str:
    everyone, waiting = overview.everyone, overview.waiting()
    with_a_panel = dict.fromkeys([*everyone, *(grade for grade, _ in waiting)])
    script = _assets("table.js", "report.js")
    return _template("report.html").render(
        overview=overview,
        everyone=everyone,
        waiting=waiting,
        rows="".join(_template("row.html").render(grade=grade) for grade in everyone),
        articles="".join(_template("article.html").render(grade=grade) for grade in with_a_panel),
        style=_assets("page.css", "report.css"),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _assets(*names: str) -> str:
    return "".join((ASSETS / name).read_text() for name in names)


def _template(name: str) -> Template:
    return _environment().get_template(name)


@cache
def _environment() -> Environment:
    environment = prepared(Environment(auto_reload=False))
    environment.globals["link"] = _link
    return environment


def _link(grade: Grade, item: str = "") -> str:
    """To a student's evidence or, given its id, to that of one item."""
    name = "#s" + hashlib.sha256(ascii(grade.hand_in.key).encode()).hexdigest()[:10]
    return f"{name}-{_sections(grade)[item]}" if item else name


@lru_cache(maxsize=1)
def _sections(grade: Grade) -> dict[str, int]:
    return {each.item.id: number for number, group in enumerate(grouped(grade)) for each in group}
