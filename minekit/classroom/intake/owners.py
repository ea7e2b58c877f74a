"""Seeing to it that no file belongs to two students."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from minekit.classroom.languages.submission import Submission
from minekit.messages import UsageError

ALONE = (
    "it was marked without the files beside it, which may be other people's; if it needs some, "
    "give each student a folder"
)


def kept_apart(submissions: list[Submission], others: list[str]) -> list[Submission]:
    """A named file stands alone if its folder holds anybody else's work, or one of the others.

    Raises UsageError if one submission lies inside another.
    """
    by_root = {each.root: each for each in submissions if each.root}
    places = {*by_root, *(Path(other).resolve() for other in others)}
    held = Counter(folder for place in places for folder in place.parents)
    for root, inner in by_root.items():
        for folder in by_root.keys() & root.parents:
            outer = by_root[folder].name
            raise UsageError(f"{inner.name} lies inside {outer}: name each student's work once")
    return [
        replace(each, beside=(), doubt=ALONE)
        if each.root and each.beside and held[each.root.parent] > 1
        else each
        for each in submissions
    ]
