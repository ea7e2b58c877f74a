"""The answers that a program's own text suggests. Whether they work is for a trial to say."""

import re

from minekit.classroom.reading.text import WORD, messages_in

MARKED = [
    r"""(?<!\w)['"`\u2018\u201c]([^\s'"`{}|]{1,10})['"`\u2019\u201d](?!\w)""",  # 'f'
    r"[(\[<]([^\s()\[\]<>{}|/,]{1,8})[)\]>]",  # (f)
    r"(?<![\w-])(\d|[^\W\d_])(?= ?[).:=>-]+ *[^\W\d_]{2}| [^\W\d_]{2})",  # 1. Open, or f to flag
    r"(?<![\w/])([^\W_]{1,8})(?=/)|(?<=/)([^\W_]{1,8})\b",  # open/flag
    r"(?<![\w'])([^\W\d_])(?![\w'])|(?<=\d)([^\w\s,.:;)\]'\"/|{}-]|[^\W\d_]\b)",  # F, or 3 4!
]
YES_OR_NO = re.compile(r"""\b([^\W\d_]{1,4})['"]? ?(?:/|\bor\b) ?['"]?([nN][^\W\d_]{0,3}|[hH])\b""")
RANGE = re.compile(r"(\d+)(?:x\d+)?\s*(?:-|~|\.\.+|[^\W\d_]{1,4})\s*(\d+)")


def marked_in(text: str) -> list[str]:
    """Words that stand out as something to type, the likeliest first."""
    lines = "\n".join(messages_in(text)[::-1])
    found = ["".join(groups) for form in MARKED for groups in re.findall(form, lines)]
    return _with_lower_case(found)


def menu_in(text: str) -> list[str]:
    """The keys of a list with a choice on each line. The first is most often "play" or "easy"."""
    return _with_lower_case(
        re.findall(r"(?m)^\W*(\d|[^\W\d_]) ?[).:=\]-]+ *\S\S", "\n".join(messages_in(text)))
    )


def all_words_in(text: str) -> list[str]:
    words = WORD.findall("\n".join(messages_in(text)[::-1]))
    return _with_lower_case([word for word in words if len(word) <= 10])


def yes_and_no_in(text: str) -> tuple[str, str] | None:
    """Such as y/n, S/N or oui/non, in the last lines."""
    found = YES_OR_NO.findall("\n".join(text.strip().split("\n")[-2:]))
    return found[-1] if found else None


def range_in(text: str) -> tuple[int, int] | None:
    """Such as 10-30 or 10x10 to 30x30, in the last message."""
    pairs = [(int(a), int(b)) for a, b in RANGE.findall("".join(messages_in(text)[-1:]))]
    return next((pair for pair in pairs if pair[0] < pair[1]), None)


def _with_lower_case(words: list[str]) -> list[str]:
    return list(dict.fromkeys(form for word in words for form in (word, word.lower())))
