"""Reading a text file as people save it, whatever their editor did to it."""

import json
import re

from minekit.messages import UsageError

LARGEST_FILE = 4_000_000  # bytes; a 500 by 500 board in UTF-16 with separators fits

# A byte that is no UTF-8 stands for the letter that older Windows editors mean by it.
WINDOWS_LETTERS = dict(enumerate(bytes(range(128, 256)).decode("cp1252", "replace"), 0xDC80))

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


def exact_text(data: bytes) -> str:
    """Text that encodes to the same bytes again. Raises UnicodeError for broken UTF-16."""
    return data.decode(json.detect_encoding(data), "surrogateescape")


def readable(text: str) -> str:
    return text if text.isascii() else text.translate(WINDOWS_LETTERS)


def decode(name: str, data: bytes) -> str:
    binary = FileError(name, "it is a binary file; save it as plain text or CSV in UTF-8")
    try:
        text = readable(exact_text(data)).removesuffix("\x1a")  # the end mark of DOS
    except UnicodeError:
        raise binary from None
    if re.search("[\0-\x08]", text):
        raise binary
    return text


def numbered_lines(name: str, data: bytes) -> list[Line]:
    text = decode(name, data).replace("\N{NO-BREAK SPACE}", " ")
    return list(enumerate(re.split(r"\r?\r?\n|\r", text), 1))
