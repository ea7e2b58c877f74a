"""Which student of a class each submission is from, wherever their folder lies today."""

import os
from dataclasses import replace
from pathlib import PurePosixPath

from minekit.classroom.results.result import HandIn, free_stem


def identified(new: list[HandIn], known: list[HandIn]) -> list[HandIn]:
    """Give each the key, stem and tail of the student whom it is from, or new ones."""
    named, strangers = list(new), dict(enumerate(new))
    free = {old.key: old for old in known}
    for is_theirs in (_is_unchanged, _has_their_name, _has_their_tail, _is_the_only_one_moved):
        for place, hand_in in list(strangers.items()):
            if candidates := [old for old in free.values() if is_theirs(hand_in, old)]:
                old = max(candidates, key=lambda old: len(old.tail))
                named[place] = replace(hand_in, key=old.key, stem=old.stem, tail=old.tail)
                del free[old.key], strangers[place]
    keys, stems = {old.key for old in known}, {old.stem.casefold() for old in known}
    classmates = [*known, *strangers.values()]
    for place, hand_in in strangers.items():
        with_its_tail = replace(hand_in, tail=_tail(hand_in, classmates))
        named[place] = _as_a_newcomer(with_its_tail, keys, stems)
    return named


def with_tails(hand_ins: list[HandIn]) -> list[HandIn]:
    """A student who was alone gets a tail once there are classmates to be told from."""
    return [replace(each, tail=each.tail or _tail(each, hand_ins)) for each in hand_ins]


def _has_their_name(new: HandIn, old: HandIn) -> bool:
    """Go by the id that a course site gave them, or else by the path or the command."""
    if new.student and old.student:
        return new.student.id == old.student.id
    return new.student == old.student and (new.origin or new.name) == (old.origin or old.name)


def _is_unchanged(new: HandIn, old: HandIn) -> bool:
    """It comes first, for a student who is in two downloads."""
    return new.inputs.work == old.inputs.work and _has_their_name(new, old)


def _has_their_tail(new: HandIn, old: HandIn) -> bool:
    return bool(old.tail) and new.origin.endswith(f"/{old.tail}")


def _is_the_only_one_moved(new: HandIn, old: HandIn) -> bool:
    """Without classmates, `hw1` may be anybody's, unless it is the same work or the old is gone."""
    if old.tail or not old.origin or _last(new.origin, 1) != _last(old.origin, 1):
        return False
    return new.inputs.work == old.inputs.work or not os.path.exists(old.origin)


def _tail(hand_in: HandIn, classmates: list[HandIn]) -> str:
    """Give the path below the folder that holds the class.

    Late work may lie in another, as deep.
    """
    others = [each for each in classmates if each.origin not in ("", hand_in.origin)]
    if not (hand_in.origin and others):
        return ""
    known = [each for each in others if each.tail]
    for each in known:
        if hand_in.origin.startswith(folder := each.origin.removesuffix(each.tail)):
            return hand_in.origin.removeprefix(folder)
    if known:
        return _last(hand_in.origin, max(each.tail.count("/") for each in known) + 1)
    path = PurePosixPath(hand_in.origin)
    for above in path.parents:
        if all(PurePosixPath(each.origin).is_relative_to(above) for each in others):
            return path.relative_to(above).as_posix()
    return hand_in.origin  # on Windows, from another drive


def _last(path: str, count: int) -> str:
    return "/".join(path.strip("/").split("/")[-count:])


def _as_a_newcomer(hand_in: HandIn, keys: set[str], stems: set[str]) -> HandIn:
    """Its key and stem are added to those that are taken."""
    name = (hand_in.tail or _last(hand_in.origin, 1)) if hand_in.origin else hand_in.name
    base = hand_in.student.id if hand_in.student else name
    key, number = base, 1
    while key in keys:
        number += 1
        key = f"{base}#{number}"
    keys.add(key)
    return replace(hand_in, key=key, stem=free_stem(name, stems))
