"""What each part of an assignment is worth. Changing it needs no program to be played."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

# Words that stand where a check's id does, in a decision
ON_TIME, MENDS, EVERY_UNKNOWN = "on-time", "mends", "unknown"


class Item(NamedTuple):
    id: str
    description: str
    points: float  # with none, it is advice
    is_by_hand: bool = False


@dataclass(frozen=True)
class Scheme:
    items: tuple[Item, ...]
    late_penalty: float = 0  # in points
    assignment: str = ""  # as --assignment was given
    public_option: str = ""  # by which a student gets these checks, without the teacher's file
    show_lines: bool = True  # to students

    @property
    def checks(self) -> list[Item]:
        return [item for item in self.items if not item.is_by_hand]

    def only(self, ids: Collection[str]) -> "Scheme":
        items = tuple(item for item in self.items if item.id in ids)
        return replace(self, items=items, late_penalty=0)
