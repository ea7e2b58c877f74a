"""report.html: one page with no script and no network. A cell is a link to its evidence."""

import re
from collections import Counter
from html import escape
from pathlib import Path

from minekit.classroom.reports.evidence import evidence_text
from minekit.classroom.reports.overview import Overview
from minekit.classroom.reports.text import (
    decided_text,
    documents_text,
    notes_on,
    score_notes,
    summary,
)
from minekit.classroom.results.scores import Line, Marks
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN
from minekit.messages import printable

SIGNS = {PASS: "\u2713", FAIL: "\u2717", UNKNOWN: "?", ABSENT: "\u2013"}
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def as_html(overview: Overview) -> str:
    everyone, waiting = overview.everyone, overview.waiting()
    notes = [f"{marks.title}: {reason}" for marks, reasons in waiting for reason in reasons]
    notes += overview.notes()
    style = Path(__file__).with_name("page.css").read_text()
    legend = ", ".join(
        f'<span class="sign {status}">{sign}</span> {status}' for status, sign in SIGNS.items()
    )
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>Minesweeper marks</title><style>{style}</style><main><h1>Minesweeper marks</h1>",
        f"<p>Students: {len(everyone)}. Still to decide: {len(waiting)}.<br>",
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


def _columns(everyone: list[Marks]) -> list[tuple[Line, ...]]:
    return list(zip(*(marks.lines for marks in everyone), strict=True))


def _table(everyone: list[Marks]) -> str:
    heads = "".join(f'<th scope="col"><span>{v.item.id}</span>' for v in everyone[0].lines)
    failed = "".join(
        f"<td>{sum(v.status == FAIL for v in column) or ''}" for column in _columns(everyone)
    )
    rows = "\n".join(_row(number, marks) for number, marks in enumerate(everyone))
    return (
        f'<table class="marks"><thead><tr><th scope="col">Student<th scope="col">Score{heads}'
        f'<tbody>{rows}<tfoot><tr><th scope="row">Failures<td>{failed}</table>'
    )


def _row(number: int, marks: Marks) -> str:
    name = _text(marks.title)
    cells = "".join(
        f'<td class="{v.status}"><a id="from-{number}-{v.item.id}" href="#s{number}-{v.item.id}" '
        f'aria-label="{name}, {v.item.id}: {v.status}">{SIGNS[v.status]}</a>'
        for v in marks.lines
    )
    late = " <em>late</em>" if marks.timing == FAIL else ""
    score = "" if marks.is_partial else f"{marks.score:g}/{marks.max_score:g}"
    if marks.open_lines:
        score += " ?"
    link = f'<a href="#s{number}"><bdi>{name}</bdi></a>'
    return f'<tr><th scope="row">{link}{late}<td class="score">{score}{cells}'


def _totals(everyone: list[Marks]) -> str:
    columns = sorted(_columns(everyone), key=lambda column: -sum(v.status == FAIL for v in column))
    rows = []
    for column in columns:
        counts = Counter(verdict.status for verdict in column)
        others = "".join(f", {counts[s]} {s}" for s in (UNKNOWN, ABSENT) if counts[s])
        advice = "" if column[0].item.points else " (advice)"
        rows.append(
            f'<tr><th scope="row">{column[0].item.id}{advice}'
            f"<td>{counts[FAIL]} of {len(column)} fail{others}"
            f"<td>{_text(column[0].item.description)}{_commonest(column)}"
        )
    return f'<h2>By check</h2><table class="totals">{"".join(rows)}</table>'


def _commonest(column: tuple[Line, ...]) -> str:
    faults = (line.found.evidence for line in column if line.status == FAIL)
    kinds = Counter(
        f"expected {e.expected}, but {e.actual.partition(':')[0]}" for e in faults if e.expected
    )
    return "".join(
        f"<br><small>{n} alike: {_text(kind)}</small>" for kind, n in kinds.most_common(1) if n > 1
    )


def _evidence(number: int, marks: Marks) -> str:
    facts = [
        ("Played as: ", marks.author.result.played_as),
        ("Documents: ", documents_text(marks)),
        ("Comment: ", marks.decision.comment),
        *(("", note) for note in score_notes(marks) + notes_on(marks)),
    ]
    parts = [
        f'<article id="s{number}" tabindex="-1">',
        f"<h2><bdi>{_text(marks.title)}</bdi>: {summary(marks)}</h2>",
        *(f"<p>{name}{_text(text)}</p>" for name, text in facts if text),
    ]
    for line in marks.lines:
        name, status = line.item.id, line.status
        drawn = re.sub(
            r"(?<= )\[\S\]|^\[\S\]",
            r"<mark>\g<0></mark>",
            escape(evidence_text(line, marks)),
            flags=re.M,
        )
        parts.append(
            f'<section id="s{number}-{name}" class="is-{status}" tabindex="-1">'
            f'<h3><span class="sign {status}">{SIGNS[status]}</span> {name}: {status}</h3>'
            f"<p>{_text(line.item.description)}</p><p>{decided_text(line)}</p><pre>{drawn}</pre>"
            f'<a class="back" href="#from-{number}-{name}">Back to the table</a></section>'
        )
    return "\n".join([*parts, "</article>"])
