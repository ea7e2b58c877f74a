"""Understanding another program's words: what a prompt of the guess game asks.

The words only propose. guess/dialect.py tries what they leave open.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from minekit.classroom.reading.text import is_message, says


class Kind(Enum):
    PLAY = "the question whether to play"
    HINT = "the hint question"
    ROW = "the row prompt"
    COLUMN = "the column prompt"
    SQUARE = "the prompt for a row and a column"
    MINE = "the mine question"
    GO_ON = "the question whether to go on"
    RULES = "the offer of instructions"
    PAUSE = "a pause"
    NAME = "the prompt for a name"
    QUESTION = "a question of its own"


@dataclass(frozen=True)
class Prompt:
    kind: Kind
    text: str
    yes: str = ""  # what it says to type for yes; at the mine question, for "it has a mine"
    no: str = ""
    is_inverted: bool = False  # it asks the opposite, such as "is it safe?"


COMPLAINT = (
    r"try again(?! ?\?)|invalid|not (a |an )?(valid|number|option|allowed|on the)|error|already"
    r"|must be|out of (range|bounds)|off the|outside|oops|(n't|not) understand|bad (input|\w+)"
    r"|wrong input|incorrect (input|entry)|\bonly\b|no such|illegal"
)
MINE = r"\b(mines?|mined|bombs?|explosives?)\b"
SAFE = r"\b(safe|clear|empty|free)\b"
HINT = (
    r"\b(hints?|pee?a?k|cheat\w*|clues?|help|spoilers?)\b"
    r"|\b(see|show|view|reveal|display)\b.*\b(mines|bombs|solution|answers?)\b"
)
PLAY = (
    r"\b(play\w*|again|replay|restart|rematch|retry|start|ready|begin"
    r"|(new|another|more) (game|round|go|try|time))\b"
)
QUIT = r"\b(quit|exit|stop|leave)\b"
ROW, COLUMN = r"\brows?\b", r"\b(col+o?u?[mn]+s?|col)\b"
X, Y = r"(?<!')\bx\b", r"(?<!')\by\b(?!.*\bn\b)"
YES_NO = re.compile(
    r"\b(y|yes|true|t)\b['\"\])]? ?(?:/|or|,|\|) ?['\"\[(]?\b(n|no|false|f)\b", re.IGNORECASE
)
CHOICES = [
    r"(?<![\w-])['\"\[(]?(?P<key>\w)(?:['\"\])]? ?(?:=|for |if |to |- |: |\. )|[\])]) *"
    r"(?P<label>[^\W\d][\w' ]*?)(?= or |, |[^\w' ]|  | \d|$)",
    r"(?P<label>[^\W\d][\w']*(?: \w+)?) ?(?:= ?|[\[(])(?P<key>\w)\b(?![/-])",
    r"[\[(](?P<label>(?P<key>\w)[\])]\w+)",
]


@lru_cache(maxsize=1024)
def read_prompt(text: str) -> Prompt | None:
    """The question that this output ends on. None if it asks nothing, or only complains."""
    return _prompt_of(tuple(_last_lines(text)))


@lru_cache(maxsize=1024)
def _prompt_of(lines: tuple[str, ...]) -> Prompt | None:
    for start, ending in _endings(lines):
        if says(COMPLAINT, start) and not says(
            r"\?|\benter (a|the) (row|col)", ending.split("\n")[0]
        ):
            break
        shown = "\n".join(lines[-ending.count("\n") - 1 :])
        if prompt := _classify(ending, "\n".join(lines), shown):
            return prompt
    yes, no = _yes_and_no("\n".join(lines[-1:]))
    return Prompt(Kind.QUESTION, lines[-1], yes, no) if yes else None


def _endings(lines: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Each sentence from the last to the first, and the text from there to the end."""
    for number in reversed(range(len(lines))):
        sentences = re.split(r"(?<=[a-z]{2}[.!]) +", lines[number])
        for index in reversed(range(len(sentences))):
            yield sentences[index], "\n".join([" ".join(sentences[index:]), *lines[number + 1 :]])


def _last_lines(text: str) -> list[str]:
    """The last few lines of words, from after the last board if any follow it."""
    lines: list[str] = []
    for line in reversed(text.split("\n")[-60:]):
        bare_prompt = re.fullmatch(r"(?i)\W*(y ?/ ?n|[xyrc]|x\W+y)\W*(\d\W+\d\W*)?", line[:40])
        if bare_prompt or is_message(line):
            lines.insert(0, line.strip()[-300:])
        elif lines and len(line.split()) > 3:
            break
    return lines[-6:]


def _classify(text: str, context: str, shown: str) -> Prompt | None:
    first = text.split("\n")[0]
    if says(r"(press|hit) \W?(enter|return|any key)", first) and not says(
        f"{ROW}|{COLUMN}|y/n", text
    ):
        return Prompt(Kind.PAUSE, shown)
    if says(r"\b(your|player) name\b", first):
        return Prompt(Kind.NAME, shown)
    yes, no = _yes_and_no(text)
    if not yes and (menu := _menu(context, text, shown)):
        return menu
    asks_whether = says(r"\b(do|does|is|are|would|will|shall|want|need)\b.*\?", first)
    asks_which = not asks_whether or says(r"\b(what|which|where)\b", first)
    if not yes and asks_which and (kind := _coordinate_kind(first)):
        return Prompt(kind, shown)
    return read_question(first, shown, yes, no) if yes or "?" in first else None


def read_question(text: str, shown: str, yes: str, no: str) -> Prompt | None:
    """What a question to be answered yes or no is about."""
    if says(r"instructions|rules|how to play", text):
        return Prompt(Kind.RULES, shown, yes, no)
    if says(HINT, text):
        return Prompt(Kind.HINT, shown, yes, no)
    if says(
        r"continue|keep (going|playing|guess)|(guess|pick) again|another (guess|square|cell)", text
    ):
        return Prompt(Kind.GO_ON, shown, yes, no)
    if says(PLAY, text):
        return Prompt(Kind.PLAY, shown, yes, no)
    if says(QUIT, text):
        return Prompt(Kind.GO_ON, shown, yes, no, is_inverted=True)
    if says(r"\b(free|clear) of\b|mine-free", text) or (says(SAFE, text) and not says(MINE, text)):
        return Prompt(Kind.MINE, shown, yes, no, is_inverted=True)
    return Prompt(Kind.MINE, shown, yes, no) if says(MINE, text) else None


def _coordinate_kind(text: str) -> Kind | None:
    for row, column in ((ROW, COLUMN), (Y, X)):
        found = [
            (match.start(), kind)
            for pattern, kind in ((row, Kind.ROW), (column, Kind.COLUMN))
            if (match := re.search(pattern, text, re.IGNORECASE))
        ]
        if len(found) == 2 and not says(rf"({row}|{column}) ?[:=]? ?\d\b(?! ?(-|to))", text):
            return Kind.SQUARE
        if len(found) == 2:  # "the column for row 3"
            return Kind.COLUMN if says(rf"{row} ?[:=]? ?\d\b(?! ?(-|to))", text) else Kind.ROW
        if found:
            return found[0][1]
    return Kind.SQUARE if says(r"(enter|pick|choose|type).*\bcoordinates\b", text) else None


def _yes_and_no(text: str) -> tuple[str, str]:
    """The answers that a prompt announces, or two empty strings."""
    if match := YES_NO.search(text):
        return match[1], match[2]
    for keys in _choices(text):
        yes, no = _key(keys, r"^yes\b"), _key(keys, r"^no\b(?! (mine|bomb))")
        if yes and no:
            return yes, no
    return ("1", "2") if says(r"[(\[]1 ?/ ?2[)\]]", text) else ("", "")


def _menu(context: str, text: str, shown: str) -> Prompt | None:
    """A menu as the yes-or-no question that it amounts to. Its last choice must be in `text`."""
    for keys in _choices(context):
        if not keys or list(keys)[-1] not in re.sub(r"[\])]", "", text):
            continue
        safe = _key(keys, rf"{SAFE}|\b(no|not)\b|reveal|open|dig")
        mine = _key({label: key for label, key in keys.items() if key != safe}, MINE)
        hint, guess = _key(keys, HINT), _key(keys, r"guess|move|pick|select|choose|continue|no\b")
        if hint and guess and hint != guess:
            return Prompt(Kind.HINT, shown, hint, guess)
        if mine and safe:
            return Prompt(Kind.MINE, shown, mine, safe)
        if _key(keys, PLAY) and _key(keys, QUIT):
            return Prompt(Kind.PLAY, shown, _key(keys, PLAY), _key(keys, QUIT))
    return None


def _choices(text: str) -> list[dict[str, str]]:
    """Label to key, for each way of writing choices: `1) yes`, `yes (1)` and `(y)es`."""
    matches = [re.finditer(pattern, text, re.MULTILINE) for pattern in CHOICES]
    return [{re.sub(r"[\])]", "", m["label"]): m["key"] for m in found} for found in matches]


def _key(keys: dict[str, str], pattern: str) -> str:
    return next((key for label, key in keys.items() if says(pattern, label)), "")
