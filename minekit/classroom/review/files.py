"""A student's files, as the page shows them."""

import zipfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import mammoth  # type: ignore[import-untyped]
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from minekit.classroom.languages import sources
from minekit.messages import UsageError, printable

LANGUAGES = {".java": "java", ".py": "python", ".txt": "text", ".md": "text"}
# Not SVG, which can hold a script
PICTURES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp"}
EMBEDDED = dict.fromkeys(PICTURES, "picture") | {".pdf": "pdf"}  # the browser draws these itself
MOST_LISTED, MOST_SHOWN = 200, 300_000  # files, and bytes in all
MOST_UNPACKED = 30_000_000  # bytes of a Word document
# A page can hold neither a byte that is no letter nor a zero, so a private letter stands in for it.
STAND_INS = {0: 0x10FE00} | {0xDC00 + byte: 0x10FE00 + byte for byte in range(128, 256)}
STOOD_FOR = {stand_in: real for real, stand_in in STAND_INS.items()}


class File(NamedTuple):
    name: str
    kind: str  # source, text, picture, pdf, or nothing if it can only be downloaded
    text: str = ""
    html: str = ""


def files_in(work: Path) -> dict[str, Path]:
    """Give the files by their names.

    Only these can be asked for, so no name can lead out of the folder.
    """
    found = list(sources.walk(work))
    found.sort(key=lambda file: (file.suffix not in (".java", ".py"), len(file.parts)))
    return {printable(file.relative_to(work).as_posix()): file for file in found[:MOST_LISTED]}


def shown(work: Path) -> list[File]:
    files, room = [], MOST_SHOWN
    for number, (name, path) in enumerate(files_in(work).items()):
        suffix, size = path.suffix.lower(), path.stat().st_size
        file = File(name, EMBEDDED.get(suffix, ""))
        if suffix in LANGUAGES and size <= room:
            room -= size
            with suppress(UnicodeError):  # broken UTF-16 can only be downloaded
                file = _as_text(name, path, f"file-{number}")
        elif suffix == ".docx":
            file = _as_a_document(name, path, f"file-{number}")
        files.append(file)
    return files


def _as_text(name: str, path: Path, anchor: str) -> File:
    language = LANGUAGES[path.suffix.lower()]
    html = _highlighted(sources.text_of(path, MOST_SHOWN), language, anchor)
    text = path.read_text(sources.encoding_of(path), "surrogateescape").translate(STAND_INS)
    return File(name, "text" if language == "text" else "source", text, html)


def _as_a_document(name: str, path: Path, anchor: str) -> File:
    """Only its words are shown, so nothing in it can act."""
    try:
        with zipfile.ZipFile(path) as archive, path.open("rb") as opened:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED:
                return File(name, "")
            words = mammoth.extract_raw_text(opened).value
    except Exception:  # a damaged document can fail in any part of the library
        return File(name, "")
    return File(name, "text", html=_highlighted(words[:MOST_SHOWN], "text", anchor))


def write_mended(file: Path, text: str) -> None:
    """Write the page's text back in the file's own encoding, and with its own line ends."""
    encoding = sources.encoding_of(file)
    line_end = "\r\n" if "\r\n" in file.read_bytes().decode(encoding, "replace") else "\n"
    text = text.replace("\r\n", "\n").replace("\n", line_end).translate(STOOD_FOR)
    try:
        file.write_bytes(text.encode(encoding, "surrogateescape"))
    except UnicodeEncodeError as error:
        letter = text[error.start]
        raise UsageError(f"{file.name} is saved as {encoding}, which has no {letter}") from None


def _highlighted(source: str, language: str, name: str) -> str:
    """Line 7 gets the id NAME-7."""
    formatter = HtmlFormatter(linenos="inline", linespans=name, cssclass=f"source {language}")
    return highlight(source, get_lexer_by_name(language, stripnl=False), formatter)


def link_to(names: list[str], place: str) -> str:
    """Link to a place such as Boardgame.java:78, among the files of these names."""
    file, _, line = place.rpartition(":")
    numbers = [n for n, name in enumerate(names) if f"/{name}".endswith(f"/{file}")]
    return f"#file-{numbers[0]}-{line}" if numbers else ""


def colours() -> str:
    """Give the styles for light pages and for dark ones."""
    rules = []
    for scheme, style in (("light", "xcode"), ("dark", "github-dark")):
        tokens = HtmlFormatter(style=style).get_token_style_defs(".source")  # type: ignore[no-untyped-call]
        rules.append(f"@media (prefers-color-scheme: {scheme}) {{" + "\n".join(tokens) + "}")
    return "\n".join(rules)
