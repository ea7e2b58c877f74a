"""How a game or a program ends, as far as its words tell."""

import re
import sys
from functools import lru_cache
from typing import NamedTuple

from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import NOT_A_VERDICT, VERDICTS

TRACE = r"(?m)Traceback \(most recent|Exception in thread|^[ \t]+at [\w.$/<>]+\(|^\w+Error: "
LONGEST_TRACE = 8000  # characters that are read; an endless recursion prints a thousand lines
# An older Python takes these for mistakes. Each is given with the version that brought it.
NEWER_PYTHON = [
    (11, r"\bexcept\s*\*"),
    (12, r"(?m)^\s*type\s+\w+\s*[=\[]|\b(def|class)\s+\w+\s*\[|SyntaxError: f-string"),
    (14, r"\bt[\"']|exception types must be parenthesized"),
    # What the standard library has gained
    (11, r"import name '(Self|Never|StrEnum)'|attribute '(Self|StrEnum)'"),
    (12, r"(import name|attribute) '(override|batched)'"),
]


@lru_cache(maxsize=1024)
def verdicts_in(text: str, plainly: bool = False) -> tuple[bool, bool]:
    """Tell whether the text says that the game is won, and whether that it is lost."""
    lines = [line[:300] for line in text.split("\n") if not says(NOT_A_VERDICT, line[:300])]
    words = re.sub(r"(?<=\b\w) (?=\w\b)", "", "\n".join(lines))  # Y O U  W O N
    for win, loss in VERDICTS[: 1 if plainly else None]:
        if any(found := (says(win, words), says(loss, words))):
            return found
    return False, False


def before_any_trace(text: str) -> str:
    return re.split(r"Traceback \(most recent|Exception in thread", text)[0]


def has_trace(text: str) -> bool:
    return says(TRACE, text)


def has_run_away(text: str) -> bool:
    """Tell whether it filled the memory or the stack, as an endless loop or recursion does."""
    return says("(Memory|StackOverflow|Recursion)Error", crash_in(text).error)


def newer_python_in(text: str) -> int | None:
    """Give the version of Python 3 that has what the line of this error uses, if it is not ours."""
    error = "\n".join(text.strip().split("\n")[-3:])
    if re.search(r"(?m)^(Syntax|Import|Attribute|Name)Error: ", error):
        for version, form in NEWER_PYTHON:
            if version > sys.version_info.minor and re.search(form, error):
                return version
    return None


class Crash(NamedTuple):
    error: str
    place: str  # the last line of the program's own that it passed through, as in Mine.java:7


@lru_cache(maxsize=256)
def crash_in(text: str) -> Crash:
    if "Traceback (most recent" in text or re.search(r"(?m)^\w+Error: ", text):
        own = re.findall(r'File "(?![/<]|\w:)([^"]+)", line (\d+)', text)[-1:]
        errors = re.findall(r"(?m)^[\w.]+(?:Error|Exception|Interrupt)\b.*", text)[-1:]
    else:
        cause = text.rpartition("Caused by: ")[2].rpartition("Exception in thread")[2]
        cause = cause[:LONGEST_TRACE]
        own = re.findall(r"at (?!java|jdk|sun|minekit)\S+\((\w+\.java):(\d+)\)", cause)[:1]
        errors = re.findall(r"[\w.$]+(?:Error|Exception)\b.*", cause)[:1]
    return Crash("".join(errors)[:160], "".join(f"{file}:{line}" for file, line in own))
