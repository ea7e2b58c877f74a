"""report.html: one file that needs no network, to read, print or send."""

import base64
import hashlib

from minekit.classroom.reports import markup
from minekit.classroom.reports.evidence import command_for
from minekit.classroom.reports.markup import ASSETS, text
from minekit.classroom.reports.overview import Overview
from minekit.classroom.reports.text import decided_text
from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS

MOST_SHOWN = 12  # students who need the teacher, before that list is folded


def as_html(overview: Overview) -> str:
    everyone, waiting = overview.everyone, overview.waiting()
    with_a_panel = dict.fromkeys([*everyone, *(grade for grade, _ in waiting)])
    names = {grade: f"s{number}" for number, grade in enumerate(with_a_panel)}
    places = {
        (grade, graded.item.id): f"{names[grade]}-{number}"
        for grade in everyone
        for number, group in enumerate(markup.grouped(grade))
        for graded in group
    }

    def link(grade: Grade, item: str) -> str:
        return "#" + (places[grade, item] if item else names[grade])

    script = "".join((ASSETS / name).read_text() for name in ("table.js", "report.js"))
    parts = [
        _head(script),
        "<main><h1>Minesweeper marks</h1>",
        f"<p>Students: {len(everyone)}. Still to decide: {len(waiting)}.</p>",
        *(f"<p>Note: {text(note)}</p>" for note in overview.notes()),
        _waiting(waiting, link),
        markup.class_table(everyone, link),
        f"<h2>By check</h2>{markup.totals_table(everyone)}</main>",
        '<aside aria-label="Evidence"><p class="invitation">Choose a name or a cell to see its',
        "evidence. In the table, the arrow keys move, Enter opens and Escape closes.</p>",
        *(_student(names[grade], grade) for grade in with_a_panel),
        f"</aside><script>{script}</script></html>\n",
    ]
    return "\n".join(parts)


def _head(script: str) -> str:
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    style = "".join((ASSETS / name).read_text() for name in ("page.css", "report.css"))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>Minesweeper marks</title><style>{style}</style>"
    )


def _waiting(waiting: list[tuple[Grade, list[str]]], link: markup.Link) -> str:
    if not waiting:
        return ""
    parts = ["<details open>" if len(waiting) <= MOST_SHOWN else "<details>"]
    parts.append(f'<summary>Who needs the teacher ({len(waiting)})</summary><ul class="waiting">')
    for grade, reasons in waiting:
        name = f'<a href="{link(grade, "")}"><bdi>{text(grade.title)}</bdi></a>'
        parts.append(f"<li>{name}: {text('; '.join(reasons))}")
    return "\n".join([*parts, "</ul></details>"])


def _student(name: str, grade: Grade) -> str:
    parts = [
        f'<article id="{name}" tabindex="-1"><header>',
        f"<h2><bdi>{text(grade.title)}</bdi>: {markup.score_of(grade)}</h2>",
        f'<button class="close">Close</button></header><div class="facts">{markup.facts(grade)}',
    ]
    if grade.decision.comment:
        parts.append(f'<p class="words">From the teacher: {text(grade.decision.comment)}</p>')
    parts.append("</div>")
    for number, group in enumerate(markup.grouped(grade)):
        parts.append(_section(f"{name}-{number}", group, grade))
    return "\n".join([*parts, "</article>"])


def _section(name: str, group: list[GradedItem], grade: Grade) -> str:
    first = group[0]
    is_plain = first.decided is None and first.status in (PASS, ABSENT)
    parts = [f'<section id="{name}" class="{"plain" if is_plain else ""}" tabindex="-1">']
    for status in markup.SIGNS:
        if ids := [graded.item.id for graded in group if markup.status_of(graded) == status]:
            said = "advice, which costs no points" if status == markup.ADVICE else status
            parts.append(f"<h3>{markup.sign(status)} {text(', '.join(ids))}: {said}</h3>")
    if len(group) == 1:
        parts.append(f'<p class="fact">{text(first.item.description)}</p>')
    for graded in group:
        if graded.decided is not None:
            parts.append(f"<p>{text(graded.item.id)}: {decided_text(graded)}</p>")
    parts.append(markup.drawn(first.found.evidence))
    if first.found.status == FAIL or first.found.evidence.tell:
        purpose = "To see it again" if first.found.status == FAIL else "To tell it, complete this"
        parts.append(
            f'<p class="command">{purpose}: <code>{text(command_for(first, grade))}</code>'
        )
    return "".join([*parts, "</section>"])
