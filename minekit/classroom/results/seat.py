"""What a gradebook says of one student, as plain values."""

from typing import NamedTuple


class Seat(NamedTuple):
    id: str
    name: str
    record: int  # its place in the sheet
    own: tuple[str, ...] = ()  # the keys of the submissions that claim it
    groups: tuple[str, ...] = ()  # and of those of their group
    timing: str | None = None  # pass if it was on time, if the gradebook tells
    is_draft: bool = False
    is_excused: bool = False
    is_unassigned: bool = False  # the site shows N/A
    mark: str = ""  # that it has already, as written
    mark_value: float | None = None
    maximum: float | None = None  # without one, the column takes plain points
    allows_extra: bool = True  # marks above the maximum
    obstacle: str = ""  # why the row can take no grade

    @property
    def group(self) -> str:
        """Give the key of the group whose work counts for them, if they have none of their own."""
        return self.groups[0] if self.groups and not self.own else ""


NO_SEAT = Seat("", "", 0)  # of one who has no row
