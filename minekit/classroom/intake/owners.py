"""Seeing to it that no file belongs to two students."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from minekit.classroom.languages.submission import Submission
from minekit.messages import UsageError


def kept_apart(submissions: list[Submission], gradebook: str | None) -> list[Submission]:
    """A named file stands alone if its folder holds anybody else's work, or the gradebook.

    Raises UsageError if one submission lies inside another.
    """
    by_root = {each.root: each for each in submissions if each.root}
    places = [*by_root, *([Path(gradebook).resolve()] if gradebook else [])]
    held = Counter(folder for place in places for folder in place.parents)
    for root, inner in by_root.items():
        for folder in by_root.keys() & root.parents:
            outer = by_root[folder].name
            raise UsageError(f"{inner.name} lies inside {outer}: name each student's work once")
    return [
        replace(each, is_alone=held[each.root.parent] > 1) if each.root else each
        for each in submissions
    ]
