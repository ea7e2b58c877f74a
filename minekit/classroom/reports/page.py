"""report.html: one file that needs no network, to read, print or send."""

import base64
import hashlib
from collections.abc import Mapping
from functools import cache, lru_cache

from jinja2 import Environment

from minekit.classroom.reports.causes import causes_in
from minekit.classroom.reports.templating import ASSETS, prepared
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.overview import Overview

START, END = "<!--part ", "<!--end-->"


def as_html(overview: Overview, sources: Mapping[str, str], earlier: str) -> str:
    """A student's row and evidence are taken from the earlier page if their source is the same."""
    parts = _parts_of(earlier)
    everyone, waiting = overview.everyone, overview.waiting()
    with_a_panel = dict.fromkeys([*everyone, *(grade for grade, _ in waiting)])
    script = _asset("table.js") + _asset("report.js")
    return (
        _environment()
        .get_template("report.html")
        .render(
            overview=overview,
            everyone=everyone,
            waiting=waiting,
            rows="".join(_part("row.html", grade, sources, parts) for grade in everyone),
            articles="".join(
                _part("article.html", grade, sources, parts) for grade in with_a_panel
            ),
            style=_asset("page.css") + _asset("report.css"),
            script=script,
            digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )


def _part(template: str, grade: Grade, sources: Mapping[str, str], parts: dict[str, str]) -> str:
    name = f"{template} {sources[grade.key]}"
    part = parts.get(name) or _environment().get_template(template).render(grade=grade)
    return f"{START}{name}-->{part}{END}"


def _parts_of(page: str) -> dict[str, str]:
    """Give the parts by their names.

    No student's text can hold these comments, since all of it is escaped.
    """
    parts = {}
    for piece in page.split(START)[1:]:
        name, _, part = piece.partition(END)[0].partition("-->")
        parts[name] = part
    return parts


def _asset(name: str) -> str:
    return (ASSETS / name).read_text()


@cache
def _environment() -> Environment:
    environment = prepared(Environment(auto_reload=False))
    environment.globals["link"] = _link
    return environment


def _link(grade: Grade, item: str = "") -> str:
    """Link to a student's evidence or, given its id, to that of one item."""
    name = "#s" + hashlib.sha256(ascii(grade.key).encode()).hexdigest()[:10]
    return f"{name}-{_sections(grade)[item]}" if item else name


@lru_cache(maxsize=1)
def _sections(grade: Grade) -> dict[str, int]:
    causes = causes_in(grade.items)
    return {each.item.id: number for number, cause in enumerate(causes) for each in cause}
