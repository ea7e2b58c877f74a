"""Jinja, as report.html and the review page both use it."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from minekit.classroom.reports import views
from minekit.classroom.reports.causes import causes_in, hanging_text
from minekit.classroom.reports.commands import command_for
from minekit.classroom.reports.evidence import (
    BOARD_TITLES,
    exchanges_of,
    mended_text,
    pairs_of,
    pointer_text,
)
from minekit.classroom.reports.text import decided_text, facts_of, score_notes
from minekit.messages import printable

ASSETS, TEMPLATES = Path(__file__).with_name("assets"), Path(__file__).with_name("templates")
HELPERS = (
    views.status_of,
    views.with_status,
    views.score_of,
    facts_of,
    score_notes,
    pointer_text,
    mended_text,
    views.counts_of,
    views.totals_of,
    views.kind_of,
    causes_in,
    hanging_text,
    command_for,
    decided_text,
    exchanges_of,
    pairs_of,
)


def prepared(environment: Environment, *folders: Path) -> Environment:
    """It finds the shared templates and those in these folders, and escapes all that they show."""
    environment.loader = FileSystemLoader([*folders, TEMPLATES])
    environment.autoescape = environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters.update(printable=printable, lines=printable_lines, advice=str)
    environment.globals.update({helper.__name__: helper for helper in HELPERS})
    environment.globals.update(SIGNS=views.SIGNS, NAMES=views.NAMES, BOARD_TITLES=BOARD_TITLES)
    return environment


def printable_lines(text: str, tab: int = 4) -> str:
    return "\n".join(printable(line.expandtabs(tab)) for line in text.split("\n"))
