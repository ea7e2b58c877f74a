"""A student's files, as the page shows them."""

from pathlib import Path
from typing import NamedTuple

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from minekit.classroom.languages import sources
from minekit.messages import printable

LANGUAGES = {".java": "java", ".py": "python", ".txt": "text", ".md": "text"}
MOST_LISTED, MOST_SHOWN = 200, 300_000  # files, and bytes in all


class File(NamedTuple):
    name: str
    html: str  # nothing if it can only be downloaded
    is_source: bool


def files_in(work: Path) -> dict[str, Path]:
    """By their names. Only these can be asked for, so no name can lead out of the folder."""
    found = list(sources.walk(work))
    found.sort(key=lambda file: (file.suffix not in (".java", ".py"), len(file.parts)))
    return {printable(file.relative_to(work).as_posix()): file for file in found[:MOST_LISTED]}


def shown(work: Path) -> list[File]:
    files, room = [], MOST_SHOWN
    for name, path in files_in(work).items():
        language, html = LANGUAGES.get(path.suffix.lower()), ""
        if language and (size := path.stat().st_size) <= room:
            room -= size
            html = _highlighted(sources.text_of(path, MOST_SHOWN), language)
        files.append(File(name, html, language not in (None, "text")))
    return files


def _highlighted(source: str, language: str) -> str:
    lexer = get_lexer_by_name(language, stripnl=False)
    return highlight(source, lexer, HtmlFormatter(linenos="inline", cssclass=f"source {language}"))


def colours() -> str:
    """For light pages and for dark ones."""
    light, dark = (
        "\n".join(HtmlFormatter(style=style).get_token_style_defs(".source"))  # type: ignore[no-untyped-call]
        for style in ("xcode", "github-dark")
    )
    return (
        f"@media (prefers-color-scheme: light) {{{light}}}\n"
        f"@media (prefers-color-scheme: dark) {{{dark}}}"
    )
