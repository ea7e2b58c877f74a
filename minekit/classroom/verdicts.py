"""What a check can conclude."""

from dataclasses import dataclass, field

PASS, FAIL, UNKNOWN = "pass", "fail", "unknown"
ADVICE = "end-of-input"  # the one check that is worth no points


class Failed(Exception):
    """The program was seen to break the check. The message is the evidence."""


class HintFailed(Failed):
    """The hint shows no mines. It fails the hint check, and leaves the others unknown."""


class Undetermined(Exception):
    """The check could not be decided. The message is the reason."""


class WrongGame(Undetermined):
    def __init__(self) -> None:
        super().__init__("this looks like the flag game; these tools are for the guess game")


@dataclass(frozen=True)
class Verdict:
    id: str
    status: str
    evidence: str


@dataclass
class Marks:
    """All that was found about one submission."""

    name: str
    verdicts: list[Verdict]
    notes: list[str] = field(default_factory=list)

    @property
    def counted(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.id != ADVICE]

    def count(self, status: str) -> int:
        return sum(verdict.status == status for verdict in self.counted)
