"""Reading a text file as people save it, whatever their editor did to it."""

import codecs
import re

from minekit.messages import UsageError

LARGEST_FILE = 4_000_000  # bytes; a 500 by 500 board in UTF-16 with separators fits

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


def decode(name: str, data: bytes) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")  # what older Windows editors write
    text = text.removesuffix("\x1a")  # the end mark of DOS
    if re.search("[\0-\x08]", text):
        raise FileError(name, "it is a binary file; save it as plain text or CSV in UTF-8")
    return text


def numbered_lines(name: str, data: bytes) -> list[Line]:
    text = decode(name, data).replace("\N{NO-BREAK SPACE}", " ")
    return list(enumerate(re.split(r"\r?\r?\n|\r", text), 1))
