"""Telling a program's messages from its drawings."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise

ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*\x07?|c)|[\r\f\ufe0f\u20e3]")
FRAME = r"|\[\](){},:'\u00a6\u2500-\u257f"  # as part of a character class
WORD = re.compile(r"[^\W\d_]{2,}")
PIECE = re.compile(rf"[^\s{FRAME}]+")
STROKES = re.compile(r"\\ *[\\/_]|[/_] *\\|\u2588[\u2551\u2554\u2557\u255d]")
SMALLEST = 4  # fewer rows or columns than this could be any text
LONGEST_LINE = MOST_LINES = 400


def plain(text: str) -> str:
    """Give the text without colours and other terminal codes."""
    return ESCAPE.sub("", text)


@lru_cache(maxsize=4096)
def says(pattern: str, text: str) -> bool:
    return re.search(pattern, text, re.IGNORECASE) is not None


def counts_up(labels: Sequence[str]) -> bool:
    """Tell whether these are 1, 2, 3... or a, b, c..., in either direction."""
    labels = [label.rstrip(".") for label in labels]
    if len(labels) < SMALLEST or not all(len(t) == 1 or t.isdecimal() for t in labels):
        return False
    values = [int(text) if text.isdecimal() else ord(text) for text in labels]
    return {b - a for a, b in pairwise(values)} in ({1}, {-1}, {1, -9})


@lru_cache(maxsize=8192)
def is_message(line: str) -> bool:
    """Tell whether a line has words, and is no row of a board, rule or line of labels."""
    line = line[:LONGEST_LINE]
    words = [word for word in WORD.findall(line) if len(set(word)) > 1 and not counts_up(word)]
    pieces = PIECE.findall(line)
    if len(words) == 1 and sum(len(piece) == 1 for piece in pieces) > SMALLEST + 1:
        return False  # "Row 1: - - - -"
    is_one_run = len(pieces) <= 3 and any(len(piece) > 2 * len(set(piece)) for piece in pieces)
    return any(len(set(word)) > 2 or not is_one_run for word in words)


@lru_cache(maxsize=1024)
def messages_in(text: str) -> tuple[str, ...]:
    return tuple(line.strip()[:LONGEST_LINE] for line in text.split("\n") if is_message(line))


def banner_in(text: str) -> tuple[str, ...]:
    """Large letters that are drawn with signs say something too, though they cannot be read."""
    lines = [line.strip() for line in text.split("\n") if STROKES.search(line)]
    return tuple(line[:LONGEST_LINE] for line in lines) if len(lines) > 1 else ()


def without_figures(text: str) -> str:
    """A square's name, such as B3, counts as a figure."""
    return re.sub(r"(\b[A-Za-z]|-)?\d+([A-Za-z]\b)?", "#", text)


def words_in(text: str) -> frozenset[str]:
    """Give its messages, without what changes from move to move."""
    return frozenset(map(without_figures, messages_in(text)))


@lru_cache(maxsize=4096)
def picture_in(text: str) -> tuple[str, ...]:
    """Give the last of the longest runs of lines without words, if it can be a board."""
    longest: list[str] = []
    for has_words, run in groupby(text.split("\n")[-MOST_LINES:], is_message):
        lines = "\n".join(run).strip("\n").split("\n")
        if not has_words and len(lines) >= max(len(longest), SMALLEST):
            longest = lines
    return tuple(line[:LONGEST_LINE] for line in longest)


@lru_cache(maxsize=4096)
def prompt_of(text: str) -> str:
    """Give what tells one prompt from another: the last message, and any sign after it."""
    sign = ""
    for index, line in enumerate(reversed(text.split("\n"))):
        if is_message(line):
            return without_figures(line.strip()[-LONGEST_LINE:] + sign)
        if line.strip() and sign:
            break
        is_short = len(PIECE.findall(line)) < SMALLEST
        if is_short and (not index or line.rstrip().endswith((":", ">", "?", ")"))):
            sign = line.strip()
    return without_figures(sign)
