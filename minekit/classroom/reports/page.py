"""report.html: one page with no script and no network. A cell is a link to its evidence."""

import re
from collections import Counter
from html import escape
from pathlib import Path

from minekit.classroom.reading.text import without_figures
from minekit.classroom.reports.formats import evidence_of, summary
from minekit.classroom.verdicts import ABSENT, FAIL, PASS, UNKNOWN, Marks, Verdict
from minekit.messages import printable

SIGNS = {PASS: "\u2713", FAIL: "\u2717", UNKNOWN: "?", ABSENT: "\u2013"}
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def as_html(everyone: list[Marks], notes: list[str]) -> str:
    style = Path(__file__).with_name("page.css").read_text()
    legend = ", ".join(
        f'<span class="sign {status}">{sign}</span> {status}' for status, sign in SIGNS.items()
    )
    waiting = sum(bool(marks.count(UNKNOWN)) for marks in everyone)
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>Minesweeper marks</title><style>{style}</style><main><h1>Minesweeper marks</h1>",
        f"<p>Students: {len(everyone)}. With an unknown, to be marked by a teacher: {waiting}.<br>",
        f"{legend}. Choose a cell to see its evidence.</p>",
        _table(everyone),
        _totals(everyone),
        *(
            ["<h2>Notes</h2><ul>", *(f"<li>{_text(note)}" for note in notes), "</ul>"]
            if notes
            else []
        ),
        '</main><aside aria-label="Evidence">',
        *(_evidence(number, marks) for number, marks in enumerate(everyone)),
        "</aside></html>\n",
    ]
    return "\n".join(parts)


def _text(text: str) -> str:
    return escape(printable(text))


def _columns(everyone: list[Marks]) -> list[tuple[Verdict, ...]]:
    return list(zip(*(marks.verdicts for marks in everyone), strict=True))


def _table(everyone: list[Marks]) -> str:
    heads = "".join(f'<th scope="col"><span>{v.id}</span>' for v in everyone[0].verdicts)
    failed = "".join(
        f"<td>{sum(v.status == FAIL for v in column) or ''}" for column in _columns(everyone)
    )
    rows = "\n".join(_row(number, marks) for number, marks in enumerate(everyone))
    return (
        f'<table class="marks"><thead><tr><th scope="col">Student<th scope="col">Score{heads}'
        f'<tbody>{rows}<tfoot><tr><th scope="row">Failures<td>{failed}</table>'
    )


def _row(number: int, marks: Marks) -> str:
    name = _text(marks.name)
    cells = "".join(
        f'<td class="{v.status}"><a id="from-{number}-{v.id}" href="#s{number}-{v.id}" '
        f'aria-label="{name}, {v.id}: {v.status}">{SIGNS[v.status]}</a>'
        for v in marks.verdicts
    )
    late = " <em>late</em>" * bool(marks.student and marks.student.late)
    score = f"{marks.score:g}/{marks.max_score:g}" + " ?" * bool(marks.count(UNKNOWN))
    link = f'<a href="#s{number}"><bdi>{name}</bdi></a>'
    return f'<tr><th scope="row">{link}{late}<td class="score">{score}{cells}'


def _totals(everyone: list[Marks]) -> str:
    columns = sorted(_columns(everyone), key=lambda column: -sum(v.status == FAIL for v in column))
    rows = []
    for column in columns:
        counts = Counter(verdict.status for verdict in column)
        others = "".join(f", {counts[s]} {s}" for s in (UNKNOWN, ABSENT) if counts[s])
        advice = " (advice)" * (not column[0].points)
        rows.append(
            f'<tr><th scope="row">{column[0].id}{advice}'
            f"<td>{counts[FAIL]} of {len(column)} fail{others}"
            f"<td>{_text(column[0].description)}{_commonest(column)}"
        )
    return f'<h2>By check</h2><table class="totals">{"".join(rows)}</table>'


def _commonest(column: tuple[Verdict, ...]) -> str:
    found = (
        re.search("expected: (.*)\nactual: +([^:\n]*)", v.evidence)
        for v in column
        if v.status == FAIL
    )
    kinds = Counter(
        without_figures(f"expected {match[1]}, but {match[2]}") for match in found if match
    )
    return "".join(
        f"<br><small>{n} alike: {_text(kind)}</small>" for kind, n in kinds.most_common(1) if n > 1
    )


def _evidence(number: int, marks: Marks) -> str:
    lines = [f"Played as: {marks.understood}"] * bool(marks.understood) + marks.notes
    parts = [
        f'<article id="s{number}" tabindex="-1">',
        f"<h2><bdi>{_text(marks.name)}</bdi>: {summary(marks)}</h2>",
        *(f"<p>{_text(line)}</p>" for line in lines),
    ]
    for v in marks.verdicts:
        drawn = re.sub(
            r"(?<= )\[\S\]|^\[\S\]", r"<mark>\g<0></mark>", escape(evidence_of(v)), flags=re.M
        )
        parts.append(
            f'<section id="s{number}-{v.id}" class="is-{v.status}" tabindex="-1">'
            f'<h3><span class="sign {v.status}">{SIGNS[v.status]}</span> {v.id}: {v.status}</h3>'
            f"<p>{_text(v.description)}</p><pre>{drawn}</pre>"
            f'<a class="back" href="#from-{number}-{v.id}">Back to the table</a></section>'
        )
    return "\n".join([*parts, "</article>"])
