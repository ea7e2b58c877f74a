"""What a check can conclude."""

from dataclasses import dataclass, field
from typing import NamedTuple

PASS, FAIL, UNKNOWN, ABSENT = "pass", "fail", "unknown", "absent"


class Failed(Exception):
    """The program was seen to break the check. The message is the evidence."""


class Absent(Exception):
    """The program does not have what the check is about. The message says how that is known."""


class Undetermined(Exception):
    """The check could not be decided. The message is the reason."""


class OutOfTime(Undetermined):
    pass


class Unrepeatable(Undetermined):
    def __init__(self) -> None:
        super().__init__(
            "its boards cannot be fixed by a seed, so its mines cannot be found by replaying; give "
            "its Java or Python source, drawing on the language's usual random numbers"
        )


class WrongGame(Undetermined):
    def __init__(self, rules: str) -> None:
        super().__init__(f"this looks like the {rules} game: give --rules {rules}")


@dataclass(frozen=True)
class Verdict:
    id: str
    status: str
    evidence: str
    points: float = 1  # what a pass is worth; with none, the check is advice
    description: str = ""  # of the check


class Student(NamedTuple):
    name: str
    id: str
    late: bool | None  # if the download tells


@dataclass
class Marks:
    """All that was found about one submission."""

    name: str
    verdicts: list[Verdict]
    notes: list[str] = field(default_factory=list)
    understood: str = ""  # how the program was played
    student: Student | None = None
    address: str = ""  # what names it in a command of the evidence

    @property
    def score(self) -> float:
        return round(sum(v.points for v in self.counted if v.status == PASS), 6)

    @property
    def max_score(self) -> float:
        return round(sum(verdict.points for verdict in self.counted), 6)

    @property
    def counted(self) -> list[Verdict]:
        return [v for v in self.verdicts if v.points and v.status != ABSENT]

    def count(self, status: str) -> int:
        return sum(verdict.status == status for verdict in self.verdicts if verdict.points)
