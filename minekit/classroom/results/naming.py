"""Finding the student whom a teacher names."""

import os
import unicodedata

from minekit.classroom.results.grade import Grade
from minekit.classroom.results.overview import Overview
from minekit.messages import UsageError, quoted


def find_student(overview: Overview, who: str) -> Grade:
    """Find them by id or whole name, in any order, or else by a part that only they have."""
    people, wanted = list(overview.people.values()), _words(who)
    names = {grade: [_words(name) for name in _names(grade)] for grade in people}
    by_id = [m for m in people if m.hand_in.student and m.hand_in.student.id == who]
    by_key = [overview.people[who]] if who in overview.people else []
    whole = [m for m in people if wanted in names[m]]
    partly = [m for m in people if any(set(wanted) <= set(name) for name in names[m])]
    is_shared = len({grade.title for grade in by_id}) > 1  # by a Moodle group and a participant
    found = by_id if is_shared else by_key or by_id or (wanted and (whole or partly))
    if not found:
        hint = "; with --gradebook, those who handed in nothing are known"
        where = "" if overview.has_gradebook else hint
        raise UsageError(f"nobody has the id or name {quoted(who)}{where}")
    if len(found) > 1:
        ways = [f'"{m.title}"' if is_shared else f"{m.key} for {m.title}" for m in found[:5]]
        choices = "; or ".join(ways)
        raise UsageError(f"{quoted(who)} could be several students: give {choices}")
    return found[0]


def _names(grade: Grade) -> list[str]:
    student = grade.hand_in.student
    if student:
        return [grade.title, grade.hand_in.name, grade.full_name, student.name]
    return [grade.hand_in.name, grade.key, os.path.splitext(grade.key)[0]]


def _words(name: str) -> list[str]:
    name = unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'")
    return sorted(name.translate(str.maketrans(",/\\()_", "      ")).split())
