"""The answers that a program's own text and source suggest. A trial says whether they work."""

import re
from functools import lru_cache

from minekit.classroom.reading.text import WORD, messages_in

HIGHLIGHTED = [
    r"""(?<!\w)['"`\u2018\u201c]([^\s'"`{}|]{1,10})['"`\u2019\u201d](?!\w)""",  # 'f'
    r"[(\[<]([^\s()\[\]<>{}|/,]{1,8})[)\]>]",  # (f)
    r"(?<![\w-])(\d|[^\W\d_])(?= ?[).:=>-]+ *[^\W\d_]{2}| [^\W\d_]{2})",  # 1. Open, or f to flag
    r"(?<![\w/])([^\W_]{1,8})(?=/)|(?<=/)([^\W_]{1,8})\b",  # open/flag
    r"(?<![\w'])([^\W\d_])(?![\w'])|(?<=\d)([^\w\s,.:;)\]'\"/|{}-]|[^\W\d_]\b)",  # F, or 3 4!
]
MENU_KEY = re.compile(
    r"(?m)(?:^\W*|\s\s)(\d|[^\W\d_])(?:(?: ?[).:=\]\u2192-]+ *| )[^\W\d_]\S|[).] +\d)"
)
YES_OR_NO = re.compile(
    r"""\b([^\W\d_]{1,4})['")\]]? ?(?:/|\bor\b) ?(?:\w+ [(\[]|['"(\[])?([nN][^\W\d_]{0,3}|[hH])\b"""
)
KEY_FOR = r"(?i)\b(\d)\W{0,3}(?:for )?%s\b"  # 1 for yes, or 1(Y)
RANGE = re.compile(r"(\d+)(?:x\d+)?\s*(?:-|~|\.\.+|[^\W\d_]{1,4})\s*(\d+)")
SIZE = re.compile(r"\d+( ?[xX*] ?)\d+")
LITERAL = re.compile(r"""(["'])((?:\\.|(?!\1)[^\\\n])*)\1""")
COMPARES = re.compile(r"""(==|!=|\bcase|\bin|(?i:equals\w*|swith|contains)\()[\s(\[{]*$""")


def highlighted_in(text: str) -> list[str]:
    """Give words that stand out as something to type, the likeliest first."""
    lines = "\n".join(messages_in(text)[::-1])
    found = ["".join(groups) for form in HIGHLIGHTED for groups in re.findall(form, lines)]
    return _with_lower_case(found)


def menu_in(text: str) -> list[str]:
    """Give the keys of the last list of choices. The first is most often "play" or "easy"."""
    keys: list[str] = []
    for line in reversed(messages_in(text)):
        found = MENU_KEY.findall(line)
        if keys and not found:
            break
        keys = found + keys
    return _with_lower_case(keys) if len(keys) > 1 else []


def all_words_in(text: str) -> list[str]:
    words = WORD.findall("\n".join(messages_in(text)[::-1]))
    return _with_lower_case([word for word in words if len(word) <= 10])


def yes_and_no_in(text: str) -> tuple[str, ...]:
    """Find answers such as y/n, S/N, oui/non or 1(Y) 2(N), in the last lines. There may be none."""
    end = "\n".join(text.strip().split("\n")[-2:])
    yes, no = re.findall(KEY_FOR % "y(?:es)?", end), re.findall(KEY_FOR % "no?", end)
    if yes and no and yes != no:
        return yes[-1], no[-1]
    return tuple([(), *YES_OR_NO.findall(end)][-1])


def range_in(text: str) -> tuple[int, int] | None:
    """Find a range such as 10-30 or 10x10 to 30x30, in the last message."""
    pairs = [(int(a), int(b)) for a, b in RANGE.findall("".join(messages_in(text)[-1:]))]
    return next((pair for pair in pairs if pair[0] < pair[1]), None)


def numbers_in(text: str) -> list[str]:
    return re.findall(r"-?\b\d+\b", text)


def sizes_in(text: str) -> list[str]:
    """Find examples such as 8 x 8, in the last message."""
    return [found[0] for found in SIZE.finditer("".join(messages_in(text)[-1:]))]


@lru_cache(maxsize=4)
def literals_in(source: str) -> list[str]:
    """Give the short strings of a source. Those that something is compared with come first."""
    return list(dict.fromkeys(compared_in(source) + [found[2] for found in _short_in(source)]))


@lru_cache(maxsize=4)
def compared_in(source: str) -> list[str]:
    compared = []
    for found in _short_in(source):
        if COMPARES.search(source, max(0, found.start() - 30), found.start()):
            compared.append(found[2])
    return list(dict.fromkeys(compared))


def _short_in(source: str) -> list[re.Match[str]]:
    return [each for each in LITERAL.finditer(source) if re.fullmatch(r"[^\s\\{}|]{1,10}", each[2])]


def _with_lower_case(words: list[str]) -> list[str]:
    return list(dict.fromkeys(form for word in words for form in (word, word.lower())))
