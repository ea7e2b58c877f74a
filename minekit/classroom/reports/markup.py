"""A class and its evidence as HTML, for report.html and the review page alike."""

from collections import Counter
from collections.abc import Callable
from html import escape
from pathlib import Path

from minekit.classroom.reports.evidence import BOARD_TITLES, dialogue_lines, pairs_of
from minekit.classroom.reports.text import documents_text, notes_on, score_notes
from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN, Evidence
from minekit.messages import printable

ASSETS = Path(__file__).with_name("assets")
ADVICE = "advice"  # in place of a fail or an unknown that costs no points
SIGNS = {PASS: "\u2713", FAIL: "\u2717", UNKNOWN: "?", ADVICE: "i", ABSENT: "\u2013"}

Link = Callable[[Grade, str], str]  # the address of a student or, given its id, of one item


def text(words: str) -> str:
    return "\n".join(escape(printable(line.expandtabs(4))) for line in words.split("\n"))


def status_of(graded: GradedItem) -> str:
    return ADVICE if graded.status in (FAIL, UNKNOWN) and not graded.item.points else graded.status


def sign(status: str) -> str:
    return f'<span class="sign {status}" aria-hidden="true">{SIGNS[status]}</span>'


def score_of(grade: Grade) -> str:
    if grade.is_partial:
        return "no score yet"
    return f"{grade.score:g} of {grade.max_score:g}" + (" so far" if grade.open_items else "")


# ---- A class ----


def class_table(everyone: list[Grade], link: Link) -> str:
    """It is one stop for the Tab key. table.js moves about in it with the arrows."""
    items = everyone[0].scheme.items if everyone else ()
    heads = "".join(f'<th scope="col"><span>{text(item.id)}</span>' for item in items)
    rows = "\n".join(_row(grade, link) for grade in everyone)
    names = {ADVICE: "advice, which costs no points"}
    legend = " ".join(f"<span>{sign(each)} {names.get(each, each)}</span>" for each in SIGNS)
    return (
        f'<p class="legend">{legend}</p><table class="marks" id="class"><thead><tr>'
        f'<th scope="col">Student<th scope="col">Score{heads}<tbody>{rows}</table>'
    )


def _row(grade: Grade, link: Link) -> str:
    late = " <em>late</em>" if grade.timing == FAIL else ""
    score = "" if grade.is_partial else f"{grade.score:g}/{grade.max_score:g}"
    cells = [
        f'<tr><th scope="row"><a href="{escape(link(grade, ""))}" tabindex="-1">',
        f'<bdi>{text(grade.title)}</bdi></a>{late}<td class="score">{score}',
        " ?" if grade.open_items else "",
    ]
    for graded in grade.items:
        status, address = status_of(graded), escape(link(grade, graded.item.id))
        cells.append(
            f'<td class="{status}"><a href="{address}" tabindex="-1" '
            f'aria-label="{text(graded.item.id)}: {status}">{SIGNS[status]}</a>'
        )
    return "".join(cells)


def totals_table(everyone: list[Grade], link: Callable[[str], str] | None = None) -> str:
    """For each item, how many fail it. `link` gives the address that lists them."""
    columns = list(zip(*(grade.items for grade in everyone), strict=True))
    columns.sort(key=lambda column: -sum(graded.status == FAIL for graded in column))
    rows = []
    for column in columns:
        item, counts = column[0].item, Counter(graded.status for graded in column)
        name = f'<a href="{escape(link(item.id))}">{text(item.id)}</a>' if link else text(item.id)
        others = "".join(f", {counts[s]} {s}" for s in (UNKNOWN, ABSENT) if counts[s])
        rows.append(
            f'<tr><th scope="row">{name}{"" if item.points else " (advice)"}'
            f"<td>{counts[FAIL]} of {len(column)} fail{others}"
            f"<td>{text(item.description)}{_commonest(column)}"
        )
    return f'<table class="totals">{"".join(rows)}</table>'


def _commonest(column: tuple[GradedItem, ...]) -> str:
    faults = [graded.found.evidence for graded in column if graded.status == FAIL]
    kinds = Counter(kind_of(evidence) for evidence in faults if evidence.expected)
    for kind, count in kinds.most_common(1):
        if count > 1:
            return f"<br><small>{count} alike: {text(kind)}</small>"
    return ""


def kind_of(evidence: Evidence) -> str:
    """A fault, without what differs from one student to the next."""
    if evidence.actual.startswith("it crashes"):
        return "it crashes"
    wanted, found = evidence.expected.strip('"').partition(" ")[0], evidence.actual.strip('"')
    if wanted.isdecimal() and found.isdecimal():
        is_low = int(found) < int(wanted)
        if evidence.square:
            return "a digit is too low" if is_low else "a digit is too high"
        return "there are too few mines" if is_low else "there are too many mines"
    return f"expected: {evidence.expected}; actual: {evidence.actual}"


# ---- One student ----


def facts(grade: Grade) -> str:
    named = [
        ("Played as: ", grade.author.result.played_as),
        ("Documents: ", documents_text(grade)),
        *(("Note: ", note) for note in score_notes(grade) + notes_on(grade)),
    ]
    return "".join(f'<p class="fact">{name}{text(words)}</p>' for name, words in named if words)


def grouped(grade: Grade) -> list[list[GradedItem]]:
    """Checks with one cause are told once. A decision moves no graded to another group."""
    groups: list[list[GradedItem]] = []
    for graded in grade.items:
        for group in groups if graded.found.status == UNKNOWN else []:
            if group[0].found.evidence == graded.found.evidence:
                group.append(graded)
                break
        else:
            groups.append([graded])
    return groups


def drawn(evidence: Evidence) -> str:
    terms = [("Square", evidence.square_name)] if evidence.square_name else []
    for expected, actual in pairs_of(evidence):
        terms += [("Expected", expected), ("Actual", actual)]
    parts = [f'<p class="words">{text(evidence.text)}</p>'] if evidence.text else []
    if terms:
        parts += ["<dl>", *(f"<dt>{name}<dd>{text(words)}" for name, words in terms), "</dl>"]
    if evidence.boards:
        boards = (board(name, evidence) for name in evidence.boards)
        parts += ['<div class="boards">', *boards, "</div>"]
    if dialogue := "\n".join(dialogue_lines(evidence)):
        parts.append(f'<pre class="dialogue">{text(dialogue)}</pre>')
    return "".join(parts)


def board(name: str, evidence: Evidence) -> str:
    rows = []
    for row, line in enumerate(evidence.boards[name]):
        cells = [text(cell) for cell in line]
        if evidence.square and evidence.square[0] == row and evidence.square[1] < len(cells):
            cells[evidence.square[1]] = f"<mark>{cells[evidence.square[1]]}</mark>"
        rows.append("".join(cells))
    width = "wide" if len(evidence.boards[name][0]) > 18 else ""
    picture = "\n".join(rows)
    return (
        f"<figure><figcaption>{BOARD_TITLES[name].capitalize()}</figcaption>"
        f'<pre class="board {width}">{picture}</pre></figure>'
    )
