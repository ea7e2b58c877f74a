"""Reading a text file as people save it, whatever their editor did to it."""

import json
import re

from minekit.messages import UsageError

LARGEST_FILE = 4_000_000  # bytes; a 500 by 500 board in UTF-16 with separators fits
UNREADABLE = "\N{REPLACEMENT CHARACTER}"

Line = tuple[int, str]  # its number, from 1, and its text


class FileError(UsageError):
    """A file that cannot be used, with the line at fault where there is one."""

    def __init__(self, name: str, cause: str, line: int | None = None) -> None:
        super().__init__(f"{name}, line {line}: {cause}" if line else f"{name}: {cause}")


def read_bytes(path: str, limit: int = LARGEST_FILE) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise FileError(path, f"cannot read it: {error.strerror}") from None
    if len(data) > limit:
        raise FileError(path, f"it is larger than the limit of {limit // 1_000_000} MB")
    return data


def as_text(data: bytes, errors: str = "replace") -> str:
    """UTF-8, or the UTF-16 that PowerShell writes. Any other letter becomes UNREADABLE."""
    return data.decode(json.detect_encoding(data), errors)


def exact_text(name: str, data: bytes, remedy: str = "save it as UTF-8") -> str:
    """For a file in which every letter counts. Raises FileError."""
    try:
        return as_text(data, "strict")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(name, f"it is not text in UTF-8; {remedy}", line) from None


def numbered_lines(name: str, data: bytes) -> list[Line]:
    """For a grid, whose squares are ASCII: a letter that cannot be read is only in a title."""
    text = as_text(data).removesuffix("\x1a")  # the end mark of DOS
    if re.search("[\0-\x08]", text):
        raise FileError(name, "it is a binary file; save it as plain text or CSV in UTF-8")
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    return list(enumerate(re.split(r"\r?\r?\n|\r", text), 1))
